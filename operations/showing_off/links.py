"""Makes, finds and withdraws the links to a pull or a deck."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from collecting.deckbuilding.saving import lock_deck
from collecting.display import CardFace, game_cards
from collecting.ledger import lock_wallet
from collecting.models import Game, Wallet
from guards.refusals import NotFound
from guards.transactions import action
from operations.showing_off.models import SharedLink
from operations.showing_off.profiles import showable


def links_of(wallet: Wallet) -> QuerySet[SharedLink]:
    links = wallet.shared_links.select_related("opening", "deck")
    return links.defer("opening__state", "opening__cards").order_by("-id")


@action()
def share_opening(wallet: Wallet, opening_id: int) -> tuple[SharedLink, bool]:
    """Return the link to one of the player's openings, and whether it is new."""
    lock_wallet(wallet.game, wallet.user)
    if (opening := wallet.openings.filter(pk=opening_id).first()) is None:
        raise NotFound(_("You have opened no such pack."))
    return wallet.shared_links.get_or_create(opening=opening)


@action()
def share_deck(wallet: Wallet, deck_id: int) -> tuple[SharedLink, bool]:
    """Return the link to one of the player's decks, and whether it is new. It follows later changes."""
    lock_wallet(wallet.game, wallet.user)
    return wallet.shared_links.get_or_create(deck=lock_deck(wallet, deck_id))


def withdraw(wallet: Wallet, key: str) -> None:
    """End one of the player's links for good. Sharing the same thing again makes a new address."""
    if not wallet.shared_links.filter(key=key).delete()[0]:
        raise NotFound(_("You have no such link."))


def find_link(game: Game, key: str) -> SharedLink:
    """Find a link whose player may be shown."""
    links = SharedLink.objects.select_related("wallet__user", "deck", "opening__sealed", "opening__pack_type")
    link = links.filter(key=key).first()
    if link is None or not showable(game).filter(pk=link.wallet_id).exists():
        raise NotFound(_("There is no such link. Its player may have withdrawn it."))
    link.wallet.game = game
    return link


def best_cards(link: SharedLink) -> list[CardFace]:
    """List the different cards that a link shows, rarest first."""
    codes = list(link.deck.cards) if link.deck else []
    codes += [card["code"] for card in link.opening.cards] if link.opening else []
    faces = game_cards(link.wallet.game).by_code
    return sorted((faces[code] for code in dict.fromkeys(codes)), key=rareness, reverse=True)


def rareness(face: CardFace) -> tuple[int, bool]:
    """Order cards by their rarity, and a variant above its base."""
    return face.rarity.rank, bool(face.variant_of)
