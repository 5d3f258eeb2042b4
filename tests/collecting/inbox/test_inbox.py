from datetime import timedelta

from django.utils import timezone

from collecting.inbox import reading
from collecting.inbox.models import Notice
from collecting.inbox.posting import notify
from collecting.ledger import wallet_of
from operations.account.deleting import delete_account
from shop.buying import buy
from shop.granting import grant
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"


def inbox(client):
    return [(each["title"], each["read"]) for each in client.get(f"{GAME}inbox/").json()["results"]]


def test_gifts_notices_and_announcements_arrive_and_are_read_up_to_an_id(make_game, creator, ann, bob):
    game, owner, anns, bobs = make_game(), api_client(creator), api_client(ann), api_client(bob)
    grant(make_game(slug="other"), ann, currency=1)
    grant(game, ann, goods={"currency": {"main": 50}, "cards": {"r1": 1}}, reason="For the outage")
    buy(game, ann, pack="standard")  # the player's own doing
    news = owner.post(f"{GAME}announcements/", {"title": "Tides is out", "text": "Go!"}).json()
    notify(wallet_of(game, ann), "An offer", link="/games/ember/")

    gift = anns.get(f"{GAME}inbox/").json()["results"][-1]
    assert (gift["kind"], gift["text"]) == ("grant", "For the outage")
    assert gift["goods"] == {"currency": {"main": 50}, "cards": {"r1": 1}}
    assert anns.get(f"{GAME}inbox/unread/").json() == {"unread": 3}
    assert anns.post(f"{GAME}inbox/read/", {"up_to": news["id"]}).json() == {"unread": 1}
    assert inbox(anns) == [("An offer", False), ("Tides is out", True), ("Grant", True)]
    assert inbox(bobs) == [("Tides is out", True)]  # from before he joined
    assert bobs.get(f"{GAME}inbox/?player=ann").status_code == 404
    assert bobs.post(f"{GAME}announcements/", {"title": "Mine"}).status_code == 403

    owner.post(f"{GAME}announcements/", {"title": "Again"})
    assert owner.delete(f"{GAME}announcements/{news['id']}/").status_code == 204
    assert owner.delete(f"{GAME}announcements/{gift['id']}/").status_code == 404
    assert anns.post(f"{GAME}inbox/read/").json() == {"unread": 0}
    assert inbox(bobs) == [("Again", False)]


def test_notices_go_with_their_player_their_sender_or_their_age(game, ann, bob):
    anns, bobs = wallet_of(game, ann), wallet_of(game, bob)
    notify(anns, "bob offers a trade", sender=bobs)
    for wallet, title in ((bobs, "His"), (anns, "Old"), (anns, "Kept")):
        notify(wallet, title)
    Notice.objects.filter(title="Old").update(at=timezone.now() - reading.KEPT_FOR - timedelta(hours=1))
    delete_account(bob)
    bob.refresh_from_db()
    notify(bobs, "Too late")
    reading.sweep_notices()
    assert [notice.title for notice in Notice.objects.all()] == ["Kept"]
