"""A table as a REST client sees it, and an event stream read over a real connection."""

from contextlib import contextmanager

import httpx
from rest_framework.test import APIClient

from live import frames
from tests.support.games import api_client


class AtTable:
    def __init__(self, client, game, state):
        self.client, self.game, self.state = client, game, state
        self.id, self.events = state["id"], state["events"]
        self.page = f"/games/{game.slug}/tables/{self.id}/"
        self.url = f"/api/v1{self.page}"

    @classmethod
    def hosted_by(cls, user, game, **settings):
        client = api_client(user)
        response = client.post(f"/api/v1/games/{game.slug}/tables/", settings)
        assert response.status_code == 201, response.content
        return cls(client, game, response.json())

    def seen_by(self, user):
        return AtTable(api_client(user) if user else APIClient(), self.game, self.state)

    def with_guest(self, name):
        guest = self.seen_by(None)
        guest.seat = guest.post(f"seats/?invite={self.state['invite']}", name=name).json()
        guest.client.credentials(HTTP_AUTHORIZATION=f"Guest {guest.seat['key']}")
        return guest

    def get(self, path=""):
        return self.client.get(self.url + path)

    def post(self, path, **body):
        return self.client.post(self.url + path, body)

    def patch(self, path="", **body):
        return self.client.patch(self.url + path, body)

    def delete(self, path=""):
        return self.client.delete(self.url + path)

    def put_down(self, pack="standard"):
        response = self.post("packs/", pack=pack)
        assert response.status_code == 201, response.content
        return response.json()["id"]

    def open(self, pack_id):
        return self.post(f"packs/{pack_id}/open/")

    def frames(self, after=""):
        return frames.parse(self.client.get(self.events, headers={"Last-Event-ID": str(after)}).content)


def refusal(response):
    return response.status_code, response.json()["code"]


@contextmanager
def following(url, token, **options):
    """An iterator of the stream's frames, which ends when the server ends the stream."""

    def read(response):
        unread = b""
        for chunk in response.iter_bytes():
            whole, gap, unread = (unread + chunk).rpartition(b"\n\n")
            yield from frames.parse(whole + gap)

    headers = {"Authorization": f"Bearer {token}"}
    with httpx.stream("GET", url, headers=headers, timeout=90, **options) as response:
        assert response.status_code == 200
        yield read(response)


def next_frame(stream, kind):
    return next(frame for frame in stream if frame.kind == kind)
