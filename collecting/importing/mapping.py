"""The choices that come with a file, as the command and REST write them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from guards.refusals import Invalid


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """Turn "name=Title", "rarity=3" and "code=" into a mapping from fields to columns."""
    mapping = {}
    for pair in pairs:
        name, equals, header = pair.partition("=")
        if not equals:
            raise Invalid(
                _("Write a column as FIELD=HEADER, such as name=Title, not “%s”.") % pair, "columns"
            )
        mapping[name.strip()] = header.strip()
    return mapping


def attribute_choices(pairs: Iterable[str]) -> dict[str, str]:
    """Turn "Price=hide" and "Notes=omit" into a mapping from the file's attributes to choices."""
    return {name.strip(): choice.strip() for name, _equals, choice in (p.rpartition("=") for p in pairs)}


def rarity_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """Turn "C=Common" and "SR=" into a mapping from the file's rarities to the game's."""
    mapping = {}
    for pair in pairs:
        theirs, equals, ours = pair.partition("=")
        if not equals:
            raise Invalid(_("Write a rarity as FILE=GAME, such as C=Common, not “%s”.") % pair, "rarity")
        mapping[theirs.strip()] = ours.strip()
    return mapping
