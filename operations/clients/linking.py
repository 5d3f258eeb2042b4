"""Hands a server-owned player over to a site account.

The wallet itself changes hands, with its journal, packs, pity and limits, so nothing is copied or lost.
Two wallets that were both played cannot become one, so an account that has played the game is refused.
"""

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.personal_tables import personal_tables
from collecting.events.emitting import emit
from collecting.models import Game, JournalEntry, Wallet
from collecting.models.journal import STARTING_BALANCE, STARTING_TOP_UP
from collecting.suspensions import suspension_of
from guards.refusals import Refusal
from operations.account.deleting import delete_account
from operations.clients.links import LinkSpent, use_up
from operations.clients.models import LINKED, PlayerLink
from operations.clients.players import new_name
from operations.desk.models import REVERSAL, Share
from shop.models import GRANT

GIVEN_FOR_LOOKING_IN = (STARTING_BALANCE, STARTING_TOP_UP, "welcome", "quest")  # kinds of journal entry


class AlreadyPlays(Refusal):
    code = "already_plays"
    default_detail = _(
        "This account already has a collection of its own in this game, and two cannot be merged."
        " Both stay as they are. You can link another account."
    )


def require_linkable(game: Game, account: User) -> None:
    """Refuse an account that has anything in the game besides what visitors are given unasked."""
    wallet = account.wallets.filter(game=game).first()
    if wallet and (
        account.linked_players.filter(home_game=game).exists()
        or _own_entries(wallet).exists()
        or wallet.decks.exists()
        or wallet.wishes.exists()
        or suspension_of(game, account)
        or any(
            table.rows_of(account).filter(**{table.link: wallet}).exists()
            for table in personal_tables()
            if table.of_wallet and table.ended
        )
    ):
        raise AlreadyPlays


def _own_entries(wallet: Wallet) -> QuerySet[JournalEntry]:
    """Return the wallet's journal without the starting gifts, and without mass grants and their reversals."""
    shares = Share.objects.filter(grant__wallet=wallet).values("grant")
    taken_back = wallet.removals.filter(grant__in=shares).values("pk")
    return wallet.journal.exclude(
        Q(kind__in=GIVEN_FOR_LOOKING_IN)
        | Q(kind=GRANT, source_id__in=shares)
        | Q(kind=REVERSAL, source_id__in=taken_back)
    )


def link_account(link: PlayerLink, account: User) -> None:
    """Give the link's player to the account. The link is the game's consent, and the call the account's."""
    try:
        with transaction.atomic():
            _hand_over(link, link.server_key.game, link.player, account)
    except IntegrityError as error:  # The account entered the game meanwhile, or both sit at one table.
        raise Refusal(_("This account is in the game right now. Leave its tables, and try again.")) from error


def _hand_over(link: PlayerLink, game: Game, player: User, account: User) -> None:
    both = [player.pk, account.pk]
    if (
        len(User.objects.select_for_update(no_key=True).filter(pk__in=both, is_active=True).order_by("pk"))
        < 2
    ):
        raise LinkSpent
    use_up(link)
    locked = Wallet.objects.select_for_update().filter(game=game, user__in=both).order_by("user_id")
    wallets = {wallet.user_id: wallet for wallet in locked}
    require_linkable(game, account)
    if unplayed := wallets.get(account.pk):
        _set_aside(unplayed)
    Wallet.objects.filter(pk=wallets[player.pk].pk).update(user=account)
    player.tokens.all().delete()
    PlayerLink.objects.filter(player=player).delete()
    for table in personal_tables():  # Whatever else the player has is in this game too.
        if not table.of_wallet:
            table.rows_of(player).update(**{table.link: account})
    User.objects.filter(pk=player.pk).update(linked_account=account, is_active=False)
    emit(game, LINKED, {"was": player.username}, wallets[player.pk])


def _set_aside(wallet: Wallet) -> None:
    """Leave a wallet to nobody, as a deleted account's is, so that no starting balance is had twice."""
    nobody = User.objects.create(username=new_name())
    Wallet.objects.filter(pk=wallet.pk).update(user=nobody)
    delete_account(nobody)
