"""An edit that can be undone."""

from collecting.editing import bulk, editing

IDS = {"changes/change": "change"}
DESIGN_MODELS = ("ChangeDiff", "ImportMemory")


def add_things(things):
    with editing(things.game, things.game.owner) as edit:
        bulk.change_cards(edit, ["r2"], {"artist": "Ida"})
    things.change = things.game.changes.latest("id").pk
