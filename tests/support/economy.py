"""A game with every way to gain and lose coins and cards, and players who have used them all."""

import base64
import io

from PIL import Image

from collecting.deckbuilding.saving import create_deck
from collecting.ledger import wallet_of
from collecting.models import Wish
from matches.ending import Finish, end_match
from matches.rewards import pay_match
from shop.buying import buy
from shop.crafting.crafting import craft
from shop.crafting.scrapping import scrap
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.faults.rules import ECONOMY


def picture(colour):
    Image.new("RGB", (8, 8), colour).save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def economy(make_game, **keys):
    return make_game(**ECONOMY | {"cover": picture("teal")} | keys)


def play(game, player):
    """Leaves sealed packs, a sealed box, a paid reward and a pending one, among much else."""
    grant(game, player, currency=500, card="r1", quantity=2, reason="Welcome")
    scrap(game, player, "r1")
    craft(game, player, "r2")
    grant(game, player, box="box", by=game.owner)
    packs = buy(game, player, pack="standard", quantity=8).sealed[:6]
    box = buy(game, player, box="box").sealed
    unboxed = open_sealed(game, player, [each.pk for each in packs + box], "lucky").sealed
    open_sealed(game, player, [unboxed[0].pk])
    wallet = wallet_of(game, player)
    paid, _new = end_match(game, f"paid-{wallet.pk}", "ai", [Finish(player, "win")])
    pay_match(paid.pk)
    end_match(game, f"pending-{wallet.pk}", "players", [Finish(player, "lose")])
    create_deck(wallet, "First deck", {"r2": 1})
    Wish.objects.create(wallet=wallet, card=game.cards.get(code="r3"))
    return wallet_of(game, player)
