"""The usual resource routes for a game's cards, rarities, pack types, boxes and decks."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSetMixin

from collecting.api import serializers
from collecting.api.base import GameEndpoint, Who
from collecting.api.paging import page_of_ids
from collecting.attributes import finding
from collecting.attributes.settings import without_hidden
from collecting.editing import Edit, checks, editing
from collecting.editing.currencies import delete_currency, save_currency
from collecting.editing.deleting import deleted_twin, holders
from collecting.editing.rarity_names import distinct_rarity_names
from collecting.models import Box, Card, Currency, Deck, PackType, Rarity
from collecting.models.games import Role
from guards.refusals import Invalid, Refusal

REPLACE_DELETED = OpenApiParameter(
    "replace_deleted", bool, description="Take the place of a deleted one that players hold."
)


class ReplacesDeleted(Refusal):
    code = "replaces_deleted"


class Parts(ViewSetMixin, mixins.ListModelMixin, mixins.RetrieveModelMixin, GameEndpoint):
    readers, writers = Who.ANYONE, Who.DESIGNER
    previews = True
    ordering = ("position", "id")
    filters: dict[str, str] = {}  # query parameter: lookup

    def get_queryset(self) -> QuerySet[Any]:
        asked = self.request.query_params
        lookups = {lookup: asked[name] for name, lookup in self.filters.items() if name in asked}
        return super().get_queryset().filter(game__slug=self.kwargs.get("game"), **lookups)

    @extend_schema(parameters=[REPLACE_DELETED])
    def create(self, request: Request, **route: Any) -> Response:
        return Response(self._save(new=True), 201)

    def update(self, request: Request, **route: Any) -> Response:
        return Response(self._save())

    def partial_update(self, request: Request, **route: Any) -> Response:
        return Response(self._save(partial=True))

    def destroy(self, request: Request, **route: Any) -> Response:
        with editing(self.game, self.user) as edit:
            self.delete_row(edit, self.get_object())
        return Response(status=204)

    def _save(self, new: bool = False, partial: bool = False) -> Any:
        with editing(self.game, self.user) as edit, distinct_rarity_names(self.game):
            # Read under the edit's lock, so that two edits of different fields both hold.
            stored = None if new else self.get_object()
            serializer: Any = self.get_serializer(stored, data=self.request.data, partial=partial)
            row = serializer.edited()
            self._require_leave_to_replace(row)
            self.save_row(edit, row)
        row.refresh_from_db()
        return self.get_serializer(row).data

    def save_row(self, edit: Edit, row: Any) -> None:
        edit.save(row)

    def delete_row(self, edit: Edit, row: Any) -> None:
        edit.delete(row)

    def _require_leave_to_replace(self, row: Any) -> None:
        """Refuse to turn a deleted part that players hold into one of another name, unless asked to."""
        twin = deleted_twin(self.game, row)
        if not twin or twin.name == row.name or self.request.query_params.get("replace_deleted") == "true":
            return
        if players := holders(twin):
            detail = _(
                "That would replace the deleted %(part)s for the players who hold it (%(players)d). "
                "Choose another %(key)s, or add ?replace_deleted=true."
            )
            facts = {"part": checks.title(twin), "players": players, "key": self.lookup_field}
            raise ReplacesDeleted(detail % facts, players=players)


CARD_FILTERS = {
    "search": "name__icontains",
    "rarity": "rarity__name",
    "variant_of": "variant_of__code",
    "variant": "variant",
    **{
        name: name for name in ("code", "name", "set", "number", "kind", "type", "style", "artist", "ability")
    },
}


CARD_PARAMETERS = [
    *map(OpenApiParameter, CARD_FILTERS),
    OpenApiParameter("attribute", many=True, description=finding.CONDITION_HELP),
    OpenApiParameter("sort", description=finding.SORT_HELP),
]


@extend_schema_view(list=extend_schema(parameters=CARD_PARAMETERS))
class Cards(Parts):
    """The game's cards and tokens. Players keep their copies of a deleted card."""

    queryset = Card.objects.select_related("rarity", "variant_of")
    serializer_class = serializers.CardSerializer
    lookup_field = "code"
    filters = CARD_FILTERS

    @cached_property
    def designs(self) -> bool:
        return hasattr(self, "game") and self.game.allows(self.request.user, Role.DESIGNER)

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "designs": self.designs}

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        conditions = finding.read_conditions(request.query_params.getlist("attribute"))
        sort = request.query_params.get("sort", "")
        if sort and not finding.is_attribute_sort(sort):
            raise Invalid(_("Sort by attribute:NAME or -attribute:NAME."), "sort")
        if not (conditions or sort):
            return super().list(request, *args, **route)
        # The two databases compare JSON differently, so this is done here, as for the binder.
        cards, settings = self.get_queryset(), [] if self.designs else self.game.card_attributes
        values = {pk: without_hidden(own, settings) for pk, own in cards.values_list("pk", "attributes")}
        ordered = finding.sorted_by([*values], values.__getitem__, sort) if sort else [*values]
        ids, following = page_of_ids(
            request, ordered, finding.having(ordered, values.__getitem__, conditions)
        )
        found = cards.in_bulk(ids)
        page = [found[pk] for pk in ids if pk in found]
        return Response({"next": following, "results": self.get_serializer(page, many=True).data})


class Decks(Parts):
    """The creator's decks and token stacks, which tiers draw from."""

    queryset = Deck.objects.all()
    serializer_class = serializers.DeckSerializer
    lookup_field = "code"


class Packs(Parts):
    """Pack types, in shop order. Packs already sold still open after their type is deleted."""

    queryset = PackType.objects.all()
    serializer_class = serializers.PackSerializer
    lookup_field, lookup_url_kwarg = "slug", "pack"


class Boxes(Parts):
    """Boxes, which open into packs."""

    queryset = Box.objects.select_related("pack")
    serializer_class = serializers.BoxSerializer
    lookup_field, lookup_url_kwarg = "slug", "box"


class Currencies(Parts):
    """The game's currencies besides the first, whose code is "main". Players keep a deleted one's balance."""

    queryset = Currency.objects.all()
    serializer_class = serializers.CurrencySerializer
    lookup_field, lookup_url_kwarg = "code", "currency"

    def save_row(self, edit: Edit, row: Any) -> None:
        save_currency(edit, row)

    def delete_row(self, edit: Edit, row: Any) -> None:
        delete_currency(edit, row)


class Rarities(Parts):
    """Rarities, in order. Their percentages always total 100; PUT on the list changes several at once."""

    queryset = Rarity.objects.all()
    serializer_class = serializers.RaritySerializer

    @extend_schema(
        parameters=[OpenApiParameter("move_to", description="The rarity that takes its cards and chance.")]
    )
    def destroy(self, request: Request, **route: Any) -> Response:
        with editing(self.game, self.user) as edit:
            rarity, heir = self.get_object(), self._named(request.query_params.get("move_to"))
            edit.delete_rarity(rarity, heir)
            if heir:
                heir.percent += rarity.percent
                edit.save(heir)
        return Response(status=204)

    @extend_schema(
        operation_id="rarities_replace",
        request=serializers.RarityListSerializer,
        responses=serializers.RarityListSerializer,
    )
    def replace(self, request: Request, **route: Any) -> Response:
        """Set all the rarities and their order. Those left out are deleted."""
        asked = self.valid(serializers.RarityListSerializer)
        with editing(self.game, self.user) as edit, distinct_rarity_names(self.game):
            stored = {rarity.pk: rarity for rarity in self.game.rarities.all()}
            listed_ids = {values.get("id") for values in asked["rarities"]}
            ids = {rarity.name: pk for pk, rarity in stored.items() if pk not in listed_ids}
            rarities = []
            for values in asked["rarities"]:
                pk = values.pop("id", None) or ids.pop(values["name"], None)
                if pk and pk not in stored:
                    raise Invalid(_("The game has no rarity %d, or it is listed twice.") % pk, "rarities")
                rarities.append(
                    serializers.RaritySerializer().fill(stored.pop(pk) if pk else Rarity(), values)
                )
            edit.save_rarities(rarities)
            for rarity in self.game.rarities.filter(pk__in=stored):
                edit.delete_rarity(rarity, self._named(asked.get("move_to")))
        return Response({"rarities": serializers.RaritySerializer(rarities, many=True).data})

    def _named(self, name: str | None) -> Rarity | None:
        if name is None:
            return None
        if rarity := self.game.rarities.filter(name=name).first():
            return rarity
        raise Invalid(_("The game has no rarity “%s”.") % name, "move_to")


class ShopOrder(GameEndpoint):
    writers = Who.DESIGNER
    serializer_class = serializers.ShopOrderSerializer

    def put(self, request: Request, game: str) -> Response:
        """Set the order of the pack types, the boxes, or both."""
        asked = self.valid(serializers.ShopOrderSerializer)
        with editing(self.game, self.user) as edit:
            for name, slugs in asked.items():
                stored = self.game.pack_types if name == "packs" else self.game.boxes
                rows = {row.slug: row for row in stored.all()}
                if sorted(slugs) != sorted(rows):
                    raise Invalid(_("List each of these once: %s.") % ", ".join(rows), name)
                edit.reorder([rows[slug] for slug in slugs])
        return Response(asked)
