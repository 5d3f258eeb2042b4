"""The neighbours' walk, as the holders of a key with the players scope and of what it obtains."""

from dataclasses import replace

from django.conf import settings

from accounts.confinement import is_within_game
from accounts.models import User
from collecting.ledger import wallet_of
from tests.support.clients import Server
from tests.support.neighbours.routes import calls
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import Caller, World, rows

WITHOUT_A_CALLER = ("/api/v1/schema/", "/api/v1/docs/")  # slow to draw, and the same for everybody


def with_token(name, client):
    return Caller(name, {"Authorization": f"Bearer {client.secret}"})


def with_session(name, browser):
    return Caller(name, {"Cookie": f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"})


def test_nothing_that_a_key_obtains_reaches_another_game_the_admin_or_an_account(make_game):
    world = World(make_game)
    game, root = world.published.game, User.objects.get(username="root")
    own, rival = Server(game), Server(world.rival_game)
    for player in (root, world.published.wallet.user):
        wallet_of(game, player), wallet_of(world.rival_game, player)
    session = with_session("a sign-in link", own.session(own.player()))
    rivals_session = with_session("a rival's sign-in link", rival.session(rival.player()))
    token = with_token("the game's token for an administrator", own.token("root"))
    rivals_token = with_token("a rival's token for the player", rival.token("vic"))
    rivals_key = with_token("a rival's key", rival.client)
    world.before, walk = rows(), Walk(world)

    for call in calls(world.published):
        is_rest, within = call.path.startswith("/api/"), is_within_game(call.path, game.slug)
        if call.path in WITHOUT_A_CALLER:
            continue
        # Outside its game, a session is a stranger's.
        outsider = rivals_session if within else session
        status = walk.intrude(outsider, call).status
        walk.check(outsider, call, status == walk.ask(world.stranger, call).status, f"answers {status}")
        if within:
            walk.intrude(token if is_rest else session, call)
        if is_rest:
            as_player = replace(call, path=f"{call.path}?player=vic")
            for caller, each in ((rivals_token, call), (rivals_key, as_player)):
                status = walk.intrude(caller, each).status
                may_be_public = caller is rivals_key and call.method == "GET"
                walk.check(caller, each, status >= 400 or may_be_public, f"answers {status}")
    assert not walk.faults, "\n".join(walk.faults)
