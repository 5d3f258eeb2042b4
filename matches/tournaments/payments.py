"""Entries, refunds, kept cards and prizes. Each goes through the journal, once."""

from collections import Counter
from collections.abc import Iterable, Iterator

from accounts.personal_tables import DELETED
from collecting.journal.goods import Goods, give
from collecting.journal.transfers import Move, transfer
from collecting.ledger import lock_wallet
from collecting.models import Wallet
from matches.tournaments.models import ENTRY, KEPT, PRIZE, REFUND, Entrant, Tournament


def charge_entry(tournament: Tournament, entrant: Entrant) -> None:
    cost = {code: -amount for code, amount in entrant.paid.items()}
    transfer(Move(entrant.wallet, ENTRY, entrant.pk, str(tournament), cost))


def refund_entries(tournament: Tournament, entrants: Iterable[Entrant]) -> None:
    due = [entrant for entrant in entrants if entrant.paid and not entrant.refunded]
    transfer(*(Move(entrant.wallet, REFUND, entrant.pk, str(tournament), entrant.paid) for entrant in due))
    Entrant.objects.filter(pk__in=[entrant.pk for entrant in due]).update(refunded=True)


def hand_over_cards(tournament: Tournament, cards: dict[Entrant, list[str]]) -> None:
    """Add this week's cards to the players' collections, if the event lets them keep them.

    They are dealt by now, so nothing may refuse them: room was checked on joining, and extras are refunded.
    """
    for entrant, wallet in _locked(tournament, cards if tournament.keep else ()):
        source = tournament.dealt_packs.filter(seat=entrant.seat, week=tournament.week).earliest("pk")
        goods = Goods(cards=dict(Counter(cards[entrant])))
        give(wallet, goods, KEPT, source.pk, note=str(tournament), refund_extra=True, check_room=False)


def pay_prizes(tournament: Tournament, ranked: list[Entrant]) -> None:
    """Give each place its prize."""
    prizes = dict(zip(ranked, tournament.prizes, strict=False))
    for entrant, wallet in _locked(tournament, prizes):
        entrant.prize = prizes[entrant]
        entrant.save(update_fields=["prize"])
        give(
            wallet,
            entrant.prize,
            PRIZE,
            entrant.pk,
            note=str(tournament),
            refund_extra=True,
            check_room=False,
        )
    tournament.prizes_paid = True


def _locked(tournament: Tournament, entrants: Iterable[Entrant]) -> Iterator[tuple[Entrant, Wallet]]:
    """Lock the players' wallets in order, leaving out deleted accounts."""
    for entrant in sorted(entrants, key=lambda entrant: entrant.wallet.user_id):
        if not entrant.wallet.user.username.startswith(DELETED):
            yield entrant, lock_wallet(tournament.game, entrant.wallet.user, entering=False)
