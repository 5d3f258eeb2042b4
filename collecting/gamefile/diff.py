"""What differs between two states of a game. It works on the game file's form, so it knows every key."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from django.db.models import Count
from django.utils.translation import gettext as _

from boosters.counts import expected_counts
from boosters.errors import OutOfReach
from boosters.recipe import Recipe
from collecting.editing.differences import differences
from collecting.gamefile import schema
from collecting.gamefile.exporting import Section, describe_game
from collecting.models import Card, Game, Holding, StoredRecipe, Wallet
from collecting.models.visibility import previewing

SETTINGS = "game"
_CODES_AT_ONCE = 5000
# Fields that change how something looks, and not what it costs or gives.
_LOOKS = {
    *("name", "description", "colour", "art", "drawing", "cover", "currency_icon", "published"),
    *("applies_to", "sheen", "finish", "fill_transparent", "reveal"),
}


@dataclass
class Snapshot:
    """A game at one moment. Pictures are given by their stored names."""

    revision: str
    document: dict[str, Any]
    recipes: dict[str, str]  # each pack's slug and its recipe's digest
    rarity_ids: dict[str, int]
    deleted_cards: dict[str, str]  # the name under each code, since players may still hold them

    @classmethod
    @previewing()
    def of(cls, game: Game, codes: Collection[str] | None = None) -> "Snapshot":
        """Read the game afresh, with all of its cards or only these."""
        game = Game.objects.get(pk=game.pk)
        return cls(
            game.revision,
            describe_game(game, codes=codes),
            dict(game.pack_types.values_list("slug", "recipe_digest")),
            dict(game.rarities.values_list("name", "pk")),
            dict(Card.with_retired.filter(game=game, retired=True).values_list("code", "name")),
        )


@dataclass
class Line:
    """One thing that is added, changed or deleted. `part` is its list's key in the game file, or "game"."""

    part: str
    key: str
    name: str
    action: Literal["added", "changed", "deleted"]
    # Of a change, the fields that differ. Of a deletion, `before` is the whole of it.
    before: Section = field(default_factory=dict)
    after: Section = field(default_factory=dict)
    players: int = 0

    @property
    def fields(self) -> dict[str, list[str]]:
        """Return {field: [before, after]} in words."""
        return differences(self.before, self.after) if self.after else {}

    @property
    def title(self) -> str:
        return f"{self.name} ({self.key})" if self.key not in ("", self.name) else self.name


@dataclass
class OddsLine:
    """How many cards of a tier a pack holds on average, and from how many they are drawn."""

    pack: str
    tier: str
    before: str
    after: str


@dataclass
class Diff:
    lines: list[Line] = field(default_factory=list)
    odds: list[OddsLine] = field(default_factory=list)
    # The earlier order of each list that lost an item or was rearranged.
    order: dict[str, list[str]] = field(default_factory=dict)
    reordered: list[str] = field(default_factory=list)
    players: int = 0  # who hold something that is changed or deleted
    # Each destructive kind of change, with the sentence that the admin asks to have ticked.
    destructive: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.lines or self.reordered)

    def groups(self) -> list[tuple[str, list[Line]]]:
        """Return the lines under headings such as "Cards changed", what is lost first."""
        words = {"deleted": _("%s deleted"), "changed": _("%s changed"), "added": _("%s added")}
        groups: dict[str, list[Line]] = {}
        for line in sorted(self.lines, key=lambda line: list(words).index(line.action)):
            part = _("Settings") if line.part == SETTINGS else line.part.replace("_", " ").capitalize()
            groups.setdefault(words[line.action] % part, []).append(line)
        return list(groups.items())

    def to_json(self) -> dict[str, Any]:
        return {
            "changes": [dict(vars(line)) for line in self.lines],
            "odds": [asdict(line) for line in self.odds],
            "reordered": self.reordered,
            "players": self.players,
            "destructive": self.destructive,
        }

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Diff":
        lines = [Line(**each) for each in content["changes"]]
        odds = [OddsLine(**each) for each in content["odds"]]
        order = content.get("order", {})
        return cls(lines, odds, order, content["reordered"], content["players"], content["destructive"])

    def as_text(self, most_added: int = 10) -> list[str]:
        """Return the diff as a command prints it. Only additions are cut short."""
        text = []
        for heading, lines in self.groups():
            shown = lines[:most_added] if lines[0].action == "added" else lines
            text += ["", f"{heading} ({len(lines):,}):"]
            for line in shown:
                text.append(f"  {line.title}" + (f", held by {line.players:,}" if line.players else ""))
                text += [
                    f"    {name}: {a or '(empty)'} -> {b or '(empty)'}"
                    for name, (a, b) in line.fields.items()
                ]
            text += [f"  and {len(lines) - len(shown):,} more"] if len(shown) < len(lines) else []
        sections = {
            "Reordered": self.reordered,
            "Odds": [f"{o.pack}, {o.tier}: {o.before or 'none'} -> {o.after or 'none'}" for o in self.odds],
            "Take care": list(self.destructive.values()),
        }
        for heading, items in sections.items():
            text += ["", f"{heading}:", *(f"  {item}" for item in items)] if items else []
        return text


def compare(game: Game, before: Snapshot | None, after: Snapshot) -> Diff:
    """Find what differs and who holds it. With no `before`, the game is new and all of it is added."""
    diff, new = Diff(), after.document
    old = before.document if before else {key: [] if _is_list(value) else value for key, value in new.items()}
    settings = []
    for part, value in new.items():
        if identity := identity_of(part, old[part], value):
            _compare_items(diff, part, by_key(old[part], identity), by_key(value, identity))
        elif old[part] != value:
            settings.append(part)
    if settings:
        earlier, later = ({key: document[key] for key in settings} for document in (old, new))
        diff.lines.insert(0, Line(SETTINGS, "", new["name"], "changed", earlier, later))
    if before:
        for line in diff.lines:
            # A new card under a deleted one's code takes its place in players' collections.
            if line.part == "cards" and (was := before.deleted_cards.get(line.key, line.name)) != line.name:
                line.before, line.after = {"name": was}, {"name": line.name}
        diff.odds = list(_odds(before, after))
        _count_players(game, diff)
        diff.destructive = _destructive(diff)
    return diff


def _is_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def identity_of(part: str, *lists: Any) -> str | None:
    """Name the key that tells these lists' items apart. A value without one is compared as a setting."""
    for known, (_shape, identity, _most) in schema.PARTS.items():
        if part == known:
            return identity
    if all(map(_is_list, lists)):
        for key in ("slug", "code", "name"):
            if all(len({each[key] for each in items if each.get(key)}) == len(items) for items in lists):
                return key
    return None


def by_key(items: list[Section], identity: str) -> dict[str, Section]:
    return {item[identity]: item for item in items}


def _compare_items(diff: Diff, part: str, old: dict[str, Section], new: dict[str, Section]) -> None:
    for key, item in new.items():
        name = item.get("name") or key
        if key not in old:
            diff.lines.append(Line(part, key, name, "added"))
        elif (was := old[key]) != item:
            names = [name for name in was | item if was.get(name) != item.get(name)]
            earlier, later = ({name: each[name] for name in names if name in each} for each in (was, item))
            diff.lines.append(Line(part, key, name, "changed", earlier, later))
    deleted = [
        Line(part, key, was.get("name") or key, "deleted", was) for key, was in old.items() if key not in new
    ]
    diff.lines += deleted
    if [key for key in old if key in new] != [key for key in new if key in old]:
        diff.reordered.append(part)
    if deleted or part in diff.reordered:
        diff.order[part] = list(old)


def _odds(before: Snapshot, after: Snapshot) -> Iterator[OddsLine]:
    for pack in after.document["packs"]:
        digests = before.recipes.get(pack["slug"]), after.recipes[pack["slug"]]
        if digests[0] is not None and digests[0] != digests[1]:
            old, new = (_tiers(StoredRecipe.load(digest)) if digest else {} for digest in digests)
            for tier in old | new:
                if old.get(tier) != new.get(tier):
                    yield OddsLine(pack["name"], tier, old.get(tier, ""), new.get(tier, ""))


def _tiers(recipe: Recipe) -> dict[str, str]:
    try:
        means = [f"{mean:.6g}" for mean in expected_counts(recipe.plan, len(recipe.tiers))]
    except OutOfReach:
        means = ["?"] * len(recipe.tiers)
    return {
        tier.name: _("%(mean)s a pack, from %(cards)d") % {"mean": mean, "cards": len(tier.cards)}
        for tier, mean in zip(recipe.tiers, means, strict=True)
    }


def _count_players(game: Game, diff: Diff) -> None:
    """Count who holds each card, sealed pack or box that changes, and how many people that is in all."""
    holdings = Holding.objects.filter(wallet__game=game, copies__gt=0)
    sealed = Wallet.objects.filter(game=game)
    wallets: set[int] = set()
    for part, column in (
        ("cards", "card__code"),
        ("packs", "sealed__pack_type__slug"),
        ("boxes", "sealed__box__slug"),
    ):
        lines = {line.key: line for line in diff.lines if line.part == part and (line.before or line.after)}
        keys, wallet = list(lines), "wallet" if part == "cards" else "pk"
        for start in range(0, len(keys), _CODES_AT_ONCE):
            chosen = {f"{column}__in": keys[start : start + _CODES_AT_ONCE]}
            held: Any = (
                holdings.filter(**chosen)
                if part == "cards"
                else sealed.filter(sealed__opened_at=None, **chosen)
            )
            for key, count in held.values_list(column).annotate(count=Count(wallet, distinct=True)):
                lines[key].players = count
            wallets.update(held.values_list(wallet, flat=True).distinct())
    diff.players = len(wallets)


def _destructive(diff: Diff) -> dict[str, str]:
    found = {}
    changed = [line for line in diff.lines if line.action == "changed"]
    if deleted := Counter(line.part for line in diff.lines if line.action == "deleted"):
        counts = ", ".join(f"{part} ({count:,})" for part, count in deleted.items())
        found["delete"] = _("Delete %s. Players keep what they hold.") % counts
    for line in changed:
        if line.part == SETTINGS and line.after.get("published") is False:
            found["unpublish"] = _("Unpublish the game. Players cannot enter until you publish it again.")
    economy = [line for line in changed if line.part != "cards" and set(line.before | line.after) - _LOOKS]
    if economy or any("rarity" in line.after for line in changed if line.part == "cards"):
        found["economy"] = _("Change rules, rarities, prices or odds.")
    if any(line.players for line in diff.lines if line.action != "deleted"):
        found["held"] = _("Change cards or packs that players hold (players: %d).") % diff.players
    return found
