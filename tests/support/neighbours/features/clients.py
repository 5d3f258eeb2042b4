from collecting.models import ServerKey
from operations.clients.links import Purpose, issue_link
from operations.clients.players import make_player
from tests.support.neighbours.features import PRIVATE

# Whoever has a real link may use it, so the walk tries a made-up one.
NAMES = {"secret": "cgl_guessed"}
FIELDS = {"origins": ["https://taken.example"]}
BODIES = {("post", end): {} for end in ("<str:name>/tokens/", "sign-in-links/")}
DESIGN_MODELS = ["Origin"]
OWNER_MODELS = ["PlayerLink"]


def add_things(things):
    things.own_player = make_player(things.game, f"{PRIVATE} id", "Somebody")[0].user
    key = ServerKey.issue(game=things.game, name=f"{PRIVATE} key", scopes=["players"])[0]
    issue_link(key, things.own_player.username, Purpose.SIGN_IN)
    things.game.origins.create(origin="https://play.example")
