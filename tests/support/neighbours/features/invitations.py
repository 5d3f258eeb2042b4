from accounts.models import User
from collecting.invitations.inviting import admit, invite
from tests.support.neighbours.features import PRIVATE

NAMES = {"join/key": "guessed", "admissions/name": "guest"}
IDS = {"invitations/invitation": "invitation"}
BODIES = {("post", "acceptances/"): {"key": "guessed"}}
LEAD_NOWHERE = ["/join/guessed/", "/acceptances/"]  # they need the secret


def add_things(things):
    things.invitation = invite(things.game, None, f"{PRIVATE} invitation").pk
    admit(things.game, User.objects.get_or_create(username="guest")[0], None)
