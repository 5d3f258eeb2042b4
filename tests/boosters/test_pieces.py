"""Recipes cut into pieces keep their hashes, and share what they have in common."""

import json
from dataclasses import replace

import pytest

from boosters import pieces
from boosters.catalog import Card, Catalog, Rarity
from boosters.exact import HUNDRED_PERCENT
from boosters.recipe import digest_of
from tests.boosters.examples import compiled
from tests.boosters.generated import MODES, packs_of

RARITIES = [Rarity("Common", HUNDRED_PERCENT)]
CARDS = [Card(f"c{n}", f"Cárd “{n}”", "Common", set="ab"[n % 2]) for n in range(3000)]
FOILS = [Card(f"f{n}", "Foil", "Common", variant_of=f"c{n}", variant="Foil") for n in range(5)]


def check_round_trip(recipe):
    cutter = pieces.Cutter()
    digest, head = cutter.cut(recipe)
    cards = pieces.read_cards(cutter.pieces[name] for name in json.loads(cutter.pieces[head["cards"]]))
    joined = pieces.join(json.loads(json.dumps(head)), cards, pieces.read_draws(cutter.pieces[head["draws"]]))
    assert joined == recipe
    assert digest == digest_of(recipe.to_json()) == digest_of(joined.to_json())
    assert cutter.odds_digest(recipe) == recipe.odds_digest


@pytest.mark.parametrize("mode", MODES)
def test_a_recipe_is_the_same_after_it_is_cut_and_joined(mode):
    for _keys, recipe in packs_of(mode, 10, history=True):
        check_round_trip(recipe)


def test_so_is_a_large_one_with_upgrades():
    check_round_trip(compiled({"variants": {"Foil": 10}}, Catalog(RARITIES, CARDS + FOILS)))


@pytest.mark.parametrize("cards", [CARDS[1:], [replace(CARDS[0], name="New"), *CARDS[1:]]])
def test_a_change_to_one_card_leaves_the_pieces_of_the_others(cards):
    before, after = pieces.Cutter(), pieces.Cutter()
    before.cut(compiled({}, Catalog(RARITIES, CARDS)))
    after.cut(compiled({}, Catalog(RARITIES, cards)))
    assert len(before.pieces) > 15
    assert len(after.pieces.keys() - before.pieces.keys()) <= 3  # its own, their list, and the tiers


def test_packs_of_one_catalog_share_their_cards_and_come_out_as_they_would_alone():
    catalog = Catalog(RARITIES, CARDS[:40] + FOILS)
    packs = [{}, {"size": 3}, {"pool": {"set": "a"}}, {"variants": {"Foil": 5, "Gold": 1}}]
    packs += [packs[-1] | {"size": 2}, packs[-1] | {"pool": {"set": "b"}}, {"fixed": {"Common": 2}}]
    recipes = [compiled(keys, catalog) for keys in packs]
    assert recipes == [compiled(keys, replace(catalog)) for keys in packs]
    assert recipes[0].cards is recipes[1].cards is recipes[-1].cards
    assert "Gold" in recipes[4].warnings[0]
