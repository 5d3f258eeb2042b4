"""Turns cards to showing their picture whole."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from collecting.editing import Edit
from collecting.models import Game
from collecting.models.games import Face


def show_whole(edit: Edit, codes: Collection[str]) -> None:
    """Show these cards' pictures whole: by the game's setting, unless other cards have art in a frame."""
    game, wanted = edit.game, set(codes)
    if Game.objects.filter(pk=game.pk, card_face=Face.IMAGE).exists():
        return
    following = game.cards.exclude(art="").filter(card_face="").values_list("pk", "code", "variant_of__code")
    chosen = [pk for pk, code, base in following if wanted & {code, base}]
    if len(chosen) == len(following):
        game.card_face = Face.IMAGE
        Game.objects.filter(pk=game.pk).update(card_face=Face.IMAGE)
    else:
        for start in range(0, len(chosen), 10_000):
            game.cards.filter(pk__in=chosen[start : start + 10_000]).update(card_face=Face.IMAGE)
    edit.note(_("Set %d cards to show their picture whole") % len(chosen))
