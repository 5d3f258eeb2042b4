"""Opening, listing and closing tables."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.access import games_visible_to
from collecting.models import Game
from guards.refusals import Forbidden, Invalid
from guards.transactions import action
from live.publishing import dismiss, publish
from tabletop import limits
from tabletop.models import Seat, Table, new_invite
from tabletop.seating import Visitor, plain_name
from tabletop.snapshots import settings_of
from tabletop.turns import locked, turn

MAX_TABLE_NAME = 60


def open_table(game: Game, host: User, name: str = "", listed: bool = False) -> Table:
    name = name.strip() or _("%s’s table") % host.shown_name[:40]
    if listed:
        _check_listable(game)
    with action():
        User.objects.select_for_update(no_key=True).get(pk=host.pk)  # so the count below stays true
        if Table.objects.current().filter(host=host).count() >= limits.MAX_TABLES_HOSTED:
            raise limits.TooManyTables(_("You host %d tables. Close one first.") % limits.MAX_TABLES_HOSTED)
        table = Table.objects.create(
            game=game, host=host, name=plain_name(name, MAX_TABLE_NAME), listed=listed
        )
        table.seats.create(user=host, name=host.shown_name)
    return table


def _check_listable(game: Game) -> None:
    if not game.published:
        raise Invalid(_("Only tables of a published game can be listed. Share the link instead."), "listed")


def change_table(by: Seat, name: str | None = None, listed: bool | None = None) -> None:
    with turn(by, host_only=True) as table:
        if name is not None:
            table.name = plain_name(name, MAX_TABLE_NAME)
        if listed is not None and listed != table.listed:
            if listed:
                _check_listable(table.game)
            # Whoever saw it in the lobby knows its id.
            table.listed, table.invite_only = listed, table.invite_only or not listed
        _save(table, by)


def replace_link(by: Seat) -> None:
    """Give the table a new link, and take it out of the lobby, where the old one would still lead in."""
    with turn(by, host_only=True) as table:
        table.invite, table.invite_only, table.listed = new_invite(), True, False
        _save(table, by)


def _save(table: Table, host: Seat) -> None:
    table.save()
    publish(table.channel, "settings", settings_of(table), {host.viewer: settings_of(table, for_host=True)})


def close_table(table: Table, by: User | AnonymousUser) -> None:
    if by.pk != table.host_id and not table.game.is_run_by(by):
        raise Forbidden(_("Only the table's host or the game's creator may close it."))
    with locked(table):
        _put_away(table, "closed")


def expire_idle_tables() -> None:
    for table_id in list(Table.objects.idle().values_list("pk", flat=True)):
        with action():
            if table := Table.objects.idle().select_for_update().filter(pk=table_id).first():
                _put_away(table, "expired")


def _put_away(table: Table, reason: str) -> None:
    dismiss(table.channel, reason)
    table.delete()


def _overview() -> QuerySet[Table]:
    players = Count("seats", filter=Q(seats__removed_under=""))
    tables = Table.objects.current().select_related("game", "host")
    return tables.annotate(players=players).order_by("-created_at")


LISTED = Q(listed=True, game__published=True)


def lobby(user: User | AnonymousUser | None = None, guest_key: str = "") -> QuerySet[Table]:
    """Return the listed tables of the games listed for this visitor, less those they were removed from."""
    visitor = Visitor(user or AnonymousUser(), guest_key)
    return _overview().filter(_joinable(visitor), game__in=games_visible_to(visitor.user))


def lobby_of(game: Game, user: User | AnonymousUser, guest_key: str = "") -> QuerySet[Table]:
    """Return the listed tables of a game that the visitor can see, less those they were removed from."""
    return _overview().filter(_joinable(Visitor(user, guest_key)), game=game)


def tables_of(user: User | AnonymousUser, guest_key: str = "") -> QuerySet[Table]:
    """Return the tables that this user or guest sits at."""
    return _overview().filter(_seated(Visitor(user, guest_key)))


def tables_in(game: Game, user: User | AnonymousUser) -> QuerySet[Table]:
    """Return the game's tables that the user may join or sits at."""
    return _overview().filter(_joinable(Visitor(user)) | _seated(Visitor(user)), game=game)


def _seated(visitor: Visitor) -> Q:
    return Q(pk__in=visitor.seats.filter(removed_under="").values("table"))


def _joinable(visitor: Visitor) -> Q:
    return LISTED & ~Q(pk__in=visitor.seats.exclude(removed_under="").values("table"))
