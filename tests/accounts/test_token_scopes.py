"""A personal token's scope, expiry and last use."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Token
from collecting.ledger import wallet_of
from tests.support.clients import bearing
from tests.support.games import api_client

API, TOKENS = "/api/v1/games/ember/", "/api/v1/tokens/"


def make(user, **limits):
    return bearing(api_client(user).post(TOKENS, {"name": "Bot", **limits}).json()["token"])


def test_a_scope_limits_a_token(game, make_game, creator):
    make_game(slug="other")
    reader, player = make(creator, scope="read"), make(creator, scope="play", game="ember")
    assert reader.get(f"{API}server-keys/").status_code == 200
    assert player.post(f"{API}player-decks/", {"name": "Mine"}).status_code == 201
    for refused in (
        reader.post(f"{API}player-decks/", {"name": "Mine"}),
        reader.post(TOKENS, {"name": "Wider"}),
        player.post(TOKENS, {"name": "Wider"}),
        player.get(f"{API}server-keys/"),
        player.get("/api/v1/games/other/wallet/"),
    ):
        assert refused.status_code == 403


def test_a_limit_is_never_ignored(game, ann):
    client = api_client(ann)
    for limits, field in (
        ({"scope": "admin"}, "scope"),
        ({"scopes": ["read"]}, "scopes"),
        ({"scope": "play"}, "game"),
        ({"scope": "read", "game": "ember"}, "game"),
        ({"game": "absent"}, "game"),
        ({"expires_at": "2001-01-01T00:00Z"}, "expires_at"),
        ({"expires_at": "2999-01-01T00:00Z", "expires_in": 5}, "expires_in"),
    ):
        answer = client.post(TOKENS, {"name": "Bot", **limits})
        assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert ann.tokens.count() == 1


def test_a_token_expires_and_shows_its_last_use(ann):
    token = make(ann, expires_in=60)
    row = Token.objects.filter(name="Bot")
    assert row.get().last_used_at is None
    assert token.get(TOKENS).json()["results"][0]["last_used_at"]
    assert token.post(TOKENS, {"name": "For ever"}).status_code == 403
    row.update(expires_at=timezone.now())
    assert token.get(TOKENS).json()["code"] == "token_expired"


def test_the_page_makes_a_limited_token(game, ann, client):
    wallet_of(game, ann)
    client.force_login(ann)
    page = client.post("/accounts/tokens/", {"name": "Bot", "reach": "play:ember", "days": "30"}).text
    token = ann.tokens.get()
    assert (token.scope, token.game) == ("play", game)
    assert timedelta(days=29) < token.expires_at - timezone.now() < timedelta(days=31)
    assert "Never used" in page and "Expires" in page
