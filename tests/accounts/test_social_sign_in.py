"""Signing in through providers. Only an OpenID Connect provider on loopback is ever called."""

import json
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt
import pytest
from django.core.exceptions import ImproperlyConfigured

from cardgame.providers import sign_in_providers
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.loopback import loopback_server
from tests.support.site import Site

PERSON = {"sub": "248", "preferred_username": "jane", "email": "jane@example.com", "email_verified": True}
STEAM = "https://steamcommunity.com/openid"


def provider(server, request):
    """Answer as an OpenID Connect provider at which PERSON is signed in."""
    path, query = urlsplit(request.path).path, dict(parse_qsl(urlsplit(request.path).query))
    if path == "/authorize":
        back = urlencode({"code": "granted", "state": query["state"]})
        server.nonce = {"nonce": query["nonce"]} if "nonce" in query else {}
        assert query["code_challenge"]
        return 302, {"Location": f"{query['redirect_uri']}?{back}"}, b""
    if path == "/token":
        claims = {"iss": server.url, "aud": "cardgame", "exp": time.time() + 300, **server.nonce, **PERSON}
        body = {"access_token": "let-in", "token_type": "Bearer", "id_token": jwt.encode(claims, "k" * 32)}
    elif path == "/userinfo":
        body = PERSON
    else:
        ends = {"authorization": "authorize", "token": "token", "userinfo": "userinfo"}
        body = {f"{name}_endpoint": f"{server.url}/{end}" for name, end in ends.items()}
        body |= {"issuer": server.url, "jwks_uri": f"{server.url}/keys"}
    return 200, {"Content-Type": "application/json"}, json.dumps(body).encode()


# Steam's library looks up its address before it redirects, so this answers that in place of the network.
REDIRECTS = f"""
from django.test import Client
from openid import fetchers

class Steam(fetchers.HTTPFetcher):
    def fetch(self, url, body=None, headers=None):
        assert url == "{STEAM}", url
        service = "<Type>http://specs.openid.net/auth/2.0/server</Type><URI>{STEAM}/login</URI>"
        xrds = '<x:XRDS xmlns:x="xri://$xrds" xmlns="xri://$xrd*($v*2.0)"><XRD><Service>%s</Service></XRD></x:XRDS>'
        return fetchers.HTTPResponse(url, 200, {{"content-type": "application/xrds+xml"}}, xrds % service)

fetchers.setDefaultFetcher(Steam(), wrap_exceptions=False)
for name in ("discord", "google", "steam"):
    print(Client().post(f"/accounts/{{name}}/login/").url)
"""


def test_a_newcomer_signs_up_and_in_through_a_provider(tmp_path, new_page):
    with loopback_server(lambda request: provider(server, request)) as server:
        names = "DISCORD_CLIENT_ID DISCORD_SECRET GOOGLE_CLIENT_ID GOOGLE_SECRET STEAM_API_KEY OIDC_SECRET"
        env = {f"CARDGAME_{name}": name.lower() for name in names.split()}
        env |= {"CARDGAME_OIDC_URL": server.url, "CARDGAME_OIDC_CLIENT_ID": "cardgame"}
        with Site(tmp_path, env | {"CARDGAME_OIDC_NAME": "Guild"}, only=["web"]) as site:
            page = new_page(site.url, PHONE)
            page.goto("/accounts/login/?next=/accounts/tokens/")
            offered = page.get_by_role("button", name="Continue with").all_inner_texts()
            assert sorted(text.split()[-1] for text in offered) == ["Discord", "Google", "Guild", "Steam"]
            assert_fits(page), assert_accessible(page)
            page.get_by_role("button", name="Continue with Guild").click()
            page.get_by_label("Username").fill("jay")
            page.get_by_role("button", name="Sign Up").click()
            page.wait_for_url("/accounts/tokens/")

            page.context.clear_cookies()
            page.goto("/accounts/signup/")
            page.get_by_role("button", name="Continue with Guild").click()
            page.locator("summary", has_text="jay").click()
            page.get_by_role("link", name="Ways to sign in").click()
            page.get_by_role("button", name="Add Discord").wait_for()
            [way] = page.request.get("/api/v1/me/data/").json()["ways_to_sign_in"]
            assert (way["provider"], way["uid"]) == ("sso", "248")

            page.goto("/accounts/data/")
            page.get_by_label("Your username").fill("jay")
            page.get_by_role("button", name="Delete").click()
            page.get_by_role("link", name="Sign in").click()
            page.get_by_role("button", name="Continue with Guild").click()
            page.wait_for_url("/accounts/3rdparty/signup/")  # as a stranger again

            assert httpx.get(f"{site.url}/accounts/openid/login/").status_code == 404
            forged = {
                "openid.ns": "http://specs.openid.net/auth/2.0",
                "openid.claimed_id": f"{server.url}/id",
            }
            assert httpx.get(f"{site.url}/accounts/steam/callback/", params=forged).status_code == 400

            server.answer = lambda request: (500, {}, b"")
            page.goto("/accounts/login/")
            page.get_by_role("button", name="Continue with Guild").click()
            page.get_by_text("The sign-in provider did not answer").wait_for()
            page.errors[:] = [error for error in page.errors if "503" not in error]

    discord, google, steam = site.manage("shell", "-v0", "-c", f"exec({REDIRECTS!r}, {{}})").stdout.split()
    assert discord.startswith("https://discord.com/") and "client_id=discord_client_id" in discord
    assert google.startswith("https://accounts.google.com/") and "client_id=google_client_id" in google
    assert steam.startswith(f"{STEAM}/login?") and "steam%2Fcallback" in steam and "api_key" not in steam


def test_a_site_without_providers_shows_none(client, db):
    assert "Continue with" not in client.get("/accounts/login/").text
    for name in ("openid/login", "discord/login", "3rdparty"):
        assert client.get(f"/accounts/{name}/").status_code == 404


def test_half_a_providers_settings_stop_the_start(monkeypatch):
    monkeypatch.setenv("CARDGAME_DISCORD_CLIENT_ID", "1")
    with pytest.raises(ImproperlyConfigured, match="CARDGAME_DISCORD_SECRET"):
        sign_in_providers()
