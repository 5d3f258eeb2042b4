from operations.desk import mass_grants, removals
from tests.support.neighbours.features import PRIVATE

GOODS = {"currency": {"main": 1}}
NAMES = {"players/name": "vic"}
IDS = {
    "players/wallet": "wallet_id",
    "grants/pk": "grant",
    "rewards/pk": "reward",
    "mass-grants/pk": "mass_grant",
}
FIELDS = {"goods": GOODS, "reason": "Because"}
LEAD_NOWHERE = ["/suspension/"]  # a GET, since the player is not suspended


def add_things(things):
    game, wallet = things.game, things.wallet
    things.wallet_id, things.grant, things.reward = (
        wallet.pk,
        wallet.grants.last().pk,
        wallet.rewards.first().pk,
    )
    removals.take_goods(game, wallet.user, GOODS, game.owner, reason=f"{PRIVATE} removal")
    things.mass_grant = mass_grants.start(game, GOODS, game.owner, reason=f"{PRIVATE} mass").pk
