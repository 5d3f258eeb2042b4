"""Ways to look through a Lua config's tables, whose keys differ from one script to the next."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.fields import as_text
from cardfiles.products.lua_syntax import LuaTable
from cardfiles.words import bare, one_line, quoted


class Item:
    """One table of a config, read by key in any letter case. It remembers which keys were read."""

    def __init__(self, table: LuaTable, key: Any = None) -> None:
        self.table = table
        self.key = key if isinstance(key, str) else ""
        self._keys = {
            bare(name): name for name, value in table.items() if isinstance(name, str) and value is not None
        }
        self._read: set[str] = set()

    def has(self, *names: str) -> bool:
        return any(name in self._keys for name in names)

    def get(self, *names: str) -> Any:
        name = next((name for name in names if name in self._keys), None)
        if name is None:
            return None
        self._read.add(name)
        return self.table[self._keys[name]]

    def text(self, *names: str) -> str:
        value = self.get(*names)
        return "" if isinstance(value, LuaTable | bool) else one_line(as_text(value))

    def id_and_name(self) -> tuple[str, str]:
        """Return the item's id and name. Beside a `label`, `name` is the id of an inventory item."""
        label = self.text("label", "title", "displayname")
        item = self.text("id", "cardid", "code", "item", "itemname") or self.key
        return item or (self.text("name") if label else ""), label or self.text("name", "cardname") or item

    def report_unread(self, what: str, into: CardList) -> None:
        for name, written in self._keys.items():
            if name not in self._read:
                into.note(f"These keys of {what} have no counterpart here", quoted(written))


class Found(NamedTuple):
    item: Item
    # The named keys that lead to it, outermost first, without its own.
    path: tuple[str, ...]

    def under(self, word: str) -> bool:
        return any(word in bare(key) for key in self.path)


def find(root: LuaTable, wanted: Callable[[Found], bool]) -> Iterator[Found]:
    """Yield the outermost wanted tables, in the file's order. A table used twice is searched once."""
    seen: set[int] = set()
    values = limits.Allowance(limits.VALUES, "values")

    def search(table: LuaTable, key: Any, path: tuple[str, ...], depth: int) -> Iterator[Found]:
        limits.at_most(depth, limits.NESTING, "levels of nesting")
        values.spend(len(table))
        if wanted(found := Found(Item(table, key), path)):
            yield found
        elif id(table) not in seen:
            seen.add(id(table))
            inside = (*path, key) if isinstance(key, str) else path
            for inner_key, inner in table.items():
                if isinstance(inner, LuaTable):
                    yield from search(inner, inner_key, inside, depth + 1)

    # Config first: a local that it refers to is then found under its proper name.
    for name in sorted(root, key=lambda name: name != "Config"):
        if isinstance(root[name], LuaTable) and id(root[name]) not in seen:
            yield from search(root[name], name, (), 0)


def names_in(value: Any) -> list[str]:
    """Read one name, a list of names, or a set written as `{Holo = true}`."""
    if not isinstance(value, LuaTable):
        return [value] if isinstance(value, str) else []
    named = (
        inner if isinstance(inner, str) else key if inner is True else None for key, inner in value.items()
    )
    return [name for name in named if isinstance(name, str)]
