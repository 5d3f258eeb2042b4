"""A second import brings only what changed in the file."""

import csv
import io
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardfiles.options import Options
from collecting.editing import editing
from collecting.editing.games import create_game
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.models import Card, Game, ImportMemory
from guards.refusals import Invalid
from tests.support.card_files import sample
from tests.support.games import GAME_FILES, cards, game_file
from tests.support.imports import bring, change, delete

LIST = "Name,Rarity,Cost,Health\nAsh,C,1,3\nOak,C,,4\nElm,U,3,5\nSun,R,4,6\n"
LUA = ["configcards.lua", "configbooster.lua", "configshop.lua", "config.lua"]


def rename_and_retune(game):
    rarities = list(game.rarities.all())
    for number, rarity in enumerate(rarities):
        rarity.name, rarity.refund, rarity.colour = f"Mine {rarity.pk}", number + 1, "#123456"
        rarity.percent = (1 if number else 101 - len(rarities)) * 10**6
    with editing(game, None) as edit:
        edit.save_rarities(rarities)


@pytest.mark.parametrize("remembered", [True, False])
def test_the_economy_stays_after_a_real_list_comes_again(blank, shared_data, remembered):
    data = (shared_data / "indie/crystal-frontier-card_list.csv").read_bytes()
    bring(blank, data)
    rename_and_retune(blank)
    if not remembered:
        ImportMemory.objects.all().delete()
    before = export_game(blank)
    assert not bring(blank, data).diff
    assert export_game(blank) == before


def test_a_new_card_goes_to_its_rarity_however_that_was_renamed_or_merged(blank):
    bring(blank, LIST)
    rename_and_retune(blank)
    common, uncommon, rare = blank.rarities.all()
    with editing(blank, None) as edit:
        edit.delete_rarity(uncommon, rare)
        rare.percent += uncommon.percent
        edit.save(rare)
    assert bring(blank, LIST + "Fir,C,1,1\nYew,U,1,1\n").cards == (2, 0, 4)
    assert [card.rarity for card in blank.cards.filter(name__in=["Fir", "Yew"])] == [common, rare]
    assert blank.rarities.count() == 2


def test_edits_and_deletions_stay_and_the_report_says_so(blank):
    bring(blank, LIST)
    delete(blank, *blank.cards.filter(name__in=["Ash", "Elm"]))
    change(blank, blank.cards.get(name="Oak"), cost=7, attributes={"Health": 9, "Mine": "yes"})
    before = export_game(blank)
    report = bring(blank, LIST)
    assert export_game(blank) == before
    assert report.kept == [
        "Edited here, and not changed in the file (2): “Oak” (cost), “Oak” (Health).",
        "Deleted here, and not brought back (2): “Ash”, “Elm”.",
    ]
    report = bring(blank, LIST.replace("Oak,C,,4", "Oak,C,2,4").replace("Sun,R,4,6", "Sun,R,4,"))
    assert [line.fields for line in report.diff.lines] == [
        {"cost": ["7", "2"]},
        {"attributes / Health": ["6", ""]},
    ]
    assert "(1): “Oak” (cost)" in report.diff.destructive["overwrite"]
    assert bring(blank, LIST, overwrite=True).cards == (2, 2, 0)
    assert blank.cards.get(name="Oak").attributes == {"Health": 4, "Mine": "yes"}


def test_columns_and_rarities_are_mapped_as_they_were(game):
    options = Options({"name": "Qq", "rarity": "#2"})
    bring(game, "Qq,Ww,Ee\nAsh,low,x\n", options=options, rarities={"LOW": "common"})
    report = bring(game, "Ww,Qq,Ee,Rr\nlow,Ash,x,\nlow,Oak,y,\n")
    assert (report.cards, report.rarity_mapping) == ((1, 0, 1), {"low": "Common"})
    assert "As in an earlier import: name from “Qq”, rarity from “Ww”." in report.assumed
    with pytest.raises(Invalid, match=r"no rarity “Comon”\. Did you mean"):
        bring(game, "Ww,Qq,Ee\nlow,Ash,x\n", rarities={"low": "Comon"})
    with pytest.raises(Invalid, match="Say which column"):
        bring(game, "Aa,Bb\nx,y\n")


@pytest.mark.parametrize(
    "names", [["mtgjson.json"], ["draftmancer.txt"], ["forge.txt"], ["pocket.json", "pull_rates.json"], LUA]
)
def test_a_products_packs_stay_as_edited_or_deleted(blank, names):
    for name in names:
        bring(blank, sample(name))
    _standard, first, *others = blank.pack_types.all()
    change(blank, first, cost=77, composition={"size": 2})
    delete(blank, *others[:1], *blank.decks.all()[:1], blank.cards.last())
    rename_and_retune(blank)
    before = export_game(blank)
    for name in names:
        assert bring(blank, sample(name)).diff.lines == []
    assert export_game(blank) == before


def test_a_booster_that_the_file_changed_is_renewed_at_the_creators_price(blank):
    bring(blank, "Name,Packs\nAsh,Sun\nOak,Sun\nElm,Moon\n")
    change(blank, blank.pack_types.get(slug="sun"), cost=77)
    bring(blank, "Name,Packs\nAsh,Sun\nOak,Sun\nElm,Moon\nYew,Sun\n")
    pack = blank.pack_types.get(slug="sun")
    assert (pack.cost, pack.composed.pool.cards) == (77, ["ash", "oak", "yew"])


def test_an_import_that_publishes_a_money_loop_says_so(creator):
    rarities = [{"name": "Common", "percent": 100, "refund": 9}]
    result = import_game(game_file(rarities=rarities, cards=cards(8, 0)), creator)
    for warnings in (result.warnings, bring(result.game, "Name,Rarity\nAsh,Common\n").warnings):
        assert any(warning.startswith("Money loop, which players can use") for warning in warnings)


def test_a_command_prints_any_text_under_an_ascii_locale(tmp_path):
    program = (
        "import django; django.setup(); from guards.commands import Command as C\n"
        "class Say(C):\n"
        "    needs_database = False\n"
        "    def handle(self, **options): self.stdout.write('\\u201c\\u706b\\u201d')\n"
        "Say().run_from_argv(['cardgame', 'say'])"
    )
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    own = {"DJANGO_SETTINGS_MODULE": "cardgame.settings", "CARDGAME_DATA_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | ascii_only | own,
        cwd=GAME_FILES.parents[1],
        capture_output=True,
    )
    assert done.stdout.decode() == "“火”\n", done.stderr


NAMES = st.sampled_from(["Ash", "Ash Owl", "Ash Owls", "Imp", "Elk"])
CELLS = {
    "Name": NAMES,
    "Set": st.sampled_from(["", "A", "B"]),
    "Number": st.sampled_from(["", "1", "2", "3", "4"]),
    "Rarity": st.sampled_from(["", "Common", "Rare", "Odd"]),
    "Cost": st.sampled_from(["", "1", "2"]),
    "Text": st.sampled_from(["", "Flies.", "Bites."]),
    "Health": st.sampled_from(["", "3", "4"]),
    "Packs": st.sampled_from(["", "Sun", "Moon"]),
}


@st.composite
def lists(draw):
    headers = ["Name", *sorted(draw(st.sets(st.sampled_from(sorted(CELLS.keys() - {"Name"})), min_size=1)))]
    rows = draw(st.lists(st.tuples(*(CELLS[header] for header in headers)), min_size=1, max_size=6))
    if draw(st.booleans()):
        headers, rows = ["ID", *headers], [(number, *row) for number, row in enumerate(rows, 1)]
    csv.writer(text := io.StringIO()).writerows([headers, *rows])
    return text.getvalue()


def edit_somehow(game, draw):
    cards, rarities, packs = (list(rows.all()) for rows in (game.cards, game.rarities, game.pack_types))
    kind = draw(st.sampled_from(["card", "card", "delete", "add", "retune", "swap", "merge", "pack"]))
    one, other = draw(st.permutations(rarities))[:2] if rarities[1:] else (rarities[0], None)
    if kind == "card" and cards:
        values = {"name": NAMES, "set": CELLS["Set"], "number": CELLS["Number"], "text": CELLS["Text"]}
        values |= {"cost": st.sampled_from([None, 9]), "rarity": st.just(one), "attributes": st.just({})}
        change(game, draw(st.sampled_from(cards)), **draw(st.fixed_dictionaries({}, optional=values)))
    elif kind == "delete" and cards + packs:
        delete(game, draw(st.sampled_from(cards + packs)))
    elif kind == "add":
        change(game, Card(code=f"own-{Card.with_retired.count()}", name=draw(NAMES), rarity=one))
    elif kind == "retune":
        rename_and_retune(game)
    elif kind == "pack" and packs and any(card.rarity.percent for card in cards):
        change(game, draw(st.sampled_from(packs)), cost=77, composition={"size": 2})
    elif kind in ("swap", "merge") and other:
        with editing(game, None) as edit:
            if kind == "swap":
                one.name, other.name = other.name, one.name
                edit.save_rarities(rarities)
            else:
                edit.delete_rarity(one, other)
                other.percent += one.percent
                edit.save(other)


@settings(
    max_examples=int(os.environ.get("EXAMPLES", 30)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(earlier=st.none() | lists(), content=lists(), data=st.data())
@pytest.mark.slow
def test_importing_any_list_twice_with_any_edits_between_changes_nothing_the_second_time(
    creator, earlier, content, data
):
    game = create_game(Game(owner=creator, name="Any"))
    try:
        for each in filter(None, (earlier, content)):
            bring(game, each)
    except Invalid:
        return  # such as a booster whose cards are all of a rarity at 0%
    for _ in range(data.draw(st.integers(0, 4))):
        edit_somehow(game, data.draw)
    before = export_game(game)
    assert bring(game, content).diff.lines == []
    assert export_game(game) == before
