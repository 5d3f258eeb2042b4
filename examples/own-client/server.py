"""A game's own server. It serves its web client, signs players in, and decides and reports matches.

docs/own-client.md says how to run it. It needs only Python.
"""

import json
import os
import secrets
import sys
import uuid
from functools import partial
from http.cookies import SimpleCookie
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = os.environ.get("GAME_API", "http://127.0.0.1:8000/api/v1/games/skirmish/")
KEY = os.environ["GAME_KEY"]  # has the scope "players", and never leaves this server

sessions: dict[str, str] = {}  # a cookie, and the NAME of its player


def call(route: str, body: object) -> Any:
    """Post to cardgame as this game's server. docs/game-servers.md shows how to retry."""
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    with urlopen(Request(API + route, json.dumps(body).encode(), headers), timeout=30) as response:
        return json.load(response)


def sign_in(name: str) -> str:
    """Return a player's NAME. A real game checks a Steam ticket or a password here, and sends that id."""
    return str(
        call("players/", {"external_id": f"example:{name.casefold()}", "display_name": name})["player"]
    )


def token(player: str) -> object:
    """Get the token with which the client calls cardgame by itself."""
    return {"api": API, **call(f"players/{player}/tokens/", {"expires_in": 3600})}


def match(player: str) -> object:
    """Play a match, which here is the toss of a coin, and report it. cardgame then pays."""
    finish = {"player": player, "outcome": secrets.choice(["win", "lose"]), "completed": True}
    call("matches/", {"external_id": str(uuid.uuid4()), "against": "ai", "players": [finish]})
    return {"outcome": finish["outcome"]}


def shop_link(player: str) -> object:
    """Get a link into cardgame's own shop and reveal."""
    return call(f"players/{player}/sign-in-links/", {})


ROUTES = {"/token": token, "/match": match, "/shop-link": shop_link}


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("skirmish")
        player = sessions.get(cookie.value) if cookie else None
        try:
            if self.path == "/sign-in":
                sessions[session := secrets.token_hex()] = sign_in(json.loads(body)["name"])
                self.answer(200, {}, cookie=f"skirmish={session}; HttpOnly; SameSite=Strict")
            elif player and self.path in ROUTES:
                self.answer(200, ROUTES[self.path](player))
            else:
                self.answer(401, {"detail": "Sign in first."})
        except HTTPError as refusal:
            self.answer(refusal.code, json.load(refusal))
        except OSError:
            self.answer(503, {"detail": f"cardgame does not answer at {API}"})

    def answer(self, status: int, body: object, cookie: str = "") -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if cookie:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8001
    handler = partial(Handler, directory=str(Path(__file__).parent / "web"))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        print(f"Play at http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()
