"""A creator's announcements. Each is one row, however many players there are."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.events.emitting import emit
from collecting.inbox.models import ANNOUNCEMENT, ANNOUNCEMENT_POSTED, Notice
from collecting.inbox.tasks import push_game_counts
from collecting.models import Game, Role
from guards.background import enqueue
from guards.transactions import action


def announcements_of(game: Game) -> QuerySet[Notice]:
    return Notice.objects.filter(game=game, wallet=None).order_by("-id")


@action()
def announce(game: Game, by: User | None, title: str, text: str = "") -> Notice:
    """Put an announcement in the inbox of every player, present and future."""
    notice = Notice.objects.create(game=game, kind=ANNOUNCEMENT, title=title, text=text)
    emit(game, ANNOUNCEMENT_POSTED, {"announcement": notice.pk, "title": title, "text": text})
    _changed(game, by, _("Announced “%s”") % title)
    return notice


@action()
def withdraw(notice: Notice, by: User | None) -> None:
    """Take an announcement out of every inbox."""
    _changed(notice.game, by, _("Withdrew the announcement “%s”") % notice.title)
    notice.delete()


def _changed(game: Game, by: User | None, summary: str) -> None:
    game.changes.create(by=by, summary=summary + ("" if by else _(", with a server key")), role=Role.SUPPORT)
    enqueue(push_game_counts, game.pk)
