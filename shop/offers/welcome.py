"""The gift that a player gets once, on first coming to the game."""

from collecting.editing import Edit
from collecting.journal.goods import check_goods, give
from collecting.journal.stored import still_there
from collecting.models import Game, Wallet
from collecting.models.visibility import previewing
from shop.offers.models import WELCOME


def set_welcome(edit: Edit, goods: object) -> None:
    """Make these goods the welcome gift. Empty goods mean that there is none."""
    game = Game.objects.get(pk=edit.game.pk)
    game.welcome = edit.game.welcome = check_goods(game, goods, "welcome", allow_empty=True)
    edit.save(game)


@previewing(False)
def give_welcome(wallet: Wallet) -> None:
    """Give a locked wallet what is left of the gift. It always fits: a refusal would keep them out."""
    if goods := still_there(wallet.game, wallet.game.welcome):
        give(wallet, goods, WELCOME, wallet.pk, refund_extra=True, check_room=False)
