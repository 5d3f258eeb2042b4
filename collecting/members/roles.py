"""Finds games by the role that someone has in them."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import User
from collecting.models import Wallet
from collecting.models.games import Game, Member, Role


def games_worked_on(user: User | AnonymousUser, *roles: Role) -> QuerySet[Game]:
    """Return the games in which the user may do the work of one of these roles, as `Game.allows` has it."""
    if user.is_authenticated and user.is_confined:
        return Game.objects.none()
    return Game.objects.all() if user.is_superuser else own_games(user, *roles)


def own_games(user: User | AnonymousUser, *roles: Role) -> QuerySet[Game]:
    """Return the games that the user owns, or is a member of in one of these roles."""
    joined = Member.objects.filter(user_id=user.pk or 0, role__in=roles).values("game")
    return Game.objects.filter(Q(owner_id=user.pk or 0) | Q(pk__in=joined))


def players_of(game: Game) -> QuerySet[Wallet]:
    """Return the wallets of the game's players, among whom its owner does not count."""
    return Wallet.objects.filter(game=game).exclude(user_id=game.owner_id)
