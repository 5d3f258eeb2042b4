"""Makes and lists the tokens that people make for themselves."""

from datetime import datetime
from typing import Any

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Scope, Token, User
from guards.refusals import Invalid


def personal_tokens(user: User) -> QuerySet[Token]:
    """Return the user's tokens, without the short-lived ones that games' servers got for them."""
    return user.tokens.filter(server_key=None).select_related("game")


def games_played(user: User) -> QuerySet[Any]:
    """Return the published games that the user has entered, to one of which a token can be held."""
    games: QuerySet[Any] = apps.get_model("collecting.Game").objects.filter(published=True)
    return games.filter(pk__in=user.wallets.values("game")).order_by("name")


def issue_token(
    user: User, name: str, scope: str = "", game: Any = None, expires_at: datetime | None = None
) -> tuple[Token, str]:
    """Make a personal token, and return it with its secret. Naming a game implies the scope "play"."""
    scope = scope or (Scope.PLAY if game else Scope.ALL)
    if (scope == Scope.PLAY) != (game is not None):
        raise Invalid(_("Name a game for a token that only plays one, and for no other."), "game")
    if expires_at and expires_at <= timezone.now():
        raise Invalid(_("That time has passed."), "expires_at")
    return Token.issue(user=user, name=name, scope=scope, game=game, expires_at=expires_at)
