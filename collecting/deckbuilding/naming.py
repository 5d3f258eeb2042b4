"""Finds the cards that a line of a deck list means. Names may repeat; codes do not."""

import re
from collections import defaultdict
from collections.abc import Callable

from cardfiles.words import as_typed, faces_of, letters_of, one_line
from collecting.display import CardFace, game_cards
from collecting.models import Card, Game
from collecting.models.visibility import by_revision

# Other programs follow a name with its printing: "(SET) 12", "[SET]", "|SET", "SET 12", "*F*".
MOST_WORDS_AFTER = 8
BREAK = re.compile(r"\s+|(?=[(\[|])")
MARKED = re.compile(r"\s*[(\[|#*<]")
SET_AND_NUMBER = re.compile(r"\s+[A-Z][A-Za-z0-9-]{0,7}\s+[A-Za-z]{0,4}-?\d+[a-z]?\s*$")


class Names:
    """Looks a game's cards up by code, by name, by the name of one half, or by the name's letters alone."""

    def __init__(self, faces: list[CardFace]) -> None:
        self.by_code = {one_line(face.code): face for face in faces}
        self.by_name: dict[str, list[CardFace]] = defaultdict(list)
        # What a list may head its sections with: the game's types, each word of them, rarities and sets.
        labels = {label for face in faces for label in (face.type, face.rarity.name, face.set)}
        self.groups = {letters_of(part) for label in labels for part in (label, *label.split())} - {""}
        self._by_half: dict[str, list[CardFace]] = defaultdict(list)
        self._by_letters: dict[str, list[CardFace]] = defaultdict(list)
        for face in sorted(
            faces, key=lambda face: (face.retired, face.kind != Card.Kind.CARD, bool(face.variant_of))
        ):
            self.by_name[as_typed(face.name)].append(face)
            self._by_letters[letters_of(face.name)].append(face)
            for half in dict.fromkeys(map(as_typed, faces_of(face.name))):
                self._by_half[half].append(face)

    @property
    def nbytes(self) -> int:
        return 700 * (len(self.by_code) + 1)  # the faces are counted with the game's cards

    def named(self, name: str) -> list[CardFace]:
        key = as_typed(name)
        return self.by_name.get(key) or _of_one_name(self._by_half.get(key, []))

    def spelt_like(self, name: str) -> list[CardFace]:
        """Find the cards of one name, whatever punctuation and spacing were typed."""
        key = letters_of(name)
        return self.named(name) or _of_one_name(self._by_letters.get(key, []) if key else [])

    def find(self, text: str, loosely: bool = False) -> list[CardFace]:
        """Find every card that fits, playable ones first. Loosely, punctuation does not count."""
        if text.endswith("]"):
            for bracket in re.finditer(r"\[", text):
                face = self.by_code.get(text[bracket.end() : -1])
                named = self.named(text[: bracket.start()])
                # Beside another card's name, it is a set that happens to read like a code.
                if face and (not named or face in named):
                    return [face]
        if named := self.named(text):
            return named
        if text in self.by_code:
            return [self.by_code[text]]
        if loosely:
            return self.spelt_like(text) or self._with_printing(text, self.spelt_like)
        return self._with_printing(text, self.named)

    def _with_printing(self, text: str, look_up: Callable[[str], list[CardFace]]) -> list[CardFace]:
        for cut in reversed([found.start() for found in BREAK.finditer(text)][-MOST_WORDS_AFTER:]):
            named, rest = look_up(text[:cut]), text[cut:]
            if not named:
                continue
            fits = [_fit(face, rest) for face in named]
            if MARKED.match(rest) or SET_AND_NUMBER.match(rest) or max(fits) >= 2:
                return [face for face, fit in zip(named, fits, strict=True) if fit == max(fits)]
        return []


def _of_one_name(faces: list[CardFace]) -> list[CardFace]:
    """Return the cards if they share one name. A spelling that fits two names means neither."""
    return faces if len({as_typed(face.name) for face in faces}) == 1 else []


def _fit(face: CardFace, printing: str) -> int:
    told = _words(printing.replace("*F*", " foil "))
    facts = ((face.code, 8), (face.set, 4), (face.style, 2), (face.variant, 2), (face.number, 1))
    return sum(weight for fact, weight in facts if fact and _words(fact) in told)


def _words(text: str) -> str:
    return " {} ".format(" ".join(word.lstrip("0") or "0" for word in re.findall(r"\w+", as_typed(text))))


@by_revision
def names_of(game: Game) -> Names:
    """Return what finds the game's cards by the names in a decklist."""
    return Names(list(game_cards(game).by_code.values()))
