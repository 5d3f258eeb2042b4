"""What an import did, or would do. The command, the admin and REST all show this."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any, Literal

from cardfiles.cardlist import NO_RARITY, CardList, Columns
from cardfiles.words import counted, quoted, some
from collecting.display import CardFace
from collecting.editing.cards import Tally
from collecting.gamefile.diff import Diff
from collecting.importing.attributes import AttributeLine


@dataclass
class RarityLine:
    name: str
    percent: Decimal
    colour: str
    reveal: str
    cards: int
    new: bool


@dataclass
class PartLine:
    kind: Literal["pack", "box", "deck"]
    slug: str
    name: str
    new: bool
    cost: int | None = None
    size: int | None = None


@dataclass
class Report:
    file: CardList
    dry_run: bool
    cards: Tally = field(default_factory=lambda: Tally(0, 0, 0))
    rarities: list[RarityLine] = field(default_factory=list)
    parts: list[PartLine] = field(default_factory=list)
    attributes: list[AttributeLine] = field(default_factory=list)
    pictures_to_fetch: int = 0
    faces: list[CardFace] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # the creator's edits and deletions, which stay
    rarity_mapping: dict[str, str] = field(default_factory=dict)
    diff: Diff = field(default_factory=Diff)
    revision: str = ""  # of the game before the import
    change: int | None = None  # the log's entry, if it can be undone

    @property
    def format(self) -> str:
        return ", ".join(dict.fromkeys(self.file.formats))

    @property
    def rows(self) -> dict[str, int]:
        outcomes = self.file.outcomes()
        counts = {"cards": outcomes["card"], "merged": outcomes["merged"], "skipped": outcomes["skipped"]}
        return {"total": len(self.file.rows), **counts}

    def skipped(self) -> list[str]:
        places = defaultdict(list)
        for row in self.file.rows:
            if row.outcome == "skipped":
                places[row.reason].append(row.place)
        return [
            f"Skipped because {reason} ({len(found):,}): {some(found)}." for reason, found in places.items()
        ]

    def summary(self) -> str:
        added, changed, unchanged = self.cards
        parts = Counter(part.kind for part in self.parts)
        others = "".join(
            f" {counted(n, kind, 'boxes' if kind == 'box' else '')} set up." for kind, n in parts.items()
        )
        return f"{counted(added, 'card')} added, {changed:,} updated, {unchanged:,} unchanged.{others}"

    def to_json(self) -> dict[str, Any]:
        kept = (row.rarity or NO_RARITY for row in self.file.rows if row.outcome != "skipped")
        return {
            "dry_run": self.dry_run,
            "format": self.format,
            "cards": self.cards._asdict(),
            "rows": self.rows | {"by_rarity": dict(Counter(kept))},
            "rarities": [asdict(rarity) for rarity in self.rarities],
            "parts": [asdict(part) for part in self.parts],
            "columns": self.file.columns and columns_json(self.file.columns),
            "attributes": [asdict(line) for line in self.attributes],
            "pictures_to_fetch": self.pictures_to_fetch,
            "assumed": self.assumed,
            "warnings": self.warnings,
            "kept": self.kept,
            "offers": sorted(self.file.offers),
            "rarity_mapping": self.rarity_mapping,
            "diff": self.diff.to_json(),
            "revision": self.revision,
            "change": self.change,
            "unsupported": self.file.unsupported,
            "account": [row._asdict() for row in self.file.rows],
        }

    def lines(self) -> list[str]:
        account = "{total:,} rows: {cards:,} cards, {merged:,} repeats merged, {skipped:,} skipped.".format(
            **self.rows
        )
        sections = {
            "Rarities": [
                f"{r.name}: {counted(r.cards, 'card')}, {r.percent:f}%{' (new)' if r.new else ''}"
                for r in self.rarities
            ],
            "Packs, boxes and decks": [
                f"{'Added' if part.new else 'Found'} {part.kind} {quoted(part.name)} ({part.slug})"
                for part in self.parts
            ],
            "Attributes": [
                f"{words}: {', '.join(names)}"
                for choice, words in {
                    "show": "Shown",
                    "hide": "Hidden from players",
                    "omit": "Left out",
                }.items()
                if (names := [line.name for line in self.attributes if line.choice == choice])
            ],
            "Kept (--overwrite replaces these)": self.kept,
            "Skipped": self.skipped(),
            "Assumed": self.assumed,
            "Warnings": self.warnings,
            "Flags that apply to this file": [
                f"--{name.replace('_', '-')}" for name in sorted(self.file.offers)
            ],
            "Not supported": self.file.unsupported,
        }
        lines = [f"Format: {self.format}.", account, self.summary(), *self.diff.as_text()]
        for title, items in sections.items():
            lines += ["", f"{title}:", *(f"  {item}" for item in items)] if items else []
        return lines + (["", "Dry run: nothing was saved."] if self.dry_run else [])


def columns_json(columns: Columns) -> dict[str, Any]:
    """Describe a table's columns, counted from 1 as a mapping gives them."""
    return asdict(columns) | {"mapping": {name: column + 1 for name, column in columns.mapping.items()}}
