"""A game's own server, and what it obtains for its players."""

from django.test import Client
from rest_framework.test import APIClient

from collecting.models import ServerKey


def bearing(secret):
    client = APIClient()
    client.secret = secret
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    return client


class Server:
    """Calls one game's routes with a key that has the players scope."""

    def __init__(self, game):
        self.key, self.secret = ServerKey.issue(game=game, name="Server", scopes=["players"])
        self.client, self.api = bearing(self.secret), f"/api/v1/games/{game.slug}/"

    def get(self, route):
        return self.client.get(self.api + route)

    def post(self, route, body=None, **options):
        return self.client.post(self.api + route, body or {}, **options)

    def delete(self, route):
        return self.client.delete(self.api + route)

    def player(self, external_id="steam:7656", display_name="Ann"):
        return self.post("players/", {"external_id": external_id, "display_name": display_name}).json()[
            "player"
        ]

    def token(self, name):
        return bearing(self.post(f"players/{name}/tokens/").json()["token"])

    def link(self, name, kind="sign-in"):
        return self.post(f"players/{name}/{kind}-links/").json()["url"]

    def session(self, name):
        (browser := Client()).get(self.link(name))
        return browser
