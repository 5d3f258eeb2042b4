import pytest
from rest_framework.test import APIClient

from cardfiles.reading import read_card_file
from collecting.attributes.editing import all_attributes
from collecting.deckbuilding.figures import duel_faces
from collecting.display import game_cards
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.importing.cards import import_cards
from collecting.templatetags.cards import render_card
from guards.exact_json import dumps
from guards.refusals import Invalid
from tests.support.games import api_client

API = "/api/v1/games/ember/"
FACTS = {
    "owl": {"faction": "Grove", "health": 3, "flying": True, "tags": ["Bird", "Night"], "paid": "qq0.38"},
    "fox": {"faction": "Grove", "health": 10, "flying": False, "mana": "2RR", "a:b": "c:d"},
    "imp": {"faction": "Ash", "health": "X", "tags": ["Night"]},
    "orb": {"health": 2.5},
    "rock": {},
}
CARDS = [{"code": code, "name": code, "rarity": "Common", "attributes": own} for code, own in FACTS.items()]
SETTINGS = [{"name": "health", "label": "Life", "corner": "top-right"}, {"name": "paid", "hidden": True}]


@pytest.fixture
def game(make_game):
    return make_game(cards=CARDS, card_attributes=SETTINGS)


def codes(client, address):
    found = []
    while address:
        page = client.get(address).json()
        found, address = found + [card["code"] for card in page["results"]], page["next"]
    return found


def test_cards_and_the_binder_filter_and_sort_alike(game, ann):
    client = api_client(ann)
    for query, expected in {
        "attribute=faction:Grove": "owl fox",
        "attribute=faction:grove&attribute=health:3": "owl",
        "attribute=health:1": "",
        "attribute=health:2.50": "orb",
        "attribute=health:3..": "owl fox",
        "attribute=health:X": "imp",
        "attribute=flying:true": "owl",
        "attribute=flying:no": "fox",
        "attribute=flying:1": "",
        "attribute=tags:Night": "owl imp",
        "attribute=mana:2RR": "fox",
        "attribute=a:b:c:d": "fox",
        "attribute=paid:qq0.38": "",
        "attribute=": "owl fox imp orb rock",
        "sort=attribute:health": "orb owl fox imp rock",
        "sort=-attribute:health": "fox owl orb imp rock",
        "sort=attribute:faction&attribute=tags:Night": "imp owl",
    }.items():
        for route in ("cards", "binder"):
            assert codes(client, f"{API}{route}/?limit=2&{query}") == expected.split(), (route, query)
    for query in ("attribute=faction", "sort=health"):
        assert [client.get(f"{API}{route}/?{query}").status_code for route in ("cards", "binder")] == [
            400
        ] * 2


def test_a_hidden_attribute_reaches_only_those_who_design(game, ann, creator, client):
    routes = ["cards/", "cards/owl/", "cards/?attribute=faction:Grove", "attributes/"]
    for rest in (APIClient(), api_client(ann), api_client(game)):
        for route in routes:
            assert b"faction" in (body := rest.get(API + route).content) and b"paid" not in body
    assert all(b"paid" in api_client(creator).get(API + route).content for route in routes)
    assert "paid" not in api_client(ann).get(f"{API}binder/owl/").json()["attributes"]
    assert codes(api_client(ann), f"{API}binder/?q=qq0") == []
    assert codes(api_client(ann), f"{API}binder/?q=bird") == ["owl"]
    client.force_login(ann)
    for page in ("", "collection/", "collection/cards/owl/", "packs/standard/contents/"):
        assert "Life" in (html := client.get(f"/games/ember/{page}").text) and "qq0" not in html


def test_attributes_are_arranged_and_survive_export(game, creator, ann):
    rest, tags = api_client(creator), {"name": "tags", "label": "Traits"}
    assert api_client(ann).put(f"{API}attributes/", {"attributes": [tags]}, format="json").status_code == 403
    listed = rest.put(f"{API}attributes/", {"attributes": [tags]}, format="json").json()["attributes"]
    assert [(each["name"], each["type"], each["hidden"]) for each in listed[:3]] == [
        ("tags", "list", False),
        ("health", "number", False),
        ("paid", "text", True),
    ]
    taken = rest.put(f"{API}attributes/", {"attributes": [tags | {"corner": "top-right"}]}, format="json")
    assert (taken.status_code, "Traits, Life" in taken.json()["detail"]) == (400, True)
    game.refresh_from_db()
    copy = import_game(dumps(export_game(game) | {"slug": "copy"}).encode(), creator).game
    assert copy.card_attributes == [tags, *SETTINGS]
    assert dict(copy.cards.values_list("code", "attributes")) == FACTS
    assert 'data-corner="top-right">3<' in render_card(game_cards(copy).by_code["owl"])


def test_a_bulk_edit_changes_only_the_attributes_that_it_names(game, creator, client):
    edit = {"cards": ["imp", "rock"], "values": {"attributes": {"health": 4, "tags": None}}}
    assert api_client(creator).post(f"{API}card-edits/", edit, format="json").json() == {"changed": 2}
    client.force_login(creator)
    form = {"all": "on", "bulk-field": "attributes", "bulk-attributes": "faction: Tide"}
    assert client.post("/admin/games/ember/cards/?q=health:4", form).status_code == 302
    changed = {code: {"faction": "Tide", "health": 4} for code in ("imp", "rock")}
    assert dict(game.cards.values_list("code", "attributes")) == FACTS | changed


def test_an_attribute_defines_a_pool_or_an_entry(make_game):
    def dealt(**keys):
        game = make_game(cards=CARDS, packs=[{"slug": "p", "name": "P", "size": 1, **keys}])
        return {card.code for card in game.pack_types.get().recipe.cards}

    def tier(**entry):
        return [{"name": "T", "always": 1, "entries": [entry]}]

    assert dealt(pool={"attribute": "faction:Grove"}) == {"owl", "fox"}
    assert dealt(tiers=tier(attribute="health:..3")) == {"owl", "orb"}
    assert dealt(pool={"attribute": "faction:Ash"}, tiers=tier(rarity="Common", attribute="tags:Night")) == {
        "imp"
    }
    with pytest.raises(Invalid, match="cards with faction:Sea"):
        dealt(tiers=tier(attribute="faction:Sea"))
    with pytest.raises(Invalid, match="name:value"):
        dealt(pool={"attribute": "faction"})


def test_an_import_proposes_hiding_noise_and_keeps_the_creators_choice(make_game, creator):
    game = make_game(cards=[])
    data = b"Name,Rarity,cardClass,Purchase price,Link,Memo\nOwl,Common,Mage,0.38,https://shop.example/1,x\n"
    import_cards(game, data, creator, attributes={"Memo": "omit"})
    assert list(game.cards.get().attributes).count("Memo") == 0
    assert [each.title for each in game_cards(game).design.attributes] == ["Card class"]
    import_cards(game, data, creator, attributes={"Link": "show", "Memo": "hide"})
    assert not import_cards(game, data, creator).diff
    assert {each.name for each in all_attributes(game) if each.hidden} == {"Purchase price", "Memo"}


@pytest.mark.parametrize(
    ("file", "shown", "hidden"),
    [
        ("hearthstone/UNGORO.json", {"health", "cardClass", "race"}, {"dbfId"}),
        ("manabox/STX.csv", set(), {"Purchase price", "Binder Name", "Scryfall ID", "Condition"}),
    ],
)
def test_a_real_list_keeps_every_attribute(make_game, creator, shared_data, file, shown, hidden):
    game, data = make_game(cards=[]), (shared_data / file).read_bytes()
    import_cards(game, data, creator)
    read = read_card_file(data).cards
    assert {c["code"]: c.get("attributes", {}) for c in export_game(game)["cards"]} == {
        code: card.get("attributes", {}) for code, card in read.items()
    }
    seen = {each.name for each in game_cards(game).design.attributes}
    assert shown <= seen and not hidden & seen


def test_figures_that_the_duel_fills_in_are_not_the_cards_own(game):
    for face in game_cards(game).cards:
        assert (face.cost, face.power, face.ability) == (None, None, "")
        assert "card__cost" not in render_card(face)
        html = render_card(duel_faces(game)[face.code])
        assert "Cost in the duel" in html and 'data-fact="cost"' not in html and "card__text" not in html


def test_a_game_without_the_duel_shows_none_of_it(make_game, ann, client):
    client.force_login(ann)

    def traces():
        deck = api_client(ann).post(f"{API}player-decks/", {"name": "D"}, format="json").json()["id"]
        pages = ["", "packs/", "wallet/", f"decks/{deck}/?show=all"]
        html = "".join(client.get(f"/games/ember/{page}").text for page in pages)
        words = ['"/games/ember/play/"', "What a match pays", "Cost curve", "card__cost"]
        return [word in html for word in words]

    make_game()
    assert all(traces())
    assert export_game(make_game(duel=False))["duel"] is False
    assert not any(traces())
    assert client.get("/games/ember/play/").status_code == 404
    assert api_client(ann).post(f"{API}duels/", {"mode": "ai"}, format="json").json()["code"] == "duel_off"
