import re

from django.contrib.messages import get_messages
from django.test import Client

from accounts.models import Token
from guards import repeated_forms
from guards.models import StoredAnswer

TOKENS = "/accounts/tokens/"


def browser_of(user):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    client.force_login(user)
    return client


def drawn(client, path=TOKENS, **fields):
    """Return what a form on a newly drawn page would send."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def test_a_reload_makes_no_second_token_and_a_new_page_does(ann):
    client = browser_of(ann)
    form = drawn(client, name="bot")
    secret = re.search(r"cg_\w{48}", client.post(TOKENS, form).text)[0]
    again = client.post(TOKENS, form, follow=True).text
    assert ("already sent" in again, secret in again, ann.tokens.count()) == (True, False, 1)
    assert secret not in StoredAnswer.objects.get().body
    client.post(TOKENS, drawn(client, name="bot"))
    assert ann.tokens.count() == 2


def test_a_repeat_gets_the_first_redirect_and_its_message_once(ann):
    client, token = browser_of(ann), Token.issue(user=ann, name="bot")[0]
    form = drawn(client)
    for first_answer_was_dropped in (False, False, True):
        if first_answer_was_dropped:
            del client.cookies["messages"]
        response = client.post(f"{TOKENS}{token.pk}/revoke/", form)
        assert (response.status_code, response.url) == (302, TOKENS)
        assert list(map(str, get_messages(response.wsgi_request))) == ["The token “bot” no longer works."]


def test_a_refused_form_may_be_sent_again(ann):
    client = browser_of(ann)
    form = drawn(client, name="")
    assert all("This field is required" in client.post(TOKENS, form).text for _try in range(2))


def test_forms_sent_at_the_same_moment_act_once(race, game, ann):
    clients = [browser_of(ann) for _click in range(4)]
    form = drawn(clients[0], name="bot")
    for client in clients:
        client.cookies["csrftoken"] = clients[0].cookies["csrftoken"].value
    answers = race([lambda client=client: client.post(TOKENS, form).status_code for client in clients])
    assert (sorted(answers), ann.tokens.count()) == ([200, 302, 302, 302], 1)


def test_a_form_whose_first_send_never_finished_is_not_acted_on_again(ann, monkeypatch):
    client = browser_of(ann)
    form = drawn(client, name="bot")
    client.post(TOKENS, form)
    StoredAnswer.objects.update(status=repeated_forms.RUNNING)
    monkeypatch.setattr(repeated_forms, "PATIENCE_SECONDS", 0.05)
    response = client.post(TOKENS, form)
    assert (response.status_code, "has not finished" in response.text, ann.tokens.count()) == (409, True, 1)


def test_a_page_acts_only_as_the_user_for_whom_it_was_drawn(game, ann, bob):
    client, page = browser_of(bob), "/games/ember/packs/?a=1"
    form = drawn(client, name="bot", page_user=ann.pk)
    response = client.post(TOKENS, form, headers={"Referer": f"http://testserver{page}"}, follow=True)
    assert (response.redirect_chain, bob.tokens.count()) == ([(page, 302)], 0)
    assert "now signed in as bob" in response.text
    for path in (page, "/api/v1/me/"):
        response = client.get(path, headers={"Page-User": str(ann.pk), "Accept": "application/json"})
        assert (response.status_code, response.json()["code"]) == (401, "signed_out")


def test_a_form_sent_signed_out_without_scripts_leads_back_to_its_page(game, ann):
    client = browser_of(ann)
    form = drawn(client)
    del client.cookies["sessionid"]
    for referer, back in (("http://testserver/games/ember/", "/games/ember/"), ("http://example.com/a", "/")):
        response = client.post("/games/ember/packs/buy/", form, headers={"Referer": referer}, follow=True)
        assert response.redirect_chain == [(f"/accounts/login/?next={back}", 302)]
        assert "You are signed out" in response.text
