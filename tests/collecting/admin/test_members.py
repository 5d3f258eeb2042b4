"""An owner shares a game with designers and support staff, who each do their own work."""

import re

import pytest

from accounts.models import User
from collecting.editing.server_keys import issue_server_key
from collecting.members.membership import hand_over, set_role
from collecting.models import Game
from operations.account.deleting import delete_account
from tests.support.admin import EMBER, signed_in, submit
from tests.support.games import api_client

API = "/api/v1/games/ember/"
GRANT = {"player": "creator", "currency": 5}
# A call, and the role that may make it besides the owner.
CALLS = [
    ("patch", "", {"description": "New"}, "designer"),
    ("patch", "cards/c1/", {"name": "New"}, "designer"),
    ("post", "packs/standard/preview/", {}, "designer"),
    *(("get", f"{route}/", None, "designer") for route in ("check", "dashboard", "game-file")),
    ("post", "grants/", GRANT, "support"),
    ("get", "grants/", None, "support"),
    *(("get", f"{route}/", None, None) for route in ("server-keys", "members")),
    ("post", "server-keys/", {"name": "Key"}, None),
    ("put", "members/bob/", {"role": "support"}, None),
    ("post", "handover/", {"to": "ann"}, None),
    ("delete", "", None, None),
]


@pytest.fixture
def game(make_game, creator, ann, bob):
    """An unpublished game, with ann as its designer and bob as its support."""
    game = make_game(published=False)
    set_role(game, ann, "designer", creator)
    set_role(game, bob, "support", creator)
    return game


def side_bar(client):
    page = client.get(EMBER, follow=True).text
    links = page[page.index('class="side__links"') : page.index("</nav>")]
    return {label: url for url, label in re.findall(r'href="([^"]+)".*?</span>([^<]+)</a>', links)}


def test_each_role_can_make_its_own_rest_calls_and_no_others(game, ann, bob):
    for role, client in {"designer": api_client(ann), "support": api_client(bob)}.items():
        for method, route, body, rightful in CALLS:
            status = getattr(client, method)(API + route, body, format="json").status_code
            assert status < 300 if role == rightful else status == 403, (role, method, route, status)


def test_each_role_has_its_own_pages_in_the_side_bar_and_is_refused_the_others(game, creator, ann, bob):
    every = side_bar(signed_in(creator))
    designer, support = side_bar(signed_in(ann)), side_bar(signed_in(bob))
    assert {"Overview", "Cards", "Import", "Check", "Change log", "Settings"} <= set(designer)
    assert {"Grants", "Purchases", "Rewards"} <= set(support)
    assert set(designer) & set(support) == {"Members", "Change log", "Sets"}  # support only reads sets
    assert "Server keys" in set(every) - set(designer) - set(support)
    for member, own in ((ann, designer), (bob, support)):
        client = signed_in(member)
        assert "Ember" in client.get("/admin/").text
        assert client.get("/games/ember/").status_code == 200
        for label, url in every.items():
            if label != "Overview" and "?" not in url:  # a list is there, but has none of the game's rows
                assert client.get(url).status_code == (200 if label in own else 403), label
        assert client.post(f"{EMBER}settings/delete/", {"slug": "ember"}).status_code == 403
        assert client.post(f"{EMBER}members/", {"name": "bob", "role": "designer"}).status_code == 403


def test_the_log_names_who_acted_and_keeps_the_owners_lines_from_members(game, creator, ann, bob):
    issue_server_key(game, creator, "Secret")
    api_client(ann).patch(f"{API}cards/c1/", {"name": "New"}, format="json")
    seen = {who: api_client(who).get(f"{API}changes/").json()["results"] for who in (creator, ann)}
    assert [line["by"] for line in seen[creator][:3]] == ["ann", "creator", "creator"]
    assert "Secret" in str(seen[creator]) and "member bob" in str(seen[creator])
    assert api_client(bob).get(f"{API}changes/").json()["results"] == []
    assert "New" not in signed_in(bob).get(f"{EMBER}changes/").text
    pages = [signed_in(ann).get(EMBER + path).text for path in ("", "changes/")]
    assert not re.search("Secret|member bob", str([seen[ann], pages]))


def test_members_come_change_and_go_by_rest(game, creator, ann):
    owner, cy = api_client(creator), api_client(User.objects.create_user("Cy"))

    def put(name, role):
        return owner.put(f"{API}members/{name}/", {"role": role}, format="json").status_code

    assert cy.get(API).status_code == 404
    assert [put("cy", "support"), put("cy", "designer"), cy.get(API).status_code] == [201, 200, 200]
    assert [put("cy", "owner"), put("nobody", "support"), put("creator", "support")] == [400] * 3
    assert [each["name"] for each in owner.get(f"{API}members/").json()["results"]] == ["ann", "bob", "Cy"]
    assert [cy.delete(f"{API}members/{name}/").status_code for name in ("ann", "cy")] == [403, 204]
    assert [owner.delete(f"{API}members/ann/").status_code for _ in range(2)] == [204, 404]
    assert [cy.get(API).status_code, signed_in(ann).get(EMBER).status_code] == [404, 404]


def test_the_owner_invites_removes_and_hands_over_in_the_admin(game, creator, ann):
    client, page = signed_in(creator), f"{EMBER}members/"
    assert "no account named" in client.post(page, {"name": "nobody", "role": "support"}).text
    client.post(f"{page}remove/", {"name": "bob"})
    client.post(page, {"name": "ANN", "role": "support"})
    assert list(game.members.values_list("user__username", "role")) == [("ann", "support")]
    stale = client.get(f"{EMBER}settings/")
    assert "not the game" in submit(client, f"{page}hand-over/", {"slug": "other"}).text
    assert submit(client, f"{page}hand-over/", {"slug": "ember"}).status_code == 302
    assert submit(client, f"{EMBER}settings/", {"name": "New"}, stale).status_code == 302
    game = Game.objects.get(name="New")
    assert (game.owner, game.role_of(creator), game.members.count()) == (ann, "designer", 1)


def test_two_handovers_at_one_moment_make_one_owner(transactional_db, game, creator, race):
    clients = {name: api_client(creator) for name in ("ann", "bob")}
    calls = [lambda to=to: clients[to].post(f"{API}handover/", {"to": to}).status_code for to in clients]
    assert sorted(race(calls)) in ([200, 403], [200, 404])
    game.refresh_from_db()
    assert {game.owner.username, game.members.get().user.username} == {"ann", "bob"}


def test_a_membership_is_in_the_accounts_export_and_ends_with_it(game, creator, ann, bob):
    assert b'"role": "support"' in api_client(bob).get("/api/v1/me/data/").getvalue()
    hand_over(game, "ann", creator)
    delete_account(bob)
    delete_account(creator)
    assert (Game.objects.get().owner, game.members.count()) == (ann, 0)
    assert not game.changes.filter(summary__contains="bob")
