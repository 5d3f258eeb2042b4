from dataclasses import replace

import pytest

from balancing.refunds import payback, with_one_card_a_tier
from boosters.odds import odds_of
from collecting.editing import editing
from collecting.gamefile.importing import import_game
from tests.boosters.examples import opened
from tests.boosters.generated import MODES, packs_of
from tests.support.games import api_client, cards, game_file


def rarities(common=0, rare=0, rare_percent=20, **more):
    return [
        {"name": "Common", "percent": 100 - rare_percent, "refund": common},
        {"name": "Rare", "percent": rare_percent, "refund": rare, **more},
    ]


def pack(**keys):
    return [{"slug": "standard", "name": "Standard", "cost": 10, **keys}]


def findings(game):
    answer = api_client(game.owner).get("/api/v1/games/ember/check/").json()
    assert answer["ok"] == all(each["severity"] == "warning" for each in answer["findings"])
    return {each["code"]: each["detail"] for each in answer["findings"]}


MIXED = [{"name": "Any", "always": 1, "entries": [{"rarity": ["Common", "Rare"]}]}]
BOX = [{"slug": "box", "name": "Box", "cost": 47, "pack": "standard", "count": 6}]
NO_REWARDS = dict.fromkeys(["win_vs_ai", "win_vs_players", "lose_vs_ai", "lose_vs_players"], 0)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {}),
        ({"rarities": rarities(1, 6)}, {}),  # breaks even exactly
        (
            {"rarities": rarities(1, 7)},
            {"expected_loop": "costs 10 gold, and its cards refund 11 on average"},
        ),
        ({"rarities": rarities(3, 4)}, {"certain_loop": "always refund at least 15"}),
        (
            {"rarities": rarities(1, 4), "boxes": BOX},
            {"expected_loop": "Box costs 47 gold, and its cards refund 48"},
        ),
        ({"rarities": rarities(0, 5, craft_cost=4)}, {"craft_loop": "costs 4 gold, and scrapping it pays 5"}),
        (
            {"rarities": rarities(0, 30, 0), "packs": pack(pity=[{"tiers": ["Rare"], "within": 2}])},
            {"expected_loop": "refund 15 on average", "pack_warning": "Rare is at 0%"},
        ),
        ({"rarities": rarities(0, 12), "packs": pack(tiers=MIXED)}, {}),
        (
            {"rarities": rarities(0, 12), "packs": pack(tiers=MIXED, protect_duplicates=True)},
            {"expected_loop": "refund 12 on average"},
        ),
        (
            {"packs": pack(fixed={"Common": 5})},
            {"undroppable_cards": "4 cards: Rare 1, Rare 2, Rare 3, Rare 4."},
        ),
        (
            {"cards": cards(3, 0)},
            {"empty_rarity": "Rare has no cards", "pack_warning": "Rare (20%) has no card"},
        ),
        ({"packs": pack(cost=None)}, {"empty_shop": "Nothing is on sale", "unsold_cards": "and 4 more."}),
        ({"inventory_slots": 5}, {"no_room": "needs 6 inventory slots"}),
        ({"rewards": NO_REWARDS}, {"no_income": "Matches pay nothing"}),
        ({"daily_reward_cap": None}, {"unlimited_income": "pays up to 5 gold and there is no daily cap"}),
        ({"daily_reward_cap": None, "rewards": NO_REWARDS}, {"no_income": "Matches pay nothing"}),
        ({"packs": pack(cost=0)}, {"free_pack": "Standard is free and has no limit"}),
        ({"boxes": [BOX[0] | {"cost": 0}]}, {"free_pack": "Box is free and has no limit"}),
    ],
)
def test_the_check_finds_exactly_what_is_wrong(make_game, keys, expected):
    found = findings(make_game(**{"daily_reward_cap": 50} | keys))
    assert found.keys() == expected.keys()
    for code, words in expected.items():
        assert words in found[code]


def test_an_import_that_publishes_a_money_loop_says_so(creator):
    assert not import_game(game_file(), creator).warnings
    [warning] = import_game(game_file(rarities=rarities(3, 4)), creator).warnings
    assert "Money loop, which players can use at once" in warning and "at least 15" in warning


def test_a_pack_broken_by_a_deleted_card_is_found(make_game, creator):
    game = make_game(packs=pack(pool={"cards": ["c1", "r1"]}))
    with editing(game, by=creator) as edit:
        edit.delete(game.cards.get(code="r1"))
    assert "“Rare 1” (r1), which was deleted" in findings(game)["broken_pack"]


@pytest.mark.parametrize("mode", MODES)
def test_no_pack_pays_back_less_than_is_called_certain(mode):
    reached = 0
    for _, recipe in packs_of(mode, 15):
        refunds, back = {card.code: card.refund for card in recipe.cards}, payback(recipe, odds_of(recipe))
        worst = min(sum(refunds[card.code] for card in each.cards) for each in opened(recipe, 100))
        assert back.certain <= min(worst, back.expected + 1e-9)
        reached += back.certain == worst
    assert reached >= 5


@pytest.mark.parametrize("mode", MODES)
def test_a_pack_whose_tiers_refund_alike_pays_back_what_one_card_a_tier_does(mode):
    shortened = 0
    for _, mixed in packs_of(mode, 25, history=True):
        for refund in (lambda card: 7, lambda card: len(card.rarity), lambda card: card.refund):
            recipe = replace(mixed, cards=tuple(card._replace(refund=refund(card)) for card in mixed.cards))
            if small := with_one_card_a_tier(recipe):
                assert payback(small, odds_of(small)) == pytest.approx(payback(recipe, odds_of(recipe)))
                shortened += 1
    assert shortened > 25


def test_a_foil_that_refunds_more_than_its_base_can_make_a_loop(creator):
    foils = [{"code": f"{card['code']}f", "variant_of": card["code"], "variant": "Foil"} for card in cards()]

    def warnings(refund):
        listed = cards() + [foil | {"refund": refund} for foil in foils]
        file = game_file(rarities=rarities(1, 1), cards=listed, packs=pack(variants={"Foil": 50}))
        return import_game(file, creator).warnings

    assert not warnings(1)
    assert "refund 15 on average" in warnings(5)[0]
