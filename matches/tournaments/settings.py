"""What a creator sets for all of a game's events: the deck size, free basic cards, and what bots follow."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from collecting.editing import Edit
from collecting.models import Card, Game
from guards.caching import kept
from guards.refusals import Invalid
from matches.tournaments.engine import bots
from matches.tournaments.models import Tournament, TournamentRules

MAX_DECK_SIZE = 500
MAX_BASIC_CARDS = 30
MAX_ATTRIBUTE = 100


def rules_of(game: Game) -> TournamentRules:
    return TournamentRules.objects.filter(game=game).first() or TournamentRules(game=game)


def has_events(game: Game) -> bool:
    """Say whether the game has rules for events, or has had one. Its first event renews its revision."""
    return _has_events(game.pk, game.revision)


@kept
def _has_events(game_id: int, revision: str) -> bool:
    rules = TournamentRules.objects.filter(game=game_id).exclude(
        deck_size=None, basic_cards=[], bot_attribute=""
    )
    return rules.exists() or Tournament.objects.filter(game=game_id).exists()


def basic_cards_of(game: Game) -> list[str]:
    """Return the codes of the free basic cards, less any that have since been deleted."""
    named = rules_of(game).basic_cards
    still_there = set(game.cards.filter(code__in=named).values_list("code", flat=True))
    return [code for code in named if code in still_there]


def save_rules(
    edit: Edit, deck_size: int | None = None, basic_cards: Sequence[str] = (), bot_attribute: str = ""
) -> None:
    """Replace the game's rules for events. Those already hosted keep their deck size and basic cards."""
    known = edit.game.cards.filter(code__in=basic_cards, kind=Card.Kind.CARD).values_list("code", flat=True)
    if unknown := set(basic_cards) - set(known):
        raise Invalid(_("This game has no card “%s” that a deck could hold.") % min(unknown), "basic_cards")
    rules, codes = rules_of(edit.game), list(dict.fromkeys(basic_cards))
    wanted = {"deck_size": deck_size, "basic_cards": codes, "bot_attribute": bot_attribute}
    changed = {
        name: [str(getattr(rules, name) or ""), str(value or "")]
        for name, value in wanted.items()
        if getattr(rules, name) != value
    }
    if changed:
        TournamentRules.objects.update_or_create(game=edit.game, defaults=wanted)
        edit.note(_("Changed the rules of sealed and draft events"), changed)


def as_bots_see(game: Game, codes: Iterable[str]) -> dict[str, bots.Card]:
    """Rate these cards, by code, from what is printed on them."""
    attribute = rules_of(game).bot_attribute.casefold()
    rarities = list(game.rarities.values_list("pk", flat=True))
    rarity = {pk: place / max(len(rarities) - 1, 1) for place, pk in enumerate(rarities)}
    rated = {}
    for card in Card.with_retired.filter(game=game, code__in=set(codes)):
        value = {name.casefold(): value for name, value in card.attributes.items()}.get(attribute, [])
        colours = tuple(str(each) for each in (value if isinstance(value, list) else [value]) if each != "")
        strength = bots.strength(rarity.get(card.rarity_id, 0), card.cost, card.power)
        rated[card.code] = bots.Card(card.code, round(strength, 3) * (card.kind == Card.Kind.CARD), colours)
    return rated
