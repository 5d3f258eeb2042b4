import base64
import io
import json
import random
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from accounts.models import User
from collecting.editing.games import create_game, delete_game
from collecting.importing.cards import import_cards
from collecting.members.membership import set_role
from collecting.models import Game, Quota
from collecting.quotas import checking
from collecting.quotas.checking import QuotaExceeded, count_upload
from collecting.quotas.usage import set_quotas, use_of
from guards.limits import MEGABYTE
from operations.account.deleting import delete_account
from tests.support.admin import signed_in, submit
from tests.support.browsers import assert_accessible, assert_fits
from tests.support.games import api_client, cards, game_file

EMBER = "/api/v1/games/ember/"
NEW_CARD = {"code": "new", "name": "New", "rarity": "Common"}


def noise(side, seed=0):
    picture = Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(side * side * 3))
    picture.save(data := io.BytesIO(), "PNG")
    return "data:image/png;base64," + base64.b64encode(data.getvalue()).decode()


def refused(answer):
    assert (answer.status_code, answer.json()["code"]) == (409, "quota_exceeded")
    assert "staff" in answer.json()["detail"]
    return answer.json()["quota"]


def used(user):
    return {name: use.used for name, use in use_of(user.pk).items()}


def test_no_way_of_making_a_game_passes_the_quota(game, creator, settings):
    settings.QUOTAS = settings.QUOTAS | {"games": 1}
    rest = api_client(creator)
    assert refused(rest.post("/api/v1/games/", {"name": "Two"})) == "games"
    for route in ("game-files/", "game-files/?dry_run=true"):
        sent = rest.post(f"/api/v1/{route}", game_file(slug="two"), content_type="application/json")
        assert refused(sent) == "games"
    assert "has a quota of 1 games" in submit(signed_in(creator), "/create/", {"name": "Two"}).text
    assert Game.with_retired.count() == 1
    assert rest.delete(EMBER).status_code == 204
    assert rest.post("/api/v1/games/", {"name": "Two"}).status_code == 201


def test_an_account_over_its_cards_can_do_all_but_add(game, creator, ann, make_game):
    set_role(game, ann, "designer", creator)
    set_quotas(creator.pk, {"cards": 5})
    rest = api_client(ann)  # whose own quota is free
    assert rest.patch(f"{EMBER}cards/c1/", {"name": "Renamed"}).status_code == 200
    make_game(cards=[*cards()[1:], NEW_CARD])
    assert rest.post(f"{EMBER}deletions/", {"kind": "card", "keys": ["c2", "c3"]}).status_code == 200
    deletion = game.changes.filter(diff__isnull=False).latest("pk")
    assert refused(rest.post(f"{EMBER}cards/", NEW_CARD | {"code": "more"})) == "cards"
    assert refused(rest.post(f"{EMBER}restorations/", {"kind": "card", "key": "c2"})) == "cards"
    assert refused(rest.post(f"{EMBER}changes/{deletion.pk}/undo/", {})) == "cards"
    assert refused(rest.post(f"{EMBER}variants/", {"variant": "Foil"})) == "cards"
    with pytest.raises(QuotaExceeded, match="creator has a quota of 5 cards, and this would make 11"):
        import_cards(game, b"Code,Name,Rarity\nx,X,Common", ann)
    assert game.cards.count() == used(creator)["cards"] == 10
    assert used(ann)["cards"] == 0


def test_an_account_over_its_storage_can_replace_but_not_add(game, creator, monkeypatch):
    rest = api_client(creator)
    assert rest.patch(EMBER, {"cover": noise(60)}).status_code == 200
    assert rest.patch(f"{EMBER}cards/c1/", {"art": noise(60, 1)}).status_code == 200
    assert used(creator)["storage_mb"] == 1
    set_quotas(creator.pk, {"storage_mb": 0})
    monkeypatch.setattr(checking, "REPLACEMENT_SLACK", 0)
    assert refused(rest.patch(f"{EMBER}cards/c2/", {"art": noise(8)})) == "storage_mb"
    assert rest.patch(f"{EMBER}cards/c1/", {"art": noise(70)}).status_code == 200
    # Each of these is within a quarter of the last, but together they are not.
    assert refused(rest.patch(f"{EMBER}cards/c1/", {"art": noise(80)})) == "storage_mb"
    assert rest.delete(f"{EMBER}cards/c1/").status_code == 204
    assert refused(rest.post(f"{EMBER}restorations/", {"kind": "card", "key": "c1"})) == "storage_mb"


def test_webhooks_are_counted_over_all_games(game, make_game, creator, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    make_game(slug="two")
    set_quotas(creator.pk, {"webhooks": 1})
    hook = {"url": "http://127.0.0.1:9/", "enabled": False}
    assert api_client(creator).post("/api/v1/games/two/webhooks/", hook).status_code == 201
    assert refused(api_client(creator).post(f"{EMBER}webhooks/", hook)) == "webhooks"
    assert used(creator)["webhooks"] == 1


def test_a_game_goes_only_to_an_heir_with_room(game, creator, ann):
    set_role(game, ann, "designer", creator)
    set_quotas(ann.pk, {"cards": 11})
    hand_over = partial(api_client(creator).post, f"{EMBER}handover/", {"to": "ann"})
    assert refused(hand_over()) == "cards"
    assert Game.objects.get().owner == creator
    set_quotas(ann.pk, {"cards": 12})
    assert hand_over().status_code < 300
    assert (used(ann)["cards"], used(creator)["cards"]) == (12, 0)


def test_creating_and_deleting_comes_to_an_end(make_game, creator, settings, monkeypatch):
    settings.QUOTAS = settings.QUOTAS | {"games": 1, "cards": 15}
    monkeypatch.setattr(checking, "WITH_DELETED", 2)
    renamed = [[card | {"code": f"{card['code']}-{turn}"} for card in cards()] for turn in range(3)]
    make_game(cards=renamed[0])
    game = make_game(cards=renamed[1])
    with pytest.raises(QuotaExceeded, match="15 cards, and with all that it has deleted"):
        make_game(cards=renamed[2])
    set_quotas(creator.pk, {"cards": 1000})
    delete_game(game, creator)
    delete_game(make_game(), creator)
    with pytest.raises(QuotaExceeded, match="1 games, and with all that it has deleted"):
        make_game()


def test_a_days_uploads_are_bounded_even_if_no_edit_lands(settings, db):
    settings.RATE_LIMITS, settings.QUOTAS = True, settings.QUOTAS | {"storage_mb": 1}
    owner = User.objects.create(pk=987_654, username="uploader")
    create_game(Game(owner=owner, name="Own"))
    count_upload(owner, 2 * MEGABYTE - 2048)
    answer = api_client(owner).patch("/api/v1/games/own/", {"cover": noise(60, 7)})
    assert refused(answer) == "storage_mb"
    assert "2 MB of pictures a day" in answer.json()["detail"]


def test_requests_at_once_cannot_share_the_last_of_a_quota(race):
    owner = User.objects.create_user("owner")
    set_quotas(owner.pk, {"games": 2})

    def create(number):
        try:
            return bool(create_game(Game(owner=owner, name="Game", slug=f"game-{number}")))
        except QuotaExceeded:
            return False

    assert sum(race([partial(create, number) for number in range(5)])) == Game.objects.count() == 2


def test_only_staff_change_quotas(game, creator, ann):
    route, own = "/api/v1/accounts/creator/quotas/", api_client(creator)
    assert own.patch(route, {"games": 99}).status_code == 403
    assert signed_in(creator).post(f"/admin/quotas/{creator.pk}/", {"games": 99}).status_code == 403
    staff = api_client(User.objects.create_user("staff", is_staff=True))
    assert staff.patch(route, {"games": -1}).status_code == 400
    assert staff.patch(route, {"games": 99, "cards": 13}).json()["games"] == {"used": 1, "quota": 99}
    call_command("set_quota", "creator", "--games=default", "--webhooks=0", stdout=(out := io.StringIO()))
    assert "Cards: 12 of 13" in out.getvalue()
    with pytest.raises(CommandError, match="cards: Enter a whole number"):
        call_command("set_quota", "creator", "--cards=lots")
    assert own.get("/api/v1/me/quotas/").json() == {
        "games": {"used": 1, "quota": 50},
        "cards": {"used": 12, "quota": 13},
        "storage_mb": {"used": 0, "quota": 20_000},
        "webhooks": {"used": 0, "quota": 0},
    }
    export = json.loads(b"".join(own.get("/api/v1/me/data/").streaming_content))
    assert export["quotas"] == [{"games": None, "cards": 13, "storage_mb": None, "webhooks": 0}]
    delete_account(creator, delete_games=True)
    assert not Quota.objects.exists()


def test_staff_lower_a_quota_and_the_creator_sees_it(visit, game, creator):
    page = visit(
        User.objects.create_user("staff", is_staff=True), f"/admin/accounts/user/{creator.pk}/change/"
    )
    page.get_by_role("link", name="See and change").click()
    page.get_by_label("Cards").fill("10")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Changed the quotas of creator.").wait_for()
    assert "Ember" not in page.content()
    page = visit(creator, "/admin/quotas/", width=390)
    assert "Over the quota 12 of 10" in " ".join(page.locator("[data-quota=cards]").inner_text().split())
    assert_fits(page)
    assert_accessible(page)
