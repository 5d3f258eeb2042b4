"""Fills a new site with one game, its players and their history. It runs in release 0.1.0, upgraded later.

It writes in bulk what the real code would have, but for the past openings' cards, which no seed dealt.
"""

import json
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.db import connection, transaction

from accounts.models import Token, User
from benchmarks.launch.players import OPENERS, PAST_OPENINGS, READERS, STOCK, VISITORS
from collecting import ledger
from collecting.gamefile.importing import import_game
from collecting.models import Wallet
from guards import sql
from shop.models import Purchase

DIFFERENT_CARDS_HELD = 250
NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {})"
RARITIES = ["Common"] * 10 + ["Uncommon"] * 6 + ["Rare"] * 3 + ["Legendary"]


def game_file(cards: int) -> bytes:
    listed = [{"code": f"c{n}", "name": f"Card {n}", "rarity": RARITIES[n % 20]} for n in range(cards)]
    rarities = [
        {"name": name, "percent": percent, "refund": refund}
        for name, percent, refund in (
            ("Common", 70, 1),
            ("Uncommon", 22, 2),
            ("Rare", 7, 5),
            ("Legendary", 1, 20),
        )
    ]
    pity = [{"tiers": ["Legendary"], "within": 30}]
    pack = {"slug": "standard", "name": "Standard Pack", "cost": 10, "size": 5, "pity": pity}
    game = {"format": 1, "slug": "launch", "name": "Launch", "published": True, "max_copies": 4}
    return json.dumps(game | {"rarities": rarities, "packs": [pack], "cards": listed}).encode()


@transaction.atomic
def seed(cards: int, players: int) -> None:
    """Make the game and its players. Player p has the token cg_player<p>, and wallet and purchase p + 1."""
    game = import_game(game_file(cards), User.objects.create_user("creator")).game
    users = User.objects.bulk_create(User(username=f"player{p}", password="!") for p in range(players))
    Token.objects.bulk_create(
        Token(user=user, digest=Token.digest_of(f"cg_{user.username}")) for user in (game.owner, *users)
    )
    wallets = Wallet.objects.bulk_create(Wallet(game=game, user=user) for user in users)
    pack = game.pack_types.get()
    purchases = Purchase.objects.bulk_create(
        Purchase(
            wallet=wallet,
            pack_type=pack,
            quantity=PAST_OPENINGS + sum(STOCK.values()) * (p in OPENERS),
            cost=pack.cost or 0,
        )
        for p, wallet in enumerate(wallets)
    )
    for bought in purchases:
        ledger.record(
            bought.wallet,
            ledger.Entry(10**9, ledger.Reason.STARTING_BALANCE, bought.wallet.pk),
            ledger.Entry(-bought.quantity * bought.cost, ledger.Reason.PURCHASE, bought.pk),
        )
    _write_history(cards, players, pack.recipe_digest)
    for at_a_time, each in STOCK.items():
        _write_stock(at_a_time, each)
    signed_in = {"readers": [users[p] for p in READERS], "visitors": [users[p] for p in VISITORS]}
    for name, group in (signed_in | {"creator": [game.owner]}).items():
        (settings.DATA_DIR / name).write_text("\n".join(map(_session_cookie, group)))


def _write_stock(at_a_time: int, each: int) -> None:
    wallet = f"n / {at_a_time} %% {len(OPENERS)} + {OPENERS.start + 1}"
    sql.run(
        f"""{NUMBERS.format(each * len(OPENERS))}
        INSERT INTO shop_sealed (wallet_id, pack_type_id, packs_inside, purchase_id, secret_seed, created_at)
        SELECT {wallet}, 1, 0, {wallet}, SUBSTR({at_a_time} || 'a' || n || %s, 1, 64), %s FROM numbers""",
        ["f" * 64, sql.now()],
    )


def _write_history(cards: int, players: int, digest: str) -> None:
    postgres = connection.vendor == "postgresql"
    if postgres:
        sql.run("SET LOCAL session_replication_role = replica")  # skips a million foreign key checks
    sql.run(
        f"""{NUMBERS.format(players * PAST_OPENINGS)}
        INSERT INTO shop_sealed
            (wallet_id, pack_type_id, packs_inside, purchase_id, secret_seed, created_at, opened_at)
        SELECT n %% {players} + 1, 1, 0, n %% {players} + 1, %s, %s, %s FROM numbers""",
        ["0" * 64, sql.now(), sql.now()],
    )
    dealt = " || ',' || ".join(_dealt(f"((n + {slot}) %% {cards})") for slot in range(5))
    sql.run(
        f"""{NUMBERS.format(cards)}, deals AS MATERIALIZED (
            SELECT n, CAST('[' || {dealt} || ']' AS {"jsonb" if postgres else "text"}) AS cards FROM numbers
        ) INSERT INTO shop_opening
            (sealed_id, wallet_id, pack_type_id, pack_slug, pack_name, recipe_digest,
            client_seed, state, cards, opened_at)
        SELECT id, wallet_id, 1, 'standard', 'Standard Pack', %s, '', '{{"pity": [], "owned": {{}}}}',
            cards, opened_at
        FROM shop_sealed JOIN deals
            ON n = (wallet_id * 31 + (id - 1) / {players} * 5 %% {DIFFERENT_CARDS_HELD}) %% {cards}
        ORDER BY id""",
        [digest],
    )
    sql.run(
        f"""{NUMBERS.format(DIFFERENT_CARDS_HELD)}
        INSERT INTO collecting_holding (wallet_id, card_id, copies)
        SELECT wallet.id, (wallet.id * 31 + n) %% {cards} + 1, %s FROM collecting_wallet wallet, numbers
        ORDER BY 1, 2""",
        [PAST_OPENINGS * 5 // DIFFERENT_CARDS_HELD],
    )


def _dealt(number: str) -> str:
    """Return SQL for the JSON of the card of that number, as an opening stores it."""
    cases = " ".join(f"WHEN {place} THEN '{name}'" for place, name in enumerate(RARITIES))
    rarity = f"(CASE {number} %% {len(RARITIES)} {cases} END)"
    return f"""'{{"code": "c' || {number} || '", "name": "Card ' || {number} || '", "rarity": "' || {rarity}
        || '", "tier": "' || {rarity} || '", "reveal": "normal", "mark": null, "refund": 0}}'"""


def _session_cookie(user: User) -> str:
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
