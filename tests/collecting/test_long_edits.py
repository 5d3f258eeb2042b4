"""However long an edit takes, others can write meanwhile, and it lands whole or not at all."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection, transaction

from collecting.editing import editing, recipes, transactions
from collecting.editing.transactions import game_transaction
from collecting.gamefile.exporting import describe_game
from collecting.gamefile.importing import import_game
from collecting.models import Card, Change, Game, Rarity, StoredRecipe
from guards import caching
from guards.refusals import Busy
from shop.buying import buy
from tests.support.games import api_client, cards, game_file

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]
only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has row locks")
FREE = [{"slug": "free", "name": "Free", "cost": 0, "size": 3}]


def elsewhere(call):
    def run():
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


@pytest.fixture
def meanwhile(monkeypatch):
    """meanwhile(call): the next edit pauses, with everything written, while another connection calls it."""
    recompile, calls = recipes.recompile, []

    def paused(*arguments, **options):
        recompile(*arguments, **options)
        if calls:
            elsewhere(calls.pop())

    monkeypatch.setattr(recipes, "recompile", paused)
    return calls.append


def rename(game, code, name):
    with editing(Game.objects.get(pk=game.pk), None) as edit:
        card = Card.objects.get(game=game, code=code)
        card.name = name
        edit.save(card)


def test_others_buy_and_edit_during_a_keyed_import_and_see_none_of_it(make_game, creator, ann, meanwhile):
    game, other = make_game(), make_game(slug="other", packs=FREE)
    seen = []

    def neighbours():
        buy(other, ann, pack="free")
        import_game(game_file(slug="other", packs=FREE, cards=cards(20)), creator)
        seen.append((game.cards.count(), len(game.pack_types.get().recipe.cards)))

    meanwhile(neighbours)
    send = partial(
        api_client(creator).post,
        "/api/v1/game-files/",
        game_file(cards=cards(30)),
        content_type="application/json",
        HTTP_IDEMPOTENCY_KEY="once",
    )
    first, again = send(), send()
    assert (first.status_code, again.headers["Idempotent-Replay"], again.json()) == (
        200,
        "true",
        first.json(),
    )
    assert seen == [(12, 12)]
    caching.results.clear()
    assert [len(each.pack_types.get().recipe.cards) for each in (game, other)] == [34, 24]
    assert (game.cards.count(), other.cards.count()) == (34, 24)
    assert Change.objects.get(pk=first.json()["change"]).game == game


def test_a_failure_or_a_dry_run_leaves_nothing_and_calls_nothing(game, creator, meanwhile):
    def state():
        return describe_game(Game.objects.get()), Change.objects.count(), StoredRecipe.objects.count()

    before, called = state(), []
    meanwhile(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), game_transaction(game):
        transaction.on_commit(lambda: called.append("failed"))
        rename(game, "c1", "Lost")
    assert import_game(game_file(cards=cards(9)), creator, dry_run=True).diff.odds
    assert state() == before
    with game_transaction(game):
        rename(game, "c1", "Kept")
        transaction.on_commit(lambda: called.append(elsewhere(lambda: game.cards.get(code="c1").name)))
    assert called == ["Kept"]


def test_edits_of_one_game_at_once_are_all_kept(game, race):
    race([partial(rename, game, f"c{n}", f"New {n}") for n in range(1, 5)])
    assert [card.name for card in game.pack_types.get().recipe.cards[:4]] == [f"New {n}" for n in range(1, 5)]


def test_rarities_swap_names_and_new_rows_take_the_next_ids(game):
    common, rare = game.rarities.all()
    common.name, rare.name = rare.name, common.name
    with editing(game, None) as edit:
        edit.save_rarities([common, rare, Rarity(name="Third")])
    assert game.cards.get(code="c1").rarity.name == "Rare"
    assert Rarity.objects.create(game=game, name="Fourth").pk == rare.pk + 2


@only_sqlite
def test_an_edit_that_is_overtaken_is_refused_whole(game, creator, meanwhile, monkeypatch):
    meanwhile(lambda: Game.objects.update(revision="other"))
    with pytest.raises(transactions.BeingEdited):
        rename(game, "c1", "Lost")
    meanwhile(lambda: Game.objects.create(owner=creator, slug="new", name="First"))
    with pytest.raises(Busy):
        import_game(game_file(slug="new"), creator)
    meanwhile(transaction.atomic(lambda: rename(game, "c2", "Lost")))
    with pytest.raises(transactions.BeingEdited):
        rename(game, "c1", "Lost")
    assert (Card.objects.count(), Card.objects.filter(name="Lost").count()) == (12, 0)
