from decimal import Decimal

import pytest

from cardfiles.errors import UnreadableFile
from cardfiles.products.lua_syntax import parse_lua
from tests.support.card_files import game_with, read, reported, sample, zipped

CONFIGS = ["configcards.lua", "configbooster.lua", "configshop.lua", "config.lua"]
RULES = "rarityRules = {Normal = {chance = 1}, Holo = {chance = 1, packGate = true}, Epic = {chance = 1}}"


def test_the_configs_together():
    cards = read(zipped({f"configs_settings/{name}": sample(name) for name in CONFIGS}))
    assert list(cards.cards) == ["grunt", "scout", "chief", "queen", "sketch", "raider"]
    assert cards.cards["scout"] == {
        "code": "scout",
        "name": "Scout's Luck",
        "rarity": "Uncommon",
        "set": "warlords",
    }
    pack = cards.packs["warlords_pack"]
    assert [pack[key] for key in ("name", "size", "cost", "pool")] == [
        "Warlords Pack",
        6,
        25,
        {"set": "warlords"},
    ]
    assert pack["rules"][2] == {
        "name": "Epic",
        "rarity": "Epic",
        "max": 1,
        "chance": Decimal("0.02"),
        "gate": True,
    }
    assert pack["rules"][4]["style"] == "OriginalArt"
    assert pack["pity"] == [{"tiers": ["Epic"], "boost_after": 8, "boost": Decimal("2.5")}]
    assert cards.packs["warlords_pack_legendary"]["guaranteed"] == {"count": 2, "from": ["Legendary"]}
    assert [cards.boxes["warlords_box"][key] for key in ("pack", "count", "cost")] == [
        "warlords_pack",
        6,
        140,
    ]
    for words in ("“binder”", "“image”", "“holo”", "Config.ShopLocation", "configbooster.lua: line 19"):
        assert words in reported(cards)


def test_one_after_another_and_again_gives_the_same():
    together = read(zipped({name: sample(name) for name in CONFIGS}))
    for order in (CONFIGS, CONFIGS + CONFIGS[:2], [CONFIGS[1], CONFIGS[0], *CONFIGS[2:]]):
        game = game_with(*order)
        assert (game.cards, game.packs, game.boxes) == (together.cards, together.packs, together.boxes)


@pytest.mark.parametrize("ending", [b"\r", b"\r\n"])
def test_other_line_endings(ending):
    assert read(sample(CONFIGS[1]).replace(b"\n", ending)).packs == read(sample(CONFIGS[1])).packs


def test_pity_that_is_not_enabled_is_removed():
    cards = read(sample("config.lua").replace(b"true", b"false"), game_with(*CONFIGS))
    assert cards.packs["warlords_pack"]["pity"] == []


@pytest.mark.parametrize(
    "written",
    [
        "{count = 2, rarities = {'Holo', 'Epic'}}",
        "{enabled = true, amount = 2, rarity = {Holo = true, Epic = true}}",
        "{{amount = 2, rarities = {'holo', 'epic'}}}",
        "2, guaranteedRarities = {'Holo', 'Epic'}",
        "{'Holo', 'Epic'}",
        "{Holo = 1, Epic = 1}",
    ],
)
def test_ways_to_write_a_guarantee(written):
    cards = read(f"Config.BoosterPacks = {{{{item = 'p', {RULES}, guaranteedcards = {written}}}}}")
    assert cards.packs["p"]["guaranteed"] == {"count": 2, "from": ["Holo", "Epic"]}


def test_rules_alone_make_one_pack():
    assert [rule["name"] for rule in read(RULES).packs["booster"]["rules"]] == ["Normal", "Holo", "Epic"]


def test_cards_grouped_by_brand():
    cards = read("Config.Cards = {wolves = {{name = 'Alpha', rarity = 'Rare'}}}")
    assert cards.cards == {"alpha": {"code": "alpha", "name": "Alpha", "rarity": "Rare", "set": "wolves"}}


def test_code_is_skipped_and_its_lines_are_named():
    variables, unrun = parse_lua(
        "A = [[x]] .. '\\u{e9}' --[==[ B = 1 ]==]\nwhile true do A = 2 end\n"
        "B = os.exit(1)\nC = -(1 + 2) * 0x2"
    )
    assert variables == {"A": "xé", "B": None, "C": -6}
    assert unrun == [2, 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Config.Cards = {\n{name = 'A'}\n{name = 'B'}}", "Line 3: expected “,”"),
        ("Config.Cards = {\n{name = 'A}}", "Line 2: a quotation mark"),
        ("Config.Cards = {a = {rarity = 'R'},\na = {rarity = 'C'}}", "Line 2: the key “a” appears twice"),
        ("rarityRules = {Rare = {chance = math.random()}}", "rule “Rare”: chance should be a number"),
        ("Config.Debug = {on = true}", "no cards, booster packs"),
        (sample("configshop.lua"), "Import the booster config first"),
        (sample("config.lua"), "Import the booster config first"),
    ],
)
def test_a_faulty_config_names_its_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)
