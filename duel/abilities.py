"""The abilities that a creator can give a card. `duel.lanes` and `duel.rules` carry them out."""

from dataclasses import dataclass

from duel.wording import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Ability:
    name: str
    text: str
    # The power that a card gives up for it, when its power is left to the defaults.
    worth: int


ABILITIES: dict[str, Ability] = {
    "ambush": Ability(_("Ambush"), _("+3 power if your rival plays here on the same turn."), 1),
    "comeback": Ability(_("Comeback"), _("+3 power if played in a lane you are losing."), 2),
    "grow": Ability(_("Grow"), _("+1 power on each later turn."), 2),
    "guard": Ability(_("Guard"), _("Your rival's Ambush and Strike fail here."), 0),
    "lone": Ability(_("Lone"), _("+3 power while it is your only card here."), 1),
    "rally": Ability(_("Rally"), _("Your other cards here have +1 power."), 1),
    "scout": Ability(_("Scout"), _("Draw a card when played."), 1),
    "strike": Ability(_("Strike"), _("The strongest rival card here loses 2 power."), 1),
    "surge": Ability(_("Surge"), _("+1 energy on your next turn."), 1),
}
