"""The reference: opening a pack as a Django tutorial would write it, with a query or two for each card."""

import random
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from cardgame import urls
from collecting.models import Card, Game, Holding, Wallet
from guards.endpoints import Endpoint
from shop.models import Opening, Sealed


class OpenPack(Endpoint):
    @transaction.atomic
    def post(self, request: Request, slug: str) -> Response:
        game = get_object_or_404(Game, slug=slug)
        wallet = get_object_or_404(Wallet.objects.select_for_update(), game=game, user=request.user)
        sealed = get_object_or_404(Sealed, pk=request.data["sealed"][0], wallet=wallet, opened_at=None)
        pack = sealed.pack_type
        rarities = list(game.rarities.all())
        cards: list[dict[str, Any]] = []
        for _ in range(pack.composition["size"]):
            [rarity] = random.choices(rarities, [rarity.percent for rarity in rarities])
            card = random.choice(list(Card.objects.filter(game=game, rarity=rarity)))
            holding, new = Holding.objects.get_or_create(wallet=wallet, card=card, defaults={"copies": 0})
            holding.copies += 1
            holding.save()
            shown = {"rarity": rarity.name, "tier": rarity.name, "reveal": rarity.reveal, "refund": 0}
            cards.append({"code": card.code, "name": card.name, "mark": "new" if new else None, **shown})
        sealed.opened_at = timezone.now()
        sealed.save()
        opening = Opening.objects.create(
            sealed=sealed,
            wallet=wallet,
            pack_type=pack,
            pack_slug=pack.slug,
            pack_name=pack.name,
            recipe_digest=pack.recipe_digest,
            state={},
            cards=cards,
            opened_at=sealed.opened_at,
        )
        return Response({"openings": [{"id": opening.pk, "pack": pack.slug, "cards": cards}]}, 201)


urlpatterns = [path("api/textbook/<slug:slug>/", OpenPack.as_view()), *urls.urlpatterns]
