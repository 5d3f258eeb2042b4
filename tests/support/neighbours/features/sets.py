from collecting.editing import editing
from collecting.models import CardSet
from collecting.sets.editing import save_set

NAMES = {"sets/name": "Base", "set-previews/name": "Base"}
IDS = {"sets/pk": "card_set"}
BODIES = {
    ("post", "/sets/"): {"name": "Taken"},
    ("patch", "/sets/<path:name>/"): {"draft": True},
    ("put", "set-order/"): {"sets": ["Base"]},
}
DESIGN_MODELS = ("CardSet",)


def add_things(things):
    with editing(things.game, None) as edit:
        save_set(edit, row := CardSet(name="Base"))
    things.card_set = row.pk
