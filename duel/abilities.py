"""The abilities that a creator can give a card. `duel.lanes` and `duel.rules` carry them out."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ability:
    name: str
    text: str
    # The power that a card gives up for it, when its power is left to the defaults.
    worth: int


ABILITIES: dict[str, Ability] = {
    "ambush": Ability("Ambush", "+3 power if your rival plays here on the same turn.", 1),
    "comeback": Ability("Comeback", "+3 power if played in a lane you are losing.", 2),
    "grow": Ability("Grow", "+1 power on each later turn.", 2),
    "guard": Ability("Guard", "Your rival's Ambush and Strike fail here.", 0),
    "lone": Ability("Lone", "+3 power while it is your only card here.", 1),
    "rally": Ability("Rally", "Your other cards here have +1 power.", 1),
    "scout": Ability("Scout", "Draw a card when played.", 1),
    "strike": Ability("Strike", "The strongest rival card here loses 2 power.", 1),
    "surge": Ability("Surge", "+1 energy on your next turn.", 1),
}
