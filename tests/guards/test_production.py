"""The set-up that an https address turns on."""

import httpx

from tests.support.database import site_environment
from tests.support.site import Site

PRODUCTION = {"CARDGAME_URL": "https://cards.example.com"}


def test_djangos_deployment_check_is_clean(tmp_path):
    checked = Site(tmp_path, PRODUCTION).manage("check", "--deploy", "--fail-level=WARNING", check=False)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_behind_a_proxy_cookies_are_secure_and_each_client_has_its_own_limit(transactional_db, tmp_path):
    env = site_environment() | PRODUCTION | {"CARDGAME_RATE_LIMITS": "on", "CARDGAME_RATE_WRITES": "1/hour"}
    proxied = {"Host": "cards.example.com", "X-Forwarded-Proto": "https"}
    with Site(tmp_path, env, only=["web"]) as site, httpx.Client(base_url=site.url, timeout=60) as client:
        page = client.get("/accounts/login/", headers=proxied)
        assert (
            "Secure" in page.headers["Set-Cookie"] and "max-age" in page.headers["Strict-Transport-Security"]
        )
        assert (
            client.get("/", headers={"Host": "cards.example.com"}).headers["Location"].startswith("https://")
        )
        assert client.get("/", headers=proxied | {"Host": "other.example.com"}).status_code == 400

        answers = [
            client.post("/api/v1/receipts/verify/", json={}, headers=proxied | {"X-Forwarded-For": hops})
            for hops in ("192.0.2.1", "192.0.2.2", "198.51.100.1, 192.0.2.1")
        ]
        assert [answer.status_code for answer in answers] == [400, 400, 429]
