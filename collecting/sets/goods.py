"""What to do with stored goods, such as an offer's, that name something unreleased."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from django.utils.translation import gettext as _

from collecting.models import Box, Card, Deck, Game, PackType
from collecting.models.visibility import Visibility, by_revision, is_previewing
from guards.refusals import Refusal

SomeGoods = TypeVar("SomeGoods", bound=Mapping[str, Any])
PARTS: dict[str, tuple[Any, str]] = {
    "cards": (Card, "code"),
    "packs": (PackType, "slug"),
    "boxes": (Box, "slug"),
    "decks": (Deck, "code"),
}


class NotReleased(Refusal):
    code = "not_released"


def holds_unreleased(game: Game, goods: Mapping[str, Any]) -> bool:
    """Say whether the goods name anything unreleased. Keep such an offer or quest from players."""
    return bool(_unreleased_in(game, goods))


def require_released(game: Game, goods: Mapping[str, Any]) -> None:
    """Refuse to hand over goods that players may not know of yet, without naming them."""
    if Visibility.HIDDEN in _unreleased_in(game, goods).values():
        raise NotReleased(_("This is not available yet. Try again later."))


def without_hidden(game: Game, goods: SomeGoods) -> SomeGoods:
    """Return the goods as they may be shown: outside a preview, without what is hidden."""
    found = {} if is_previewing() else _unreleased_in(game, goods)
    if not found:
        return goods
    shown: dict[str, Any] = {}
    for part, named in goods.items():
        if kept := [name for name in named if found.get((part, name)) != Visibility.HIDDEN]:
            shown[part] = kept if part == "decks" else {name: named[name] for name in kept}
    return cast(SomeGoods, shown)


def _unreleased_in(game: Game, goods: Mapping[str, Any]) -> dict[tuple[str, str], int]:
    if not game.has_unreleased:
        return {}
    known = _unreleased(game)
    return {
        key: known[key] for part in PARTS for name in goods.get(part, ()) if (key := (part, name)) in known
    }


@by_revision
def _unreleased(game: Game) -> dict[tuple[str, str], int]:
    return {
        (part, name): visibility
        for part, (model, key) in PARTS.items()
        for name, visibility in model._base_manager.filter(game=game)
        .exclude(visibility=Visibility.RELEASED)
        .values_list(key, "visibility")
    }
