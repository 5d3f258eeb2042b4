"""The one editor for goods: a form field whose widget picks currency, cards, packs, boxes and decks."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from collecting.admin.fields import DocumentField, PageWidget
from collecting.display import game_cards
from collecting.journal.currencies import currencies_of
from collecting.journal.goods import Goods, check_goods
from collecting.models import Game
from guards import exact_json
from guards.refusals import Invalid


class GoodsInput(PageWidget):
    """A widget that brings its own script and card picker, so a page needs only to show the field."""

    template_name = "admin/widgets/goods.html"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        game = self.game
        choices = {
            "currency": [(code, currency.name) for code, currency in currencies_of(game).items()],
            "packs": list(game.pack_types.values_list("slug", "name")),
            "boxes": list(game.boxes.values_list("slug", "name")),
            "decks": list(game.decks.values_list("code", "name")),
            "cards": self._chosen_cards(value),
        }
        return super().get_context(name, value, attrs) | {"game": game, "choices": exact_json.dumps(choices)}

    def _chosen_cards(self, value: Any) -> list[tuple[str, str]]:
        """Name the cards that the value holds. The whole list is fetched only if the picker is opened."""
        try:
            codes = list(exact_json.loads(value or "{}")["cards"].keys())
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
            return []
        known = game_cards(self.game).by_code
        return [(code, known[code].name) for code in codes if code in known and not known[code].retired]


class GoodsField(DocumentField):
    """Goods that the game has, posted as one JSON value. Add it in the form's `__init__`.

    With `required=False` it may be left empty, and then cleans to {}.
    """

    def __init__(self, game: Game, **options: Any) -> None:
        nothing = _("Choose some currency, cards, packs, boxes or decks.")
        options.setdefault("error_messages", {"required": nothing})
        super().__init__(widget=GoodsInput(game), **options)
        self.game = game

    def clean(self, value: Any) -> Goods:
        try:
            return check_goods(self.game, super().clean(value), allow_empty=not self.required)
        except Invalid as refusal:
            raise ValidationError(refusal.detail) from refusal
