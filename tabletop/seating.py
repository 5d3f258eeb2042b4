"""Who may see a table, and who sits at it."""

import secrets
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import Credential, User
from collecting.access import is_closed_to
from collecting.sets.releasing import catch_up
from guards.refusals import Forbidden, Invalid, NotFound
from guards.transactions import action
from live.publishing import dismiss, publish
from tabletop import limits
from tabletop.models import Seat, Table
from tabletop.snapshots import seats_of
from tabletop.turns import locked, no_such_table, turn

GUEST_KEY = "table_guest"  # in a browser's session
MAX_GUEST_NAME = 30
SIGN_IN_CHANGED = "sign_in_changed"  # why a stream ended


@dataclass(frozen=True)
class Visitor:
    """Someone who comes to a table: an account, or else a guest, who is known by a secret key."""

    user: User | AnonymousUser
    guest_key: str = ""
    invite: str = ""

    @classmethod
    def in_browser(cls, request: HttpRequest) -> "Visitor":
        return cls(request.user, request.session.get(GUEST_KEY, ""), request.GET.get("invite", ""))

    @property
    def guest(self) -> str:
        return Credential.digest_of(self.guest_key) if self.guest_key and self.user.is_anonymous else ""

    @property
    def seats(self) -> QuerySet[Seat]:
        """Return the visitor's seats at all tables, including those that a host removed."""
        if self.user.is_authenticated:
            return Seat.objects.filter(user=self.user)
        return Seat.objects.filter(guest=self.guest) if self.guest else Seat.objects.none()

    def seat_at(self, table: Table) -> Seat | None:
        """Find the visitor's seat at this table, including a seat that the host removed."""
        if seat := self.seats.filter(table=table).first():
            seat.table = table
        return seat


def new_guest_key() -> str:
    return secrets.token_hex(24)


def find_table(game: str, table_id: UUID, visitor: Visitor) -> tuple[Table, Seat | None]:
    """Find a table and the visitor's seat at it. One that they may not sit at does not exist for them."""
    table = Table.objects.select_related("game").filter(pk=table_id).first()
    if table is None or table.game.slug != game or not table.is_current:
        raise no_such_table()
    catch_up(table.game)
    seat = visitor.seat_at(table)
    _check_welcome(table, visitor, seat)
    return table, seat if seat and not seat.removed_under else None


def _check_welcome(table: Table, visitor: Visitor, seat: Seat | None) -> None:
    if is_closed_to(table.game, visitor.user):
        raise no_such_table()
    invited = constant_time_compare(visitor.invite, table.invite)
    if seat is None:
        unlocked = table.game.published and (table.listed or not table.invite_only)
        welcome = invited or unlocked or table.game.is_run_by(visitor.user)
    else:
        welcome = not seat.removed_under or (invited and seat.removed_under != table.invite)
    if not welcome:
        raise no_such_table()


def sit_down(table: Table, visitor: Visitor, guest_name: str = "") -> Seat:
    """Seat the visitor. One who is already seated gets the same seat again."""
    with locked(table):
        seat = visitor.seat_at(table)
        _check_welcome(table, visitor, seat)
        if seat and not seat.removed_under:
            return seat
        names = list(table.seats.filter(removed_under="").values_list("name", flat=True))
        if len(names) >= limits.MAX_PLAYERS:
            raise limits.TableFull(_("This table is full: it seats %d players.") % limits.MAX_PLAYERS)
        if seat:
            seat.delete()
        if visitor.user.is_authenticated:
            seat = table.seats.create(user=visitor.user, name=visitor.user.shown_name)
        else:
            seat = table.seats.create(guest=visitor.guest, name=_guest_name(guest_name, names))
        publish(table.channel, "seats", {"seats": seats_of(table)})
        return seat


def plain_name(text: str, longest: int) -> str:
    name = " ".join(text.split())
    kinds = [unicodedata.category(character) for character in name]
    if len(name) > longest or {"Cc", "Cs"} & set(kinds) or all(kind[0] in "CZ" for kind in kinds):
        raise Invalid(_("A name has 1 to %d characters that can be seen.") % longest, "name")
    return name


def _guest_name(text: str, taken: list[str]) -> str:
    name = plain_name(text, MAX_GUEST_NAME)
    if name.casefold() in {other.casefold() for other in taken}:
        raise Invalid(_("Someone at this table already has that name."), "name")
    return name


def vacate(by: Seat, seat_id: int) -> None:
    """Free a seat: one's own, or as the host another's, whose player then needs a newer link to return."""
    leaving = seat_id == by.pk
    with turn(by, host_only=not leaving) as table:
        seat = table.seats.filter(pk=seat_id, removed_under="").first()
        if seat is None:
            raise NotFound(_("That player is not at this table."))
        if seat.is_host:
            raise Forbidden(_("The host cannot leave. Close the table instead."))
        dismiss(table.channel, "left" if leaving else "removed", seat.viewer)
        if leaving:
            seat.delete()
        else:
            seat.removed_under = table.invite
            seat.save()
        publish(table.channel, "seats", {"seats": seats_of(table)})


def hand_over_seats(guest_key: str, user: User) -> None:
    """Give a guest's seats to the account that they have signed in to. A removal goes with its seat."""
    guest = Visitor(AnonymousUser(), guest_key)
    for table in Table.objects.current().filter(pk__in=guest.seats.values("table")):
        with suppress(NotFound), locked(table):  # the table may have closed meanwhile
            seat = guest.seat_at(table)
            if seat is None:
                continue
            dismiss(table.channel, SIGN_IN_CHANGED, seat.viewer)
            if Visitor(user).seat_at(table):
                seat.delete()
            else:
                seat.user, seat.guest, seat.name = user, "", user.shown_name
                seat.save()
            publish(table.channel, "seats", {"seats": seats_of(table)})


def end_streams(user: User) -> None:
    """End the user's streams at every table. Only a client that is still signed in can connect again."""
    seats = Visitor(user).seats.filter(removed_under="", table__in=Table.objects.current())
    for seat in seats.select_related("table"):
        with action():
            dismiss(seat.table.channel, SIGN_IN_CHANGED, seat.viewer)
