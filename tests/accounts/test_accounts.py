import io
import re
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from accounts.models import Token, User
from guards.models import StoredAnswer
from tests.support.games import api_client


def me(secret):
    return APIClient().get("/api/v1/me/", HTTP_AUTHORIZATION=f"Bearer {secret}")


def test_sign_up_change_reset_and_sign_in(client, db, mailoutbox):
    def twice(password):
        return {"password1": password, "password2": password}

    client.post(
        "/accounts/signup/", {"username": "Ann", "email": "ann@example.com"} | twice("first-horse-battery")
    )
    client.post(
        "/accounts/password/change/", {"oldpassword": "first-horse-battery"} | twice("second-horse-battery")
    )
    assert User.objects.get().check_password("second-horse-battery")
    client.post("/accounts/logout/")
    assert client.get("/api/v1/me/").status_code == 401
    client.post("/accounts/password/reset/", {"email": "ann@example.com"})
    link = re.search(r"http://testserver(/accounts/password/reset/key/\S+)", mailoutbox[0].body)[1]
    client.post(client.get(link).url, twice("third-horse-battery"))
    client.post("/accounts/login/", {"login": "ann", "password": "third-horse-battery"})
    assert client.get("/api/v1/me/").json()["username"] == "Ann"


def test_a_token_is_made_and_revoked_on_its_page(client, ann, bob):
    client.force_login(ann)
    secret = client.post("/accounts/tokens/", {"name": "script"}).context["secret"]
    assert me(secret).json()["username"] == "ann"
    assert secret not in client.get("/accounts/tokens/").text
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    client.force_login(bob)
    assert client.post(revoke).status_code == 404
    client.force_login(ann)
    client.post(revoke)
    assert me(secret).status_code == 401


def test_no_token_is_stored_in_clear(ann):
    secret = (
        api_client(ann).post("/api/v1/tokens/", {"name": "bot"}, HTTP_IDEMPOTENCY_KEY="k").json()["token"]
    )
    assert me(secret).status_code == 200
    assert secret not in str([*Token.objects.values(), *StoredAnswer.objects.values()])


def test_a_closed_account_has_no_working_token(ann):
    secret = api_client(ann).secret
    User.objects.update(is_active=False)
    assert me(secret).status_code == 401


def test_issue_token_prints_a_token_and_nothing_else(db):
    with pytest.raises(CommandError, match="no account named “ann”"):
        call_command("issue_token", "ann")
    with pytest.raises(CommandError, match="valid username"):
        call_command("issue_token", "a b", "--create")
    for name in ("ann", "ANN"):
        call_command("issue_token", name, "--create", stdout=(out := io.StringIO()))
        assert me(out.getvalue().removesuffix("\n")).json()["username"] == "ann"


@pytest.mark.parametrize(
    ("default", "arguments", "is_pro"),
    [
        ("pro", [], True),
        ("free", [], False),
        ("pro", ["free"], False),
        ("free", ["pro"], True),
        ("free", ["pro", f"--until={date.today() + timedelta(days=1)}"], True),
        ("pro", ["pro", f"--until={date.today() - timedelta(days=2)}"], False),
    ],
)
def test_plans(ann, settings, default, arguments, is_pro):
    settings.DEFAULT_PLAN = default
    if arguments:
        call_command("set_plan", "ann", *arguments)
    assert User.objects.get().is_pro is is_pro
