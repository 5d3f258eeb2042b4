"""The check in a game with offers, quests, limits and dates."""

import pytest

from balancing.exchanges import Exchange, profitable_mix
from collecting.editing import editing
from tests.balancing.test_checking import NO_REWARDS, findings, pack, rarities
from tests.support.admin import EMBER, signed_in

BASE = {"currencies": [{"code": "dust", "name": "Dust"}], "daily_reward_cap": 50}
DAILY = {"count": 1, "per": "day"}
PACK = {"packs": {"standard": 1}}
PAST, SOON, LATER = (f"{year}-01-01T12:00:00Z" for year in (2020, 2090, 2091))


def money(**amounts):
    return {"currency": amounts}


def offer(name, cost, goods, **terms):
    return {"slug": name.lower(), "name": name, "cost": cost, "goods": goods, **terms}


def quest(goal, goods, **keys):
    return [{"slug": "chore", "name": "Chore", "goal": goal, "goods": goods, **keys}]


def there_and_back(there=(), back=()):
    return [
        offer("There", 10, money(dust=20), **dict(there)),
        offer("Back", 10, money(main=6), currency="dust", **dict(back)),
    ]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"rarities": rarities(1, 1), "packs": pack(cost=0, limit=DAILY)}, {}),
        ({"packs": pack(cost=0, stock=50)}, {"free_pack": "can take its whole stock"}),
        (
            {"offers": [offer("Gift", 0, PACK), offer("Old", 0, money(main=5), ends_at=PAST)]},
            {"free_pack": "Gift"},
        ),
        (
            {"offers": [offer("Tap", 0, money(dust=1), starts_at=SOON)]},
            {"free_pack": "Tap", "certain_loop": "costs 0 Dust, and its goods always pay back at least 1."},
        ),
        (
            {
                "rarities": rarities(1, 3),
                "decks": [{"code": "d", "name": "D", "cards": {"c1": 2}}],
                "offers": [offer("Kit", 10, PACK | money(main=1) | {"cards": {"r1": 1}, "decks": ["d"]})],
            },
            {"certain_loop": "pay back at least 11."},
        ),
        ({"offers": [offer("Once", 10, money(main=50), limit={"count": 1})]}, {}),
        ({"offers": [offer("Bank", 10, money(main=11), limit=DAILY)]}, {"limited_loop": "1 a day"}),
        ({"offers": there_and_back()}, {"currency_loop": "by 1.2 on average"}),
        ({"offers": there_and_back(back={"starts_at": SOON})}, {"currency_loop": "opens on 2090-01-01"}),
        ({"offers": there_and_back({"ends_at": SOON}, {"starts_at": LATER})}, {}),
        ({"offers": there_and_back(back={"stock": 9})}, {"limited_loop": "Only the stock of Back"}),
        (
            {
                "offers": [
                    offer("There", 10, money(main=6, dust=10)),
                    offer("Back", 10, money(main=5), currency="dust"),
                ]
            },
            {"currency_loop": "Back turns 10 Dust into 5 gold"},
        ),
        ({"quests": quest("open_packs", money(main=20), count=2, per="day")}, {}),
        (
            {"quests": quest("open_packs", money(main=21), count=2, per="week")},
            {"limited_loop": "Chore, done with Standard Pack, turns 20 gold into 21 gold"},
        ),
        (
            {
                "rarities": rarities(0, 5, craft_cost=8),
                "quests": quest("craft_cards", money(main=4), per="day"),
            },
            {"limited_loop": "crafting, turns 8 gold into 9 gold"},
        ),
        ({"rewards": NO_REWARDS, "quests": quest("win_matches", money(main=4), per="day")}, {}),
        (
            {"rewards": NO_REWARDS, "offers": [offer("Once", 0, PACK, limit={"count": 1})]},
            {"no_income": "once"},
        ),
        ({"packs": pack(currency="dust"), "welcome": money(dust=10)}, {}),
        ({"offers": [offer("Gem", 5, money(dust=1), currency="dust")]}, {"unearned_currency": "Gem costs"}),
        ({"packs": pack(cost=None), "offers": [offer("Two", 5, PACK)]}, {}),
        ({"packs": pack(ends_at=PAST)}, {"empty_shop": "Nothing", "unsold_cards": "12 cards"}),
    ],
)
def test_the_check_knows_offers_quests_limits_and_dates(make_game, keys, expected):
    found = findings(make_game(**BASE | {"packs": pack(name="Standard Pack")} | keys))
    assert found.keys() == expected.keys()
    for code, words in expected.items():
        assert words in found[code]


def test_what_names_something_deleted_is_reported_with_a_link(make_game, creator):
    goods = {"cards": {"r1": 1, "r2": 1}}
    game = make_game(**BASE, offers=[offer("Promo", 5, goods)], quests=quest("streak", goods), welcome=goods)
    with editing(game, creator) as edit:
        edit.delete(game.cards.get(code="r1"))
    found = findings(game)
    assert found.keys() == {"broken_offer", "broken_quest", "broken_welcome"}
    assert found["broken_offer"] == "Promo is off sale. This game has no card “r1”."
    page = signed_in(creator).get(f"{EMBER}check/").text
    assert "edit-offer/promo/" in page and "edit-quest/chore/" in page


@pytest.mark.parametrize(
    ("back", "gems", "gains"), [(3, 1, False), (4, 0, False), (4, 1, True), (5, 0, True)]
)
def test_a_mix_is_a_loop_when_it_gains_anything_and_loses_nothing(back, gems, gains):
    there = Exchange("There", "gold", 10, {"gold": 6, "dust": 10, "gems": gems})
    exchanges = [
        there,
        Exchange("Back", "dust", 10, {"gold": back}),
        Exchange("Poor", "dust", 9, {"gold": 1}),
    ]
    assert {each.name for each in profitable_mix(exchanges)} == ({"There", "Back"} if gains else set())
