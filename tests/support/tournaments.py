"""Sealed and draft events, driven over REST."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from matches.models import Uptime
from matches.tournaments.models import Entrant, Tournament
from tests.support.games import api_client


class Event:
    """An event that `host` has set up and `guests` have joined."""

    def __init__(self, host, *guests, game="ember", **terms):
        self.host, self.players, self.clients = host, [host, *guests], {}
        self.url = f"/api/v1/games/{game}/tournaments/"
        self.id = self.call(host, "", {"format": "draft", "packs": ["standard"], **terms}, 201)["id"]
        self.url += f"{self.id}/"
        for guest in guests:
            self.call(guest, "join/")

    def call(self, who, path, body=None, expect=(200, 201), method="post"):
        """Make a call, and require a status or a refusal's code."""
        client = self.clients.get(who) or self.clients.setdefault(who, api_client(who))
        response = getattr(client, method)(self.url + path, body, format="json")
        answer = response.json()
        got = answer.get("code") if isinstance(expect, str) else response.status_code
        assert got in (expect if isinstance(expect, tuple) else (expect,)), answer
        return answer

    def look(self, who=None, path="", expect=200):
        return self.call(who or self.host, path, expect=expect, method="get")

    def start(self):
        self.call(self.host, "start/")
        return self

    def pick(self, who, pick=None, expect=201):
        pick = pick or self.look(who)["pick"]
        return self.call(who, "picks/", {"number": pick["number"], "card": pick["cards"][0]["id"]}, expect)

    def draft_to_the_end(self):
        while self.look()["status"] == "drafting":
            for who in self.players:
                pick = self.look(who)["pick"]
                while pick:
                    pick = self.pick(who, pick)["pick"]
        return self

    def pair(self):
        """Start a round, and return its matches, without any bye."""
        shown = self.call(self.host, "rounds/")
        return [p for p in shown["pairings"] if p["round"] == shown["round"] and len(p["players"]) == 2]

    def let_time_pass(self, seconds, *, site_is_up=True):
        """Move the event's clocks back, with the site heard from all the while or not at all."""
        tournament, passed = Tournament.objects.get(pk=self.id), timedelta(seconds=seconds)
        for seat in tournament.draft["seats"] if tournament.draft else ():
            seat["since"] -= seconds
        tournament.active_at -= passed
        tournament.started_at = tournament.started_at and tournament.started_at - passed
        tournament.save()
        Entrant.objects.update(seen_at=F("seen_at") - passed)
        Uptime.objects.update(since=F("since") - passed, until=F("until") - passed)
        if site_is_up:
            Uptime.objects.update(until=timezone.now())
