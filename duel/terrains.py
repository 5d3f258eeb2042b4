"""The ground that a lane is fought on. Each match draws three; `duel.lanes` carries them out."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    text: str


TERRAINS: dict[str, Terrain] = {
    "meadow": Terrain("Meadow", "Open ground. No special rule."),
    "peak": Terrain("Peak", "Cards that cost 4 or more have +2."),
    "thicket": Terrain("Thicket", "Cards that cost 2 or less have +1."),
    "bridge": Terrain("Bridge", "Room for only two cards a side."),
    "ruins": Terrain("Ruins", "Abilities do nothing here."),
    "shore": Terrain("Shore", "No cards can be played after turn 4."),
    "camp": Terrain("Camp", "The side with more cards has +3."),
}
