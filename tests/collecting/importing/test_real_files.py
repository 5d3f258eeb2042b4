"""Every real card list imports, and its rows add up to the counts that SOURCES.md gives."""

import csv
import gzip
import io
import json
import re

import pytest

from boosters.odds import odds_of
from cardfiles.options import Options
from cardfiles.reading import read_card_file
from collecting.editing.games import create_game
from collecting.importing.cards import import_cards
from collecting.models import Game

# Each file with the number of cards that its rows make, where some are repeats.
FILES = {
    "pokemon-tcg/base1.json": None,
    "pokemon-tcg/sv1.json": None,
    "mtgjson/M10.json.gz": None,
    "mtgjson/ARN.json": None,
    "tcg-pocket/A1.json": None,
    "scryfall/search-4047af.json.gz": None,
    "manabox/STX.csv": 249,
    "hearthstone/UNGORO.json": None,
    "lorcana/setdata.1.json": None,
    "yugioh/LOB.json": None,
    "flesh-and-blood/WTR.csv": 226,
    "netrunner/core.json": None,
    "hobby-csv/pokemon_cards.csv": 403,
    "hobby-csv/cartes-151.csv": None,
    "indie/crystal-frontier-card_list.csv": None,
    "indie/beyond-cards.xlsx": None,
    "draftmancer/ZRWK_draftmancer_showslots.txt": None,
    "forge/Magic 2010.txt": 234,
    "cockatrice/BLB.xml": 370,
    "star-wars-unlimited/SWU-SOR.json": None,
    "star-wars-unlimited/SWU-SHD.json": None,
    "riftbound/riftbound_cards.json": None,
    "indie/ijinden-cards.ods": None,
    "yugioh/cardinfo.json": None,
}


@pytest.fixture
def game(creator):
    return create_game(Game(owner=creator, name="Real"))


@pytest.fixture
def bring(game, shared_data):
    return lambda name, **options: import_cards(
        game, (shared_data / name).read_bytes(), None, Options(**options)
    )


def expected_per_pack(game, slug):
    odds = odds_of(game.pack_types.get(slug=slug).recipe)
    return {tier["name"]: tier["expected_per_pack"] for tier in odds["tiers"]}, odds["cards"]


@pytest.mark.parametrize("name", FILES)
def test_rows_add_up(name, game, bring, shared_data):
    line = next(
        row
        for row in (shared_data / "SOURCES.md").read_text("utf-8").splitlines()
        if f"`{name}` |" in row[:60]
    )
    rows, rarities = line.split(" | ")[5:7]
    published = {
        r.replace("(none)", "No rarity"): int(n) for r, n in re.findall(r"(?:^|, )(.+?): (\d+)", rarities)
    }
    report = bring(name)
    assert report.to_json()["rows"]["by_rarity"] == published
    assert report.rows["cards"] + report.rows["merged"] == int(rows)
    assert report.rows["skipped"] == (100 if "beyond" in name else 0)
    assert game.cards.count() == (FILES[name] or int(rows))
    assert all(pack.on_sale for pack in game.pack_types.all())


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith((".json", ".json.gz", ".csv"))])
def test_every_column_that_has_a_value_is_kept(name, shared_data):
    data = (shared_data / name).read_bytes()
    text = (gzip.decompress(data) if name.endswith(".gz") else data).decode("utf-8-sig")
    if name.endswith(".csv"):
        records = list(csv.DictReader(io.StringIO(text), delimiter="\t" if "\t" in text[:100] else ","))
    else:
        records = json.loads(text)
        while isinstance(records, dict):
            records = records.get("cards") or records["data"]
    filled = {
        key for record in records for key, value in record.items() if value not in (None, "", "-", [], {})
    }
    cards = read_card_file(data)
    if cards.columns:
        fields = {cards.columns.headers[column] for column in cards.columns.mapping.values()}
    else:
        fields = {"uuid", "name", "rarity", "number", "type", "text", "flavorText", "artist", "power"}
        fields |= {"setCode", "manaValue"}
    kept = {key.partition(".")[0] for card in cards.cards.values() for key in card.get("attributes", ())}
    assert filled - fields - kept == set()
    assert not [warning for warning in cards.warnings if "left out" in warning]


def test_real_pictures_and_foils(shared_data):
    pictures = read_card_file((shared_data / "scryfall/search-4047af.json.gz").read_bytes()).pictures
    assert len([each for each in pictures.values() if each.front.startswith("https://")]) == 175
    assert len([each for each in pictures.values() if "/back/" in each.back]) == 8
    m10 = read_card_file((shared_data / "mtgjson/M10.json.gz").read_bytes(), Options(foils=True))
    [sheet] = [tier["entries"] for tier in m10.packs["default"]["tiers"] if tier["name"] == "foil"]
    assert [m10.cards[entry["card"]]["finish"] for entry in sheet] == ["foil"] * 249


def test_another_sheet(bring):
    report = bring("indie/beyond-cards.xlsx", sheet="0.8 Alpha")
    assert [(line.name, line.cards) for line in report.rarities] == [
        ("C", 72),
        ("U", 52),
        ("R", 28),
        ("L", 8),
    ]


def test_the_m10_booster(game, bring):
    bring("mtgjson/M10.json.gz")
    tiers, _ = expected_per_pack(game, "default")
    assert tiers == pytest.approx(
        {"basic": 1, "common": 9.775, "foil": 0.225, "rareMythic": 1, "uncommon": 3}
    )
    sheet = next(
        tier for tier in game.pack_types.get(slug="default").composed.tiers if tier.name == "rareMythic"
    )
    mythics = set(game.cards.filter(rarity__name="mythic").values_list("code", flat=True))
    assert [
        sum(e.weight for e in sheet.entries if e.card in mythics),
        sum(e.weight for e in sheet.entries),
    ] == [15, 121]


def test_forge_describes_the_same_cards_and_mythics(game, bring):
    bring("forge/Magic 2010.txt")
    tiers, cards = expected_per_pack(game, "magic-2010")
    assert tiers == pytest.approx({"Common": 10, "Uncommon": 3, "RareMythic": 1, "BasicLand": 1})
    assert sum(card["expected_per_pack"] for card in cards if card["rarity"] == "M") == pytest.approx(
        15 / 121, rel=1e-3
    )
    assert bring("mtgjson/M10.json.gz").cards.added == 15


def test_the_draftmancer_booster(game, bring):
    bring("draftmancer/ZRWK_draftmancer_showslots.txt")
    expected = {"Common": 10, "Uncommon": 3, "Rare": 6 / 7, "Mythic": 1 / 7, "Special": 1}
    assert expected_per_pack(game, "zendikar-reawoken")[0] == pytest.approx(expected, rel=1e-4)


def test_pocket_pull_rates(game, bring):
    bring("tcg-pocket/A1.json")
    assert "“SAR”" in " ".join(bring("tcg-pocket/pullRates.A1.json").warnings)
    for slug in ("mewtwo", "pikachu", "charizard"):
        assert expected_per_pack(game, slug)[0]["C"] == pytest.approx(3 * 0.9995)
