"""The game file's `access` key."""

from typing import Literal

from django.utils.translation import ngettext

from collecting.gamefile.keys import add_field, add_warnings
from collecting.invitations.inviting import never_invited
from collecting.models.games import Access, Game


def players_left_outside(game: Game) -> list[str]:
    """Warn of players who cannot get in, now that the game is by invitation."""
    count = never_invited(game).count() if game.access == Access.INVITE else 0
    warning = ngettext(
        "%d earlier player has no invitation and cannot see the game. Let them in under Invitations.",
        "%d earlier players have no invitation and cannot see the game. Let them in under Invitations.",
        count,
    )
    return [warning % count] if count else []


add_field("game", "access", Literal["public", "link", "invite"], default="public")
add_warnings(players_left_outside)
