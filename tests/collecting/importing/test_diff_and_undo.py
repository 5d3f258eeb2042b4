import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from collecting import holdings
from collecting.editing import bulk, editing
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.gamefile.undoing import undo
from collecting.ledger import wallet_of
from collecting.models import Change, Game
from shop.granting import grant
from tests.support.card_files import sample
from tests.support.games import RARITIES, api_client, cards, game_file
from tests.support.imports import bring, change, delete, picture

API = "/api/v1/games/ember/"
DECKS = [{"code": "d", "name": "Starter", "cards": {"c1": 2, "r4": 1}}]
PACK = {"slug": "standard", "name": "Standard Pack", "cost": 10, "size": 5}
BOX = {"slug": "box", "name": "Box", "pack": "standard", "count": 3}
OLDER = game_file(
    published=False,
    cards=[cards()[0] | {"name": "Old name"}, *cards()[1:-1]],
    rarities=[RARITIES[0] | {"percent": 90}, RARITIES[1] | {"percent": 10}],
    packs=[PACK | {"cost": 12}],
)


@pytest.fixture
def played(make_game, ann, bob):
    game = make_game(decks=DECKS, packs=[PACK], boxes=[BOX], cover=picture())
    for player, code in ((ann, "c1"), (ann, "r4"), (bob, "r4")):
        grant(game, player, card=code)
    grant(game, bob, pack="standard")
    return game


def exported():
    return export_game(Game.objects.get())


def test_rest_the_command_and_the_admin_give_one_diff(played, creator, client, tmp_path):
    before = exported()
    diff = (
        api_client(creator)
        .post("/api/v1/game-files/?dry_run=1", OLDER, content_type="text/yaml")
        .json()["diff"]
    )
    lines = {(line["part"], line["key"]): line for line in diff["changes"]}
    assert {key: (line["action"], line["players"]) for key, line in lines.items()} == {
        ("game", ""): ("changed", 0),
        ("rarities", "Common"): ("changed", 0),
        ("rarities", "Rare"): ("changed", 0),
        ("packs", "standard"): ("changed", 1),
        ("boxes", "box"): ("deleted", 0),
        ("decks", "d"): ("deleted", 0),
        ("cards", "c1"): ("changed", 1),
        ("cards", "r4"): ("deleted", 2),
    }
    assert (lines["game", ""]["before"], lines["game", ""]["after"]) == (
        {"published": True},
        {"published": False},
    )
    assert list(diff["odds"][1].values()) == [
        "Standard Pack",
        "Rare",
        "1 a pack, from 4",
        "0.5 a pack, from 3",
    ]
    assert (diff["players"], list(diff["destructive"])) == (2, ["delete", "unpublish", "economy", "held"])

    (file := tmp_path / "older.json").write_bytes(OLDER)
    call_command("import_game", file, "--owner=creator", "--dry-run", "--json", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue())["diff"] == diff
    call_command("import_game", file, "--owner=creator", "--dry-run", stdout=(out := io.StringIO()))
    client.force_login(creator)
    page = client.post("/admin/upload/", {"file": SimpleUploadedFile("older", OLDER)})
    assert page.context["diff"].to_json() == diff
    for words in ("Decks deleted", "Starter", "Unpublish the game", "Old name", "0.5 a pack"):
        assert words in out.getvalue()
        assert words in page.text
    assert exported() == before


def test_the_admin_wants_every_tick_for_the_game_as_it_was_shown(played, creator, client):
    def post(**fields):
        return client.post(
            "/admin/upload/", {"file": SimpleUploadedFile("older", OLDER), "confirm": 1, **fields}
        )

    client.force_login(creator)
    ticks = ["delete", "unpublish", "economy", "held"]
    revision = post(accept=ticks).context["revision"]
    for left_out in ticks:
        assert "Nothing was saved" in post(replace="on", accept=set(ticks) - {left_out}).text
    change(played, played.cards.get(code="c2"), name="Meanwhile")
    stale = post(replace="on", accept=ticks, revision=revision)
    assert "has changed since the preview" in stale.text
    assert "Meanwhile" in stale.text
    assert exported()["published"]
    assert post(replace="on", accept=ticks, revision=stale.context["revision"]).status_code == 302
    assert not exported()["published"]


def test_a_new_card_under_a_deleted_cards_code_needs_a_tick(game, ann):
    grant(game, ann, card="r4")
    delete(game, game.cards.get(code="r4"))
    diff = import_game(
        game_file(cards=[*cards(8, 3), cards()[-1] | {"name": "Other"}]), game.owner, True
    ).diff
    assert [(line.fields, line.players) for line in diff.lines] == [({"name": ["Rare 4", "Other"]}, 1)]
    assert list(diff.destructive) == ["held"]


def test_a_game_file_is_undone_by_rest_and_so_is_the_undo(played, creator, ann):
    before, rest = exported(), api_client(creator)
    entry = import_game(OLDER, creator).change
    after = exported()
    assert rest.get(f"{API}changes/{entry}/").json()["diff"]["changes"][0]["before"] == {"published": True}
    assert api_client(ann).post(f"{API}changes/{entry}/undo/").status_code == 404
    preview = rest.post(f"{API}changes/{entry}/undo/", {"dry_run": True}, "json").json()
    assert exported() == after
    assert (
        rest.post(f"{API}changes/{entry}/undo/", {"revision": "old"}, "json").json()["code"] == "game_changed"
    )
    done = rest.post(f"{API}changes/{entry}/undo/", {"revision": preview["revision"]}, "json").json()
    assert done["diff"] == preview["diff"]
    assert exported() == before
    assert holdings.owned(wallet_of(played, ann)) == {"c1": 1, "r4": 1}
    assert rest.post(f"{API}changes/{entry}/undo/").json()["code"] == "already_undone"
    log = {each["id"]: each["undone"] for each in rest.get(f"{API}changes/").json()["results"]}
    assert (log[entry], log[done["change"]], log[entry + 1]) == (True, False, None)
    assert rest.post(f"{API}changes/{entry + 1}/undo/").json()["code"] == "cannot_undo"
    rest.post(f"{API}changes/{done['change']}/undo/")
    assert exported() == after


@pytest.mark.parametrize("name", ["cards.csv", "mtgjson.json", "forge.txt"])
def test_an_undone_card_list_can_be_imported_again(blank, name):
    before = exported()
    entry = bring(blank, sample(name)).change
    after = exported()
    assert not [each for each in undo(Change.objects.get(pk=entry), None).warnings if "Edited" in each]
    assert exported() == before
    bring(blank, sample(name))
    assert exported() == after


def test_an_undo_leaves_what_was_edited_since(game):
    entry = bring(
        game, "id,name,rarity,cost\nc1,Common 1,Rare,1\nc2,Common 2,Rare,2\nm,Sun,Mythic,3\n"
    ).change
    change(game, game.rarities.get(name="Common"), name="Plain")
    change(game, game.cards.get(code="c2"), cost=9)
    change(game, game.cards.get(code="c3"), rarity=game.rarities.get(name="Mythic"))
    result = undo(Change.objects.get(pk=entry), None)
    assert result.warnings[0].endswith("left as it is now: “Common 2” (cost), “Mythic”.")
    now = [(card.rarity.name, card.cost) for card in game.cards.all()[:3]]
    assert now == [("Plain", None), ("Plain", 9), ("Mythic", None)]
    assert not game.cards.filter(code="m").exists()


def test_bulk_edits_and_deletions_keep_the_earlier_values_and_are_undone(played):
    change(played, played.cards.get(code="c1"), artist="Ida")
    delete(played, played.cards.get(code="r4"))
    before = exported()
    with editing(played, None) as edit:
        bulk.change_cards(edit, ["c1", "c2"], {"artist": "Lu"})
    edited = played.changes.latest("id")
    assert edited.fields == {"artist": ["Ida, –", "Lu"]}
    with editing(played, None) as edit:
        bulk.delete_cards(edit, ["c1", "c5"])
    undo(played.changes.latest("id"), None)
    undo(edited, None)
    assert exported() == before
    assert played.decks.get().cards == DECKS[0]["cards"]  # r4 is there for when it is restored


def test_a_packs_change_is_logged_in_words(game):
    def tiers(rare):
        shares = {"Common": 100 - rare, "Rare": rare}
        return [
            {"name": name, "percent": share, "entries": [{"rarity": name}]} for name, share in shares.items()
        ]

    change(game, game.pack_types.get(), composition={"size": 5, "tiers": tiers(10)})
    change(game, game.pack_types.get(), composition={"size": 6, "tiers": tiers(25)}, cost=11)
    assert game.changes.latest("id").fields == {
        "cost": ["10", "11"],
        "size": ["5", "6"],
        "tiers / Common / percent": ["90", "75"],
        "tiers / Rare / percent": ["10", "25"],
    }
    assert "{" not in str([*game.changes.order_by("-id")[1].fields.values()])
