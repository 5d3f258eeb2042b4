"""Profiles, shared links, leaderboards and rare pulls."""

import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from accounts.models import User
from boosters.receipts import read_receipt, verify
from collecting.deckbuilding.saving import create_deck, delete_deck
from collecting.gamefile.exporting import export_game
from collecting.invitations import inviting
from collecting.ledger import wallet_of
from matches.ending import Finish, end_match
from matches.models import Reward
from operations.account.deleting import delete_account
from operations.desk.removals import take_goods
from operations.desk.suspending import suspend
from operations.showing_off import scores
from operations.showing_off.links import share_deck, share_opening
from operations.showing_off.models import Profile, SharedLink, Tally
from operations.showing_off.profiles import change_profile
from operations.showing_off.tasks import renew_tallies
from shop.granting import grant
from shop.models import Opening
from shop.opening import open_sealed
from tests.support.admin import EMBER, signed_in, submit
from tests.support.games import api_client, cards

API, PAGE = "/api/v1/games/ember/", "/games/ember/"
PACKS = [
    {
        "slug": slug,
        "name": slug.title(),
        "cost": 0,
        "tiers": [{"name": "All", "always": 1, "entries": [{"card": code}]}],
    }
    for slug, code in (("plain", "c1"), ("lucky", "r1"))
]


@pytest.fixture
def game(make_game):
    return make_game(packs=PACKS)


def give(game, player, *codes):
    for code in codes:
        grant(game, player, card=code)
    return wallet_of(game, player)


def pull(game, player, pack="lucky"):
    grant(game, player, pack=pack)
    sealed = wallet_of(game, player).sealed.filter(opened_at=None).first()
    return open_sealed(game, player, [sealed.pk]).openings[0]


def browser_of(user):
    (client := Client()).force_login(user)
    return client


def board(client, name="completion"):
    rows = client.get(f"{API}leaderboards/{name}/").json()["results"]
    return [(row["rank"], row["player"], row["score"]) for row in rows]


def test_a_profile_is_absent_until_its_player_shows_it(game, ann, bob):
    give(game, ann, "c1", "c1", "r1")
    places = [f"{PAGE}profiles/ann/", f"{API}profiles/ann/", f"{API}profiles/ann/binder/"]
    assert [browser_of(bob).get(place).status_code for place in places] == [404] * 3
    assert Client().get(f"{PAGE}profiles/ann/picture.jpg").status_code == 404
    assert "Only you can see this" in browser_of(ann).get(places[0]).text

    api_client(ann).patch(f"{API}profile/", {"public": True})
    assert [Client().get(place).status_code for place in places] == [200, 200, 404]
    shown = Client().get(places[1]).json()
    assert (shown["owned"], shown["total"]) == (2, 12)
    assert [card["code"] for card in shown["showcase"]] == ["r1", "c1"]

    api_client(ann).patch(f"{API}profile/", {"shows_binder": True})
    held = Client().get(places[2]).json()["results"]
    assert [(row["card"]["code"], row["copies"]) for row in held] == [("r1", 1), ("c1", 2)]


def test_a_showcase_holds_only_cards_that_the_player_has(game, ann, creator):
    give(game, ann, "c1", "c2", "r1")
    client = api_client(ann)
    for codes in (["r2"], ["nothing"], ["c1", "c1"], ["c1"] * 7):
        assert client.patch(f"{API}profile/", {"showcase": codes}).status_code == 400
    assert client.patch(f"{API}profile/", {"showcase": ["c2", "c1"]}).json()["showcase"] == ["c2", "c1"]
    take_goods(game, ann, {"cards": {"c2": 1}}, creator, reason="Traded away")
    assert [card["code"] for card in client.get(f"{API}profiles/ann/").json()["showcase"]] == ["c1"]
    browser_of(ann).post(f"{PAGE}community/profile/showcase/", {"card": "r1"})
    assert Profile.objects.get().showcase == ["c1", "r1"]


def test_a_shared_pull_unfurls_carries_its_proof_and_can_be_withdrawn(game, ann, bob):
    opening, mine = pull(game, ann), api_client(ann)
    assert api_client(bob).post(f"{API}shared-links/", {"opening": opening.pk}).status_code == 404
    assert mine.post(f"{API}shared-links/", {}).status_code == 400
    made, again = (mine.post(f"{API}shared-links/", {"opening": opening.pk}) for _click in range(2))
    assert (made.status_code, again.status_code, again.json()) == (201, 200, made.json())
    url, rest = made.json()["url"], f"{API}shared-links/{made.json()['key']}/"

    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', Client().get(url).text))
    assert (tags["title"], tags["description"]) == ("ann pulled Rare 1", "Rare, from Lucky")
    picture = Image.open(io.BytesIO(Client().get(tags["image"]).content))
    assert (picture.format, picture.size) == ("JPEG", (1200, 630))
    assert Client().get(rest).json()["cards"] == {"r1": 1}
    assert verify(read_receipt(Client().get(f"{rest}receipt/").content)).ok

    assert api_client(bob).delete(rest).status_code == 404
    assert mine.delete(rest).status_code == 204
    assert {Client().get(each).status_code for each in (url, tags["image"], rest, f"{rest}receipt/")} == {404}
    assert mine.post(f"{API}shared-links/", {"opening": opening.pk}).json()["url"] != url


def test_a_deck_link_keeps_its_name_as_text_and_ends_with_the_deck(game, ann):
    wallet = give(game, ann, "c1")
    deck = create_deck(wallet, '"><b>Mine', {"c1": 2})
    url = browser_of(ann).post(f"{PAGE}decks/{deck.pk}/share/").url
    page = Client().get(url).text
    assert "A deck of 2 cards by ann" in page and "2 Common 1" in page and "<b>Mine" not in page
    assert Client().get(f"{url}picture.jpg")["Content-Type"] == "image/jpeg"
    delete_deck(wallet, deck.pk)
    assert Client().get(url).status_code == 404


@pytest.mark.parametrize("fate", ["suspended", "deleted", "put out"])
def test_a_player_who_is_gone_appears_nowhere(make_game, creator, ann, bob, fate):
    game = make_game(packs=PACKS, access="invite")
    for each in (ann, bob):
        inviting.admit(game, each, creator)
    opening, wallet, reader = pull(game, ann), wallet_of(game, ann), browser_of(bob)
    end_match(game, "one", "ai", [Finish(ann, "win")])
    change_profile(wallet, public=True)
    link = share_opening(wallet, opening.pk)[0].get_absolute_url()
    lists = ["leaderboards/completion/", "leaderboards/wins/", "rare-pulls/"]

    def seen():
        pages = [reader.get(place).status_code == 200 for place in (link, f"{PAGE}profiles/ann/")]
        return pages + [bool(reader.get(API + each).json()["results"]) for each in lists]

    assert seen() == [True] * 5
    assert Client().get(link).status_code == 404  # the game is by invitation
    if fate == "suspended":
        suspend(game, ann, creator, reason="Cheating")
    elif fate == "deleted":
        delete_account(ann)
        assert not SharedLink.objects.exists() and not Profile.objects.exists()
    else:
        inviting.remove(game, ann, creator)
    assert seen() == [False] * 5


def test_the_export_holds_the_choices_and_the_links(game, ann):
    wallet = give(game, ann, "c1")
    change_profile(wallet, showcase=["c1"])
    key = share_deck(wallet, create_deck(wallet).pk)[0].key
    exported = api_client(ann).get("/api/v1/me/data/").getvalue().decode()
    assert key in exported and '"showcase"' in exported


def test_completion_counts_todays_base_cards_and_ties_share_a_rank(make_game, creator, ann, bob):
    foil = {"code": "c1f", "variant_of": "c1", "variant": "Foil"}
    game, cat = make_game(cards=[*cards(), foil]), User.objects.create_user("cat")
    give(game, ann, "c1", "c1", "c1f", "c2"), give(game, bob, "c3", "c4"), give(game, cat, "r1")
    give(game, creator, "c1", "c2", "c3")
    assert board(api_client(game)) == [(1, "ann", 2), (1, "bob", 2), (3, "cat", 1)]
    second = api_client(cat).get(f"{API}leaderboards/completion/?limit=2").json()["next"]
    assert [row["rank"] for row in api_client(cat).get(second).json()["results"]] == [3]
    assert "You are number 3 of 3" in browser_of(cat).get(f"{PAGE}community/").text

    api_client(creator).delete(f"{API}cards/c2/")
    api_client(bob).patch(f"{API}profile/", {"on_leaderboards": False})
    assert board(api_client(cat)) == [(1, "ann", 1), (1, "cat", 1)]
    assert Client().get(f"{API}leaderboards/completion/").status_code == 401
    assert api_client(cat).get(f"{API}leaderboards/luck/").status_code == 404


def test_wins_count_only_matches_that_were_played_and_won(game, ann, bob):
    for name, winner, loser in (("a", ann, bob), ("b", ann, bob), ("c", bob, ann), ("d", bob, ann)):
        end_match(game, name, "players", [Finish(winner, "win"), Finish(loser, "lose")])
    Reward.objects.filter(match__external_id="d").update(unplayed="too_short")
    assert board(api_client(ann), "wins") == [(1, "ann", 2), (2, "bob", 1)]


@pytest.mark.parametrize("settling", [timedelta(0), scores.SETTLING])
def test_a_large_game_is_read_from_its_tally(game, make_game, creator, ann, bob, monkeypatch, settling):
    monkeypatch.setattr(scores, "MOST_COUNTED_LIVE", 1)
    monkeypatch.setattr(scores, "SETTLING", settling)
    give(game, ann, "c1"), give(game, bob, "c2")
    server = api_client(game)
    renew_tallies()
    with CaptureQueriesContext(connection) as queries:
        assert board(server) == [(1, "ann", 1), (1, "bob", 1)]
    assert Tally.objects.exists()
    assert not any("collecting_holding" in each["sql"] for each in queries)

    give(game, ann, "r1", "r2")
    take_goods(game, bob, {"cards": {"c2": 1}}, creator, reason="A mistake")
    end_match(game, "one", "ai", [Finish(bob, "win")])
    assert board(api_client(ann)) == [(1, "ann", 3), (2, "bob", 1)]  # her own score is never late
    renew_tallies()
    assert (board(server), board(server, "wins")) == ([(1, "ann", 3)], [(1, "bob", 1)])

    make_game(packs=PACKS, cards=[*cards(rares=1), {"code": "r2", "variant_of": "r1", "variant": "Foil"}])
    renew_tallies()
    assert board(server) == [(1, "ann", 2)]


def test_rare_pulls_leave_out_the_plain_the_old_and_the_unwilling(game, ann, bob):
    def feed():
        rows = api_client(game).get(f"{API}rare-pulls/").json()["results"]
        return [(row["player"], row["card"]["code"]) for row in rows]

    pull(game, bob, "plain")
    Opening.objects.filter(pk=pull(game, bob).pk).update(opened_at=timezone.now() - timedelta(days=8))
    assert feed() == []
    pull(game, bob)
    for _pack in range(4):
        pull(game, ann)
    assert feed() == [("ann", "r1")] * 3 + [("bob", "r1")]
    browser_of(ann).post(f"{PAGE}community/profile/", {"on_leaderboards": "on"})
    assert feed() == [("bob", "r1")]


def test_a_game_can_do_without_all_of_it(make_game, ann):
    game = make_game(packs=PACKS, community=False)
    assert export_game(game)["community"] is False
    opening, wallet = pull(game, ann), wallet_of(game, ann)
    key, deck = share_opening(wallet, opening.pk)[0].key, create_deck(wallet, "Mine")
    change_profile(wallet, public=True)
    pages = ["community/", "community/links/", "profiles/ann/", f"shared/{key}/", f"shared/{key}/picture.jpg"]
    routes = ["profile/", "profiles/ann/", "leaderboards/wins/", "rare-pulls/", f"shared-links/{key}/"]
    browser, owner = browser_of(ann), signed_in(game.owner)
    for status in (404, 200):
        paths = [PAGE + page for page in pages] + [API + route for route in routes]
        assert {browser.get(path).status_code for path in paths} == {status}
        for page in ("history/", f"decks/{deck.pk}/"):
            text = browser.get(PAGE + page).text
            assert {"/community/" in text, "/share/" in text} == {status == 200}
        submit(owner, f"{EMBER}settings/", {"community": "on"})
