"""Every change to a table happens under its row's lock, so moves take turns across all processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from guards.refusals import Forbidden, NotFound
from guards.transactions import action
from tabletop.models import Seat, Table


def no_such_table() -> NotFound:
    return NotFound(_("There is no such table. It may have been closed, or its link replaced."))


@contextmanager
def locked(table: Table) -> Iterator[None]:
    """Lock the table and bring `table` up to date. It counts as activity unless the block is refused."""
    with action():
        if not Table.objects.filter(pk=table.pk).update(moves=F("moves") + 1, active_at=timezone.now()):
            raise no_such_table()
        table.refresh_from_db(fields=["name", "invite", "moves", "listed", "invite_only", "active_at"])
        yield


@contextmanager
def turn(seat: Seat, host_only: bool = False) -> Iterator[Table]:
    with locked(seat.table):
        if not Seat.objects.filter(pk=seat.pk, removed_under="").exists():
            raise no_such_table()
        if host_only and not seat.is_host:
            raise Forbidden(_("Only the table's host may do that."))
        yield seat.table
