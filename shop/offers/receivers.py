from typing import Any

from django.dispatch import receiver

from collecting.ledger import player_entered
from collecting.models import Wallet
from shop.offers.welcome import give_welcome


@receiver(player_entered)
def welcome(wallet: Wallet, **signal: Any) -> None:
    give_welcome(wallet)
