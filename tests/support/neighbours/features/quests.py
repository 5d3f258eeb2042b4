from collecting.editing import editing
from collecting.editing.goods_parts import save_part
from shop.quests.models import Quest

QUEST = {"slug": "boss", "name": "Boss", "goal": "custom", "count": 1000, "goods": {"currency": {"main": 1}}}
NAMES = dict.fromkeys(("quests/slug", "edit-quest/slug", "arrange-quest/slug"), "boss")
BODIES = {("post", "quests/"): QUEST | {"slug": "new"}, ("put", "quests/<slug:slug>/"): QUEST}
DESIGN_MODELS = ["Quest"]


def add_things(things):
    with editing(things.game, things.game.owner) as edit:
        save_part(edit, Quest(**QUEST))
