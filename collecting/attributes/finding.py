"""Filters and sorts cards by their attributes, for the binder, the Deck Builder and REST alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from boosters.attributes import matcher, readings, values_of
from cardfiles.words import as_typed
from collecting.attributes.settings import Attribute, kind_of
from guards.refusals import Invalid

Item = TypeVar("Item")
Values = Mapping[str, Any]

MOST_CONDITIONS, LONGEST_CONDITION = 50, 300
MOST_CHOICES, LONGEST_CHOICE = 80, 40
ASCENDING, DESCENDING = "attribute:", "-attribute:"
CONDITION_HELP = "NAME:VALUE, or NAME:2..4 for a range of numbers. Repeat it for cards that meet them all."
SORT_HELP = "attribute:NAME, or -attribute:NAME for the highest first. Cards without it come last."


class Facet(NamedTuple):
    """An attribute as a menu offers it. It has no choices if its values are too many or too long."""

    attribute: Attribute
    kind: str
    choices: list[Any]

    @property
    def conditions(self) -> list[tuple[str, Any]]:
        """Pair each choice with the condition that finds its cards."""
        return [(f"{self.attribute.name}:{choice}", choice) for choice in self.choices]


def read_conditions(conditions: Iterable[str]) -> tuple[str, ...]:
    """Check a request's `attribute` parameters, and drop the empty ones that a form sends."""
    given = tuple(dict.fromkeys(filter(str.strip, conditions)))
    if len(given) > MOST_CONDITIONS or any(len(each) > LONGEST_CONDITION for each in given):
        detail = _("Give %(most)d attributes at most, of %(longest)d characters each.")
        raise Invalid(detail % {"most": MOST_CONDITIONS, "longest": LONGEST_CONDITION}, "attribute")
    try:
        for condition in given:
            readings(condition)
    except ValueError as error:
        raise Invalid(error, "attribute") from error
    return given


def having(items: list[Item], values: Callable[[Item], Values], conditions: Iterable[str]) -> list[Item]:
    """Keep the items whose attributes meet every condition."""
    for meets in map(matcher, conditions):
        items = [item for item in items if meets(values(item))]
    return items


def is_attribute_sort(sort: str) -> bool:
    return sort.startswith((ASCENDING, DESCENDING))


def sorted_by(items: Sequence[Item], values: Callable[[Item], Values], sort: str) -> list[Item]:
    """Sort by an attribute: numbers, then texts, then the items without it. Ties keep their order."""
    name = sort.partition(":")[2]
    groups: list[list[tuple[Any, Item]]] = [[], [], []]
    for item in items:
        value = values(item).get(name)
        group, key = (2, 0) if value is None else _order(value)
        groups[group].append((key, item))
    return [
        item
        for group in groups
        for _key, item in sorted(group, key=lambda pair: pair[0], reverse=sort.startswith(DESCENDING))
    ]


def facets(attributes: Iterable[Attribute], cards: Sequence[Values]) -> list[Facet]:
    """Describe the attributes that tell these cards apart, leaving out those that hold sentences."""
    found = []
    for attribute in attributes:
        values = [card[attribute.name] for card in cards if attribute.name in card]
        counts = Counter(each for value in values for each in values_of(value) if str(each).strip())
        same_on_all = len(values) == len(cards) and len(counts) == 1
        if counts and not same_on_all and all(len(str(each)) <= LONGEST_CHOICE for each in counts):
            choices = sorted(counts, key=_order) if len(counts) <= MOST_CHOICES else []
            found.append(Facet(attribute, kind_of(values), choices))
    return found


def _order(value: Any) -> tuple[int, Any]:
    if isinstance(value, int | float):
        return 0, value
    return 1, as_typed(" ".join(map(str, values_of(value))))
