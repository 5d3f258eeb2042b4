import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from collecting.editing import editing
from collecting.gamefile.importing import import_game
from guards.refusals import Invalid
from tests.boosters.examples import GAMES, NAMES, assert_odds, expected_of
from tests.support.browsers import BOTH_WIDTHS, assert_accessible
from tests.support.games import RARITIES, api_client, cards

PAGE = "/games/ember/packs/standard/odds/"
ROUTE = f"/api/v1{PAGE}"
RICHER = [{**RARITIES[0], "percent": 60}, {**RARITIES[1], "percent": 40}]
DRAFT = {"slug": "standard", "name": "Standard Pack", "cost": 10, "tiers": []}


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("name", NAMES)
def test_an_example_game_gives_its_expected_odds_before_and_after_export(name, load_game, bob, client):
    load_game(name)
    copy = run("export_game", name).replace(f"slug: {name}\n", "slug: copy\n", 1)
    import_game(copy.encode(), bob)
    assert run("export_game", "copy") == copy
    printed = json.loads(run("odds", name, "--json"))
    assert json.loads(run("odds", "copy", "--json")) == printed
    for pack, expected in expected_of(name).items():
        assert_odds(printed[pack], expected)
        assert client.get(f"/api/v1/games/{name}/packs/{pack}/odds/").json() == printed[pack]
        assert client.get(f"/games/{name}/packs/{pack}/odds/").status_code == 200


@pytest.mark.parametrize("path", sorted(GAMES.glob("invalid/*.yaml")), ids=lambda path: path.stem)
def test_an_invalid_game_is_refused_as_its_first_line_says(path, creator):
    with pytest.raises(Invalid, match=path.read_text().splitlines()[0].split("names: ")[1]):
        import_game(path.read_bytes(), creator)
    assert not creator.games.exists()


def test_the_odds_command_prints_tables_and_rules(load_game):
    load_game("pity")
    text = run("odds", "pity", "wish")
    assert "Five   0.6%   3      0.006     0.6%          1 in 167" in text
    assert "One hit in 62.3 packs." in text


def test_simulate_is_seeded_and_includes_pity(load_game):
    load_game("pity")
    first, again, other = (
        run("simulate", "pity", "wish", "--packs=900", f"--seed={s}", "--json") for s in "112"
    )
    assert first == again != other
    seen = json.loads(first)
    assert sum(tier["expected_per_pack"] for tier in seen["tiers"]) == pytest.approx(1)
    assert 70 < seen["pity"][0]["longest_run"] <= 90
    assert "The longest run was" in run("simulate", "pity", "wish", "--packs=10")


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["odds", "nope"], "no game"),
        (["odds", "ember", "standrd"], "Did you mean “standard”"),
        (["odds", "ember", "standard"], "no tiers yet"),
        (["simulate", "ember", "standard"], "no tiers yet"),
        (["simulate", "ember", "standard", "--packs=0"], "from 1 to"),
    ],
)
def test_the_commands_refuse_with_a_sentence(make_game, arguments, sentence):
    make_game(packs=[DRAFT])
    with pytest.raises(CommandError, match=sentence):
        run(*arguments)


def test_an_unpublished_games_odds_are_for_its_creator_alone(make_game, creator, ann, client):
    make_game(published=False)
    assert [api_client(user).get(ROUTE).status_code for user in (creator, ann)] == [200, 404]
    assert {client.get(path).status_code for path in (PAGE, ROUTE, f"{ROUTE}versions/")} == {404}


def test_a_change_of_odds_keeps_the_earlier_version_and_a_renaming_makes_none(make_game, client):
    make_game()
    make_game(cards=[{**card, "name": f"<b>{card['name']}"} for card in cards()])
    assert "&lt;b&gt;Rare 4" in client.get(f"{PAGE}1/").text
    make_game(rarities=RICHER)
    now, before = client.get(f"{ROUTE}versions/").json()["results"]
    assert (before["version"], before["until"], now["until"]) == (1, now["since"], None)
    assert [client.get(f"{ROUTE}versions/{n}/").json()["tiers"][1]["amount"] for n in (1, 2)] == [
        "20%",
        "40%",
    ]
    assert "<dd>40%" in client.get(PAGE).text
    assert "<dd>20%" in client.get(f"{PAGE}1/").text
    assert {client.get(f"{PAGE}{n}/").status_code for n in (0, 3)} == {404}


def test_a_broken_pack_says_why_and_keeps_its_history(make_game, client):
    make_game()
    make_game(packs=[DRAFT])
    assert client.get(ROUTE).json()["code"] == "pack_invalid"
    assert "no tiers yet" in client.get(PAGE).text
    assert "<dd>20%" in client.get(f"{PAGE}1/").text


def test_a_deleted_pack_keeps_its_odds_for_those_who_hold_one(game, creator, client):
    with editing(game, by=creator) as edit:
        edit.delete(game.pack_types.get())
    assert "no longer sold" in client.get(PAGE).text


@pytest.mark.parametrize("count", [100, 5_000])
def test_every_card_can_be_found_in_a_fixed_number_of_queries(
    make_game, client, django_assert_num_queries, count
):
    make_game(cards=cards(count - 4, 4))
    client.get(f"{PAGE}?q=nothing")
    with django_assert_num_queries(3):
        assert "Rare 4" in client.get(f"{PAGE}?page=99").text
    assert client.get(f"{PAGE}?q=rare").text.count('<th scope="row">') == 4


@BOTH_WIDTHS
def test_a_visitor_reads_the_odds_and_the_pity_rules(load_game, visit, width):
    load_game("pity")
    page = visit(None, "/games/pity/packs/wish/odds/", width)
    assert page.get_by_text("at least one Five card in every 90 packs").is_visible()
    assert "1 in 500" in page.get_by_role("row").last.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert_accessible(page)
