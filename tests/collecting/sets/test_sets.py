import json
from datetime import datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collecting.access import find_game
from collecting.editing import editing
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.models import Card, Game, GameEvent
from collecting.sets.tasks import release_due_sets
from guards.exact_json import dumps
from guards.refusals import Invalid
from shop.buying import buy
from shop.giftcodes.issuing import issue_codes
from shop.granting import grant
from tests.support.clock import at
from tests.support.games import api_client, cards, game_file

API = "/api/v1/games/ember/"
FRIDAY = "2031-03-07T18:00:00+01:00"
JUST_BEFORE, DAYS_LATER = "2031-03-07T17:59:59+01:00", "2031-03-20T09:00:00+00:00"
TIDES = [
    {"code": "t1", "name": "Tide Crab", "rarity": "Common", "set": "Tides"},
    {"code": "t2", "name": "Tide Queen", "rarity": "Rare", "set": "Tides"},
]
STANDARD = {"slug": "standard", "name": "Standard Pack", "cost": 1, "size": 5}
DRAFT = [{"name": "Tides", "draft": True}]
OLD = {card["code"] for card in cards()}


def pack(slug, **keys):
    return {"slug": slug, "name": slug, "cost": 1, "size": 1} | keys


def tier(*entries):
    return [{"name": "Only", "percent": 100, "entries": list(entries)}]


@pytest.fixture
def tides(make_game):
    """tides(keys of the set, **game file keys)"""

    def make(about=None, **keys):
        sets = [{"name": "Tides"} | ({"releases_at": FRIDAY} if about is None else about)]
        return make_game(
            **{"cards": cards() + TIDES, "sets": sets, "packs": [STANDARD], "starting_balance": 100} | keys
        )

    return make


def listed(client, route, key="code"):
    return {row[key] for row in client.get(API + route).json()["results"]}


def dealt(client, slug="standard"):
    return {card["code"] for card in client.get(f"{API}packs/{slug}/odds/").json()["cards"]}


def test_a_set_arrives_at_its_moment_without_a_worker(tides, client):
    tides(
        packs=[STANDARD, pack("tides", pool={"set": "Tides"})],
        boxes=[{"slug": "tidebox", "name": "Box", "pack": "tides", "count": 2}],
        decks=[{"code": "mixed", "name": "Mixed", "cards": {"c1": 1, "t1": 1}}],
    )
    with at(JUST_BEFORE):
        assert listed(client, "cards/") == dealt(client) == OLD
        assert listed(client, "packs/", "slug") == {"standard"}
        assert (
            not listed(client, "boxes/", "slug") | listed(client, "decks/") | listed(client, "sets/", "name")
        )
    with at(FRIDAY):
        assert listed(client, "cards/") == dealt(client) == OLD | {"t1", "t2"}
        assert dealt(client, "tides") == {"t1", "t2"}
        assert listed(client, "boxes/", "slug") | listed(client, "decks/") == {"tidebox", "mixed"}
        assert listed(client, "sets/", "state") == {"released"}
    assert GameEvent.objects.get(type="set.released").data["set"] == "Tides"


def test_the_odds_history_carries_each_sets_moment_however_late_anyone_looks(tides, client):
    second = "2031-03-14T18:00:00+01:00"
    later = {"code": "m1", "name": "Moon", "rarity": "Rare", "set": "Moons"}
    sets = [{"name": "Moons", "releases_at": second}, {"name": "Tides", "releases_at": FRIDAY}]
    tides(cards=[*cards(), *TIDES, later], sets=sets)
    with at(DAYS_LATER):
        release_due_sets()
    history = client.get(f"{API}packs/standard/odds/versions/").json()["results"]
    assert len(history) == 3
    assert [datetime.fromisoformat(row["since"]) for row in history[:2]] == [
        datetime.fromisoformat(moment) for moment in (second, FRIDAY)
    ]


def test_many_requests_at_the_moment_release_it_once(tides, race):
    game = tides()
    with at(FRIDAY):
        seen = race([lambda: find_game("ember").cards.count()] * 6)
    assert seen == [len(OLD) + 2] * 6
    assert game.pack_types.get().odds_versions.count() == 2
    assert GameEvent.objects.filter(type="set.released").count() == 1


def test_a_pack_that_names_unreleased_cards_deals_the_rest_or_waits(tides, client, creator):
    packs = [
        pack("picked", pool={"cards": ["c1", "t1"]}),
        pack("named", tiers=tier({"card": "r1"}, {"card": "t2"}, {"deck": "sea"}, {"deck": "mixed"})),
        pack("only", tiers=tier({"card": "t2"})),
        pack("tied"),
    ]
    decks = [
        {"code": "sea", "name": "Sea", "cards": {"t1": 1}},
        {"code": "mixed", "name": "Mixed", "cards": {"c2": 1, "t1": 1}},
    ]
    game = tides({"draft": True, "packs": ["tied"]}, packs=packs, decks=decks)
    with editing(game, creator) as edit:
        base = game.cards.get(code="t1")
        edit.save(
            Card(code="t1f", name="Foil", rarity=base.rarity, variant_of=base, variant="Foil", set="Promo")
        )
    assert listed(client, "cards/") == OLD
    assert listed(client, "packs/", "slug") == {"picked", "named"}
    assert (dealt(client, "picked"), dealt(client, "named")) == ({"c1"}, {"r1", "c2"})
    assert client.get(f"{API}packs/picked/").json()["pool"] == {"cards": ["c1"]}
    owner = api_client(creator)
    assert owner.patch(f"{API}packs/picked/", {"cost": 2}, format="json").json()["pool"]["cards"] == [
        "c1",
        "t1",
    ]
    assert dealt(owner, "only") == {"t2"}


def test_a_pack_that_would_break_at_the_release_is_refused_now(tides):
    token = {"code": "t3", "name": "Bubble", "rarity": "Common", "set": "Tides", "kind": "token"}
    with pytest.raises(Invalid, match="names the token"):
        tides(cards=[*cards(), token], packs=[pack("picked", pool={"cards": ["c1", "t3"]})])


def test_nobody_is_given_what_is_unreleased_not_even_the_owner(tides, creator, ann):
    offer = {"slug": "launch", "name": "Launch", "cost": 0, "goods": {"cards": {"t1": 1}}}
    keys = {"packs": [STANDARD, pack("tides", pool={"set": "Tides"})], "offers": [offer]}
    game = tides({}, **keys)
    issue_codes(game, None, {"cards": {"t2": 1}}, code="EARLY", uses=1)
    tides(**keys, welcome={"cards": {"t1": 1, "c1": 1}})
    owner, player = api_client(creator), api_client(ann)
    for body in ({"pack": "tides"}, {"offer": "launch"}):
        assert owner.post(f"{API}purchases/", body, format="json").status_code == 404
    assert owner.post(f"{API}grants/", {"player": "ann", "card": "t1"}, format="json").status_code == 404
    refused = player.post(f"{API}redemptions/", {"code": "EARLY"}, format="json")
    assert refused.json()["code"] == "not_released"
    assert "t2" not in refused.text
    sealed = owner.post(f"{API}purchases/", {"pack": "standard"}, format="json").json()["sealed"][0]["id"]
    opening = owner.post(f"{API}openings/", {"sealed": [sealed]}, format="json").json()["openings"][0]["id"]
    receipt = owner.get(f"{API}openings/{opening}/receipt/").text
    assert "Common 1" in receipt
    assert "Tide" not in receipt
    with at(FRIDAY):
        assert player.post(f"{API}redemptions/", {"code": "EARLY"}, format="json").status_code == 201
        assert player.post(f"{API}purchases/", {"offer": "launch"}, format="json").status_code == 201


def test_a_set_taken_back_stays_with_those_who_hold_its_cards(tides, ann, client):
    packs = [STANDARD, pack("tides", pool={"set": "Tides"})]
    game = tides({}, packs=packs)
    grant(game, ann, card="t1")
    sealed = buy(game, ann, pack="tides").sealed[0].pk
    warnings = import_game(game_file(cards=cards() + TIDES, packs=packs, sets=DRAFT), game.owner).warnings
    assert any("Players have had some cards of “Tides” (1)" in warning for warning in warnings)
    player = api_client(ann)
    assert listed(player, "cards/") == dealt(player) == OLD
    assert player.get(f"{API}packs/standard/odds/versions/1/").status_code == 404
    assert '"t1"' in player.get(f"{API}journal/").text
    client.force_login(ann)
    for page in ("collection/?q=Tide", "packs/", "wallet/", "decks/"):
        assert "Tide Queen" not in (text := client.get(f"/games/ember/{page}", follow=True).text)
        assert "Tide Crab" in text or "q=" not in page
    opening = {"sealed": [sealed]}
    assert "waiting for a set" in player.post(f"{API}openings/", opening, format="json").json()["detail"]
    tides({}, packs=packs)
    assert player.post(f"{API}openings/", opening, format="json").status_code == 201


def test_a_retired_set_leaves_only_the_unrestricted_pools(tides, client):
    packs = [STANDARD, pack("tides", pool={"set": "Tides"}), pack("named", tiers=tier({"card": "t2"}))]
    tides({"retired": True}, packs=packs)
    assert (dealt(client), dealt(client, "tides"), dealt(client, "named")) == (OLD, {"t1", "t2"}, {"t2"})
    assert listed(client, "cards/") == OLD | {"t1", "t2"}


def test_a_spoiled_card_is_shown_and_no_other(tides, client):
    tides({"draft": True, "releases_at": FRIDAY, "spoiled": ["t1"]})
    assert listed(client, "spoilers/") == {"t1"}
    assert listed(client, "cards/") == dealt(client) == OLD
    assert listed(client, "sets/", "releases_at") == {None}
    page = client.get("/games/ember/coming-soon/").text
    assert "Tide Crab" in page
    assert "Tide Queen" not in page


def test_the_preview_gives_the_odds_that_then_come_true(tides, creator, client):
    tides(packs=[STANDARD, pack("tides", pool={"set": "Tides"}), pack("other", pool={"cards": ["c1"]})])
    standard, arriving = api_client(creator).get(f"{API}set-previews/Tides/").json()["packs"]
    assert (standard["arrives"], arriving["arrives"], arriving["before"]) == (False, True, None)
    assert standard["before"] == client.get(f"{API}packs/standard/odds/").json()
    with at(FRIDAY):
        for change in (standard, arriving):
            assert change["after"] == client.get(f"{API}packs/{change['pack']}/odds/").json()


def test_exports_and_imports_keep_what_is_unreleased(tides, tmp_path, capsys):
    game = tides({"releases_at": FRIDAY, "symbol": "TD", "spoiled": ["t1"], "packs": ["standard"]})
    exported = export_game(game)
    assert [card["code"] for card in exported["cards"]][-2:] == ["t1", "t2"]
    assert not import_game(dumps(exported).encode(), game.owner).diff.lines
    copy = import_game(dumps(exported | {"slug": "copy"}).encode(), game.owner).game
    assert export_game(copy) == exported | {"slug": "copy"}

    (tmp_path / "list.csv").write_text("code,name,rarity,set\nt1,Big Crab,Common,Tides\nt9,Eel,Rare,tides \n")
    call_command("import_cards", "ember", str(tmp_path / "list.csv"))
    names = {card["code"]: card["name"] for card in export_game(game)["cards"] if card["code"] not in OLD}
    assert names == {"t1": "Big Crab", "t2": "Tide Queen", "t9": "Eel"}
    assert set(game.cards.values_list("code", flat=True)) == OLD
    capsys.readouterr()
    call_command("odds", "ember", "standard", "--json")
    assert "t9" in {card["code"] for card in json.loads(capsys.readouterr().out)["cards"]}

    tides(sets=[])
    assert game.cards.count() == len(OLD) + 2


def test_sets_are_renamed_ordered_and_released_over_rest(tides, creator, client):
    base = [card | {"set": "Base"} for card in cards()]
    tides(cards=base + TIDES, packs=[STANDARD, pack("tides", pool={"set": "Tides"})])
    owner = api_client(creator)

    def send(method, route, body=None):
        return getattr(owner, method)(API + route, body, format="json")

    assert send("patch", "sets/Tides/", {"name": "Deep/Sea"}).json()["cards"] == 2
    assert send("put", "set-order/", {"sets": ["Base", "Deep/Sea"]}).status_code == 200
    assert [row["name"] for row in owner.get(f"{API}sets/").json()["results"]] == ["Base", "Deep/Sea"]
    for method, route, body in [
        ("post", "sets/", {"name": "deep/sea"}),
        ("post", "sets/", {"name": "Next", "state": "draft"}),
        ("post", "sets/", {"name": "Next", "packs": ["none"]}),
        ("patch", "sets/Deep/Sea/", {"spoiled": ["c1"]}),
        ("delete", "sets/Deep/Sea/", None),
    ]:
        assert send(method, route, body).status_code == 400, body
    assert listed(client, "cards/") == OLD
    assert send("patch", "sets/Deep/Sea/", {"releases_at": None}).json()["state"] == "released"
    assert dealt(client, "tides") == {"t1", "t2"}


def test_a_form_left_open_over_the_release_does_not_undo_it(tides, creator, client):
    address = f"/admin/games/ember/sets/{tides({'draft': True}).sets.get().pk}/edit/"
    client.force_login(creator)
    form = {"name": "Tides", "state": "draft", "seen": client.get(address).context["form"]["seen"].value()}
    assert "still to come" in client.post(address, form | {"state": "scheduled"}).text
    assert client.post(address, form | {"state": "released"}).status_code == 302
    assert "changed while you were editing" in client.post(address, form).text
    assert not Game.objects.get().has_unreleased


def test_a_set_to_come_costs_a_request_no_query(make_game, tides, ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            bought = player.post(f"{API}purchases/", {"pack": "standard"}, format="json").json()
            player.post(f"{API}openings/", {"sealed": [bought["sealed"][0]["id"]]}, format="json")
        return len(made)

    player = api_client(ann)
    make_game(starting_balance=100)
    without = queries() and queries()
    tides()
    assert (queries() and queries()) == without
