"""Which origins a browser lets read an answer."""

import yaml

from tests.support.games import api_client

API = "/api/v1/games/ember/"
PLAY, ELSEWHERE = "https://play.example", "https://elsewhere.example"


def allowed(response):
    assert "Access-Control-Allow-Credentials" not in response
    return response.get("Access-Control-Allow-Origin")


def test_a_listed_origin_may_call_its_own_game_and_any_may_read_what_is_public(make_game, client, ann):
    make_game(origins=["HTTPS://Play.Example:443/"]), make_game(slug="other")
    player = api_client(ann)

    def ask_first(path, origin, method="POST", headers="authorization,content-type,idempotency-key"):
        asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
        return client.options(path, headers={"Origin": origin, **asked})

    answer = ask_first(f"{API}purchases/", PLAY)
    assert allowed(answer) == PLAY and "idempotency-key" in answer["Access-Control-Allow-Headers"]
    assert allowed(player.post(f"{API}purchases/", {}, headers={"Origin": PLAY})) == PLAY  # a refusal too
    assert allowed(ask_first(f"{API}purchases/", ELSEWHERE)) is None
    assert allowed(ask_first(f"{API}wallet/", ELSEWHERE, "GET")) is None
    assert allowed(player.get(f"{API}wallet/", headers={"Origin": ELSEWHERE})) is None
    for path in ("/api/v1/games/other/purchases/", "/api/v1/tokens/", "/games/ember/packs/buy/"):
        assert allowed(ask_first(path, PLAY)) is None

    for path in (f"{API}packs/", "/api/v1/games/", "/art/1/moth-forest-dusk-1.svg"):
        assert allowed(client.get(path, headers={"Origin": ELSEWHERE})) == ELSEWHERE
    assert allowed(ask_first(f"{API}packs/", ELSEWHERE, "GET", "content-type")) == ELSEWHERE
    assert allowed(client.get("/games/ember/", headers={"Origin": ELSEWHERE})) is None
    client.force_login(ann)
    assert allowed(client.get(f"{API}wallet/", headers={"Origin": ELSEWHERE})) is None


def test_origins_are_set_by_rest_the_admin_and_the_game_file(game, make_game, creator, client):
    owner = api_client(creator)
    listed = [PLAY, "http://localhost:5173", "capacitor://localhost"]
    assert owner.put(f"{API}origins/", {"origins": [*listed, f"{PLAY}/"]}).json() == {"origins": listed}
    for bad in ("*", "null", "play.example", f"{PLAY}/game", "https://*.example", "https://a@b.example"):
        answer = owner.put(f"{API}origins/", {"origins": [bad]})
        assert answer.status_code == 400 and bad in answer.json()["detail"]
    make_game()  # A file without the key leaves them.
    assert yaml.safe_load(owner.get(f"{API}game-file/").getvalue())["origins"] == listed

    client.force_login(creator)
    assert "is not an origin" in client.post("/admin/games/ember/origins/", {"origins": "play"}).text
    client.post("/admin/games/ember/origins/", {"origins": f"{ELSEWHERE}\r\n\r\n{PLAY}"})
    assert owner.get(f"{API}origins/").json() == {"origins": [ELSEWHERE, PLAY]}
