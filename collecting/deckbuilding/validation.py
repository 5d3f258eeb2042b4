"""Says what is wrong with a deck, by the game's rules and the player's copies of today."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from collecting import holdings
from collecting.display import CardFace, game_cards
from collecting.holdings import owns_everything
from collecting.models import Card, Game, PlayerDeck, Wallet

FAULT_CODES = ("too_few", "too_many", "retired", "token", "over_limit", "not_owned")


class Fault(NamedTuple):
    code: str
    detail: str
    card: str | None = None
    allowed: int | None = None  # copies of that card that could stay


class Verdict(NamedTuple):
    deck: PlayerDeck
    faults: list[Fault]

    @property
    def playable(self) -> bool:
        return not self.faults

    @property
    def size(self) -> int:
        return sum(self.deck.cards.values())


def usable_copies(wallet: Wallet, codes: Collection[str]) -> dict[str, int]:
    """Count the player's copies of these cards. The creator has as many as a deck can take."""
    if owns_everything(wallet):
        return dict.fromkeys(codes, wallet.game.deck_max_copies)
    found = holdings.look_up(wallet, codes) if codes else {}
    return {code: found.get(code, (0, 0))[1] for code in codes}


def judge(wallet: Wallet, deck: PlayerDeck) -> Verdict:
    return judge_all(wallet, [deck])[0]


def judge_all(wallet: Wallet, decks: Iterable[PlayerDeck] | None = None) -> list[Verdict]:
    """Check these decks, or all of the player's with the last edited first, in two queries at most."""
    listed = list(wallet.decks.order_by("-updated_at", "-id") if decks is None else decks)
    owned = usable_copies(wallet, {code for deck in listed for code in deck.cards})
    return [Verdict(deck, faults_of(wallet.game, deck.cards, owned)) for deck in listed]


def playable_decks(wallet: Wallet) -> list[PlayerDeck]:
    return [verdict.deck for verdict in judge_all(wallet) if verdict.playable]


def faults_of(game: Game, cards: Mapping[str, int], owned: Mapping[str, int]) -> list[Fault]:
    faces = game_cards(game).by_code
    faults = [_size_fault(game, sum(cards.values()))]
    for code, copies in sorted(cards.items()):
        faults.append(card_fault(game, faces[code], copies, owned.get(code, 0)))
    return [fault for fault in faults if fault]


def allowed_copies(game: Game, face: CardFace, owned: int) -> int:
    """Return how many of this card a deck may hold."""
    fault = card_fault(game, face, game.deck_max_copies, owned)
    return game.deck_max_copies if fault is None else fault.allowed or 0


def card_fault(game: Game, face: CardFace, copies: int, owned: int) -> Fault | None:
    """Give the tightest reason why a deck may not hold so many of this card, if there is one."""
    facts = {"name": face.name, "copies": copies, "owned": owned, "most": game.deck_max_copies}
    if face.retired:
        return Fault("retired", _("“%(name)s” is no longer in the game. Take it out.") % facts, face.code, 0)
    if face.kind != Card.Kind.CARD:
        return Fault("token", _("“%(name)s” is a token, and decks hold only cards.") % facts, face.code, 0)
    if owned < min(copies, game.deck_max_copies):
        if owned:
            detail = _("The deck has %(copies)d of “%(name)s”, and you own %(owned)d.")
        else:
            detail = _("You do not own “%(name)s”.")
        return Fault("not_owned", detail % facts, face.code, owned)
    if copies > game.deck_max_copies:
        detail = _("The deck has %(copies)d of “%(name)s”, and the limit is %(most)d.")
        return Fault("over_limit", detail % facts, face.code, game.deck_max_copies)
    return None


def _size_fault(game: Game, size: int) -> Fault | None:
    off = abs(size - game.deck_size)
    facts = {"off": off, "size": game.deck_size}
    if size < game.deck_size:
        detail = ngettext(
            "Add %(off)d more card: a deck has %(size)d.", "Add %(off)d more cards: a deck has %(size)d.", off
        )
        return Fault("too_few", detail % facts)
    if size > game.deck_size:
        detail = ngettext(
            "Take out %(off)d card: a deck has %(size)d.", "Take out %(off)d cards: a deck has %(size)d.", off
        )
        return Fault("too_many", detail % facts)
    return None
