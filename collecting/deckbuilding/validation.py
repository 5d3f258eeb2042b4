"""Says what is wrong with a deck, by the game's rules and the player's copies of today."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from collecting import holdings
from collecting.display import CardFace, game_cards
from collecting.holdings import owns_everything
from collecting.models import Card, Game, PlayerDeck, Wallet

FAULT_CODES = ("too_few", "too_many", "sideboard_too_big", "retired", "token", "over_limit", "not_owned")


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


def sideboard_of(game: Game, deck: PlayerDeck) -> dict[str, int]:
    """Return the deck's sideboard. While the game has no sideboards, a stored one counts for nothing."""
    return dict(deck.sideboard) if game.sideboard_size else {}


def copies_listed(game: Game, deck: PlayerDeck) -> Counter[str]:
    """Count the deck's copies of each card, those in its sideboard included."""
    return Counter(deck.cards) + Counter(sideboard_of(game, deck))


def copies_by_base(game: Game, cards: Mapping[str, int]) -> Counter[str]:
    """Count copies towards the deck limit, by base card."""
    faces, counted = game_cards(game).by_code, Counter[str]()
    for code, copies in cards.items():
        counted[faces[code].base_code] += copies
    return counted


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
    game = wallet.game
    owned = usable_copies(wallet, {code for deck in listed for code in copies_listed(game, deck)})
    return [Verdict(deck, faults_of(game, deck.cards, owned, sideboard_of(game, deck))) for deck in listed]


def playable_decks(wallet: Wallet) -> list[PlayerDeck]:
    return [verdict.deck for verdict in judge_all(wallet) if verdict.playable]


def faults_of(
    game: Game, cards: Mapping[str, int], owned: Mapping[str, int], sideboard: Mapping[str, int] | None = None
) -> list[Fault]:
    """List what is wrong with a deck. The deck and its sideboard share the player's copies and the limit."""
    faces, side = game_cards(game).by_code, Counter(sideboard)
    faults = [_size_fault(game, sum(cards.values())), _sideboard_fault(game, side.total())]
    kept = Counter[str]()  # by base card
    for code, copies in sorted((Counter(cards) + side).items()):
        base = faces[code].base_code
        faults.append(fault := card_fault(game, faces[code], copies, owned.get(code, 0), kept[base]))
        kept[base] += (fault.allowed or 0) if fault else copies
    return [fault for fault in faults if fault]


def allowed_copies(game: Game, face: CardFace, owned: int) -> int:
    """Return how many of this card a deck may hold."""
    fault = card_fault(game, face, game.deck_max_copies, owned)
    return game.deck_max_copies if fault is None else fault.allowed or 0


def card_fault(game: Game, face: CardFace, copies: int, owned: int, others: int = 0) -> Fault | None:
    """Give the tightest reason why a deck may not hold so many of this card, if there is one.

    `others` are the deck's copies of the card's other variants, its base included.
    """
    room = max(game.deck_max_copies - others, 0)
    facts = {"name": face.full_name, "copies": copies, "owned": owned, "most": game.deck_max_copies}
    if face.retired:
        return Fault("retired", _("“%(name)s” is no longer in the game. Take it out.") % facts, face.code, 0)
    if face.kind != Card.Kind.CARD:
        return Fault("token", _("“%(name)s” is a token, and decks hold only cards.") % facts, face.code, 0)
    if owned < min(copies, room):
        if owned:
            detail = _("The deck has %(copies)d of “%(name)s”, and you own %(owned)d.")
        else:
            detail = _("You do not own “%(name)s”.")
        return Fault("not_owned", detail % facts, face.code, owned)
    if copies > room:
        if others:
            detail = _("With its variants the deck has %(copies)d of “%(name)s”, and the limit is %(most)d.")
        else:
            detail = _("The deck has %(copies)d of “%(name)s”, and the limit is %(most)d.")
        facts.update(name=face.name, copies=copies + others)
        return Fault("over_limit", detail % facts, face.code, room)
    return None


def size_range(game: Game) -> str:
    """Write the size of a deck, as in "12" or "40–60"."""
    least, most = game.deck_size, game.largest_deck
    return str(least) if least == most else f"{least}–{most}"


def _size_fault(game: Game, size: int) -> Fault | None:
    if (off := game.deck_size - size) > 0:
        detail = ngettext(
            "Add %(off)d more card: a deck has %(size)s.", "Add %(off)d more cards: a deck has %(size)s.", off
        )
        return Fault("too_few", detail % {"off": off, "size": size_range(game)})
    if (off := size - game.largest_deck) > 0:
        detail = ngettext(
            "Take out %(off)d card: a deck has %(size)s.", "Take out %(off)d cards: a deck has %(size)s.", off
        )
        return Fault("too_many", detail % {"off": off, "size": size_range(game)})
    return None


def _sideboard_fault(game: Game, size: int) -> Fault | None:
    if (off := size - game.sideboard_size) <= 0:
        return None
    detail = ngettext(
        "Take %(off)d card out of the sideboard: it holds %(size)d at most.",
        "Take %(off)d cards out of the sideboard: it holds %(size)d at most.",
        off,
    )
    return Fault("sideboard_too_big", detail % {"off": off, "size": game.sideboard_size})
