from accounts.models import User
from collecting.members.membership import set_role

COLLEAGUE = "colleague"
NAMES = {"members/name": COLLEAGUE}
FIELDS = {"role": "designer"}
BODIES = {("post", "handover/"): {"to": COLLEAGUE}}
OWNER_MODELS = ["Member", "ServerKey", "User", "Token", "EmailAddress", "Table"]
OWNER_WORDS = ["key", "token", "table", "vera", "vic"]
DESIGN_MODELS = ["Game", "Card", "Rarity", "Deck", "PackType", "Box", "OddsVersion", "Forecast"]
DESIGN_WORDS = ["change"]


def add_things(things):
    set_role(things.game, User.objects.get_or_create(username=COLLEAGUE)[0], "support", things.game.owner)
