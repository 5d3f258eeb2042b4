"""Puts notices in players' inboxes."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.text import Truncator

from accounts.personal_tables import DELETED
from collecting.inbox.counts import push_counts
from collecting.inbox.models import MAX_TITLE, NOTICE, Notice
from collecting.models import JournalEntry, Wallet
from collecting.models.journal import KINDS


def notify(
    wallet: Wallet,
    title: str,
    *,
    text: str = "",
    link: str = "",
    kind: str = NOTICE,
    sender: Wallet | None = None,
) -> None:
    """Put a notice in a player's inbox. It takes no lock, so the wallet need not be locked.

    `link` is a path on this site. If the words name another player, pass their wallet as `sender`, and the
    notice is erased with their account.
    """
    if not wallet.user.username.startswith(DELETED):
        title = Truncator(title).chars(MAX_TITLE)
        words = {"kind": kind, "title": title, "text": text, "link": link}
        _post([Notice(game_id=wallet.game_id, wallet=wallet, sender=sender, **words)])


def notify_of_entries(entries: Sequence[JournalEntry]) -> None:
    """Post a notice for each journal entry whose kind reaches the inbox."""
    wanted = [entry for entry in entries if entry.kind in KINDS and KINDS[entry.kind].inbox]
    _post([Notice(game_id=e.wallet.game_id, wallet=e.wallet, kind=e.kind, entry=e, at=e.at) for e in wanted])


def _post(notices: list[Notice]) -> None:
    if notices:
        # Not `save`, whose guard against deleted accounts would lock the account of the player who reads it.
        Notice.objects.bulk_create(notices)
        wallets = [notice.wallet for notice in notices if notice.wallet]
        transaction.on_commit(lambda: push_counts(wallets), robust=True)
