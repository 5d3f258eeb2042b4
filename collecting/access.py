"""Who may see a game, for pages and REST alike."""

import pickle
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db.models import F, FilteredRelation, Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from accounts.models import User
from collecting.ledger import player_came, wallet_of
from collecting.members.roles import games_worked_on
from collecting.models import Wallet
from collecting.models.games import Access, Game, Role
from collecting.sets.releasing import catch_up
from collecting.suspensions import refuse_suspended
from guards.caching import kept
from guards.refusals import NotFound

View = Callable[..., HttpResponseBase]


# All that a request must know of its player, besides the game's own row.
PLAYERS = Wallet.objects.alias(
    membership=FilteredRelation("user__memberships", condition=Q(user__memberships__game=F("game")))
).annotate(
    game_revision=F("game__revision"),
    game_row_version=F("game__row_version"),
    role=F("membership__role"),
    suspended_at=F("suspension__created_at"),
)
GAMES = Game.objects.values_list("pk", "revision", "row_version")


def find_game(slug: str, reader: User | AnonymousUser | None = None) -> Game | None:
    """Find a game. If the reader has a wallet in it, the same query fetches that and their standing."""
    if reader and reader.is_authenticated:
        for wallet in PLAYERS.filter(user_id=reader.pk, game__slug=slug):
            game = _current(wallet.game_id, wallet.game_revision, wallet.game_row_version)
            wallet.game, wallet.user = game, reader
            game.fetched_for, game.readers_wallet = reader.pk, wallet
            game.member_role, game.reader_is_suspended = wallet.role, wallet.suspended_at is not None
            return None if game.retired else catch_up(game)
    for version in GAMES.filter(slug=slug):
        return catch_up(_current(*version))
    return None


def _current(pk: int, revision: str, row_version: str) -> Game:
    """Return a copy of the game that the caller may change, without a query if this process has read it."""
    return cast(Game, pickle.loads(_pickled(pk, revision, row_version)))


@kept
def _pickled(pk: int, revision: str, row_version: str) -> bytes:
    return pickle.dumps(Game.with_retired.get(pk=pk))


def named_game(slug: str) -> Game:
    """Find a game for a command, whose user may see everything."""
    if game := find_game(slug):
        return game
    raise NotFound(f"There is no game with the slug “{slug}”.")


def visible_game(slug: str, user: User | AnonymousUser) -> Game:
    """Find a game, or raise Http404. One that the user may not see is absent."""
    game = find_game(slug, user)
    if game is None or not game.is_visible_to(user):
        raise Http404
    return game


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


def readers_wallet(game: Game, reader: User) -> Wallet:
    """Return `wallet_of` the reader, as `find_game` fetched it if it did."""
    wallet = game.readers_wallet if game.fetched_for == reader.pk else None
    if wallet is None or (game.published and not wallet.entered):
        return wallet_of(game, reader)
    player_came.send(Wallet, wallet=wallet)
    return wallet


def game_page(view: View) -> View:
    """Call `view(request, game, wallet, ...)` for the route's <slug:game>. A visitor's wallet is None."""

    @wraps(view)
    def page(request: HttpRequest, game: str, **route: Any) -> HttpResponseBase:
        found, user = visible_game(game, request.user), request.user
        if request.method not in ("GET", "HEAD"):
            refuse_suspended(found, user)
        return view(request, found, readers_wallet(found, user) if user.is_authenticated else None, **route)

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
