"""How a feature says which of its tables hold a person's data, for their export and for deleting them.

Put them in a list named `TABLES`, in a module named `personal_data.py`. A function `leave(user)` there runs
before a deleted account's rows are erased. A test fails for any link to a user or wallet that is unlisted.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from django.db import models

from accounts.models import User
from guards.features import feature_modules

DELETED = "deleted~"  # starts a deleted account's name; no name that a person can choose holds a "~"
Row = dict[str, Any]


@dataclass(frozen=True)
class Mention:
    """A link that only says who acted on a row. After a deletion it leads to a nameless account."""

    model: type[models.Model]
    link: str  # a foreign key to a user or a wallet


@dataclass(frozen=True)
class PersonalTable(Mention):
    """Rows that are the person's own."""

    key: str  # in the export: under the account, or for a link to a wallet under its game
    columns: str  # separated by spaces
    renamed: Mapping[str, str] = field(default_factory=dict)  # further columns: {name in the export: lookup}
    _: KW_ONLY
    erased: bool  # or else kept under no name, because the books or other players need them
    ended: bool = False  # kept, but `leave` ends them, so a deleted account must get no new ones
    where: models.Q = field(default_factory=models.Q)  # which to export
    present: Callable[[Row], Row] = dict

    @property
    def of_wallet(self) -> bool:
        return self.model._meta.get_field(self.link).related_model is not User

    def rows_of(self, user: User) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(
            **{f"{self.link}__user" if self.of_wallet else self.link: user}
        )


def nameless(pk: int) -> User:
    """Return what is left of a deleted user. Without its password, every session of theirs ends."""
    nobody = User(pk=pk, username=f"{DELETED}{pk}", is_active=False)
    nobody.set_unusable_password()
    return nobody


def listed_links() -> list[Mention]:
    return [table for module in feature_modules("personal_data") for table in module.TABLES]


def personal_tables() -> list[PersonalTable]:
    return [table for table in listed_links() if isinstance(table, PersonalTable)]
