"""The ground that a lane is fought on. Each match draws three; `duel.lanes` carries them out."""

from dataclasses import dataclass

from duel.wording import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    text: str


TERRAINS: dict[str, Terrain] = {
    "meadow": Terrain(_("Meadow"), _("Open ground. No special rule.")),
    "peak": Terrain(_("Peak"), _("Cards that cost 4 or more have +2.")),
    "thicket": Terrain(_("Thicket"), _("Cards that cost 2 or less have +1.")),
    "bridge": Terrain(_("Bridge"), _("Room for only two cards a side.")),
    "ruins": Terrain(_("Ruins"), _("Abilities do nothing here.")),
    "shore": Terrain(_("Shore"), _("No cards can be played after turn 4.")),
    "camp": Terrain(_("Camp"), _("The side with more cards has +3.")),
}
