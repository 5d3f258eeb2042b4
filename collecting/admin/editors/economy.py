"""The Collecting page: currency, rewards, rarities, pack types and boxes, saved together."""

from dataclasses import replace
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from collecting.admin.fields import PercentField
from collecting.admin.forms import Conflict, EditorForm, attempt, render_preview, wants_preview
from collecting.admin.pages import designer_page, render_admin
from collecting.display import CardFace, face_of, game_cards, look_of
from collecting.editing import Edit, checks
from collecting.editing.rarity_names import distinct_rarity_names
from collecting.journal.currencies import currencies_of
from collecting.models import Box, Card, Game, PackType, Rarity
from guards.refusals import Invalid

REWARDS = ["win_vs_ai", "win_vs_players", "lose_vs_ai", "lose_vs_players"]
PLAYED = ["duel_min_cards", "duel_min_turns", "duel_daily_pair_limit"]
LOOKS = ["colour", "applies_to", "sheen", "finish", "fill_transparent", "reveal"]


class CurrencyForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = [
            "currency",
            "currency_icon",
            "craft_currency",
            "starting_balance",
            *REWARDS,
            "daily_reward_cap",
            *PLAYED,
        ]
        labels = {"currency": _("Currency name"), "currency_icon": _("Icon")}


class RarityRow(EditorForm):
    percent = PercentField(label=_("Percentage"), required=False)
    deleted = forms.BooleanField(required=False, widget=forms.HiddenInput)
    move_to = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta(EditorForm.Meta):
        model = Rarity
        fields = ["name", "percent", *LOOKS, "max_copies", "refund", "craft_cost"]
        help_texts = {
            "applies_to": _("Whether the colour paints the border or the whole card."),
            "sheen": _("Makes the frame shine like metal."),
            "finish": _("A layer over the card that catches the light as it tilts."),
            "fill_transparent": _("Shows the frame's colour through the transparent parts of the art."),
            "reveal": _("Special glows before it turns. Epic also builds up and strikes. Both come last."),
        }


class PackRow(EditorForm):
    class Meta(EditorForm.Meta):
        model = PackType
        fields = ["name", "colour", "cost", "currency"]


class BoxRow(EditorForm):
    class Meta(EditorForm.Meta):
        model = Box
        fields = ["name", "cost", "currency"]


class Rows:
    """One list of the page. Each row posts its key, in the order shown: its id, or any text for a new one."""

    def __init__(self, request: HttpRequest, game: Game, kind: str, form: Any, rows: QuerySet[Any]) -> None:
        self.kind, self.current = kind, rows.filter(retired=False).order_by("position", "id")
        posted = request.POST.getlist(kind) if request.method == "POST" else []
        checks.require_at_most(rows.model, len(posted) // 2)  # deleted rows are posted too
        stored = {str(row.pk): row for row in rows.order_by("position", "id")}
        self.posted: dict[str, EditorForm] = {}
        for key in posted:
            if key in stored or kind == "rarity":
                row = form(request, game, stored.get(key) or Rarity(), prefix=f"{kind}-{key}")
                row.is_valid()
                if not row.instance.retired or (row.edited() and not is_deleted(row)):
                    self.posted[key] = row
        # All of them at first, and after a refused save those that were added meanwhile.
        unposted = {key: row for key, row in stored.items() if key not in self.posted and not row.retired}
        self.shown = self.posted | {
            key: form(HttpRequest(), game, row, prefix=f"{kind}-{key}") for key, row in unposted.items()
        }
        drawn_order = request.POST.get(f"{kind}-order", "") if posted else " ".join(unposted)
        self.drawn_order = drawn_order.split()

    def kept(self) -> dict[str, EditorForm]:
        return {key: row for key, row in self.posted.items() if not is_deleted(row)}

    def merge(self) -> bool:
        """Merge every row that stays, and say whether there was no conflict."""
        return all([row.merge() for row in self.kept().values()])  # noqa: C419

    def in_order(self) -> list[Any]:
        """Return every row that stays: in the posted order if any was moved here, and otherwise as stored."""
        rows = {key: row.instance for key, row in self.kept().items()}
        stored = {str(row.pk): row for row in self.current.all()}
        rows |= {key: row for key, row in stored.items() if key not in self.posted}
        as_drawn = [key for key in self.drawn_order if key in self.posted]
        if not as_drawn or list(self.posted)[: len(as_drawn)] != as_drawn:
            return list(rows.values())
        return [rows[key] for key in {**stored, **rows} if key in rows]


def is_deleted(row: EditorForm) -> bool:
    return bool(row.cleaned_data.get("deleted"))


class CollectingPage:
    """The forms of the Collecting page, which are saved together or not at all."""

    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.game, self.currency = game, CurrencyForm(request, game, game)
        rarities = Rarity.with_retired.filter(game=game)
        packs, boxes = PackType.with_retired.filter(game=game), Box.with_retired.filter(game=game)
        counted = rarities.annotate(card_count=Count("cards", filter=Q(cards__retired=False)))
        self.rarities = Rows(request, game, "rarity", RarityRow, counted)
        self.packs = Rows(request, game, "pack", PackRow, packs)
        self.boxes = Rows(request, game, "box", BoxRow, boxes.select_related("pack"))
        self.lists = [self.rarities, self.packs, self.boxes]

    def rows_are_valid(self) -> bool:
        return all(row.is_valid() for rows in self.lists for row in rows.kept().values())

    def write(self, edit: Edit) -> None:
        if not self.rows_are_valid():
            raise Invalid(_("Correct the fields that are marked."))
        merged = [self.currency.merge(), *(rows.merge() for rows in self.lists)]
        if not all(merged):
            raise Conflict(self.currency, *(row for rows in self.lists for row in rows.posted.values()))
        self.currency.save_merged(edit)
        # Before the rarities, whose renaming rewrites the packs.
        for rows in (self.packs, self.boxes):
            for row in rows.posted.values():
                if row.edited() or row.instance.retired != row.stored.retired:
                    row.save_merged(edit)
            edit.reorder(rows.in_order())
        with distinct_rarity_names(self.game):
            edit.save_rarities(self.rarities.in_order())
            for row in self.rarities.posted.values():
                if is_deleted(row) and row.stored:
                    edit.delete_rarity(row.stored, self._heir(row))

    def _heir(self, row: EditorForm) -> Rarity | None:
        """Find the rarity that takes a deleted one's cards, through any that are deleted in their turn."""
        for _step in self.rarities.posted:
            if (heir := self.rarities.posted.get(row.cleaned_data.get("move_to", ""))) is None:
                break
            if not is_deleted(row := heir):
                return cast(Rarity, row.instance)
        return None


@designer_page
def collecting(request: HttpRequest, game: Game) -> HttpResponse:
    if wants_preview(request):
        return _preview(request, game)
    page = CollectingPage(request, game)
    if attempt(request, game, page.currency, page.write):
        messages.success(request, _("Saved."))
        return redirect("game-admin:collecting", game.slug)
    context = {
        "form": page.currency,
        "rarities": page.rarities.shown.items(),
        "packs": page.packs.shown.items(),
        "boxes": page.boxes.shown.items(),
        "further_currencies": list(currencies_of(game).values())[1:],
        "lists": page.lists,
        "blank_rarity": RarityRow(HttpRequest(), game, Rarity(), prefix="rarity-__key__"),
    }
    return render_admin(request, "admin/editors/collecting.html", _("Collecting"), context)


def _preview(request: HttpRequest, game: Game) -> HttpResponse:
    """Render one of the rarity's cards as it would look."""
    key, keys = request.POST.get("shown", ""), request.POST.getlist("rarity")
    stored = next((rarity for rarity in game.rarities.all() if str(rarity.pk) == key), Rarity())
    row = RarityRow(request, game, stored, prefix=f"rarity-{key}")
    row.is_valid()  # which copies the valid fields
    look = replace(look_of(row.instance, game), rank=keys.index(key) if key in keys else 0)
    return render_preview(request, "card", {"face": replace(_example(game, stored), rarity=look)})


def _example(game: Game, rarity: Rarity) -> CardFace:
    cards = game_cards(game).cards
    stand_in = (
        cards[0] if cards else face_of(Card(code="example", name=str(_("Your card"))), look_of(rarity, game))
    )
    return next((face for face in cards if face.rarity.name == rarity.name), stand_in)
