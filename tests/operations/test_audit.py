import json
import threading
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import F

from collecting.journal import invariants as journal_checks
from collecting.ledger import wallet_of
from collecting.models import Holding, JournalEntry, LedgerEntry, StoredRecipe, Wallet
from guards import sql
from matches import invariants as match_checks
from matches.models import Duel, Match, Reward
from operations.audit.invariants import invariants
from operations.audit.running import audit
from operations.snapshot import snapshot
from shop import invariants as shop_checks
from shop.granting import grant
from shop.models import Craft, Grant, Opening, Purchase, Sealed
from tests.support.database import without_triggers
from tests.support.economy import economy, play

PARTS = ("currency", "cards", "packs", "boxes")


@pytest.fixture
def wallets(make_game, ann, bob):
    game = economy(make_game)
    return play(game, ann), play(game, bob), play(economy(make_game, slug="other"), ann)


def first(rows, **where):
    return rows.filter(pk=rows.filter(**where).order_by("pk")[0].pk)


def pay(wallet, amount, kind, source_id):
    """An entry that the journal's own rules would accept."""
    balance = wallet.balance + amount
    JournalEntry.objects.create(wallet=wallet, kind=kind, source_id=source_id, currency={"main": amount})
    LedgerEntry.objects.create(
        wallet=wallet,
        amount=amount,
        balance=balance,
        reason=kind.replace("opening", "refund"),
        source_id=source_id,
    )
    Wallet.objects.filter(pk=wallet.pk).update(balance=balance)


def copy(row):
    row.pk = row.entry = None
    row.save()


def change_a_card(wallet, **changes):
    opening = wallet.openings.order_by("id")[0]
    opening.cards[0] |= changes
    opening.save()


def switch_off_a_trigger():
    if connection.vendor == "sqlite":
        return sql.run("DROP TRIGGER wallet_starts_empty")
    connection.check_constraints()
    return sql.run("ALTER TABLE collecting_wallet DISABLE TRIGGER wallet_starts_empty")


# Each is given ann's wallet, bob's in the same game, and ann's in another; then the checks that must fail.
CORRUPTIONS = {
    "a coin from nowhere": (
        lambda a, b, c: first(Wallet.objects).update(balance=F("balance") + 1),
        "balances",
    ),
    "a wrong running balance": (lambda a, b, c: first(a.ledger).update(balance=1), "ledger"),
    "a lost entry": (
        lambda a, b, c: first(a.ledger, reason="purchase").delete(),
        "balances ledger journal",
    ),
    "a second starting balance": (lambda a, b, c: pay(a, 100, "starting_balance", 10**9), "reasons"),
    "an unknown reason": (lambda a, b, c: pay(a, 1, "magic", 1), "reasons"),
    "a charge without a purchase": (lambda a, b, c: pay(a, -10, "purchase", 10**9), "reasons purchases"),
    "an undercharge": (lambda a, b, c: first(Purchase.objects).update(cost=11), "purchases"),
    "an overpaid grant": (lambda a, b, c: first(Grant.objects).update(currency=499), "grants"),
    "a refund for nothing": (lambda a, b, c: pay(a, 1, "opening", 10**9), "reasons refunds"),
    "a refund not paid": (lambda a, b, c: change_a_card(a, refund=77), "refunds deals"),
    "a free craft": (lambda a, b, c: first(Craft.objects, copies__gt=0).update(amount=0), "crafts"),
    "a craft of more": (lambda a, b, c: first(Craft.objects, copies__gt=0).update(copies=2), "cards"),
    "a grant of more": (lambda a, b, c: first(Grant.objects, box__isnull=False).update(quantity=2), "sealed"),
    "a doubled pack": (lambda a, b, c: copy(a.sealed.filter(opened_at=None, box=None)[0]), "unopened"),
    "a lost pack": (
        lambda a, b, c: first(a.sealed, opened_at=None, purchase__isnull=False).delete(),
        "unopened",
    ),
    "a lost box": (lambda a, b, c: first(a.sealed, grant__isnull=False).delete(), "unopened"),
    "a short box": (
        lambda a, b, c: first(a.sealed, opened_at=None, from_box__isnull=False).delete(),
        "unopened",
    ),
    "a stolen pack": (lambda a, b, c: first(a.sealed, opened_at=None).update(wallet=b), "unopened"),
    "a resealed pack": (
        lambda a, b, c: first(a.sealed, opening__isnull=False).update(opened_at=None),
        "unopened openings",
    ),
    "a pack that gave nothing": (
        lambda a, b, c: first(a.sealed, opened_at=None, box=None).update(opened_at=a.created_at),
        "unopened openings",
    ),
    "a lost recipe": (lambda a, b, c: first(Opening.objects).update(recipe_digest="0" * 64), "recipes deals"),
    "a changed recipe": (lambda a, b, c: StoredRecipe.objects.create(digest="0" * 64, body={}), "digests"),
    "a doubled card": (lambda a, b, c: first(a.holdings).update(copies=F("copies") + 1), "holdings"),
    "a lost card": (lambda a, b, c: first(a.holdings, copies__gt=0).delete(), "holdings"),
    "a card of another game": (
        lambda a, b, c: Holding.objects.create(wallet=a, card=c.game.cards.first(), copies=0),
        "games",
    ),
    "a rewritten opening": (lambda a, b, c: change_a_card(a, name="Better"), "deals"),
    "a swapped seed": (lambda a, b, c: Sealed.objects.update(secret_seed="1" * 64), "deals"),
    "a reward paid early": (
        lambda a, b, c: pay(a, 7, "reward", a.rewards.get(status="pending").pk),
        "rewards",
    ),
    "a reward never paid": (
        lambda a, b, c: Reward.objects.filter(status="pending").update(status="paid", paid_at=a.created_at),
        "rewards",
    ),
    "a match without rewards": (
        lambda a, b, c: Match.objects.create(game=a.game, external_id="x"),
        "matches",
    ),
    "a duel without a match": (
        lambda a, b, c: Duel.objects.create(game=a.game, status="finished"),
        "matches",
    ),
}


def test_each_corruption_is_caught_by_the_right_checks(wallets, subtests):
    assert audit().broken == []
    for name, (corrupt, checks) in CORRUPTIONS.items():
        with subtests.test(name), transaction.atomic():
            with without_triggers():
                corrupt(*wallets)
            assert sorted(audit().broken) == sorted(checks.split())
            transaction.set_rollback(True)
    tried = {check for _corrupt, checks in CORRUPTIONS.values() for check in checks.split()}
    own = {
        each.name for module in (journal_checks, shop_checks, match_checks) for each in module.invariants()
    }
    assert own | {"digests", "deals"} == tried


def test_corrupting_any_line_of_the_journal_fails_the_audit(make_game, ann, bob, subtests):
    game = economy(make_game)
    wallet, other = play(game, ann), wallet_of(game, bob)
    grant(game, ann, goods={"currency": {"main": 1}, "packs": {"standard": 2}})
    queries = [invariant.query for invariant in invariants()]
    # One entry of each shape, since the audit treats no two alike entries differently.
    shapes = {(e.kind, *(bool(getattr(e, part)) for part in PARTS)): e for e in wallet.journal.all()}
    for entry in shapes.values():
        changes = [
            None,
            {"wallet": other},
            {"kind": "adjustment"},
            {"source_id": 10**9},
        ]
        for part in PARTS:
            lines = getattr(entry, part)
            changes += [{part: lines | {key: lines[key] + 1}} for key in list(lines)[:1]]
        for change in changes:
            with subtests.test(f"{entry.kind} {change}"), transaction.atomic():
                with without_triggers():
                    rows = JournalEntry.objects.filter(pk=entry.pk)
                    rows.update(**change) if change else sql.run(
                        f"DELETE FROM {rows.model._meta.db_table} WHERE id = {entry.pk}"
                    )
                assert any(sql.run(query) for query in queries)
                transaction.set_rollback(True)


def test_a_missing_trigger_is_caught(db):
    switch_off_a_trigger()
    assert audit().broken == ["triggers"]


def test_editing_the_game_breaks_nothing(wallets, make_game):
    economy(make_game, cards=[{"code": "new", "name": "New", "rarity": "Rare"}], decks=[], boxes=[], packs=[])
    assert audit(None).broken == []


def test_only_the_latest_openings_are_dealt_again_unless_asked(wallets):
    change_a_card(wallets[0], name="Better")
    count = Opening.objects.count()
    assert [audit(count - 1).broken, audit(count).broken, audit(None).broken] == [[], ["deals"], ["deals"]]


def test_the_command_names_the_faults_and_fails(wallets):
    call_command("audit", "--json", stdout=(out := StringIO()))
    report = json.loads(out.getvalue())
    assert (report["ok"], report["counts"]["openings"], report["counts"]["pending_rewards"]) == (True, 21, 3)

    with without_triggers():
        changed = Holding.objects.update(copies=F("copies") + 5)
    with pytest.raises(CommandError, match="The audit failed: holdings"):
        call_command("audit", stdout=(out := StringIO()))
    assert "should hold" in out.getvalue() and f"...and {changed - 10} more." in out.getvalue()


def test_a_snapshot_neither_sees_a_writer_nor_holds_one_up(race, make_game, ann):
    game = economy(make_game)
    began, written = threading.Event(), threading.Event()

    def read():
        with snapshot():
            before = Wallet.objects.count()
            began.set()
            assert written.wait(60)
            return before, Wallet.objects.count()

    def write():
        assert began.wait(60)
        grant(game, ann, currency=1)
        written.set()

    assert race([read, write])[0] == (0, 0)
    assert Wallet.objects.count() == 1
