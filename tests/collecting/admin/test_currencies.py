"""A game's further currencies, in the editors and by REST, and the editor for goods."""

from django import forms

from collecting.admin.goods import GoodsField
from collecting.models import Currency
from shop.granting import grant
from tests.support.admin import EMBER, fields_of, picture, signed_in, submit
from tests.support.games import api_client

API = "/api/v1/games/ember/"
COLLECTING = f"{EMBER}collecting/"
DUST = [{"code": "dust", "name": "Dust"}]


def test_a_currency_is_made_named_by_prices_and_deleted_in_the_admin(game, creator):
    client, pack = signed_in(creator), game.pack_types.get()
    before = client.get(COLLECTING)
    assert not {"craft_currency", f"pack-{pack.pk}-currency"} & set(fields_of(before))
    assert "currency" not in fields_of(client.get(f"{EMBER}packs/edit/standard/"))
    assert (
        submit(client, f"{COLLECTING}new-currency/", {"name": "Dust", "icon": picture()}).status_code == 302
    )
    assert submit(client, COLLECTING, {"craft_currency": "dust"}).status_code == 302
    assert submit(client, f"{EMBER}packs/edit/standard/", {"currency": "dust"}).status_code == 302
    assert submit(client, f"{EMBER}packs/new-box/", {"name": "Box", "currency": "dust"}).status_code == 302
    assert submit(client, f"{COLLECTING}currency/dust/", {"name": "Stardust"}).status_code == 302
    assert submit(client, COLLECTING, {f"pack-{pack.pk}-cost": 3}, before).status_code == 302
    game.refresh_from_db()
    dust, pack = game.currencies.get(), game.pack_types.get()
    assert (dust.name, dust.icon.storage.exists(dust.icon.name)) == ("Stardust", True)
    assert (game.craft_currency, pack.cost, pack.currency, game.boxes.get().currency) == (
        "dust",
        3,
        "dust",
        "dust",
    )

    assert "is priced in it" in client.post(f"{COLLECTING}currency/dust/delete/", follow=True).text
    client.post(f"{EMBER}delete/pack/", {"key": "standard"})
    assert "crafting are in it" in client.post(f"{COLLECTING}currency/dust/delete/", follow=True).text
    submit(client, COLLECTING, {"craft_currency": "main"})
    client.post(f"{COLLECTING}currency/dust/delete/")
    assert not game.currencies.exists()
    client.post(f"{EMBER}deleted/", {"pack": "standard"})
    assert game.currencies.get().name == "Stardust"


def test_currencies_by_rest(game, creator, ann):
    api = api_client(creator)

    def status(method, route, body=None):
        return getattr(api, method)(API + route, body, format="json").status_code

    assert [
        status("patch", "packs/standard/", {"currency": "dust"}),
        status("patch", "", {"craft_currency": "x"}),
    ] == [400] * 2
    assert [
        status("post", "currencies/", each) for each in (*DUST, *DUST, {"code": "main", "name": "M"})
    ] == [201, 400, 400]
    assert [status("patch", "currencies/dust/", each) for each in ({"code": "x"}, {"name": "Ash"})] == [
        400,
        200,
    ]
    assert api_client(ann).get(f"{API}currencies/").json()["results"] == [
        {"code": "dust", "name": "Ash", "icon": None}
    ]
    assert (
        api.patch(f"{API}packs/standard/", {"currency": "dust"}, format="json").json()["currency"] == "dust"
    )
    assert api.post(f"{API}packs/standard/copies/").json()["currency"] == "dust"
    assert status("delete", "currencies/dust/") == 400
    for slug in game.pack_types.values_list("slug", flat=True):
        status("patch", f"packs/{slug}/", {"currency": "main"})
    game.refresh_from_db()
    grant(game, ann, goods={"currency": {"dust": 5}})
    assert [status("delete", "currencies/dust/"), status("post", "currencies/", DUST[0])] == [204, 409]
    assert Currency.with_retired.get().retired


def test_the_goods_field_gives_checked_goods_and_shows_refused_ones_again(make_game):
    game = make_game(currencies=DUST)

    def form(posted, **options):
        made = forms.Form({"goods": posted})
        made.fields["goods"] = GoodsField(game, **options)
        made.is_valid()
        return made

    assert form('{"currency": {"dust": 5, "main": 0}}').cleaned_data == {"goods": {"currency": {"dust": 5}}}
    assert form("", required=False).cleaned_data == {"goods": {}}
    for posted in ("", "{}", "[", '{"cards": 3}', '{"currency": {"gems": 1}}', '{"cards": {"c1": "x"}}'):
        assert (refused := form(posted)).errors, posted
        assert "data-goods" in str(refused["goods"])
    assert "Common 1" in str(refused["goods"])
