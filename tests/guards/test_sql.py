"""Plain SQL and its released helpers behave as the ORM does."""

from datetime import UTC

import pytest
from django.db import transaction
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import User
from collecting import holdings
from collecting.ledger import wallet_of
from collecting.models import Game
from guards import sql
from shop.granting import grant
from shop.models import Opening
from tabletop.models import Piece, Table

pytestmark = pytest.mark.django_db(transaction=True)

RENAME = "UPDATE accounts_user SET first_name = %s WHERE id = %s"
AWKWARD = ["it's", "\\'; SELECT 1; --", "100%s %% $1", 'a "b" \\n\n', "пак 🃏", ""]


def name_of(user):
    return User.objects.get(pk=user.pk).first_name


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(ann, text):
    assert sql.run("SELECT CAST(%s AS TEXT), 2 - %s, 7 %% 4", [text, -1]) == [(text, 3, 3)]
    with transaction.atomic(), sql.held_back():
        sql.run(RENAME, [text, ann.pk])
    assert name_of(ann) == text


def test_a_fetched_row_is_what_the_orm_builds(game):
    fetched, expected = sql.fetch_one(Game, "id = %s", [game.pk]), Game.objects.get(pk=game.pk)
    assert model_to_dict(fetched) == model_to_dict(expected)
    assert (fetched.created_at, fetched.created_at.tzinfo) == (expected.created_at, UTC)
    assert (fetched.owner, fetched.cover.name, fetched.get_deferred_fields()) == (expected.owner, "", set())
    fetched.name = "Renamed"
    fetched.full_clean()  # would find its own slug taken, if it took itself for a new row
    fetched.save()
    assert [each.name for each in Game.objects.all()] == ["Renamed"]


def test_related_rows_come_with_the_one_fetched(game, ann, django_assert_num_queries):
    table = Table.objects.create(game=game, host=ann, name="Ours")
    pack = game.pack_types.first()
    piece = Piece.objects.create(table=table, kind="pack", pack_type=pack, x=1, y=2, layer=3)
    relations, by_id = ["box", "pack_type", "table"], "tabletop_piece.id = %s"
    with django_assert_num_queries(1):
        found = sql.fetch_related(Piece, relations, by_id, [piece.pk])
        assert (found.box, found.table_id, found.table.pk) == (None, table.pk, table.pk)
    for fetched, expected in [(found, piece), (found.pack_type, pack), (found.table, table)]:
        assert model_to_dict(fetched) == model_to_dict(expected)
    assert sql.fetch_related(Piece, relations, by_id, [piece.pk + 1]) is None


def history_row(sealed, **columns):
    usual = {"pack_slug": "007", "pack_name": "Pack", "state": {}, "cards": [], "opened_at": timezone.now()}
    return Opening(sealed=sealed, wallet=sealed.wallet, pack_type=sealed.pack_type, **usual | columns)


def test_inserted_rows_read_back_whole_and_in_order(game, ann):
    texts = [*AWKWARD, "null", "1e3"]
    sealed = grant(game, ann, by=None, pack=game.pack_types.first().slug, quantity=len(texts))[2]
    rows = [
        history_row(pack, client_seed=text, state={text: 2**62}, cards=[text, None])
        for pack, text in zip(reversed(sealed), texts, strict=True)
    ]
    sql.insert_models(rows)
    assert list(map(model_to_dict, Opening.objects.order_by("id"))) == list(map(model_to_dict, rows))


@pytest.mark.parametrize("most_listed", [0, 100])
def test_cards_are_looked_up_by_any_code(make_game, ann, monkeypatch, most_listed):
    monkeypatch.setattr(holdings, "MOST_CODES_LISTED", most_listed)
    codes = ["007", "7", "1e3", "null", "it's", 'a"b\\c', "пак 🃏", "key", "a.b[0]"]
    game = make_game(
        rarities=[{"name": "Common", "percent": 100}],
        cards=[{"code": code, "name": "Card", "rarity": "Common"} for code in codes],
    )
    wallet, ids = wallet_of(game, ann), dict(game.cards.values_list("code", "pk"))
    for _time in range(2):
        holdings.add_copies(wallet, {ids[code]: n for n, code in enumerate(codes) if n})
    assert holdings.look_up(wallet, [*codes, "absent"]) == {
        code: (ids[code], 2 * n) for n, code in enumerate(codes)
    }
