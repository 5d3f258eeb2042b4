import json
from decimal import Decimal

import jsonschema
import pytest
from django.core.management import call_command

from collecting.deckbuilding import building
from collecting.deckbuilding.decklists import read_with_sideboard, write_decklist
from collecting.deckbuilding.saving import create_deck
from collecting.deckbuilding.validation import judge
from collecting.display import game_cards
from collecting.editing import bulk, editing
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.gamefile.schema import json_schema
from collecting.gamefile.undoing import undo
from guards.exact_json import dumps
from guards.refusals import Invalid
from matches.duels.decks import chosen_deck
from tests.support.binders import API, PRICED, give, standing
from tests.support.games import api_client, cards

OWL = {
    "code": "owl",
    "name": "Ash Owl",
    "rarity": "Common",
    "set": "Grove",
    "text": "Fly.",
    "flavour": "Hoo.",
}
FOIL = {
    "code": "owl-f",
    "variant_of": "owl",
    "variant": "Foil",
    "finish": "foil",
    "max_copies": 2,
    "refund": 7,
}
ALT = {"code": "owl-a", "variant_of": "owl", "variant": "Alternate", "rarity": "Rare", "flavour": None}
PACK = {"slug": "owls", "name": "Owls", "cost": 1, "size": 3, "pool": {"set": "Grove"}}


@pytest.fixture
def game(make_game):
    return make_game(
        rarities=PRICED,
        starting_balance=10,
        cards=[FOIL, OWL | {"attributes": {"health": 3}}, ALT, *cards(3, 0)],
        packs=[PACK | {"variants": {"Foil": 100}}],
        deck_size=3,
        deck_max_size=4,
        sideboard_size=2,
    )


def values(game, field):
    return list(game.cards.filter(code__startswith="owl").order_by("code").values_list(field, flat=True))


def test_a_variant_takes_what_it_leaves_out_from_its_base_and_is_exported_so(game, creator):
    assert values(game, "text") == ["Fly."] * 3 and values(game, "flavour") == ["Hoo.", "", "Hoo."]
    assert values(game, "rarity__name") == ["Common", "Rare", "Common"]
    faces = game_cards(game).by_code
    assert faces["owl"].art_url == faces["owl-f"].art_url
    exported = export_game(game)
    assert (exported["cards"][0], exported["cards"][2]) == (FOIL, ALT)
    jsonschema.validate(json.loads(dumps(exported)), json_schema())
    with editing(game, creator) as edit:
        edit.delete(game.cards.get(code="owl"))
    exported = export_game(game) | {"slug": "copy"}
    copy = import_game(dumps(exported).encode(), creator).game
    assert export_game(copy) == exported and values(copy, "variant_of__code") == ["owl", "owl"]


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"variant_of": "nope"}, "variant of “nope”, which the file lacks"),
        (OWL | {"variant_of": "nope"}, "no card “nope”"),
        (OWL | {"variant_of": "x"}, "variant of itself"),
        (OWL | {"variant_of": "owl-f"}, "cannot both be a variant and have one"),
    ],
)
def test_a_wrong_base_is_refused(make_game, card, cause):
    with pytest.raises(Invalid, match=cause):
        make_game(cards=[OWL, FOIL, card | {"code": "x"}])


def test_variants_follow_their_base_where_they_were_the_same(game, creator, make_game):
    rest = api_client(creator)
    assert rest.patch(f"{API}cards/owl-a/", {"attributes": {"health": 3, "rank": 1}}).status_code == 200
    rest.patch(f"{API}cards/owl/", {"text": "Swoop.", "flavour": "Who?", "attributes": {"health": 4}})
    assert values(game, "text") == ["Swoop."] * 3 and values(game, "flavour") == ["Who?", "", "Who?"]
    assert values(game, "attributes") == [{"health": 4}, {"health": 4, "rank": 1}, {"health": 4}]
    with editing(game, creator) as edit:
        bulk.change_cards(edit, ["owl"], {"type": "Bird"})
    assert values(game, "type") == ["Bird"] * 3
    undo(game.changes.filter(diff__isnull=False).latest("id"), creator)
    assert values(game, "type") == [""] * 3
    make_game(rarities=PRICED, cards=[OWL | {"rarity": "Rare"}, FOIL | {"rarity": "Common"}])
    assert values(game, "rarity__name") == ["Rare", "Common"]


def test_rest_makes_a_variant_from_its_base_in_this_game_only(game, creator, make_game):
    rest = api_client(creator)
    made = rest.post(f"{API}cards/", {"code": "owl-g", "variant_of": "owl", "variant": "Gold"}).json()
    assert (made["name"], made["text"], made["variant_of"]) == ("Ash Owl", "Fly.", "owl")
    assert rest.put(f"{API}cards/owl-g/", made).json() == made
    assert len(rest.get(f"{API}cards/?variant_of=owl").json()["results"]) == 3
    make_game(slug="other")
    assert rest.post(f"{API}cards/", {"code": "x", "variant_of": "r1"}).status_code == 400
    assert rest.patch(f"{API}cards/owl/", {"variant_of": "c1"}).status_code == 400


def test_a_foil_is_dealt_capped_refunded_and_counted_on_its_own(game, ann):
    rest = api_client(ann)
    [sealed] = rest.post(f"{API}purchases/", {"pack": "owls"}).json()["sealed"]
    assert rest.post(f"{API}openings/", {"sealed": [sealed["id"]]}).status_code == 201
    assert standing(game, ann) == (10 - 1 + 7, {"owl-f": 2})
    with pytest.raises(Invalid, match="the maximum is 2"):
        give(game, ann, **{"owl-f": 1})
    give(game, ann, owl=4)
    done = rest.get(f"{API}collection/completion/").json()
    assert (done["owned"], done["total"], done["with_variants"]) == (1, 4, {"owned": 2, "total": 6})
    assert done["sets"][0]["with_variants"] == {"owned": 2, "total": 3}


def test_one_action_makes_foils_once_and_can_be_undone(make_game, creator):
    game = make_game(rarities=PRICED, cards=[OWL, *cards(2, 1)], packs=[PACK])
    rest, asked = api_client(creator), {"set": "Grove", "chance": "12.5", "price_factor": 3}
    assert rest.post(f"{API}variants/", asked).json() == {"cards": 1, "packs": ["owls"]}
    foil = game.cards.get(code="owl-foil")
    assert (foil.text, foil.finish, foil.refund, foil.craft_cost) == ("Fly.", "foil", 3, 30)
    assert game.pack_types.get().composed.variants == {"Foil": Decimal("12.5")}
    assert rest.post(f"{API}variants/", asked).json() == {"cards": 0, "packs": []}
    undo(game.changes.filter(diff__isnull=False).latest("id"), creator)
    assert (game.cards.count(), game.pack_types.get().composed.variants) == (4, {})
    assert rest.post(f"{API}variants/", {}).json()["cards"] == 4
    assert game.cards.get(code="owl-foil").pk == foil.pk
    assert rest.post(f"{API}variants/", {"set": "Nope"}).status_code == 400


def test_a_deck_shares_one_limit_between_variants_and_sideboard(game, ann):
    wallet, rest = give(game, ann, owl=2, c1=2, c2=2, **{"owl-f": 2}), api_client(ann)

    def faults(main, side):
        return [fault.code for fault in judge(wallet, create_deck(wallet, "", main, side)).faults]

    assert faults({"owl": 1, "owl-f": 1, "c1": 1}, {"c1": 1}) == faults({"c1": 2, "c2": 2}, {}) == []
    assert faults({"owl": 2, "c1": 1}, {"owl-f": 1}) == ["over_limit"]
    assert faults({"c1": 2, "c2": 2, "owl": 1}, {}) == ["too_many"]
    assert faults({"c1": 2}, {"c2": 2, "owl": 1}) == ["too_few", "sideboard_too_big"]

    deck = create_deck(wallet, "Owls", {"owl": 1, "owl-f": 1, "c1": 2})
    url = f"{API}player-decks/{deck.pk}/cards/"
    assert "counting its variants" in rest.post(url, {"card": "owl", "sideboard": True}).json()["detail"]
    moved = rest.post(url, {"card": "owl-f", "change": 5, "sideboard": True, "move": True}).json()
    assert (moved["cards"], moved["sideboard"], moved["playable"]) == (
        {"owl": 1, "c1": 2},
        {"owl-f": 1},
        True,
    )
    assert sorted(card.code for card in chosen_deck(wallet, deck.pk)) == ["c1", "c1", "owl"]
    assert rest.post(f"{API}scraps/", {"card": "owl-f", "quantity": 2}).status_code == 409

    deck.refresh_from_db()
    text = write_decklist(game, deck)
    assert "1 Ash Owl\n" in text and text.endswith("\nSideboard\n1 Ash Owl [owl-f]\n")
    assert read_with_sideboard(wallet, text, False) == (("Owls", deck.cards), deck.sideboard)
    pasted = "2 Common 1\nSB: 1 Ash Owl *F*\nMaybeboard\n1 Common 2"
    assert read_with_sideboard(wallet, pasted, False) == (("", {"c1": 2}), {"owl-f": 1})

    greedy = create_deck(wallet, "", {"owl": 2, "owl-f": 2}, {"c2": 2, "c1": 2, "c3": 1})
    mended = building.complete(wallet, greedy.pk)
    assert judge(wallet, mended).playable and (mended.cards, mended.sideboard) == (
        {"owl": 2, "c2": 1},
        {"c1": 2},
    )


def test_a_game_without_sideboards_refuses_one(make_game, ann):
    make_game()
    answer = api_client(ann).post(f"{API}player-decks/", {"sideboard": {"c1": 1}})
    assert (answer.status_code, answer.json()["detail"]) == (400, "Decks in this game have no sideboard.")


def test_the_importer_links_printings_and_deals_foils_when_asked(make_game, tmp_path):
    game = make_game(cards=[])
    printings = [("a", "1", "Owl"), ("b", "2", "Owl"), ("c", "3", "Hare")]
    booster = {
        "boosters": [{"contents": {"plain": 1, "shiny": 1}, "weight": 1}],
        "sheets": {"plain": {"cards": {"a": 1, "c": 1}}, "shiny": {"foil": True, "cards": {"b": 1, "c": 1}}},
    }
    rows = [
        {"uuid": id, "name": name, "number": number, "rarity": "common", "text": "Run.", "artist": id}
        for id, number, name in printings
    ]
    data = {"code": "GRV", "name": "Grove", "cards": rows, "booster": {"draft": booster}}
    (path := tmp_path / "set.json").write_text(json.dumps({"meta": {"version": "5"}, "data": data}))
    call_command("import_cards", "ember", str(path))
    assert not game.cards.exclude(variant_of=None).exists()
    for _again in range(2):
        call_command("import_cards", "ember", str(path), "--foils", "--link-printings")
        assert sorted(game.cards.values_list("code", "variant_of__code", "finish", "text", "artist")) == [
            ("a", None, "", "Run.", "a"),
            ("b", "a", "", "Run.", "b"),
            ("b-foil", "a", "foil", "Run.", "b"),
            ("c", None, "", "Run.", "c"),
            ("c-foil", "c", "foil", "Run.", "c"),
        ]
    assert {"a", "c", "b-foil", "c-foil"} in [set(pack.recipe.codes) for pack in game.pack_types.all()]
