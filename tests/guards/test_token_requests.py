"""A request with a token passes through the same middleware as a browser's."""

import pytest
from django.test import Client
from django.utils import translation

from tests.support.games import api_client

pytestmark = pytest.mark.django_db


def bearer(user):
    return {"Authorization": f"Bearer {api_client(user).secret}"}


def test_a_token_gets_the_same_answer_and_protection_as_a_session(client, ann):
    by_token = client.get("/api/v1/me/", headers=bearer(ann))
    client.force_login(ann)
    by_session = client.get("/api/v1/me/")
    assert by_token.content == by_session.content
    assert set(by_session.headers) == set(by_token.headers)


def test_a_bad_token_does_not_lend_a_forged_request_the_session(ann):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(ann)
    statuses = [
        browser.post(
            "/api/v1/tokens/", {"name": "x"}, "application/json", headers={"Authorization": text}
        ).status_code
        for text in ("Bearer nonsense", "Bearer ", "Basic abc")
    ]
    assert statuses == [401, 401, 403]
    assert not ann.tokens.exists()


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/v1/nowhere/", 404),
        ("/api/v1/me", 404),
        ("/api/v1/games/?search=%00", 400),
        ("/api/v1/docs/", 200),
    ],
)
def test_other_addresses_answer_as_they_do_without_a_token(client, ann, path, status):
    with_token, without = client.get(path, headers=bearer(ann)), client.get(path)
    assert (with_token.status_code, without.status_code) == (status, status)
    assert with_token["Content-Type"] == without["Content-Type"]


def test_a_foreign_host_is_still_refused(client, ann, settings):
    settings.ALLOWED_HOSTS = ["cards.example"]
    assert client.get("/api/v1/me/", headers=bearer(ann) | {"Host": "other.example"}).status_code == 400


def test_a_site_with_more_languages_answers_a_token_in_its_own(client, ann, settings):
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    with translation.override("en"):
        response = client.post(
            "/api/v1/tokens/", {}, "application/json", headers=bearer(ann) | {"Accept-Language": "de"}
        )
    assert response["Content-Language"] == "de"
    assert "erforderlich" in response.json()["detail"]


def test_a_sites_own_middleware_sees_token_requests(client, ann, settings):
    own = ["guards.shortcut.TokenShortcutMiddleware", "django.middleware.http.ConditionalGetMiddleware"]
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, *own]
    assert "ETag" in client.get("/api/v1/me/", headers=bearer(ann))
