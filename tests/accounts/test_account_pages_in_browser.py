import re

from allauth.account.models import EmailAddress
from playwright.sync_api import expect

from accounts.models import Token, User
from tests.support.browsers import PHONE, assert_accessible, assert_fits

PASSWORD = "first-horse-battery"


def test_a_token_is_made_once_and_revoked_once(visit, ann):
    page = visit(ann, "/accounts/tokens/")
    page.get_by_label("Name").fill("bot")
    page.get_by_role("button", name="Make a token").dblclick(delay=60)
    expect(page.locator("#new-token")).to_have_value(re.compile(r"cg_\w{48}"))
    page.wait_for_load_state()
    page.reload()
    assert ann.tokens.count() == 1

    other = page.context.new_page()
    other.goto("/accounts/tokens/")
    page.get_by_role("button", name="Revoke").dblclick(delay=60)
    expect(page.get_by_text("“bot” no longer works")).to_be_visible()
    other.get_by_role("button", name="Revoke").click()
    expect(other.get_by_text("already revoked")).to_be_visible()


def test_signing_up_keeps_the_destination_and_a_long_name_fits(visit, game):
    page = visit(None, "/games/ember/collection/?show=missing", PHONE)
    expect(page.get_by_label("Username or email")).to_be_visible()
    page.get_by_role("banner").get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("W" * 30)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign Up").dblclick(delay=60)
    expect(page).to_have_url("/games/ember/collection/?show=missing")
    for width in (PHONE, 320):
        page.set_viewport_size({"width": width, "height": 800})
        brand, link = page.locator(".brand").bounding_box(), page.locator(".site-bar nav > *").first
        assert brand["x"] + brand["width"] + 8 <= link.bounding_box()["x"]
        assert_fits(page)


def test_a_password_reset_offers_to_revoke_the_tokens(visit, client, mailoutbox):
    user = User.objects.create_user("zoe", "zoe@example.com", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email)
    Token.issue(user=user, name="bot")
    client.force_login(user)
    assert "Also revoke my 1 API token" in client.get("/accounts/password/change/").text
    new = dict.fromkeys(["password1", "password2"], "second-horse-battery")
    assert client.post("/accounts/password/change/", {"oldpassword": PASSWORD} | new).status_code == 302
    assert user.tokens.count() == 1
    client.logout()
    assert "contact us" not in client.get("/accounts/password/reset/").text
    assert "on the way" in client.post("/accounts/password/reset/", {"email": user.email}, follow=True).text
    link = re.search(r"http://testserver(/accounts/password/reset/key/\S+)", mailoutbox[0].body)[1]

    page = visit(None, link, PHONE)
    expect(page.get_by_label("Also revoke my 1 API token")).to_be_checked()
    assert_accessible(page)
    for field in page.locator("[type=password]").all():
        field.fill("third-horse-battery")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_role("heading", name="Your password is changed")).to_be_visible()
    assert not user.tokens.exists()
    page.goto(link)
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
    page.get_by_role("link", name="Ask for a new link").click()
    expect(page.get_by_text("This site sends no mail")).to_be_visible()
