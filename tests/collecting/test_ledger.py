import random

import pytest
from django.db import IntegrityError, connection, transaction

from collecting import ledger
from collecting.models import Holding, LedgerEntry, Wallet
from guards import limits
from guards.refusals import InsufficientFunds, Invalid
from guards.transactions import action
from matches.ending import Finish, end_match
from matches.tasks import pay_rewards
from shop.buying import buy
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.games import cards

ENTRY = (
    "INSERT INTO collecting_ledgerentry (wallet_id, amount, balance, reason, source_id, note, created_at) "
)
SEALED = "wallet_id, pack_type_id, packs_inside, secret_seed, created_at"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE collecting_wallet SET balance = 11",
        "UPDATE collecting_wallet SET balance = 0",
        "UPDATE collecting_ledgerentry SET amount = 11",
        "DELETE FROM collecting_ledgerentry",
        ENTRY + "SELECT wallet_id, -11, -1, 'purchase', 1, '', created_at FROM collecting_ledgerentry",
        ENTRY + "SELECT wallet_id, 1, 50, 'reward', 1, '', created_at FROM collecting_ledgerentry",
        ENTRY + "SELECT wallet_id, 10, 20, reason, source_id, '', created_at FROM collecting_ledgerentry",
        "INSERT INTO collecting_wallet (game_id, user_id, balance, pity, created_at)"
        " SELECT game_id + 1, user_id, 5, pity, created_at FROM collecting_wallet",
        ENTRY + "SELECT wallet_id, 10, 20, 'reward', 1, '', created_at FROM collecting_ledgerentry",
        "UPDATE collecting_holding SET copies = -1",
        "UPDATE collecting_holding SET copies = 2",
        "UPDATE collecting_holding SET card_id = card_id + 1",
        "DELETE FROM collecting_holding",
        "INSERT INTO collecting_holding (wallet_id, card_id, copies, entry_id)"
        " SELECT wallet_id, card_id + 1, copies, entry_id FROM collecting_holding",
        "UPDATE collecting_journalentry SET note = 'x'",
        "DELETE FROM collecting_journalentry",
        "DELETE FROM shop_sealed",
        "UPDATE shop_sealed SET wallet_id = NULL",
        "UPDATE shop_sealed SET opened_at = created_at",
        "UPDATE shop_sealed SET pack_type_id = pack_type_id + 1",
        *(
            f"INSERT INTO shop_sealed ({SEALED}, entry_id, place) SELECT {SEALED}, {cited} FROM shop_sealed"
            for cited in ("entry_id, place", "entry_id, place + 1", "NULL, NULL")
        ),
    ],
)
def test_the_database_refuses_what_bypasses_the_journal(game, ann, statement):
    grant(game, ann, currency=10, card="c1")
    grant(game, ann, pack="standard")
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
    assert (Wallet.objects.get().balance, LedgerEntry.objects.get().amount, Holding.objects.get().copies) == (
        10,
        10,
        1,
    )


def test_the_starting_balance_is_paid_once(make_game, ann, race):
    game = make_game(starting_balance=30)
    assert {wallet.balance for wallet in race([lambda: ledger.wallet_of(game, ann)] * 10)} == {30}
    assert [(entry.amount, entry.reason) for entry in LedgerEntry.objects.all()] == [(30, "starting_balance")]


def test_a_balance_has_a_limit(game, ann):
    with action():
        ledger.record(
            ledger.lock_wallet(game, ann), ledger.Entry(limits.MAX_BALANCE, ledger.Reason.REWARD, 1)
        )
    with pytest.raises(Invalid, match=str(limits.MAX_BALANCE)):
        grant(game, ann, currency=1)


def test_each_balance_is_its_ledgers_sum_at_every_read(make_game, ann, bob, race):
    game = make_game(rarities=[{"name": "Common", "percent": 100, "refund": 1}], cards=cards(2, 0))

    def play(seed):
        dice, reads = random.Random(seed), []
        for turn in range(12):
            player = dice.choice([ann, bob])
            if turn % 3 == 0:
                grant(game, player, currency=dice.randint(1, 15))
            elif turn % 3 == 1:
                end_match(game, f"{seed}-{turn}", "ai", [Finish(player, "win", True)])
                pay_rewards(player.wallets.get().rewards.latest("id").match_id)
            else:
                try:
                    open_sealed(game, player, [buy(game, player, pack="standard").sealed[0].pk])
                except InsufficientFunds:
                    continue
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT balance, (SELECT COALESCE(SUM(amount), 0) FROM collecting_ledgerentry"
                    " WHERE wallet_id = wallet.id) FROM collecting_wallet wallet"
                )
                reads += cursor.fetchall()
        return reads

    reads = [read for reads in race([lambda seed=seed: play(seed) for seed in range(8)]) for read in reads]
    assert len(reads) > 60
    assert all(balance == total >= 0 for balance, total in reads)
    assert set(LedgerEntry.objects.values_list("reason", flat=True)) == {
        "grant",
        "reward",
        "purchase",
        "refund",
    }
