import pytest

from collecting.editing import editing
from collecting.gamefile.exporting import export_game
from collecting.models import Rarity
from tests.support.admin import EMBER, fields_of, picture, signed_in, submit

PAGE = f"{EMBER}collecting/"
PACKS = [
    {"slug": "a", "name": "A", "cost": 1, "size": 3, "fixed": {"Common": 2, "Rare": 1}},
    {"slug": "b", "name": "B", "cost": 2},
]
NEW = {"applies_to": "border", "finish": "none", "reveal": "normal", "refund": 0}


@pytest.fixture
def game(make_game):
    return make_game(packs=PACKS)


@pytest.fixture
def client(creator):
    return signed_in(creator)


def row(key, **values):
    return {f"rarity-{key}-{name}": value for name, value in values.items()}


def rarities(game):
    return list(game.rarities.values_list("name", "percent"))


def test_saving_it_untouched_changes_and_logs_nothing(game, client):
    before, logged = export_game(game), game.changes.count()
    assert submit(client, PAGE).status_code == 302
    game.refresh_from_db()
    assert (export_game(game), game.changes.count()) == (before, logged)


def test_a_total_that_is_off_is_refused_and_nothing_typed_is_lost_not_even_the_icon(game, client):
    common, rare = game.rarities.values_list("pk", flat=True)
    typed = {"currency": "sparks", "currency_icon": picture(), "rarity": ["new1", rare, common]}
    typed |= (
        row("new1", name="Epic", percent="33.33", **NEW)
        | row(rare, percent="33,33")
        | row(common, percent="33.33")
    )
    refused = submit(client, PAGE, typed)
    assert "total 99.99; they must total exactly 100" in refused.text
    game.refresh_from_db()
    assert (game.currency, len(rarities(game))) == ("gold", 2)

    assert submit(client, PAGE, row(common, percent="33.34"), shown=refused).status_code == 302
    game.refresh_from_db()
    assert (game.currency, game.currency_icon.name[-5:]) == ("sparks", ".webp")
    assert rarities(game) == [("Epic", 33_330_000), ("Rare", 33_330_000), ("Common", 33_340_000)]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"percent": "lots"}, "is not a number"),
        ({"percent": "20.0000001"}, "more than six decimals"),
        ({"percent": "-5"}, "cannot be negative"),
        ({"percent": "1e20"}, "100 at most"),
        ({"name": "Common"}, "Two rarities are named"),
        ({"name": ""}, "required"),
        ({"colour": "blue"}, "#rrggbb"),
        ({"deleted": "True"}, "Say which rarity they move to"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(game, client, values, cause):
    typed = row(game.rarities.get(name="Rare").pk, **values)
    refused = submit(client, PAGE, typed)
    assert cause in refused.text
    assert all(fields_of(refused)[name] == [value] for name, value in typed.items())
    assert rarities(game) == [("Common", 80_000_000), ("Rare", 20_000_000)]


def test_renaming_keeps_cards_and_packs_in_place_while_packs_are_repriced_and_reordered(game, client):
    rare, (a, b) = game.rarities.get(name="Rare"), game.pack_types.all()
    typed = row(rare.pk, name="Shiny") | {"pack": [b.pk, a.pk], f"pack-{a.pk}-cost": 7}
    assert submit(client, PAGE, typed).status_code == 302
    b, a = game.pack_types.all()
    assert (b.slug, a.cost, a.composition["fixed"]) == ("b", 7, {"Common": 2, "Shiny": 1})
    assert game.cards.filter(rarity__name="Shiny").count() == 4


def test_a_deleted_raritys_cards_can_go_to_a_new_one_of_the_same_name(game, client):
    common, rare = game.rarities.values_list("pk", flat=True)
    typed = {"rarity": [common, rare, "new1"]} | row("new1", name="Rare", percent="20", **NEW)
    assert submit(client, PAGE, typed | row(rare, deleted="True", move_to="new1")).status_code == 302
    heir = game.rarities.get(name="Rare")
    assert (heir.pk != rare, heir.cards.count()) == (True, 4)
    assert game.pack_types.get(slug="a").on_sale


def test_a_rarity_added_in_another_tab_survives(game, client):
    shown = client.get(PAGE)
    with editing(game, None) as edit:
        edit.save(Rarity(name="Promo"))
    assert submit(client, PAGE, shown=shown).status_code == 302
    assert rarities(game)[-1] == ("Promo", 0)


def test_the_preview_draws_one_of_the_raritys_cards_as_typed_and_saves_nothing(game, client):
    rare = game.rarities.get(name="Rare")
    typed = {"shown": rare.pk} | row(rare.pk, colour="#123456", finish="foil", percent="oops")
    html = submit(client, f"{PAGE}?preview", typed).text
    assert all(part in html for part in ('data-code="r1"', "--tint:#123456", "card--foil"))
    assert game.rarities.get(name="Rare").colour == "#3b82f6"
