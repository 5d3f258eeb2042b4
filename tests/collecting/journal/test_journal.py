from collections import Counter
from functools import partial

import pytest
from django.db import IntegrityError, transaction

from collecting import holdings
from collecting.journal.checks import MaxCopies, NotOwned
from collecting.journal.currencies import balances_of
from collecting.journal.goods import give
from collecting.journal.transfers import Move, transfer
from collecting.ledger import wallet_of
from collecting.models.journal import ADJUSTMENT
from guards.refusals import InventoryFull
from operations.audit.running import audit
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.binders import API, PRICED
from tests.support.games import api_client, cards

TWO_CURRENCIES = {
    "currencies": [{"code": "dust", "name": "Dust"}, {"code": "gems", "name": "Gems"}],
    "craft_currency": "dust",
    "rarities": PRICED,
    "max_copies": 2,
    "decks": [{"code": "starter", "name": "Starter", "cards": {"c1": 2, "c2": 1}}],
    "packs": [
        {
            "slug": "shiny",
            "name": "Shiny",
            "cost": 3,
            "currency": "gems",
            "size": 3,
            "tiers": [{"name": "All", "always": 3, "entries": [{"card": "c1"}]}],
        }
    ],
    "boxes": [{"slug": "box", "name": "Box", "cost": 7, "pack": "shiny", "count": 2}],
}


@pytest.fixture
def game(make_game):
    return make_game(**TWO_CURRENCIES)


def test_each_price_and_refund_is_in_its_own_currency_and_the_journal_tells_it_all(game, ann):
    player, server = api_client(ann), api_client(game)
    server.post(API + "grants/", {"player": "ann", "goods": {"currency": {"main": 9, "gems": 4, "dust": 10}}})
    [pack] = player.post(API + "purchases/", {"pack": "shiny"}).json()["sealed"]
    short = player.post(API + "purchases/", {"pack": "shiny"}).json()
    assert (short["code"], short["needed"], "Gems" in short["detail"]) == ("insufficient_funds", 2, True)
    player.post(API + "openings/", {"sealed": [pack["id"]]})
    player.post(API + "crafts/", {"card": "c2"})
    player.post(API + "scraps/", {"card": "c1"})

    wallet = player.get(API + "wallet/").json()
    assert (wallet["balance"], wallet["balances"]) == (9, {"main": 9, "dust": 2, "gems": 1})
    assert [(e["kind"], e["changes"]) for e in player.get(API + "journal/").json()["results"]] == [
        ("scrap", {"currency": {"dust": 1}, "cards": {"c1": -1}}),
        ("craft", {"currency": {"dust": -10}, "cards": {"c2": 1}}),
        ("opening", {"currency": {"dust": 1}, "cards": {"c1": 2}, "packs": {"shiny": -1}}),
        ("purchase", {"currency": {"gems": -3}, "packs": {"shiny": 1}}),
        ("grant", {"currency": {"main": 9, "gems": 4, "dust": 10}}),
    ]
    of_card = server.get(API + "journal/?player=ann&card=c1").json()["results"]
    assert [entry["kind"] for entry in of_card] == ["scrap", "opening"]
    for query, balances in (("", [9]), ("?currency=dust", [2, 1, 11, 10])):
        assert [e["balance"] for e in player.get(f"{API}wallet/ledger/{query}").json()["results"]] == balances
    assert player.get(API + "wallet/ledger/?currency=nope").status_code == 400
    assert audit().broken == []


def test_a_granted_deck_gives_its_cards_and_a_ready_deck_and_refunds_what_does_not_fit(game, ann):
    for _time in range(2):
        wallet = grant(game, ann, goods={"decks": ["starter"], "boxes": {"box": 1}}).wallet
    assert (holdings.owned(wallet), balances_of(wallet)["dust"]) == ({"c1": 2, "c2": 2}, 2)
    assert [(deck.name, deck.cards) for deck in wallet.decks.all()] == [("Starter", {"c1": 2, "c2": 1})]
    assert (wallet.sealed.count(), audit().broken) == (2, [])


@pytest.mark.parametrize("decks", [[], [{"code": "starter", "name": "Sheet", "cards": {"c1": 5000}}]])
def test_stored_goods_still_arrive_without_a_deck_that_can_no_longer_be_given(make_game, ann, decks):
    game = make_game(**TWO_CURRENCIES | {"decks": decks})
    give(wallet := wallet_of(game, ann), {"decks": ["starter"], "currency": {"main": 3}}, ADJUSTMENT, 1)
    assert (wallet.balance, holdings.owned(wallet)) == (3, {})


def test_the_journal_still_reads_after_a_pack_that_was_taken_back_is_held_back(make_game, ann):
    listed = [{"code": "t1", "name": "Tide", "rarity": "Common", "set": "Tides"}, *cards()]
    keys = {
        "cards": listed,
        "packs": [{"slug": "tides", "name": "Tides", "size": 1, "pool": {"set": "Tides"}}],
    }
    _gift, wallet, sealed = grant(make_game(**keys), ann, pack="tides")
    transfer(Move(wallet, ADJUSTMENT, 1, sealed_out=sealed))
    make_game(**keys, sets=[{"name": "Tides", "draft": True}])
    entries = api_client(ann).get(API + "journal/").json()["results"]
    assert [entry["changes"] for entry in entries] == [{"packs": {"tides": -1}}, {"packs": {"tides": 1}}]


@pytest.mark.parametrize(
    ("goods", "words"),
    [
        ({}, "Choose some"),
        ({"cards": {"c1": 0}}, "Choose some"),
        ([], "dictionary"),
        ({"coins": 1}, "goods.coins"),
        ({"currency": {"main": -1}}, "goods.currency.main"),
        ({"currency": {"main": True}}, "goods.currency.main"),
        ({"currency": {"main": 1.5}}, "goods.currency.main"),
        ({"currency": {"pearls": 1}}, "no currency “pearls”"),
        ({"cards": {"c99": 1}}, "no card “c99”"),
        ({"cards": {"c\0": 1}}, ""),
        ({"packs": {"box": 1}}, "no pack “box”"),
        ({"decks": ["other"]}, "no deck “other”"),
        ({"packs": {"shiny": 600}, "boxes": {"box": 600}}, "1000 packs and boxes"),
    ],
)
def test_bad_goods_are_refused_by_name(game, ann, goods, words):
    answer = api_client(game).post(API + "grants/", {"player": "ann", "goods": goods})
    assert (answer.status_code, words in answer.json()["detail"]) == (400, True)
    assert not wallet_of(game, ann).journal.exists()


def test_a_transfer_between_wallets_is_all_or_none(make_game, ann, bob):
    game = make_game(**TWO_CURRENCIES, inventory_slots=4)
    _gift, anns, packs = grant(game, ann, goods={"cards": {"c1": 2}, "packs": {"shiny": 2}})
    bobs = grant(game, bob, goods={"cards": {"c1": 1, "c2": 2}}).wallet

    def hand_over(copies, sealed, source=1, **checks):
        card = game.cards.get(code="c1").pk
        out = Move(anns, ADJUSTMENT, source, cards={card: -copies}, sealed_out=sealed)
        return transfer(out, Move(bobs, ADJUSTMENT, source, cards={card: copies}, sealed_in=sealed), **checks)

    for copies, sealed, refusal in ((3, [], NotOwned), (2, [], MaxCopies), (0, packs, InventoryFull)):
        with pytest.raises(refusal):
            hand_over(copies, sealed)
    commitment = packs[0].commitment
    hand_over(1, packs[:1], check_room=False)
    with pytest.raises(NotOwned):
        hand_over(0, packs[:1], source=2, check_room=False)
    with pytest.raises(IntegrityError), transaction.atomic():
        hand_over(0, packs[1:], check_room=False)
    assert (holdings.owned(anns), holdings.owned(bobs)) == ({"c1": 1}, {"c1": 2, "c2": 2})
    assert [pack.commitment for pack in bobs.sealed.all()] == [commitment]
    assert open_sealed(make_game(**TWO_CURRENCIES), bob, [packs[0].pk]).openings
    assert audit().broken == []


def test_crossing_transfers_do_not_deadlock(game, ann, bob, race):
    for player in (ann, bob):
        grant(game, player, currency=100)

    def pay(source, giver, taker):
        sides = ((giver, -1), (taker, 1))
        transfer(*(Move(wallet_of(game, who), ADJUSTMENT, source, currency={"main": n}) for who, n in sides))

    race([partial(pay, source, *[(ann, bob), (bob, ann)][source % 2]) for source in range(12)])
    assert Counter(wallet_of(game, player).balance for player in (ann, bob)) == {100: 2}


@pytest.mark.parametrize("at_first", [0, 10])
@pytest.mark.parametrize("published", [False, True])
def test_whoever_was_given_something_early_gets_the_starting_balance_on_entering(
    make_game, ann, at_first, published
):
    grant(make_game(published=published, starting_balance=at_first), ann, currency=5)
    assert wallet_of(make_game(starting_balance=100), ann).balance == 105
    assert wallet_of(make_game(starting_balance=200), ann).balance == 105
    assert audit().broken == []


def test_grants_are_listed_for_the_player_who_is_named(game, ann, bob, creator):
    for player in (ann, bob):
        grant(game, player, card="c1")
    [listed] = api_client(creator).get(API + "grants/?player=bob").json()["results"]
    assert (listed["player"], listed["goods"]) == ("bob", {"cards": {"c1": 1}})
