"""Reports and duels over REST, for tests."""

from datetime import timedelta

from django.db.models import F

from collecting.ledger import wallet_of
from matches.models import Duel, Seat, Uptime
from matches.tasks import pay_overdue_rewards
from tests.support.games import api_client

MATCHES = "/api/v1/games/ember/matches/"
DUELS = "/api/v1/games/ember/duels/"


def report(client, external_id="m1", against="players", **outcomes):
    """report(client, ann="win", bob="left"). "left" is a loss that was not completed."""
    players = [
        {"player": name, "outcome": outcome.replace("left", "lose"), "completed": outcome != "left"}
        for name, outcome in outcomes.items()
    ]
    return client.post(MATCHES, {"external_id": external_id, "against": against, "players": players})


def settled(game, *users):
    """Their balances, once the sweep has run."""
    pay_overdue_rewards()
    return [wallet_of(game, user).balance for user in users]


def let_time_pass(seconds, *present):
    """Ages every duel. The users named went on asking meanwhile, and nobody else did."""
    gone = timedelta(seconds=seconds)
    Seat.objects.exclude(wallet__user__in=present).update(seen_at=F("seen_at") - gone)
    Duel.objects.update(turn_started_at=F("turn_started_at") - gone)


def let_outage_pass(seconds):
    """Ages every duel by a time in which the site heard from nobody."""
    let_time_pass(seconds)
    gone = timedelta(seconds=seconds)
    Uptime.objects.update(since=F("since") - gone, until=F("until") - gone)


def seated(host, guest):
    """Two Duelists in a challenge whose clock has started."""
    players = Duelist(host), Duelist(guest)
    players[0].start("challenge")
    players[1].accept(players[0])
    assert players[0].look()["seconds_left"]
    return players


class Duelist:
    def __init__(self, user):
        self.client = api_client(user)

    def start(self, mode, **body):
        response = self.client.post(DUELS, {"mode": mode, **body})
        if response.status_code == 201:
            self.url = f"{DUELS}{response.json()['id']}/"
        return response

    def accept(self, host, **body):
        self.url = host.url
        return self.client.post(f"{self.url}accept/", body)

    def look(self):
        return self.client.get(self.url).json()

    def end_turn(self, turn, plays=()):
        return self.client.post(f"{self.url}turns/", {"turn": turn, "plays": list(plays)})

    def play(self):
        """Plays the first card that it can, in the roomiest lane."""
        duel = self.look()
        lane = max(range(3), key=lambda index: duel["lanes"][index]["room"])
        affordable = [card["id"] for card in duel["hand"] if card["cost"] <= duel["you"]["energy"]]
        response = self.end_turn(duel["turn"], [{"card": card, "lane": lane} for card in affordable[:1]])
        assert response.status_code == 200, response.json()
        return response.json()

    def rematch(self):
        response = self.client.post(f"{self.url}rematch/", {})
        if response.status_code == 201:
            self.url = f"{DUELS}{response.json()['id']}/"
        return response

    def leave(self):
        return self.client.post(f"{self.url}leave/").json()
