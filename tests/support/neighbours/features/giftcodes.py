from shop.giftcodes.issuing import issue_codes
from tests.support.neighbours.features import PRIVATE

NAMES = {"gift/code": "WELCOME"}
IDS = {"gift-codes/batch": "gift_batch"}
BODIES = {
    ("post", "redemptions/"): {"code": "WELCOME"},
    ("post", "gift-codes/"): {"goods": {"currency": {"main": 1}}},
    ("post", "revocation/"): {},
}


def add_things(things):
    goods = {"currency": {"main": 1}}
    things.open_to_all += issue_codes(things.game, None, goods, code="WELCOME", uses=None).codes.all()
    things.gift_batch = issue_codes(things.game, None, goods, name=f"{PRIVATE} gift").pk
