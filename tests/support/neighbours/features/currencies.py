from collecting.editing import editing
from collecting.editing.currencies import save_currency
from collecting.models import Currency

NAMES = {"currency": "shards"}
BODIES = {("put", "currencies/<slug:currency>/"): {"code": "shards", "name": "Taken"}}
DESIGN_MODELS = ["Currency"]


def add_things(things):
    with editing(things.game, things.game.owner) as edit:
        save_currency(edit, Currency(code="shards", name="Shards"))
