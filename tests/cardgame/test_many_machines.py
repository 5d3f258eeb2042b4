"""Two nodes with a worker each, that share only PostgreSQL (through PgBouncer), Redis and an object store.

`left` has two web processes and is reached directly; `right` stands behind nginx with TLS.
"""

import base64
import json
import os
import re
import ssl
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BytesIO
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from PIL import Image

from tests.support.games import game_file
from tests.support.proxies import Nginx, PgBouncer, object_store, program
from tests.support.services import Postgres, Redis, wait_until
from tests.support.site import Site
from tests.support.tables import following, next_frame

pytestmark = [
    pytest.mark.postgres,
    pytest.mark.skipif(
        not all(map(program, ["nginx", "pgbouncer", "openssl"])) and os.environ.get("CI") != "true",
        reason="nginx, PgBouncer or openssl is not installed",
    ),
]
GAME = "/api/v1/games/ember/"


def only(card):
    return [{"slug": "one", "name": "One", "cost": 1, "size": 1, "pool": {"cards": [card]}}]


class Client(httpx.Client):
    def made(self, path, **body):
        response = self.post(GAME + path, json=body)
        assert response.is_success, response.text
        return response.json()

    def upload_game(self, **keys):
        file = game_file(**{"starting_balance": 1000, "max_copies": None, "packs": only("c1")} | keys)
        response = self.post(
            "/api/v1/game-files/", content=file, headers={"Content-Type": "application/json"}
        )
        assert response.is_success, response.text

    def buy(self):
        return self.made("purchases/", pack="one")["sealed"][0]["id"]

    def open(self, sealed):
        return [card["code"] for card in self.made("openings/", sealed=[sealed])["openings"][0]["cards"]]

    def report_win(self, player):
        players = [{"player": player, "outcome": "win", "completed": True}]
        self.made("matches/", external_id=uuid.uuid4().hex, against="players", players=players)

    def balance(self):
        return self.get(f"{GAME}wallet/").json()["balance"]


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        store, storage = stack.enter_context(object_store())
        shared = {
            **storage,
            "DATABASE_URL": stack.enter_context(PgBouncer(postgres)).url,
            "REDIS_URL": redis.url,
            "CARDGAME_SECRET_KEY": uuid.uuid4().hex * 2,
            "CARDGAME_RATE_LIMITS": "off",
        }
        nginx = Nginx()
        watched = {"CARDGAME_METRICS_TOKEN": "m", "CARDGAME_LOG_FORMAT": "json", "CARDGAME_LOG_LEVEL": "info"}
        left = Site(tmp_path_factory.mktemp("left"), shared | watched, workers=2, only=["web", "worker"])
        right = Site(tmp_path_factory.mktemp("right"), shared | {"CARDGAME_URL": nginx.url})
        nginx.upstream = right.port
        stack.enter_context(nginx)
        for site in (left, right):  # at once, on an empty database
            stack.callback(site.launch().kill)
        token = left.start().token("creator")
        right.start()
        trust = ssl.create_default_context(cafile=nginx.certificate)

        def client(url, **options):
            return stack.enter_context(Client(base_url=url, verify=trust, timeout=90, **options))

        signed = {"Authorization": f"Bearer {token}"}
        found = SimpleNamespace(site=left, postgres=postgres, store=store, token=token, trust=trust)
        found.left, found.right = client(left.url, headers=signed), client(nginx.url, headers=signed)
        found.browser = client(nginx.url, headers={"Origin": nginx.url})
        found.other_site = right
        found.left.upload_game()
        yield found


def test_an_edit_through_one_node_changes_the_others_next_opening(nodes):
    first, second = nodes.right.buy(), nodes.right.buy()
    assert nodes.right.open(first) == ["c1"]
    nodes.left.upload_game(packs=only("r2"))
    assert nodes.right.open(second) == ["r2"]


def test_a_table_spans_both_and_its_stream_passes_the_proxy(nodes):
    table = nodes.left.made("tables/")
    with following(
        str(nodes.right.base_url.join(table["events"])), nodes.token, verify=nodes.trust
    ) as stream:
        next_frame(stream, "snapshot")
        pack = nodes.left.made(f"tables/{table['id']}/packs/", pack="one")
        [card] = nodes.left.made(f"tables/{table['id']}/packs/{pack['id']}/open/")["cards"]
        assert [piece["code"] for piece in next_frame(stream, "opened").data["pieces"]] == [card["code"]]
        wait_until(lambda: nodes.left.get(f"{GAME}tables/{table['id']}/").json()["present"])


def test_a_picture_uploaded_to_one_node_is_served_by_the_other(nodes):
    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "PNG")
    art = "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()
    url = nodes.left.patch(f"{GAME}cards/c2/", json={"art": art}).json()["art_url"]
    assert [nodes.right.get(url).content] == list(nodes.store.objects.values())
    assert not (nodes.site.data_dir / "uploads").exists()
    assert nodes.right.get(f"/media/{'0' * 64}.webp").status_code == 404


def test_an_upload_to_a_silent_store_is_refused_and_changes_nothing(nodes):
    Image.new("RGB", (8, 8), "red").save(picture := BytesIO(), "PNG")
    art = "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()
    before = nodes.left.get(f"{GAME}cards/c3/").json()
    nodes.store.awake.clear()
    try:
        assert nodes.left.patch(f"{GAME}cards/c3/", json={"art": art}, timeout=30).json()["code"] == "busy"
    finally:
        nodes.store.awake.set()
    assert nodes.left.get(f"{GAME}cards/c3/").json() == before


def test_behind_tls_a_new_player_plays_while_every_shared_row_is_locked(nodes):
    browser, password = nodes.browser, uuid.uuid4().hex
    browser.get("/accounts/signup/")
    form = {"username": "ann", "password1": password, "password2": password}
    signed_up = browser.post(
        "/accounts/signup/", data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    )
    assert signed_up.status_code == 302
    assert all(cookie.secure for cookie in browser.cookies.jar)
    assert browser.post(f"{GAME}purchases/", json={"pack": "one"}).status_code == 403
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    session = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    assert httpx.get(f"{nodes.site.url}/api/v1/me/", headers=session, timeout=90).status_code == 200

    with psycopg.connect(nodes.postgres.url) as holder:
        for table in ("game", "packtype", "card", "rarity", "storedrecipe"):
            assert holder.execute(f"SELECT 1 FROM collecting_{table} FOR UPDATE").rowcount
        assert len(browser.open(browser.buy())) == 1
        nodes.left.report_win("ann")
        wait_until(lambda: browser.balance() == 1000 - 1 + 5, "the reward")


def test_metrics_add_up_over_a_nodes_processes_and_are_private(nodes):
    def openings():
        text = httpx.get(f"{nodes.site.url}/metrics", headers={"Authorization": "Bearer m"}, timeout=90).text
        return sum(map(float, re.findall(r"^cardgame_openings_total\S* (\S+)", text, re.MULTILINE)))

    before = openings()
    # On new connections, which the kernel deals to both processes.
    with Client(
        base_url=nodes.site.url, headers={**nodes.left.headers, "connection": "close"}, timeout=90
    ) as client:
        for _ in range(12):
            client.open(client.buy())
    assert openings() == before + 12
    assert nodes.left.get("/metrics").status_code == nodes.right.get("/metrics").status_code == 404


def test_a_json_log_line_carries_the_request_id(nodes):
    request_id = nodes.left.get(f"{GAME}wallet/").headers["X-Request-ID"]
    [line] = [json.loads(line) for line in nodes.site.log.splitlines() if request_id in line]
    assert (line["request_id"], line["status"]) == (request_id, 200)
    assert line["route"].endswith("/wallet/")


def test_behind_the_pooler_a_frozen_database_is_refused_and_then_streams_and_rewards_go_on(nodes):
    table, start = nodes.left.made("tables/"), nodes.left.balance()
    with following(nodes.site.url + table["events"], nodes.token) as stream:
        next_frame(stream, "snapshot")
        with nodes.postgres.frozen():
            assert nodes.left.get(f"{GAME}wallet/", timeout=30).json()["code"] == "busy"
            assert nodes.left.get("/healthz").status_code == 200
        wait_until(lambda: all(node.get("/readyz").is_success for node in (nodes.left, nodes.right)))
        pack = nodes.right.made(f"tables/{table['id']}/packs/", pack="one")
        nodes.right.made(f"tables/{table['id']}/packs/{pack['id']}/open/")
        assert next_frame(stream, "opened").data["pieces"]
    nodes.right.report_win("creator")
    wait_until(lambda: nodes.right.balance() == start + 5, "the reward")


def test_killing_a_node_loses_nothing(nodes):
    """Last, as `left` stays dead. Each client sends its unanswered request again, to the other node."""
    start, answered = nodes.right.balance(), []

    def play(number):
        match = {"external_id": f"m{number}", "against": "players"}
        players = [{"player": "creator", "outcome": "win", "completed": True}]
        for path, body in (("purchases/", {"pack": "one"}), ("matches/", {**match, "players": players})):
            request = {"url": GAME + path, "json": body, "headers": {"Idempotency-Key": f"{path}{number}"}}
            response = None
            with suppress(httpx.TransportError):
                response = nodes.left.post(**request)
                answered.append(number)
            assert (response or nodes.right.post(**request)).is_success

    with ThreadPoolExecutor(4) as pool:
        plays = pool.map(play, range(60))
        wait_until(lambda: len(answered) >= 8)
        nodes.site.kill()
        list(plays)
    assert len(answered) < 120
    wait_until(lambda: nodes.right.balance() == start + 60 * (5 - 1), "every reward, once")
    assert len(nodes.right.get(f"{GAME}sealed/").json()["results"]) == 60
    nodes.other_site.manage("audit")
