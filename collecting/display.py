"""A game's cards as pages show them, read once for each revision of the game."""

from dataclasses import dataclass
from threading import Lock

from django.utils.translation import gettext as _

from collecting.models import Card, Game, PackType, Rarity
from collecting.models.visibility import cache_key, is_previewing
from duel.abilities import ABILITIES
from duel.stats import card_stats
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
class CardFace:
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
    cost: int
    power: int
    ability: str
    ability_text: str
    retired: bool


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


def face_of(card: Card, rarity: RarityLook) -> CardFace:
    stats = card_stats(card.code, card.cost, card.power, card.ability)
    return CardFace(
        id=card.pk,
        code=card.code,
        name=card.name,
        rarity=rarity,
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
        cost=stats.cost,
        power=stats.power,
        ability=stats.ability,
        ability_text=ABILITIES[stats.ability].text if stats.ability else "",
        retired=card.retired or (card.unreleased and not is_previewing()),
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
    faces = [face_of(card, looks[card.rarity_id]) for card in cards]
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
    )
