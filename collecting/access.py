"""Who may see a game, for pages and REST alike."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from accounts.models import User
from collecting.ledger import wallet_of
from collecting.members.roles import games_worked_on
from collecting.models.games import Access, Game, Member, Role
from collecting.sets.releasing import catch_up
from collecting.suspensions import in_force, refuse_suspended
from guards.refusals import NotFound

View = Callable[..., HttpResponseBase]


def find_game(slug: str) -> Game | None:
    game = Game.objects.filter(slug=slug).first()
    return catch_up(game) if game else None


def named_game(slug: str) -> Game:
    """Find a game for a command, whose user may see everything."""
    if game := find_game(slug):
        return game
    raise NotFound(f"There is no game with the slug “{slug}”.")


def visible_game(slug: str, user: User | AnonymousUser) -> Game:
    """Find a game, or raise Http404. One that the user may not see is absent."""
    role = Member.objects.filter(game=OuterRef("pk"), user_id=user.pk or 0).values("role")
    games: QuerySet[Any] = Game.objects.filter(slug=slug)
    suspensions = in_force().filter(wallet__game=OuterRef("pk"), wallet__user_id=user.pk or 0)
    games = games.annotate(reader_is_suspended=Exists(suspensions))  # spares the page's banner a query
    game: Game | None = games.annotate(member_role=Subquery(role), fetched_for=Value(user.pk or 0)).first()
    if game is None or not game.is_visible_to(user):
        raise Http404
    return catch_up(game)


def games_run_by(user: User | AnonymousUser) -> QuerySet[Game]:
    """Return the games in which the user has the owner's rights."""
    return games_worked_on(user)


def games_visible_to(user: User | AnonymousUser) -> QuerySet[Game]:
    """Return the games to list for the user: the public ones, and those that they work on or have joined."""
    own = Q(pk__in=games_worked_on(user, *Role)) | Q(pk__in=private_games_of(user))
    return Game.objects.filter(Q(published=True, access=Access.PUBLIC) | own)


def public_games() -> QuerySet[Game]:
    """Return the games that are listed for everyone."""
    return Game.objects.filter(published=True, access=Access.PUBLIC)


def private_games_of(user: User | AnonymousUser) -> QuerySet[Game]:
    """Return the unlisted games in which the user has a place: by an invitation, or by having played."""
    if not user.is_authenticated:
        return Game.objects.none()
    joined = Q(pk__in=user.admissions.filter(removed_at=None).values("game"))
    joined |= Q(pk__in=user.linked_players.values("home_game")) | Q(pk=user.home_game_id or 0)
    joined |= Q(access=Access.LINK, pk__in=user.wallets.filter(entered=True).values("game"))
    return Game.objects.filter(joined, published=True).exclude(access=Access.PUBLIC)


def is_closed_to(game: Game, user: User | AnonymousUser) -> bool:
    """Say whether the game is by invitation and the user is outside, whom no table's link lets in."""
    return game.access == Access.INVITE and not game.is_visible_to(user)


def may_create_games(user: User | AnonymousUser) -> bool:
    return user.is_authenticated and (settings.OPEN_GAME_CREATION or user.is_staff or user.is_superuser)


def game_page(view: View) -> View:
    """Call `view(request, game, wallet, ...)` for the route's <slug:game>. A visitor's wallet is None."""

    @wraps(view)
    def page(request: HttpRequest, game: str, **route: Any) -> HttpResponseBase:
        found, user = visible_game(game, request.user), request.user
        if request.method not in ("GET", "HEAD"):
            refuse_suspended(found, user)
        return view(request, found, wallet_of(found, user) if user.is_authenticated else None, **route)

    return page


def player_page(view: View) -> View:
    """Call the view as `game_page` does, but send a visitor to sign in."""

    @game_page
    @wraps(view)
    def page(request: HttpRequest, *args: Any, **route: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request, *args, **route)

    return page
