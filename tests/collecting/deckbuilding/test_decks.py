import pytest

from collecting.deckbuilding import limits
from collecting.deckbuilding.building import change_copies, complete
from collecting.deckbuilding.figures import cost_curve, duel_faces
from collecting.deckbuilding.saving import create_deck
from collecting.deckbuilding.validation import judge, playable_decks
from collecting.ledger import wallet_of
from tests.support.binders import API, give
from tests.support.games import api_client, cards

DECKS = API + "player-decks/"
CARDS = [
    *(card | {"cost": n % 6 + 1, "power": n} for n, card in enumerate(cards())),
    {"code": "t1", "name": "Token", "rarity": "Common", "kind": "token"},
]


@pytest.fixture
def game(make_game):
    return make_game(cards=CARDS, deck_size=4)


@pytest.fixture
def wallet(game, ann):
    return give(game, ann, c1=4, c2=2, c3=1, t1=1)


@pytest.fixture
def rest(wallet, ann):
    return api_client(ann)


def faults(deck):
    return [fault["detail"] for fault in deck["faults"]]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ({"c1": 2, "c2": 2}, []),
        ({"c1": 2, "c2": 1, "c3": 0}, ["Add 1 more card: a deck has 4."]),
        ({"c1": 2, "c2": 2, "c3": 1}, ["Take out 1 card: a deck has 4."]),
        ({"c1": 3, "c2": 1}, ["The deck has 3 of “Common 1”, and the limit is 2."]),
        ({"c1": 2, "c3": 2}, ["The deck has 2 of “Common 3”, and you own 1."]),
        ({"c1": 2, "r1": 2}, ["You do not own “Rare 1”."]),
        ({"c1": 2, "c2": 1, "t1": 1}, ["“Token” is a token, and decks hold only cards."]),
    ],
)
def test_a_deck_says_what_is_wrong(rest, wallet, listed, expected):
    deck = rest.post(DECKS, {"cards": listed}, format="json").json()
    assert (faults(deck), deck["playable"]) == (expected, not expected)
    assert len(playable_decks(wallet)) == (not expected)


def test_the_creator_owns_everything_but_keeps_the_rules(game, creator):
    wallet = wallet_of(game, creator)
    assert judge(wallet, create_deck(wallet, cards={"r1": 2, "r2": 2})).playable
    assert [f.code for f in judge(wallet, create_deck(wallet, cards={"r1": 4})).faults] == ["over_limit"]


def test_after_the_creator_changes_rules_and_cards_a_deck_stays_editable(rest, wallet, make_game):
    url = f"{DECKS}{create_deck(wallet, cards={'c1': 2, 'c2': 2}).pk}/"
    assert rest.get(url).json()["playable"]
    make_game(cards=[card for card in CARDS if card["code"] != "c2"], deck_size=2, deck_max_copies=1)

    assert faults(rest.patch(url, {"name": "Old"}, format="json").json()) == [
        "Take out 2 cards: a deck has 2.",
        "The deck has 2 of “Common 1”, and the limit is 1.",
        "“Common 2” is no longer in the game. Take it out.",
    ]
    assert rest.post(url + "cards/", {"card": "c2", "change": -1}, format="json").json()["cards"]["c2"] == 1
    mended = rest.post(url + "complete/").json()
    assert (mended["name"], mended["cards"], mended["playable"]) == ("Old", {"c1": 1, "c3": 1}, True)


@pytest.mark.parametrize(
    ("code", "fault"), [("c1", "over_limit"), ("c3", "not_owned"), ("r1", "not_owned"), ("t1", "token")]
)
def test_only_owned_and_allowed_copies_can_be_added(rest, wallet, code, fault):
    deck = create_deck(wallet, cards={"c1": 2, "c3": 1})
    answer = rest.post(f"{DECKS}{deck.pk}/cards/", {"card": code}, format="json")
    assert (answer.status_code, answer.json()["fault"]) == (409, fault)
    assert wallet.decks.get().cards == deck.cards


def test_finishing_keeps_the_players_choices_and_spreads_the_costs(make_game, creator):
    game = make_game(cards=CARDS)
    wallet = wallet_of(game, creator)
    deck = complete(wallet, create_deck(wallet, cards={"c6": 2}).pk)
    assert judge(wallet, deck).playable
    assert deck.cards["c6"] == 2
    assert cost_curve(game, deck.cards) == [0, 2, 3, 2, 2, 1, 2]


def test_finishing_trims_a_deck_that_is_too_large_and_stops_when_the_collection_does(wallet, game, bob):
    assert judge(wallet, complete(wallet, create_deck(wallet, cards={"c1": 2, "c2": 2, "c3": 1}).pk)).playable
    poor = give(game, bob, c1=1)
    assert complete(poor, create_deck(poor).pk).cards == {"c1": 1}


def test_the_builder_has_the_duels_figures_where_the_printed_ones_are_out_of_range(make_game):
    hit_points = [card | {"cost": 9, "power": 60 * n} for n, card in enumerate(cards(2, 1), 1)]
    figures = [(face.cost, face.power) for face in duel_faces(make_game(cards=hit_points)).values()]
    assert figures == [(6, 2), (6, 5), (6, 8)]


@pytest.mark.parametrize(
    "body",
    [
        {"cards": {"nothing": 1}},
        {"cards": {"c1": -1}},
        {"cards": {"c1": 1000, "c2": 1}},
        {"cards": ["c1"]},
        {"name": "x" * 101},
        {"name": "\u200b"},
    ],
)
def test_bad_input_changes_nothing(rest, wallet, body):
    deck = create_deck(wallet, "Kept", {"c1": 1})
    answer = rest.patch(f"{DECKS}{deck.pk}/", body, format="json")
    assert (answer.status_code, [field.split(".")[0] for field in answer.json()["fields"]]) == (
        400,
        list(body),
    )
    assert wallet.decks.values_list("name", "cards").get() == ("Kept", {"c1": 1})


def test_only_its_player_changes_a_deck(rest, wallet, game, creator, bob):
    url = f"{DECKS}{create_deck(wallet).pk}/?player=ann"
    assert [api_client(who).delete(url).status_code for who in (bob, creator, game)] == [404, 404, 403]
    assert rest.delete(url).status_code == 204
    assert not wallet.decks.exists()


def test_decks_are_numbered_and_limited(rest, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DECKS", 2)
    one, two, three = (rest.post(DECKS, {}, format="json").json() for _ in range(3))
    assert (one["name"], two["name"], three["code"]) == ("Deck 1", "Deck 2", "too_many_decks")


def test_edits_at_the_same_moment_all_count(race, game, creator):
    wallet = wallet_of(game, creator)
    deck, codes = create_deck(wallet), [f"c{n}" for n in range(1, 9)]
    race([lambda code=code: change_copies(wallet, deck.pk, code, 1) for code in codes])
    assert wallet.decks.get().cards == dict.fromkeys(codes, 1)
