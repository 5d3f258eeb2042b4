from collecting.editing import editing
from collecting.editing.goods_parts import save_part
from shop.offers.models import Offer

GOODS = {"currency": {"main": 1}}
NAMES = dict.fromkeys(("offers/slug", "edit-offer/slug", "arrange-offer/slug"), "daily")
BODIES = {
    ("post", "offers/"): {"slug": "new", "name": "New", "goods": GOODS},
    ("put", "offers/<slug:slug>/"): {"slug": "daily", "name": "New", "goods": GOODS},
    ("put", "welcome/"): {"goods": GOODS},
}
DESIGN_MODELS = ["Offer"]


def add_things(things):
    with editing(things.game, things.game.owner) as edit:
        save_part(edit, Offer(slug="daily", name="Daily", goods=GOODS))
