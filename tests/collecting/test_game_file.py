import base64
import io
import json

import jsonschema
import pytest
import yaml
from django.core.management import CommandError, call_command
from PIL import Image

from collecting import holdings
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game, read_game_file
from collecting.gamefile.schema import json_schema
from collecting.gamefile.syntax import as_yaml
from collecting.ledger import wallet_of
from collecting.models import Card, Game
from guards.exact_json import dumps
from guards.refusals import Invalid
from shop.granting import grant
from tests.support.games import GAME_FILES, cards, game_file

HEAD = "format: 1\nslug: g\nname: G\n"
AWKWARD = [
    "007",
    "No",
    "null",
    "~",
    "1e3",
    "1_000",
    "0x1F",
    "12:30",
    "2026-01-01",
    "=1+1",
    " x ",
    "a: b",
    "é\u2028😀",
    "<<",
]


def load(text, owner):
    return import_game(text.encode(), owner).game


def test_three_keys_make_a_usable_game(creator):
    game = load(HEAD, creator)
    assert (game.published, game.currency, game.max_copies, game.win_vs_players) == (False, "gold", 4, 5)
    assert [(pack.slug, pack.cost, pack.size) for pack in game.pack_types.all()] == [("standard", 10, 5)]
    assert game.rarities.count() == 4


def test_codes_and_names_stay_as_typed(creator):
    lines = [f"- {{code: {text}, name: {text}, rarity: No}}" for text in ("007", "No", "null", "1.50", "1e3")]
    game = load(HEAD + "rarities: [{name: No, percent: 100}]\ncards:\n" + "\n".join(lines), creator)
    assert [(card.code, card.name) for card in game.cards.all()] == [
        (t, t) for t in ("007", "No", "null", "1.50", "1e3")
    ]


@pytest.mark.parametrize("write", [as_yaml, dumps])
def test_export_then_import_loses_nothing(make_game, ann, write):
    Image.effect_noise((40, 56), 60).convert("RGBA").rotate(9).save(png := io.BytesIO(), "PNG")
    art = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    look = {"applies_to": "card", "sheen": True, "finish": "foil", "fill_transparent": True, "craft_cost": 0}
    game = make_game(
        description="One\n\ntwo\r\n",
        max_copies=None,
        currency_icon=art,
        rarities=[
            {"name": "Common", "percent": "99.999999", **look},
            {"name": "Rare", "percent": "0.000001"},
        ],
        cards=[{"code": t, "name": t, "set": t, "rarity": "Common", "cost": 0, "art": art} for t in AWKWARD],
        decks=[{"code": "007", "name": "No", "cards": dict.fromkeys(AWKWARD, 2)}],
        packs=[{"slug": "007", "name": "null", "cost": 0, "size": 1, "pool": {"cards": AWKWARD}, "art": art}],
    )
    exported = export_game(game)
    assert [card["code"] for card in exported["cards"]] == AWKWARD
    copy = load(write(exported | {"slug": "copy"}), ann)
    assert export_game(copy) == exported | {"slug": "copy"}


@pytest.mark.parametrize("path", sorted(GAME_FILES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_published_schema_accepts_the_examples_and_their_exports(path, load_game):
    jsonschema.validate(yaml.safe_load(path.read_text()), json_schema())
    jsonschema.validate(json.loads(dumps(export_game(load_game(path.stem)))), json_schema())


@pytest.mark.parametrize(
    "fault",
    [
        {"nmae": "G"},
        {"name": ""},
        {"format": 2},
        {"starting_balance": -1},
        {"rarities": [{"name": "A", "percent": 100, "reveal": "loud"}]},
        {"cards": [{"code": "a", "name": "A"}]},
        {"cards": [{"code": "a", "name": "A", "rarity": "Rare", "attributes": {"a": {"b": 1}}}]},
        {"packs": [{"slug": "p", "name": "P", "size": 0}]},
        {"packs": [{"slug": "p", "name": "P", "tiers": [{"name": "T", "entries": [{"crad": "a"}]}]}]},
        {"boxes": [{"slug": "b", "name": "B", "pack": "standard", "count": 0}]},
        {"currencies": [{"name": "Dust"}]},
    ],
    ids=str,
)
def test_the_published_schema_refuses_what_the_importer_refuses(fault):
    document = yaml.safe_load(HEAD)
    jsonschema.validate(document, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document | fault, json_schema())
    with pytest.raises(Invalid):
        read_game_file(json.dumps(document | fault).encode())


@pytest.mark.parametrize("path", sorted(GAME_FILES.glob("invalid/*.yaml")), ids=lambda path: path.stem)
def test_an_invalid_game_is_refused_as_its_first_line_says(path, creator):
    with pytest.raises(CommandError) as refusal:
        call_command("import_game", path, "--owner=creator")
    assert path.read_text().splitlines()[0].split("names: ")[1] in str(refusal.value)
    assert not Game.with_retired.exists()


BOMB = "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9) if n else 'x'}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "not a game file"),
        ("- 1", "not a game file"),
        (HEAD + "name: H", "Line 4.*twice"),
        ('{"format": 1, "slug": "g", "name": "G", "name": "H"}', "twice"),
        (HEAD + "cards: [", "Line"),
        (HEAD + "rewards:\n\twin_vs_ai: 1", "Line 5.*tabs"),
        (HEAD + "currency:\xa0gems\nmax_copies: 1", "Line 4.*no-break"),
        (HEAD.replace("slug: g", "slug: a b"), "letters, digits"),
        (HEAD + "---\n" + HEAD, "one document"),
        (HEAD + BOMB, "aliases"),
        (HEAD + "cards: &a [*a]", "no anchor"),
        (HEAD + "cards: " + "[" * 5000, "nest"),
        ("{" + '"a": {' * 100_000, "nest"),
        (HEAD + "colour: #ff0000", "quotes"),
        (HEAD + 'currency: "a\\0"', "NUL"),
        (HEAD.replace("1", "2"), "format"),
        (HEAD + "starting_balance: -1", "starting_balance"),
        ('{"format": 1, "slug": "g", "name": "G", "starting_balance": 1e999999999}', "starting_balance"),
        (HEAD + "cards: [{code: a, name: A, rarity: Comon}]", "Comon.*Did you mean “Common”"),
        (HEAD + "cards: [{code: a/../b, name: A, rarity: Rare}]", "a/../b"),
        (HEAD + "cards: [{code: a, name: A, rarity: Rare, ability: fly}]", "fly"),
        (HEAD + "cards: [{code: a, name: A, rarity: Rare, art: a.png}]", "data:"),
        (
            HEAD + "cards: [{code: a, name: A, rarity: Rare}, {code: a, name: B, rarity: Rare}]",
            "2 cards.*“a”",
        ),
        (HEAD + "decks: [{code: d, name: D, cards: {c9: 1}}]", "c9"),
        (HEAD + "boxes: [{slug: b, name: B, pack: standrd, count: 2}]", "standrd"),
        (HEAD + "rarities: [{name: A, percent: 99.9999999}]", "six decimals"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_its_cause(creator, text, named):
    with pytest.raises(Invalid, match=named):
        load(text, creator)
    assert not Game.with_retired.exists()


def test_anchors_and_merges_work(creator):
    game = load(HEAD + "packs:\n- &p {slug: a, name: A, cost: 3, size: 2}\n- {<<: *p, slug: b}", creator)
    assert [(pack.slug, pack.cost) for pack in game.pack_types.all()] == [("a", 3), ("b", 3)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(creator, encoding):
    data = (HEAD + "currency: écu\n").replace("\n", "\r\n").encode(encoding)
    assert import_game(data, creator).game.currency == "écu"


def test_an_update_takes_nothing_from_players(game, make_game, ann):
    grant(game, ann, currency=7, card="r4", quantity=3)
    result = import_game(game_file(cards=cards(8, 3), max_copies=1), game.owner)
    assert (result.created, result.game.pk) == (False, game.pk)
    assert "r4" in result.warnings[0]
    assert (wallet_of(game, ann).balance, holdings.owned(wallet_of(game, ann))) == (7, {"r4": 3})
    make_game()
    assert Card.objects.count() == Card.with_retired.count() == 12


def test_another_owners_game_is_not_updated(game, ann):
    with pytest.raises(Invalid, match="taken"):
        import_game(game_file(name="Stolen"), ann)
    assert Game.objects.get().name == "Ember"


def test_a_dry_run_reports_and_saves_nothing(creator):
    call_command(
        "import_game",
        GAME_FILES / "tiers.yaml",
        "--owner=creator",
        "--dry-run",
        "--json",
        stdout=(out := io.StringIO()),
    )
    assert json.loads(out.getvalue())["counts"]["cards"] == 77
    assert not Game.with_retired.exists()


def test_null_leaves_out_an_optional_name(creator):
    rules = "rules: [{name: null, rarity: Common, style: ~, chance: 1}]"
    text = (
        HEAD
        + f"cards: [{{code: a, name: A, rarity: Common}}]\npacks: [{{slug: p, name: P, size: 1, {rules}}}]"
    )
    assert [tier.name for tier in load(text, creator).pack_types.get().recipe.tiers] == ["Common"]


def test_an_update_keeps_pictures_that_the_file_does_not_mention(make_game):
    Image.new("RGB", (4, 4)).save(png := io.BytesIO(), "PNG")
    uri = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"

    def pictures(**art):
        pack = {"slug": "p", "name": "P", "size": 1}
        game = make_game(cards=[cards()[0] | art], packs=[pack | art], **{"cover": art["art"]} if art else {})
        return [bool(each) for each in (game.cover, game.cards.get().art, game.pack_types.get().art)]

    assert pictures(art=uri) == pictures() == [True] * 3
    assert pictures(art=None) == [False] * 3
