"""The choices that come with a file, as the command and REST write them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from guards.refusals import Invalid


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """From "name=Title", "rarity=3" and "code=" to a mapping."""
    mapping = {}
    for pair in pairs:
        name, equals, header = pair.partition("=")
        if not equals:
            raise Invalid(
                _("Write a column as FIELD=HEADER, such as name=Title, not “%s”.") % pair, "columns"
            )
        mapping[name.strip()] = header.strip()
    return mapping
