import io
import json
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardfiles.options import Options
from collecting.editing import editing
from collecting.editing.games import create_game
from collecting.gamefile.exporting import export_game
from collecting.importing import cards as importing
from collecting.importing.cards import import_cards
from collecting.models import Card, Game
from guards.refusals import Invalid
from tests.support.card_files import SAMPLES, sample, zipped
from tests.support.games import api_client

LUA = ["configcards.lua", "configbooster.lua", "configshop.lua", "config.lua"]


@pytest.fixture
def new(creator):
    return create_game(Game(owner=creator, name="New"))


def bring(game, content, **options):
    return import_cards(
        game, content.encode() if isinstance(content, str) else content, game.owner, **options
    )


def percents(game):
    return {rarity.name: Decimal(rarity.percent) / 10**6 for rarity in game.rarities.all()}


def test_a_game_with_no_cards_takes_the_files_rarities_and_its_pack_works(new):
    report = bring(new, "name,rarity\nSun,mythic\nAsh,common\nOak,common\nElm,\n")
    assert percents(new) == {"common": 80, "mythic": 20, "No rarity": 0}
    assert new.pack_types.get().on_sale
    assert "Cards without a rarity were kept, under “No rarity” (1): “Elm”." in report.warnings


def test_rarities_that_the_creator_prepared_keep_their_percentages(make_game):
    game = make_game(cards=[], rarities=[{"name": "Tin", "percent": 97}, {"name": "Gold", "percent": 3}])
    bring(game, "name,rarity\nA,Tin\nB,Gold\n")
    assert percents(game) == {"Tin": 97, "Gold": 3}


def test_a_later_rarity_comes_in_at_nought(game):
    report = bring(game, "name,rarity\nSun,Mythic\nAsh,RARE\n")
    assert percents(game) == {"Common": 80, "Rare": 20, "Mythic": 0}
    assert "came in at 0%" in report.warnings[0]


def test_mapping_the_rarities_at_the_second_try_leaves_a_working_pack(new):
    content = "name,star\nAsh,one\nOak,one\nSun,two\n"
    bring(new, content)
    assert percents(new) == {"No rarity": 100}
    bring(new, content, options=Options({"rarity": "star"}))
    assert percents(new) == {"one": 80, "two": 20}


def test_a_second_import_updates_only_what_the_file_gives(new):
    bring(new, sample("cards.csv"))
    assert bring(new, sample("cards.json")).cards == (0, 0, 5)
    report = bring(new, "id,name,cost\ne5,Vesna,4\ne6,Newt,1\n")
    assert report.cards == (1, 1, 0)
    vesna = new.cards.get(code="e5")
    assert (vesna.name, vesna.cost, vesna.power, vesna.rarity.name) == ("Vesna", 4, 12, "Rare")
    assert [card.code for card in new.cards.all()] == ["e1", "e2", "e3", "e4", "e5", "e6"]
    assert any(warning.startswith("Renamed") for warning in report.warnings)


def test_a_deleted_card_comes_back_as_itself_when_asked(new):
    bring(new, sample("cards.csv"))
    card = new.cards.get(code="e1")
    with editing(new, None) as edit:
        edit.delete(card)
    bring(new, sample("cards.csv"), overwrite=True)
    assert new.cards.get(code="e1").pk == card.pk


def test_a_dry_run_and_a_refusal_change_nothing(new):
    before = export_game(new), new.changes.count()
    assert bring(new, sample("mtgjson.json"), dry_run=True).cards.added == 4
    short = sample("configbooster.lua").replace(b"max = 6", b"max = 1")
    with pytest.raises(Invalid, match="can fill only"):
        bring(new, zipped({"cards.lua": sample("configcards.lua"), "packs.lua": short}))
    assert (export_game(new), new.changes.count()) == before


@pytest.mark.parametrize(
    "names", [["mtgjson.json"], ["draftmancer.txt"], ["forge.txt"], ["pocket.json", "pull_rates.json"], LUA]
)
def test_boosters_are_on_sale_and_a_second_import_keeps_the_creators_price(new, names):
    for name in names:
        bring(new, sample(name))
    packs = list(new.pack_types.all())
    assert len(packs) > 1
    assert [pack.problem for pack in packs if not pack.on_sale] == []
    with editing(new, None) as edit:
        packs[-1].name, packs[-1].cost = "Mine", 77
        edit.save(packs[-1])
    before = export_game(new)
    for name in names:
        bring(new, sample(name))
    assert export_game(new) == before


def test_lua_packs_wait_for_their_cards(new):
    assert "warlords" in " ".join(bring(new, sample("configbooster.lua")).warnings).lower()
    assert not new.pack_types.get(slug="warlords_pack").on_sale
    bring(new, sample("configcards.lua"))
    assert new.pack_types.get(slug="warlords_pack").on_sale
    assert list(percents(new)) == ["Normal", "Uncommon", "Epic", "Legendary"]


def test_an_edit_while_the_file_is_read_is_not_overwritten(new, monkeypatch):
    bring(new, sample("pocket.json"))
    read = importing._read

    def read_during_an_edit(*args):
        monkeypatch.undo()
        file, pack = read(*args), new.pack_types.get(slug="sun")
        with editing(new, None) as edit:
            pack.cost = 77
            edit.save(pack)
        return file

    monkeypatch.setattr(importing, "_read", read_during_an_edit)
    bring(new, sample("pull_rates.json"))
    assert new.pack_types.get(slug="sun").cost == 77


def test_cards_are_saved_in_bulk(new):
    counts = []
    for cards in (10, 1000):
        with CaptureQueriesContext(connection) as queries:
            bring(new, "name,rarity\n" + "".join(f"Card {n},Common\n" for n in range(cards)))
        counts.append(len(queries))
    assert new.cards.count() == 1000
    assert counts[1] < counts[0] + 10


def test_the_command(new, tmp_path):
    (file := tmp_path / "list").write_text("題,級\n火,上\n水,下\n", encoding="utf-8")
    with pytest.raises(CommandError, match=r"“題”, “級”.*--column"):
        call_command("import_cards", "new", file)
    mapping = ["--column", "name=題", "--column", "rarity=2"]
    call_command("import_cards", "new", file, *mapping, "--dry-run", "--json", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue())["rows"]["by_rarity"] == {"上": 1, "下": 1}
    assert not Card.objects.exists()
    call_command("import_cards", "new", file, *mapping, stdout=(out := io.StringIO()))
    assert "2 cards added" in out.getvalue()
    assert new.cards.count() == 2


def test_rest(game, creator, ann):
    def post(who, **fields):
        with (SAMPLES / "cards.csv").open("rb") as file:
            return api_client(who).post(
                "/api/v1/games/ember/imports/cards/", {"file": file, **fields}, "multipart"
            )

    assert [post(ann).status_code, post(game).status_code] == [403, 403]
    refused = post(creator, column="name=Title").json()
    assert (refused["code"], refused["columns"]["headers"][1]) == ("invalid", "name")
    assert post(creator, dry_run="true").json()["cards"]["added"] == 5
    assert game.cards.count() == 12
    assert post(creator, column=["code=", "number="]).json()["account"][0]["code"] == "ash-sprite"
    assert game.cards.count() == 17
