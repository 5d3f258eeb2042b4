"""Saves an imported file's decks, pack types and boxes."""

from boosters.composition import Composition
from cardfiles.cardlist import CardList, Entry
from cardfiles.words import quoted, some
from collecting.editing import Edit, checks
from collecting.importing.report import PartLine, Report
from collecting.models import Box, Deck, Game, PackType

# As in the Standard Pack, whose 5 cards cost 10.
PRICE_PER_CARD = 2
_COLOURS = ["#7c3aed", "#0d9488", "#dc2626", "#2563eb", "#d97706", "#db2777"]


def save_parts(edit: Edit, report: Report) -> None:
    file, game = report.file, edit.game
    for code, entry in file.decks.items():
        deck = game.decks.filter(code=code).first() or Deck(code=code, name=entry["name"])
        report.parts.append(
            PartLine("deck", code, deck.name, deck.pk is None, size=sum(entry["cards"].values()))
        )
        deck.cards = entry["cards"]
        edit.save(deck)
    sets = {card.get("set") for card in file.all_cards().values()} if file.packs else set()
    for entry in file.packs.values():
        pack = _save_pack(edit, entry, report)
        if entry.get("rules") and (not sets or (entry.get("pool") or {}).get("set") not in {None, *sets}):
            # Its cards are in another config. It is kept, unsold, until they come.
            edit.saved_packs.discard(pack.pk)
    for entry in file.boxes.values():
        _save_box(edit, entry, report)
    entries = [*file.packs.values(), *file.boxes.values()]
    if unpriced := [quoted(entry["name"]) for entry in entries if "cost" not in entry]:
        report.assumed.append(f"The file has no price for {some(unpriced)}: set to {PRICE_PER_CARD} a card.")


def _save_pack(edit: Edit, entry: Entry, report: Report) -> PackType:
    packs = edit.game.pack_types
    pack = packs.filter(slug=entry["slug"]).first()
    sizes = (sum(slot.get("count", 1) for slot in layout["slots"]) for layout in entry.get("layouts") or ())
    size = max(sizes, default=entry.get("size", 5))
    new = pack is None
    if pack is None:
        pack = PackType(slug=entry["slug"], name=entry["name"], description=entry.get("description", ""))
        pack.colour = _COLOURS[packs.count() % len(_COLOURS)]
    pack.cost = entry.get("cost", PRICE_PER_CARD * size)
    composition = {key: entry[key] for key in Composition.model_fields if key in entry}
    pack.composition = checks.read_composition(pack.name, composition).stored()
    report.parts.append(PartLine("pack", pack.slug, pack.name, new, pack.cost, size))
    return edit.save(pack)


def _save_box(edit: Edit, entry: Entry, report: Report) -> None:
    box = edit.game.boxes.filter(slug=entry["slug"]).first() or Box(slug=entry["slug"], name=entry["name"])
    box.pack, box.count = edit.game.pack_types.get(slug=entry["pack"]), entry["count"]
    box.cost = entry.get("cost", box.pack.cost and box.pack.cost * box.count)
    report.parts.append(PartLine("box", box.slug, box.name, box.pk is None, box.cost, box.count))
    edit.save(box)


def pack_warnings(game: Game, file: CardList) -> list[str]:
    """What is wrong with the file's packs, and any other pack that cannot be dealt now."""
    warnings = []
    for pack in game.pack_types.all():
        if pack.problem:
            warnings.append(pack.problem)
        elif pack.slug in file.packs and pack.recipe:
            warnings += [f"{quoted(pack.name)}: {warning}" for warning in pack.recipe.warnings]
    return warnings
