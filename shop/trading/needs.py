"""What a player wants, what they can spare, and what they would miss if they gave it away."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from collecting.binder.spares import decks_holding, left_short, shortfall_warning
from collecting.deckbuilding.validation import copies_listed
from collecting.display import CardFace, game_cards
from collecting.journal.goods import Goods
from collecting.models import Game, Holding, PlayerDeck, Wallet, Wish

MISSING, WISHED = 1, 4  # how much a card is wanted


@dataclass
class Needs:
    """One player's copies, wishes and decks, each by card id."""

    copies: dict[int, int] = field(default_factory=dict)
    wished: set[int] = field(default_factory=set)
    in_decks: Counter[int] = field(default_factory=Counter)

    def want(self, face: CardFace) -> int:
        """Return WISHED, MISSING or nought. A variant is wanted only if it is wished for."""
        copies, most = self.copies.get(face.id, 0), face.rarity.max_copies
        if face.id in self.wished and (most is None or copies < most):
            return WISHED
        return 0 if copies or face.variant_of else MISSING

    def can_spare(self, card_id: int) -> bool:
        """Say whether the player has a second copy that no saved deck lists and they wish no more of."""
        kept = max(1, self.in_decks[card_id])
        return self.copies.get(card_id, 0) > kept and card_id not in self.wished


def needs_by_wallet(game: Game, wallet_ids: Collection[int]) -> dict[int, Needs]:
    """Read these players' needs in three queries."""
    found: dict[int, Needs] = defaultdict(Needs)
    holdings = Holding.objects.filter(wallet__in=wallet_ids, copies__gt=0)
    for wallet, card, copies in holdings.values_list("wallet", "card", "copies"):
        found[wallet].copies[card] = copies
    for wallet, card in Wish.objects.filter(wallet__in=wallet_ids).values_list("wallet", "card"):
        found[wallet].wished.add(card)
    faces = game_cards(game).by_code
    for deck in PlayerDeck.objects.filter(wallet__in=wallet_ids):
        listed = copies_listed(game, deck).items()
        found[deck.wallet_id].in_decks |= Counter({faces[code].id: n for code, n in listed if code in faces})
    return found


def needs_of(wallet: Wallet) -> Needs:
    return needs_by_wallet(wallet.game, [wallet.pk])[wallet.pk]


def warnings_about(wallet: Wallet, goods: Goods) -> list[str]:
    """Say which of these cards are the player's last copy, or are needed by a saved deck."""
    giving, faces = goods.get("cards", {}), game_cards(wallet.game).by_code
    if not giving:
        return []
    warnings = []
    for code, copies in wallet.holdings.filter(card__code__in=giving).values_list("card__code", "copies"):
        if code in faces and (left := copies - giving[code]) >= 0:
            short = left_short(wallet, decks_holding(wallet, code), faces[code], left)
            warnings += [] if left else [_("You would give your last copy of “%s”.") % faces[code].full_name]
            warnings += [shortfall_warning(faces[code], short)] if short else []
    return warnings
