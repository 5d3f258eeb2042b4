from operations.showing_off.links import share_deck, share_opening
from operations.showing_off.profiles import change_profile

NAMES = {"profiles/name": "vic", "leaderboards/board": "completion"}
IDS = {"shared/key": "shared_link", "shared-links/key": "shared_link"}
BODIES = {
    ("patch", "profile/"): {"public": True},
    ("post", "shared-links/"): lambda things: {"deck": things.deck},
}


def add_things(things):
    """Share one opening, under a name that is not private. The deck's link is told to nobody."""
    wallet = things.wallet
    opening = wallet.openings.last()
    wallet.openings.filter(pk=opening.pk).update(pack_name="Shown")
    things.shared_link = share_opening(wallet, opening.pk)[0].key
    share_deck(wallet, things.deck)
    change_profile(wallet, shows_binder=True)
