"""A game's cards as pages show them, read once for each revision of the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from django.utils.translation import gettext as _

from collecting.attributes.settings import Attribute, in_order
from collecting.models import Card, Game, PackType, Rarity
from collecting.models.games import Face
from collecting.models.visibility import cache_key, is_previewing
from collecting.pictures.shapes import POKER, usual_shape
from duel.abilities import ABILITIES
from duel.stats import Stats
from guards.images import small_picture_url
from guards.refusals import NotFound

MOST_FACES_KEPT = 120_000  # by one process, over all games


@dataclass(frozen=True, slots=True)
class RarityLook:
    name: str
    rank: int = 0
    colour: str = ""
    applies_to: str = "border"
    sheen: bool = False
    finish: str = "none"
    fill_transparent: bool = False
    reveal: str = "normal"
    max_copies: int | None = None
    refund: int = 0
    craft_cost: int | None = None


@dataclass(frozen=True, slots=True)
class Design:
    """What a game has chosen for all of its cards."""

    card_face: str = Face.FRAME
    duel: bool = True
    attributes: tuple[Attribute, ...] = ()  # those that players see, in order
    shape: float = POKER  # width over height of the place that a card takes


@dataclass(frozen=True, slots=True)
class CardFace:
    """A card as players see it. Its figures are its creator's, until `in_the_duel` fills them in."""

    id: int
    code: str
    name: str
    rarity: RarityLook
    set: str
    number: str
    style: str
    kind: str
    type: str
    text: str
    flavour: str
    artist: str
    art_url: str
    uploaded_art: bool
    cost: int | None
    power: int | None
    ability: str
    ability_text: str
    retired: bool
    art: str = ""  # the stored names of its uploaded pictures
    back_art: str = ""
    is_picture: bool = False  # the picture is the whole card
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)  # without the hidden ones
    design: Design = field(default=Design(), hash=False)
    variant_of: str = ""  # its base card's code
    variant: str = ""
    in_duel: bool = False
    filled_in: frozenset[str] = frozenset()  # which of cost, power and ability are the duel's, not its own

    @property
    def base_code(self) -> str:
        """Return the code that a card shares with its variants, as they share a deck limit."""
        return self.variant_of or self.code

    @property
    def full_name(self) -> str:
        """Return the name with what tells a variant from its base, as in "Ash Owl (Foil)"."""
        label = f" ({self.variant})" if self.variant_of and self.variant else ""
        return self.name.removesuffix(label) + label

    @property
    def small_art_url(self) -> str:
        return small_picture_url(self.art) if self.art else self.art_url


class Faces(dict[str, CardFace]):
    """Cards by code. One that was hidden while it lay in a duel or on a table is drawn blank."""

    def __missing__(self, code: str) -> CardFace:
        return face_of(Card(pk=0, code=code, name=_("Unreleased card"), retired=True), RarityLook(""))


@dataclass(frozen=True)
class GameCards:
    cards: list[CardFace]  # today's, in the creator's order
    by_code: dict[str, CardFace]  # retired cards too, so any code in a player's history is here
    by_id: dict[int, CardFace]
    rarities: list[RarityLook]
    colours: list[str]
    design: Design = field(default_factory=Design)


def look_of(rarity: Rarity, game: Game) -> RarityLook:
    return RarityLook(
        name=rarity.name,
        rank=rarity.position,
        colour=rarity.colour,
        applies_to=rarity.applies_to,
        sheen=rarity.sheen,
        finish=rarity.finish,
        fill_transparent=rarity.fill_transparent,
        reveal=rarity.reveal,
        max_copies=rarity.max_copies or game.max_copies,
        refund=rarity.refund,
        craft_cost=rarity.craft_cost,
    )


def design_of(game_id: int, cards: list[Card]) -> Design:
    """Read a game's design for these cards, from the database, so that no hidden attribute is missed."""
    stored = Game.with_retired.values_list("card_face", "duel", "card_attributes")
    card_face, duel, settings = stored.get(pk=game_id)
    live = [card for card in cards if not card.retired]
    attributes = in_order(settings, (card.attributes for card in live))
    pictures = [str(card.art.name) for card in live if _is_picture(card, card_face)]
    shape = usual_shape(pictures) if 2 * len(pictures) > len(live) else POKER
    return Design(card_face, duel, tuple(each for each in attributes if not each.hidden), shape)


def _is_picture(card: Card, games_face: str) -> bool:
    """Say whether the card's picture is the whole card. Until it has one, it is drawn in a frame."""
    return (card.card_face or games_face) == Face.IMAGE and bool(card.art)


def _own_look(card: Card, rarity: RarityLook) -> RarityLook:
    """Put the finish, maximum and prices that a card has of its own over its rarity's."""
    own: dict[str, Any] = {
        name: value
        for name in ("finish", "max_copies", "refund", "craft_cost")
        if (value := getattr(card, name)) not in (None, "")
    }
    return replace(rarity, **own) if own else rarity


def face_of(card: Card, rarity: RarityLook, design: Design | None = None) -> CardFace:
    """Describe one card, which need not be saved. For a game's cards, call `game_cards`."""
    design = design or (design_of(card.game_id, [card]) if card.game_id else Design())
    ability = card.ability if design.duel and card.ability in ABILITIES else ""
    own = card.attributes
    return CardFace(
        id=card.pk,
        code=card.code,
        name=card.name,
        rarity=_own_look(card, rarity),
        set=card.set,
        number=card.number,
        style=card.style,
        kind=card.kind,
        type=card.type,
        text=card.text,
        flavour=card.flavour,
        artist=card.artist,
        art_url=card.art_url,
        uploaded_art=bool(card.art),
        cost=card.cost,
        power=card.power,
        ability=ability,
        ability_text=ABILITIES[ability].text if ability else "",
        retired=card.retired or (card.unreleased and not is_previewing()),
        art=card.art.name or "",
        back_art=card.back_art.name or "",
        is_picture=_is_picture(card, design.card_face),
        attributes={each.name: own[each.name] for each in design.attributes if each.name in own},
        design=design,
        variant_of=card.variant_of.code if card.variant_of else "",
        variant=card.variant,
    )


def in_the_duel(face: CardFace, stats: Stats) -> CardFace:
    """Give a card the figures that it plays with, and mark those that its creator did not write."""
    figures: dict[str, Any] = {"cost": stats.cost, "power": stats.power, "ability": stats.ability}
    return replace(
        face,
        **figures,
        ability_text=ABILITIES[stats.ability].text if stats.ability in ABILITIES else "",
        in_duel=True,
        filled_in=frozenset(name for name, value in figures.items() if value != getattr(face, name)),
    )


_kept: dict[tuple[int, bool], tuple[str, GameCards]] = {}
_keeping = Lock()


def game_cards(game: Game) -> GameCards:
    """Return the game's cards ready for display, cached by revision. Inside an edit the cache is stale."""
    key = game.pk, cache_key(game) != game.revision  # a preview is kept apart
    revision, found = _kept.get(key, ("", None))
    if found and revision == game.revision:
        return found
    fresh = _read(game)
    with _keeping:
        _kept.pop(key, None)
        while (
            _kept
            and sum(len(s.by_id) for _revision, s in _kept.values()) + len(fresh.by_id) > MOST_FACES_KEPT
        ):
            del _kept[next(iter(_kept))]
        _kept[key] = game.revision, fresh
    return fresh


def find_face(game: Game, code: str) -> CardFace:
    if face := game_cards(game).by_code.get(code):
        return face
    raise NotFound(_("This game has no such card."))


def _read(game: Game) -> GameCards:
    # Cards first: should an edit commit in between, their rarities are still there.
    cards = list(Card.with_retired.filter(game=game))
    rarities = list(Rarity.with_retired.filter(game=game))
    looks = {rarity.pk: look_of(rarity, game) for rarity in rarities}
    by_id = {card.pk: card for card in cards}
    for card in cards:
        if card.variant_of_id in by_id:  # which saves a query for each
            card.variant_of = by_id[card.variant_of_id]
    design = design_of(game.pk, cards)
    faces = [face_of(card, looks[card.rarity_id], design) for card in cards]
    colours = {rarity.colour for rarity in rarities}
    for colour, composition in PackType.with_retired.filter(game=game).values_list("colour", "composition"):
        tiers = [*composition.get("tiers", ()), *composition.get("rules", ())]
        colours.update([colour], (tier.get("colour") for tier in tiers))
    return GameCards(
        cards=[face for face in faces if not face.retired],
        by_code=Faces({face.code: face for face in faces}),
        by_id={face.id: face for face in faces},
        rarities=[looks[rarity.pk] for rarity in rarities if not rarity.retired],
        colours=sorted(filter(None, colours)),
        design=design,
    )
