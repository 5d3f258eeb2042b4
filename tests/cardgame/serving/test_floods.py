import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from accounts.models import Token
from cardgame.serving.gateway import Gateway
from guards.refusals import RateLimited
from guards.turns import COSTLY_READS, CREATORS_WORK
from live.crowding import Crowd
from live.streams import Watcher
from tests.support.database import site_environment
from tests.support.games import api_client
from tests.support.neighbours.routes import routes
from tests.support.services import wait_until
from tests.support.site import Site


@pytest.mark.parametrize(("path", "running"), [("/games/a/packs/b/odds/", 1), ("/games/a/", 3)])
def test_a_flood_leaves_threads_for_the_others(path, running):
    go_on, flood_ran = threading.Event(), []

    def django(environ, start_response):
        if environ["REMOTE_ADDR"] == "192.0.2.1" and environ["PATH_INFO"] == path:
            flood_ran.append(path)
            go_on.wait(60)
        start_response("200 OK", [])
        return [b""]

    async def scene():
        gateway = Gateway(django, 4)

        async def get(address, path):
            transport = httpx.ASGITransport(gateway, client=(address, 1))
            async with httpx.AsyncClient(transport=transport) as client:
                return (await client.get(f"http://localhost{path}")).status_code

        flood = asyncio.gather(*(get("192.0.2.1", path) for _ in range(12)))
        while len(flood_ran) < running:
            await asyncio.sleep(0.01)
        assert await get("192.0.2.2", path) == 200
        if running == 1:
            assert await get("192.0.2.1", "/games/a/packs/") == 200
        assert len(flood_ran) == running
        go_on.set()
        assert await flood == [200] * 12
        assert not gateway.threads.free.own

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene()).result(60)


def test_the_costly_routes_are_known_and_play_is_not_among_them():
    def kind(method, end):
        found = [f"{method} /{route}" for route, _view in routes() if route.endswith(end)]
        [one] = {(bool(COSTLY_READS.fullmatch(each)), bool(CREATORS_WORK.fullmatch(each))) for each in found}
        return {(True, False): "read", (False, True): "creator", (False, False): "ordinary"}[one]

    for end in ("/odds/", "/odds/<int:version>/", "/contents/", "/receipt/", "/cockatrice/", "/picture.jpg"):
        assert kind("GET", end) == "read", end
    assert kind("POST", "verify/") == kind("POST", "/pack-drafts/") == "read"
    for end in ("/imports/cards/", "/import/art/", "/game-files/", "/undo/", "/archive/", "/players/export/"):
        assert kind("POST", end) == "creator", end
    for end in (
        "/purchases/",
        "/openings/",
        "/packs/buy/",
        "/packs/open/",
        "/matches/",
        "/player-decks/import/",
    ):
        assert kind("POST", end) == "ordinary", end


def test_an_address_has_a_cap_of_streams_and_a_server_a_higher_one(settings):
    settings.RATE_LIMITS, settings.STREAMS_PER_ADDRESS = True, 1
    crowd = Crowd()
    with crowd.joined(Watcher(), "a"), crowd.joined(Watcher(1), "b"), crowd.joined(Watcher(2, True), "b"):
        with pytest.raises(RateLimited), crowd.joined(Watcher(3), "a"):
            pass
        assert crowd.open["a"] == 1
    assert not crowd.open


def test_an_account_has_a_cap_of_streams_and_gets_a_closed_one_back(
    transactional_db, game, ann, bob, tmp_path
):
    limited = site_environment() | {"CARDGAME_RATE_LIMITS": "on", "CARDGAME_STREAMS_PER_ACCOUNT": "2"}
    tokens = {user: Token.issue(name="test", user=user)[1] for user in (ann, bob)}
    with Site(tmp_path, limited, only=["web"]) as site, httpx.Client(trust_env=False, timeout=60) as client:

        def listen(user, kind="events"):
            address = f"{site.url}/api/v1/games/ember/{kind}/stream/"
            request = client.build_request(
                "GET", address, headers={"Authorization": f"Bearer {tokens[user]}"}
            )
            return client.send(request, stream=True)

        streams = [listen(ann), listen(ann, "inbox"), listen(ann), listen(bob)]
        assert [each.status_code for each in streams] == [200, 200, 429, 200]
        streams[0].close()
        wait_until(lambda: listen(ann).status_code == 200, "room for a stream")


def test_odds_and_the_card_database_are_cached_until_the_game_changes(game, creator):
    rest, ember = api_client(creator), "/api/v1/games/ember/"
    known = {"If-None-Match": rest.get(f"{ember}packs/standard/odds/")["ETag"]}
    assert rest.get(f"{ember}packs/standard/odds/", headers=known).status_code == 304
    assert "Renamed" not in rest.get(f"{ember}cockatrice/").text
    rest.patch(f"{ember}cards/c1/", {"name": "Renamed"})
    assert "Renamed" in rest.get(f"{ember}packs/standard/odds/", headers=known).text
    assert "Renamed" in rest.get(f"{ember}cockatrice/").text
