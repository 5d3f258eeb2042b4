"""Saves the parts of a game that give goods, and reads and writes their lists in the game file."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel

from collecting.editing import checks
from collecting.editing.edit import Edit
from collecting.journal.goods import check_goods
from collecting.models import Game
from collecting.models.goods_parts import GoodsPart
from collecting.models.visibility import cache_key
from collecting.sets.goods import holds_unreleased
from guards.caching import kept
from guards.refusals import Invalid

MAX_PARTS = 200  # of each kind in one game


def problem_of(part: GoodsPart) -> str:
    """Say what the part names that its game no longer has, or return "" if it is whole."""
    try:
        check_goods(part.game, part.goods)
        part.check_against_game()
    except Invalid as refusal:
        return refusal.detail
    return ""


def live_parts(model: Any, game: Game) -> list[Any]:
    """Return the game's parts of this model that are whole and name nothing unreleased. It is cached."""
    return _live_parts(model, game, cache_key(game))


@kept
def _live_parts(model: Any, game: Game, key: object) -> list[Any]:
    parts = model.objects.filter(game=game).select_related("game")
    return [part for part in parts if not holds_unreleased(game, part.goods) and not problem_of(part)]


def save_part(edit: Edit, part: Any, *, even_if_broken: bool = False) -> None:
    part.game = edit.game
    if not even_if_broken:
        part.goods = check_goods(edit.game, part.goods)
        part.check_against_game()
    edit.save(part)
    if type(part).objects.filter(game=edit.game).count() > MAX_PARTS:
        facts = {"most": MAX_PARTS, "parts": part._meta.verbose_name_plural}
        raise Invalid(_("A game may have %(most)d %(parts)s.") % facts)


def load_parts(edit: Edit, model: Any, sections: Sequence[Any]) -> None:
    """Make the game's parts of this model match a game file's list, whose keys are the model's fields."""
    stored = {part.slug: part for part in model.objects.filter(game=edit.game)}
    parts: dict[str, Any] = {}
    for section in sections:
        if section.slug in parts:
            facts = {"parts": model._meta.verbose_name_plural, "slug": section.slug}
            raise Invalid(_("Two %(parts)s have the slug “%(slug)s”.") % facts)
        parts[section.slug] = part = stored.pop(section.slug, None) or model()
        for name, value in section:
            if name != "broken":
                setattr(part, name, "" if value is None and not model._meta.get_field(name).null else value)
    for gone in stored.values():
        edit.delete(gone)
    for section, part in zip(sections, parts.values(), strict=True):
        try:
            save_part(edit, part, even_if_broken=section.broken)
        except Invalid as refusal:
            title = checks.title(part)
            raise Invalid(
                refusal.detail if title in refusal.detail else f"{title}: {refusal.detail}"
            ) from refusal
    edit.reorder(list(parts.values()))


def export_parts(parts: Any, section: type[BaseModel]) -> list[dict[str, Any]]:
    """Return the parts as a game file lists them, without the keys that are at their defaults."""
    listed = []
    for part in parts:
        values = {name: getattr(part, name) for name in section.model_fields if name != "broken"}
        values["broken"] = bool(problem_of(part))
        listed.append(
            {
                name: value
                for name, value in values.items()
                if value not in ("", section.model_fields[name].default)
            }
        )
    return listed
