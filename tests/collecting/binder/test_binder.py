import csv
import io

import pytest

from boosters.errors import OutOfReach
from collecting.binder import sources, wishing
from collecting.editing.edit import editing
from tests.support.binders import API, give
from tests.support.games import api_client

CARDS = [
    {"code": "fox", "name": "Émber Fox", "rarity": "Common", "set": "Dawn", "cost": 1, "text": "Sly."},
    {"code": "owl", "name": "Ash Owl", "rarity": "Common", "set": "Dawn", "cost": 2},
    {"code": "king", "name": "King’s Ember", "rarity": "Rare", "set": "Dawn", "cost": 9},
    {"code": "eel", "name": "Eel", "rarity": "Common", "set": "Dusk", "cost": 2},
    {"code": "moon", "name": "Moon", "rarity": "Rare", "cost": 4},
]
PACKS = [
    {"slug": "all", "name": "All", "cost": 10, "size": 2},
    {"slug": "dawn", "name": "Dawn", "cost": 8, "size": 1, "pool": {"set": "Dawn"}},
]


@pytest.fixture
def game(make_game):
    return make_game(cards=CARDS, packs=PACKS)


@pytest.fixture
def rest(game, ann):
    give(game, ann, fox=2, king=1)
    return api_client(ann)


def codes(answer):
    return [card["code"] for card in answer.json()["results"]]


def test_the_collection_lists_owned_cards_in_pages(rest):
    first = rest.get(API + "collection/?limit=1").json()
    second = rest.get(first["next"]).json()
    assert [(c["code"], c["copies"]) for c in first["results"] + second["results"]] == [
        ("fox", 2),
        ("king", 1),
    ]
    assert second["next"] is None


@pytest.mark.parametrize("route", ["collection/", "binder/", "player-decks/", "collection/export/"])
def test_only_the_owner_and_the_server_may_read_another_players(game, rest, creator, bob, route):
    url = f"{API}{route}?player=ann"
    assert [api_client(who).get(url).status_code for who in (creator, game, bob)] == [200, 200, 404]
    assert api_client(game).get(url).content == rest.get(API + route).content


def test_the_creator_owns_every_card_but_holds_only_real_copies(game, creator):
    give(game, creator, eel=1)
    rest = api_client(creator)
    assert codes(rest.get(API + "collection/")) == ["eel"]
    assert len(codes(rest.get(API + "binder/?show=owned"))) == 5
    assert codes(rest.get(API + "binder/?show=missing")) == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "fox owl king eel moon"),
        ("q=EMBER", "fox king"),
        ("q=king's+ember", "king"),
        ("q=fox+sly", "fox"),
        ("q=%25", ""),
        ("set=Dusk", "eel"),
        ("set=-", "moon"),
        ("rarity=Rare", "king moon"),
        ("show=owned", "fox king"),
        ("show=missing&set=Dawn&rarity=Common", "owl"),
        ("cost=6", "king"),
        ("sort=name", "owl eel fox king moon"),
        ("sort=rarity&cost=&q=", "king moon fox owl eel"),
        ("sort=cost", "fox owl eel moon king"),
    ],
)
def test_search_and_filters(rest, query, expected):
    assert codes(rest.get(f"{API}binder/?{query}")) == expected.split()


@pytest.mark.parametrize("query", ["show=some", "sort=x", "cost=seven", "cursor=x"])
def test_a_bad_filter_is_named(rest, query):
    answer = rest.get(f"{API}binder/?{query}")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [query.split("=")[0]])


def test_a_card_gained_between_pages_makes_none_be_skipped(game, ann, rest):
    first = rest.get(API + "binder/?show=missing&limit=1")
    give(game, ann, owl=1)
    assert codes(first) + codes(rest.get(first.json()["next"])) == ["owl", "eel"]


def test_completion_by_set_and_rarity(rest):
    def figures(*rows):
        return [(row["name"], row["owned"], row["total"]) for row in rows]

    done = rest.get(API + "collection/completion/").json()
    assert (done["owned"], done["total"]) == (2, 5)
    assert figures(*done["rarities"]) == [("Common", 1, 3), ("Rare", 1, 2)]
    assert figures(*done["sets"]) == [("Dawn", 2, 3), ("Dusk", 0, 1), ("-", 0, 1)]
    assert figures(*done["sets"][0]["rarities"]) == [("Common", 1, 2), ("Rare", 1, 1)]


def test_a_deleted_card_stays_with_its_holders_and_leaves_completion(game, rest, bob):
    rest.get(API + "binder/")
    with editing(game, by=game.owner) as edit:
        edit.delete(game.cards.get(code="fox"))
    assert codes(rest.get(API + "binder/?show=owned")) == ["king", "fox"]
    assert "fox" not in codes(api_client(bob).get(API + "binder/"))
    done = rest.get(API + "collection/completion/").json()
    assert (done["owned"], done["total"]) == (1, 4)


def test_found_in_gives_each_packs_chance_and_follows_edits(rest, make_game):
    def found(code):
        return [
            (each["pack"], each["at_least_one"])
            for each in rest.get(f"{API}binder/{code}/").json()["found_in"]
        ]

    assert found("king") == [("dawn", pytest.approx(0.2)), ("all", pytest.approx(1 - 0.9**2))]
    assert found("moon") == [("all", pytest.approx(0.19))]
    make_game(cards=CARDS, packs=[PACKS[0] | {"size": 1}])
    assert found("king") == [("all", pytest.approx(0.1))]


def test_the_best_buy_is_the_cheapest_for_each_hit(rest, make_game):
    def advice():
        buys = rest.get(API + "best-buys/").json()["buys"]
        return [
            (b["box"] or b["pack"], round(b["at_least_one"], 9), round(b["cost_per_hit"], 2)) for b in buys
        ]

    assert advice() == []
    assert rest.put(API + "wishlist/king/").status_code == 204
    assert advice() == [("dawn", 0.2, 40), ("all", 0.19, 52.63)]
    rest.put(API + "wishlist/moon/")
    assert advice() == [("all", 0.36, 27.78), ("dawn", 0.2, 40)]

    box = {"slug": "crate", "name": "Crate", "pack": "dawn", "count": 10, "cost": 50}
    make_game(cards=CARDS, packs=[PACKS[0], PACKS[1] | {"cost": None}], boxes=[box])
    assert advice() == [("crate", 0.2, 25), ("all", 0.36, 27.78)]


def test_a_chance_past_exact_reach_is_marked(game, monkeypatch):
    def too_slow(recipe, codes):
        raise OutOfReach

    monkeypatch.setattr(sources, "chance_of_cards", too_slow)
    [buy] = sources.best_buys(game, ["moon", "eel"])
    assert not buy.chance.exact
    assert buy.chance.value == pytest.approx(1 - (1 - 0.1 - 0.8 / 3) ** 2, abs=0.05)


def test_a_wish_stops_counting_at_a_decks_worth_and_stays_listed(rest):
    for code in ("fox", "king", "king", "eel"):
        rest.put(f"{API}wishlist/{code}/")
    assert rest.delete(API + "wishlist/eel/").status_code == 204
    assert codes(rest.get(API + "wishlist/")) == ["fox", "king"]
    assert rest.get(API + "best-buys/").json()["wanted"] == ["king"]
    assert rest.put(API + "wishlist/nothing/").status_code == 404


def test_the_wishlist_has_a_limit(rest, monkeypatch):
    monkeypatch.setattr(wishing, "MAX_WISHES", 1)
    assert [rest.put(f"{API}wishlist/{code}/").status_code for code in ("owl", "owl", "eel")] == [
        204,
        204,
        409,
    ]


def test_the_csv_has_the_owned_cards_and_no_formula(make_game, ann):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", 'Say "hi", Zoë', "Unowned"]
    game = make_game(
        cards=[
            {"code": f"c{n}", "name": name, "rarity": "Common", "set": "=A1"} for n, name in enumerate(names)
        ]
    )
    give(game, ann, c0=2, c1=1, c2=1, c3=1, c4=1)
    answer = api_client(ann).get(API + "collection/export/", HTTP_ACCEPT="text/csv")

    assert answer["Content-Disposition"] == 'attachment; filename="ember-collection.csv"'
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'Say "hi", Zoë']
    assert (rows[0]["code"], rows[0]["set"], rows[0]["copies"]) == ("c0", "'=A1", "2")


def test_the_creator_finds_what_they_pulled(game, creator, client):
    give(game, creator, eel=2)
    client.force_login(creator)
    page = client.get("/games/ember/collection/?show=held")
    assert [(stack.top.face.code, stack.top.copies) for stack in page.context["items"]] == [("eel", 2)]
    assert "×2" in page.text and "Pulled" in page.text
