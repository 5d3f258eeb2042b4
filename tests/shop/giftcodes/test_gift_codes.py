import csv
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from collecting.ledger import wallet_of
from operations.audit.running import audit
from shop.giftcodes.issuing import issue_codes
from shop.giftcodes.models import GiftBatch, GiftCode
from shop.giftcodes.spelling import ALPHABET, key_of
from shop.granting import grant
from tests.support.binders import API, PRICED, standing
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.games import api_client

GOODS = {"currency": {"main": 5}, "packs": {"standard": 1}}


def issue(game, **body):
    return api_client(game).post(API + "gift-codes/", {"goods": GOODS} | body).json()


def redeem(client, code):
    answer = client.post(API + "redemptions/", {"code": code})
    return answer.json().get("code", answer.status_code)


def test_one_player_redeems_a_code_once_however_many_times_they_send_it(game, ann, race):
    [code] = issue(game, uses=None)["codes"]
    answers = race([partial(redeem, api_client(ann), code) for _ in range(20)])
    assert Counter(answers) == {201: 1, "already_redeemed": 19}
    assert (wallet_of(game, ann).balance, wallet_of(game, ann).sealed.count()) == (5, 1)


def test_a_code_of_three_uses_pays_exactly_three_of_twenty(game, race):
    [code] = issue(game, uses=3)["codes"]
    clients = [api_client(User.objects.create_user(f"p{n}")) for n in range(20)]
    assert Counter(race([partial(redeem, client, code) for client in clients])) == {
        201: 3,
        "code_used_up": 17,
    }
    assert audit().broken == []
    GiftCode.objects.update(used=2)
    assert audit().broken == ["gift_codes"]


def test_spellings_are_forgiven_and_random_codes_stay_apart():
    assert {
        key_of(typed)
        for typed in ("GOLD-1258", " gold 1258\n", "G01D–izsb", "ＧＯＬＤ１２５８", "GО.LD_l258")
    } == {"G01D1258"}
    assert key_of(ALPHABET) == ALPHABET


def test_a_batch_expires_is_revoked_and_belongs_to_its_game(game, make_game, ann, bob):
    batch = issue(game, count=4, one_per_player=True, expires_at=timezone.now() + timedelta(hours=1))
    first, second, third, fourth = batch["codes"]
    anns, bobs, server = api_client(ann), api_client(bob), api_client(game)
    elsewhere = issue_codes(make_game(slug="other"), None, GOODS).codes.get().code
    assert [redeem(anns, code) for code in (elsewhere, first.lower(), second)] == [
        "not_found",
        201,
        "already_redeemed",
    ]
    revoked = server.post(f"{API}gift-codes/{batch['id']}/revocation/", {"code": third}).json()
    assert (revoked["count"], revoked["redeemed"], revoked["revoked"]) == (4, 1, 1)
    assert [redeem(bobs, code) for code in (first, third)] == ["code_used_up", "code_expired"]
    GiftBatch.objects.update(expires_at=timezone.now())
    assert redeem(bobs, fourth) == "code_expired"
    assert [
        code["used"] for code in server.get(f"{API}gift-codes/{batch['id']}/codes/").json()["results"]
    ] == [1, 0, 0, 0]


def test_a_full_inventory_keeps_the_code_and_an_extra_copy_is_refunded(make_game, ann):
    game = make_game(rarities=PRICED, inventory_slots=3)
    grant(game, ann, card="r1", quantity=3)
    [code] = issue(game, goods={"cards": {"r1": 1, "c1": 1}})["codes"]
    assert redeem(api_client(ann), code) == "inventory_full"
    make_game(rarities=PRICED)
    assert (redeem(api_client(ann), code), standing(game, ann)) == (201, (5, {"r1": 3, "c1": 1}))


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"code": "he110"}, "code"),
        ({"code": "a/b/c/d"}, "code"),
        ({"code": "abc"}, "code"),
        ({"code": "MANY", "count": 2}, "code"),
        ({"expires_at": "2001-01-01T00:00Z"}, "expires_at"),
        ({"goods": {"packs": {"nope": 1}}}, "goods"),
    ],
)
def test_bad_codes_are_refused_by_field(game, body, field):
    issue(game, code="HELLO")
    assert (list(issue(game, **body)["fields"]), GiftBatch.objects.count()) == ([field], 1)


def test_guessing_is_limited_even_for_a_right_guess(game, ann, bob, client, settings):
    settings.RATE_LIMITS = True
    settings.RATES = settings.RATES | {"gift_code": "3/hour", "gift_code_visitor": "2/hour"}
    issue(game, code="RIGHT")
    guesser = api_client(ann)
    assert [redeem(guesser, code) for code in ("A", "B", "C", "RIGHT")] == ["not_found"] * 3 + [
        "rate_limited"
    ]
    assert [client.get(f"/games/ember/gift/{code}/").status_code for code in ("A", "B", "RIGHT")] == [
        404,
        404,
        429,
    ]
    assert redeem(api_client(bob), "RIGHT") == 201


@pytest.mark.slow
def test_codes_are_made_and_printed_and_a_link_carries_a_newcomer_to_the_gift(visit, game, creator):
    admin = visit(creator, "/admin/games/ember/gift-codes/")
    admin.get_by_label("Name", exact=True).fill("Spring fair")
    admin.locator("[name=goods]").evaluate("(input, goods) => input.value = JSON.stringify(goods)", GOODS)
    admin.get_by_label("How many codes").fill("12")
    admin.get_by_role("button", name="Make codes").dblclick()
    with admin.expect_download() as download:
        admin.get_by_role("link", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert len(rows) == GiftCode.objects.count() == 12

    newcomer = visit(None, rows[0]["link"], PHONE)
    assert_fits(newcomer)
    assert_accessible(newcomer)
    newcomer.get_by_role("link", name="Sign up to claim it").click()
    for name, text in (
        ("username", "nia"),
        ("password1", "tall green door"),
        ("password2", "tall green door"),
    ):
        newcomer.locator(f"[name={name}]").fill(text)
    newcomer.locator("[name=password2]").press("Enter")
    newcomer.get_by_role("button", name="Claim the gift").dblclick()
    expect(newcomer.get_by_text("The gift is yours.")).to_be_visible()
    assert wallet_of(game, User.objects.get(username="nia")).sealed.count() == 1
    newcomer.goto("/games/ember/gift/")
    for typed, words in (
        ("nope", "no such code"),
        (rows[0]["code"].lower().replace("-", " "), "had this gift already"),
    ):
        newcomer.get_by_label("Gift code").fill(typed)
        newcomer.get_by_role("button", name="See the gift").click()
        expect(newcomer.get_by_role("alert")).to_contain_text(words)

    admin.get_by_role("link", name="Print QR cards").click()
    expect(admin.locator("article code")).to_have_text([row["code"] for row in rows[1:]])
