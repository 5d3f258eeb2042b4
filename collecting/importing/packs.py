"""Saves an imported file's decks, pack types and boxes, as far as the file has changed them."""

from collections.abc import Mapping
from typing import Any

from boosters.composition import Composition
from cardfiles.cardlist import CardList, Entry
from cardfiles.words import folded, quoted, some
from collecting.editing import Edit, checks
from collecting.gamefile.diff import Snapshot
from collecting.importing.memory import Memory
from collecting.importing.merging import Merge
from collecting.importing.report import PartLine, Report
from collecting.models import Box, Deck, Game, PackType

# As in the Standard Pack, whose 5 cards cost 10.
PRICE_PER_CARD = 2
_COLOURS = ["#7c3aed", "#0d9488", "#dc2626", "#2563eb", "#d97706", "#db2777"]


def known_packs(game: Snapshot, memory: Memory) -> dict[str, Entry]:
    """Describe the game's packs to a reader. Each deals what its file last said, which identifies it."""
    packs = {
        slug: {"slug": slug, "name": said["name"], **said["contents"]} for slug, said in memory.packs.items()
    }
    for pack in game.document["packs"]:
        now = _split(
            Composition.model_validate({key: pack[key] for key in Composition.model_fields if key in pack})
        )
        # A reader repeats what its file does not give, which must not count as a change in the file.
        said = memory.packs.get(pack["slug"], now)
        pity = said["pity"] or now["pity"]
        packs[pack["slug"]] = {
            "slug": pack["slug"],
            "name": pack["name"],
            "cost": said.get("cost", pack["cost"]),
        }
        packs[pack["slug"]] |= said["contents"] | ({"pity": pity} if pity else {})
    return packs


def known_boxes(game: Snapshot, memory: Memory) -> dict[str, Entry]:
    """Describe the game's boxes to a reader, with those that came from a file and were deleted."""
    boxes = {slug: {"slug": slug, **said} for slug, said in memory.boxes.items()}
    keys = ("slug", "name", "cost", "pack", "count")
    return boxes | {
        box["slug"]: {key: box[key] for key in keys} | boxes.get(box["slug"], {})
        for box in game.document["boxes"]
    }


def _split(composition: Composition) -> dict[str, Any]:
    """Part what a pack deals from its pity, since a file may change either alone."""
    contents = composition.stored()
    return {"pity": contents.pop("pity", None), "contents": contents}


def save_parts(
    edit: Edit, report: Report, merge: Merge | None = None, rarities: Mapping[str, str] | None = None
) -> None:
    """Save the file's decks, packs and boxes. `rarities` maps the file's folded names to the game's."""
    file, rarities = report.file, rarities or {}
    merge = merge or Merge(file, Memory(), overwrite=True)
    if not (file.decks or file.packs or file.boxes):
        return
    codes = set(edit.game.cards.values_list("code", flat=True))
    for code, entry in file.decks.items():
        _save_deck(edit, code, entry, codes, report, merge)
    sets = {card.get("set") for card in file.all_cards().values()}
    decks = set(edit.game.decks.values_list("code", flat=True))
    for entry in file.packs.values():
        if pack := _save_pack(edit, entry, report, merge, rarities):
            named = pack.composed.references()
            # Its cards are in another config, or were deleted here. It is kept, unsold, until they come.
            waits = entry.get("rules") and (
                not sets or (entry.get("pool") or {}).get("set") not in {None, *sets}
            )
            if (
                waits
                or (named.cards & file.cards.keys()) - codes
                or (named.decks & file.decks.keys()) - decks
            ):
                edit.saved_packs.discard(pack.pk)
    for entry in file.boxes.values():
        _save_box(edit, entry, report, merge)
    new = {(part.kind, part.slug) for part in report.parts if part.new}
    entries = [
        (kind, each) for kind, all in (("pack", file.packs), ("box", file.boxes)) for each in all.values()
    ]
    if unpriced := [quoted(e["name"]) for kind, e in entries if "cost" not in e and (kind, e["slug"]) in new]:
        report.assumed.append(f"The file has no price for {some(unpriced)}: set to {PRICE_PER_CARD} a card.")


def _stays_deleted(merge: Merge, row: object, said: Entry | None, name: str) -> bool:
    if stays := row is None and said is not None and not merge.overwrite:
        merge.left_deleted.append(quoted(name))
    return stays


def _save_deck(edit: Edit, code: str, entry: Entry, codes: set[str], report: Report, merge: Merge) -> None:
    stored, said = edit.game.decks.filter(code=code).first(), merge.memory.decks.get(code)
    if _stays_deleted(merge, stored, said, entry["name"]):
        return
    deck = stored or Deck(code=code, name=entry["name"])
    merge.memory.decks[code] = {"cards": dict(entry["cards"])}
    if not stored or merge.takes(deck.name, said, "cards", entry["cards"], deck.cards):
        deck.cards = {card: n for card, n in entry["cards"].items() if card in codes or card in deck.cards}
        edit.save(deck)
    report.parts.append(PartLine("deck", code, deck.name, not stored, size=sum(deck.cards.values())))


def _save_pack(
    edit: Edit, entry: Entry, report: Report, merge: Merge, rarities: Mapping[str, str]
) -> PackType | None:
    packs, slug = edit.game.pack_types, entry["slug"]
    stored, said = packs.filter(slug=slug).first(), merge.memory.packs.get(slug)
    if _stays_deleted(merge, stored, said, entry["name"]):
        return None
    sizes = (sum(slot.get("count", 1) for slot in layout["slots"]) for layout in entry.get("layouts") or ())
    size = max(sizes, default=entry.get("size", 5))
    composition = checks.read_composition(
        entry["name"], {k: entry[k] for k in Composition.model_fields if k in entry}
    )
    priced = {"cost": entry["cost"]} if "cost" in entry else {}
    merge.memory.packs[slug] = {"name": entry["name"]} | _split(composition) | priced
    given = _split(_in_game_terms(composition, rarities)) | priced
    if pack := stored:
        now = _split(pack.composed) | {"cost": pack.cost}
        if said:
            last = Composition.model_validate(said["contents"] | {"pity": said["pity"] or []})
            said = said | _split(_in_game_terms(last, rarities))
        taken = {
            name: value
            for name, value in given.items()
            if merge.takes(pack.name, said, name, value, now[name])
        }
        if "contents" in taken and (not said or said["pity"] in (None, now["pity"])):
            taken["pity"] = given["pity"]  # without the rules that name tiers which are gone
    else:
        pack = PackType(slug=slug, name=entry["name"], description=entry.get("description", ""))
        pack.colour = _COLOURS[packs.count() % len(_COLOURS)]
        now, taken = {"cost": PRICE_PER_CARD * size}, given
    if taken:
        values: dict[str, Any] = now | taken
        pack.cost, pack.composition = values["cost"], values["contents"] | {"pity": values["pity"] or []}
        edit.save(pack)
    report.parts.append(PartLine("pack", slug, pack.name, not stored, pack.cost, size))
    return pack


def _in_game_terms(composition: Composition, rarities: Mapping[str, str]) -> Composition:
    """Give the rarities that a booster names their names in the game, by way of names that cannot clash."""
    renamed = [
        name for name in sorted(composition.references().rarities) if rarities.get(folded(name), name) != name
    ]
    for number, name in enumerate(renamed):
        composition = composition.with_rarity_renamed(name, f"renamed #{number}")
    for number, name in enumerate(renamed):
        composition = composition.with_rarity_renamed(f"renamed #{number}", rarities[folded(name)])
    return composition


def _save_box(edit: Edit, entry: Entry, report: Report, merge: Merge) -> None:
    packs, slug = {pack.slug: pack for pack in edit.game.pack_types.all()}, entry["slug"]
    stored, said = edit.game.boxes.filter(slug=slug).first(), merge.memory.boxes.get(slug)
    if _stays_deleted(merge, stored, said, entry["name"]) or entry["pack"] not in packs:
        return
    given = {name: entry[name] for name in ("pack", "count", "cost") if name in entry}
    merge.memory.boxes[slug] = {"name": entry["name"]} | given
    if box := stored:
        now = {"pack": box.pack.slug, "count": box.count, "cost": box.cost}
        taken = {
            name: value
            for name, value in given.items()
            if merge.takes(box.name, said, name, value, now[name])
        }
    else:
        box, price = Box(slug=slug, name=entry["name"]), packs[entry["pack"]].cost
        now, taken = {"cost": price and price * entry["count"]}, given
    if taken:
        values: dict[str, Any] = now | taken
        box.pack, box.count, box.cost = packs[values["pack"]], values["count"], values["cost"]
        edit.save(box)
    report.parts.append(PartLine("box", slug, box.name, not stored, box.cost, box.count))


def pack_warnings(game: Game, file: CardList) -> list[str]:
    """Say what is wrong with the file's packs, and with any other pack that cannot be dealt now."""
    warnings = []
    for pack in game.pack_types.all():
        if pack.problem:
            warnings.append(pack.problem)
        elif pack.slug in file.packs and pack.outline:
            warnings += [f"{quoted(pack.name)}: {warning}" for warning in pack.outline.warnings]
    return warnings
