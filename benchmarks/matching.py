"""How long "Who has what I need?" takes among many players. Run as `python -m benchmarks.matching [PLAYERS]`.

It fills a throwaway SQLite database. Every player can be found, holds 100 of 300 cards and wishes for 10.
"""

import json
import os
import random
import statistics
import sys
import tempfile
import time

import django

CARDS, HELD, WISHED, ASKERS = 300, 100, 10, 20


def measure(players: int) -> None:
    from django.core.management import call_command
    from django.db import transaction

    from accounts.models import User
    from collecting.gamefile.importing import import_game
    from collecting.models import JournalEntry, Wallet, Wish
    from shop.trading.matching import matches_for
    from shop.trading.models import Trader
    from shop.trading.summaries import refresh_summaries

    call_command("migrate", verbosity=0)
    file = {
        "format": 1,
        "slug": "crowd",
        "name": "Crowd",
        "published": True,
        "rarities": [{"name": "Common", "percent": 100}],
        "cards": [{"code": f"c{n}", "name": f"Card {n}", "rarity": "Common"} for n in range(CARDS)],
        "trading": {"enabled": True},
    }
    game = import_game(json.dumps(file).encode(), User.objects.create_user("creator")).game
    dice, ids = random.Random(1), list(game.cards.values_list("pk", flat=True))
    with transaction.atomic():
        users = User.objects.bulk_create(User(username=f"p{n}") for n in range(players))
        wallets = Wallet.objects.bulk_create(Wallet(game=game, user=user) for user in users)
        binders = ({str(pk): dice.choice([1, 1, 2, 3]) for pk in dice.sample(ids, HELD)} for _each in wallets)
        JournalEntry.objects.bulk_create(
            JournalEntry(wallet=wallet, kind="adjustment", source_id=1, cards=cards)
            for wallet, cards in zip(wallets, binders, strict=True)
        )
        Wish.objects.bulk_create(
            Wish(wallet=each, card_id=pk) for each in wallets for pk in dice.sample(ids, WISHED)
        )
        Trader.objects.bulk_create(Trader(wallet=wallet, game=game, findable=True) for wallet in wallets)
    refresh_summaries()
    times = []
    for wallet in wallets[:ASKERS]:
        started = time.process_time()
        found = matches_for(wallet)
        times.append(1000 * (time.process_time() - started))
    median = statistics.median(times)
    print(f"{players} players, {len(found)} matches: median {median:.0f} ms of CPU, most {max(times):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"CARDGAME_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "cardgame.settings"}
        django.setup()
        measure(int(sys.argv[1]) if sys.argv[1:] else 10_000)
