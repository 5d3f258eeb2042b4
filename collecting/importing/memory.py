"""What a game's card lists last said, and how their columns and rarities were mapped."""

import json
from dataclasses import dataclass, field, fields
from typing import Any

from cardfiles.cardlist import Entry
from collecting.models import Game, ImportMemory

# For each section, the earlier value under each key that changed; None where there was none.
Earlier = dict[str, dict[str, Any]]


@dataclass
class Memory:
    # By the game's code or slug. None marks a card whose import was undone, which a file may add again.
    cards: dict[str, Entry | None] = field(default_factory=dict)
    decks: dict[str, Entry] = field(default_factory=dict)
    packs: dict[str, Entry] = field(default_factory=dict)
    boxes: dict[str, Entry] = field(default_factory=dict)
    # A number for each card, which those that last came in one file share.
    lists: dict[str, int] = field(default_factory=dict)
    # The game's rarity, by id, for each folded name that a file has used.
    rarities: dict[str, int] = field(default_factory=dict)
    # {field: header} as the creator chose, under the file's headers joined by line breaks.
    columns: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game) -> "Memory":
        stored = ImportMemory.objects.filter(game=game).first()
        return cls(**json.loads(stored.content)) if stored else cls()

    def copy(self) -> "Memory":
        """Return a copy in which entries can be replaced, though not altered."""
        return Memory(**{name: dict(section) for name, section in vars(self).items()})

    def save(self, game: Game, earlier: "Memory") -> Earlier:
        """Store the memory, and return what an undo needs in order to have `earlier` again."""
        changed = {}
        for name in (each.name for each in fields(self)):
            old, new = getattr(earlier, name), getattr(self, name)
            changed[name] = {key: old.get(key) for key in old | new if old.get(key) != new.get(key)}
        if any(changed.values()):
            ImportMemory.objects.update_or_create(game=game, defaults={"content": json.dumps(vars(self))})
        return changed


def put_back(game: Game, changed: Earlier) -> Earlier:
    """Forget what an undone import said, so that the same file can bring it again."""
    now = Memory.of(game)
    memory = now.copy()
    # The log reads decimals exactly; here they were floats.
    for name, values in json.loads(json.dumps(changed, default=float)).items():
        section = getattr(memory, name)
        for key, value in values.items():
            if value is None and name != "cards":
                section.pop(key, None)
            else:
                section[key] = value
    return memory.save(game, now)
