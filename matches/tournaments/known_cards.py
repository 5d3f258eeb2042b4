"""The cards that events may have shown, which must keep their faces if their set is held back again."""

from collecting.models import Game, StoredRecipe


def known_codes(game: Game) -> set[str]:
    codes, digests = set[str](), set[str]()
    for basic_cards, recipes in game.tournaments.values_list("basic_cards", "recipes"):
        codes.update(basic_cards)
        digests.update(recipes.values())
    return codes.union(*(StoredRecipe.load(digest).codes for digest in digests))
