"""Picks the rarest cards out of a game's latest packs."""

from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from collecting.display import CardFace, game_cards
from collecting.models import Game, PackType, Wallet
from operations.showing_off.links import rareness
from operations.showing_off.profiles import public_profile_urls, showable
from shop.models import Opening

PACKS_READ, RECENT = 500, timedelta(days=7)
SHOWN, MOST_OF_ONE_PLAYER = 24, 3


class RarePull(NamedTuple):
    face: CardFace
    user: User
    at: datetime
    profile: str | None


def rare_pulls(game: Game) -> list[RarePull]:
    """List the best card of recent packs, rarest and then newest first. The commonest rarity never counts."""
    found = _best_of_each_pack(game)
    willing = showable(game).exclude(profile__in_rare_pulls=False).select_related("user")
    wallets = willing.in_bulk({wallet_id for _face, wallet_id, _at in found})
    picked: list[tuple[CardFace, Wallet, datetime]] = []
    counts: Counter[int] = Counter()
    for face, wallet_id, at in sorted(found, key=lambda pull: rareness(pull[0]), reverse=True):
        if wallet_id in wallets and counts[wallet_id] < MOST_OF_ONE_PLAYER and len(picked) < SHOWN:
            counts[wallet_id] += 1
            picked.append((face, wallets[wallet_id], at))
    urls = public_profile_urls(game, [wallet for _face, wallet, _at in picked])
    return [RarePull(face, wallet.user, at, urls.get(wallet.pk)) for face, wallet, at in picked]


def _best_of_each_pack(game: Game) -> list[tuple[CardFace, int, datetime]]:
    shown, since = game_cards(game), timezone.now() - RECENT
    plainest = min(map(rareness, shown.cards), default=(0, False))
    packs = list(PackType.with_retired.filter(game=game).values_list("pk", flat=True))
    latest = Opening.objects.filter(pack_type__in=packs).order_by("-id")[:PACKS_READ]
    found = []
    for cards, wallet_id, at in latest.values_list("cards", "wallet", "opened_at"):
        faces = (shown.by_code[card["code"]] for card in cards)
        best = max((face for face in faces if not face.retired), key=rareness, default=None)
        if best and at >= since and rareness(best) > plainest:
            found.append((best, wallet_id, at))
    return found
