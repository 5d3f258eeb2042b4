"""A game's cards as pages show them, read once for each revision of the game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from collecting.attributes.settings import Attribute, in_order
from collecting.models import Card, Game, PackType, Rarity
from collecting.models.games import Face
from collecting.models.visibility import by_revision, is_previewing
from collecting.pictures.shapes import POKER, usual_shape
from duel.abilities import ABILITIES
from duel.stats import Stats
from guards.images import small_picture_url
from guards.refusals import NotFound

MOST_FACES_KEPT = 120_000  # released, and no longer read: CARDGAME_CACHE_MB bounds them
MOST_READ_WHOLE = 5000  # cards, for a page that shows only a few
FACE_BYTES = 900  # that a face takes, besides its text and attributes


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


class FacesByCode(dict[str, CardFace]):
    @property
    def nbytes(self) -> int:
        return bytes_of(self.values())


class Faces(FacesByCode):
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

    @property
    def nbytes(self) -> int:
        return bytes_of(self.by_id.values())


class GameLook(NamedTuple):
    """What every page of a game needs to know of its cards."""

    size: int
    shape: float
    colours: list[str]


def bytes_of(faces: Collection[CardFace]) -> int:
    """Estimate the memory that these faces take."""
    texts = (len(f.name) + len(f.text) + len(f.flavour) + 3 * len(str(f.attributes)) for f in faces)
    return FACE_BYTES * (len(faces) + 1) + sum(texts)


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


def design_of(game_id: int, cards: Sequence[Any]) -> Design:
    """Read a game's design for these cards, from the database, so that no hidden attribute is missed."""
    stored = Game.with_retired.values_list("card_face", "duel", "card_attributes")
    card_face, duel, settings = stored.get(pk=game_id)
    live = [card for card in cards if not card.retired]
    attributes = in_order(settings, (card.attributes for card in live))
    shown = tuple(each for each in attributes if not each.hidden)
    return Design(card_face, duel, shown, _shape(live, card_face, len(live)))


def _shape(cards: Sequence[Any], games_face: str, out_of: int) -> float:
    pictures = [str(card.art) for card in cards if _is_picture(card, games_face)]
    return usual_shape(pictures) if 2 * len(pictures) > out_of else POKER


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


@by_revision
def game_cards(game: Game) -> GameCards:
    """Return the game's cards ready for display, cached by revision. Inside an edit the cache is stale."""
    cards = list(Card.with_retired.filter(game=game))
    by_id = {card.pk: card for card in cards}
    for card in cards:
        if card.variant_of_id in by_id:  # which saves a query for each
            card.variant_of = by_id[card.variant_of_id]
    return _dressed(game, cards, design_of(game.pk, cards))


def some_cards(game: Game, codes: Collection[str]) -> GameCards:
    """Return `game_cards`, or for a large game only the cards of these codes, which is far quicker."""
    if game_look(game).size <= MOST_READ_WHOLE or len(codes) > MOST_READ_WHOLE:
        return game_cards(game)
    cards = Card.with_retired.filter(game=game, code__in=codes).select_related("variant_of")
    return _dressed(game, list(cards), _design(game) if codes else Design())


def find_face(game: Game, code: str) -> CardFace:
    if face := game_cards(game).by_code.get(code):
        return face
    raise NotFound(_("This game has no such card."))


@by_revision
def game_look(game: Game) -> GameLook:
    """Return the number and shape of the game's cards, and its colours, without reading the cards whole."""
    with_art: list[Any] = list(game.cards.exclude(art="").values_list("art", "card_face", named=True))
    size = game.cards.count()
    colours = set(Rarity.with_retired.filter(game=game).values_list("colour", flat=True))
    parts = PackType.with_retired.filter(game=game).values_list("colour", "composition")
    for colour, composition in parts:
        tiers = [*composition.get("tiers", ()), *composition.get("rules", ())]
        colours.update([colour], (tier.get("colour") for tier in tiers))
    return GameLook(size, _shape(with_art, game.card_face, size), sorted(filter(None, colours)))


@by_revision
def _design(game: Game) -> Design:
    return design_of(
        game.pk, list(game.cards.values_list("retired", "attributes", "art", "card_face", named=True))
    )


def _dressed(game: Game, cards: list[Card], design: Design) -> GameCards:
    # The cards were read first: should an edit commit in between, their rarities are still there.
    rarities = list(Rarity.with_retired.filter(game=game))
    looks = {rarity.pk: look_of(rarity, game) for rarity in rarities}
    faces = [face_of(card, looks[card.rarity_id], design) for card in cards]
    return GameCards(
        cards=[face for face in faces if not face.retired],
        by_code=Faces({face.code: face for face in faces}),
        by_id={face.id: face for face in faces},
        rarities=[looks[rarity.pk] for rarity in rarities if not rarity.retired],
        colours=game_look(game).colours,
        design=design,
    )
