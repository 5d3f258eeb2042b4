"""Reads a name for what to draw, so that an imported "Frost Dragon" is a dragon in the frost."""

import re

from collecting.art.palettes import PALETTES
from collecting.art.scenes import SCENES
from collecting.art.subjects import SUBJECTS

_ALSO_CALLED = {
    "wolf": "hound dog werewolf jackal",
    "stag": "deer elk hart unicorn",
    "cat": "lynx panther tiger",
    "ram": "goat sheep ox bull minotaur",
    "hare": "rabbit bunny",
    "dragon": "drake wyrm wyvern hydra",
    "frog": "toad",
    "raven": "crow bird hawk falcon eagle",
    "serpent": "snake viper cobra adder wurm",
    "phoenix": "angel griffin",
    "bat": "vampire imp",
    "moth": "butterfly faerie fairy sprite",
    "beetle": "bug insect scarab",
    "kraken": "octopus squid horror",
    "koi": "fish carp merfolk",
    "whale": "leviathan",
    "turtle": "tortoise",
    "mushroom": "fungus spore",
    "flower": "lotus lily bloom plant",
    "tree": "oak treefolk",
    "knight": "soldier warrior paladin guard champion",
    "mage": "wizard sorcerer shaman druid sage cleric",
    "rogue": "thief assassin ninja scout",
    "queen": "princess empress witch priestess",
    "golem": "giant construct robot elemental troll",
    "ghost": "spirit spectre specter wraith phantom",
    "skull": "skeleton zombie demon lich",
    "sword": "blade dagger",
    "crown": "king",
    "potion": "elixir",
    "book": "tome scroll",
    "crystal": "gem shard energy",
    "lantern": "lamp",
    "castle": "keep fortress citadel",
    "gate": "portal door",
    "ship": "pirate boat",
    "ember": "fire flame ash lava red",
    "frost": "ice snow winter",
    "tide": "water ocean river",
    "moss": "grass leaf green",
    "void": "shadow dark darkness psychic",
    "moon": "night",
    "storm": "lightning thunder metal steel",
    "sun": "gold golden",
    "venom": "poison swamp",
    "peaks": "mountain",
    "dunes": "desert sand",
    "cavern": "cave",
    "clouds": "sky cloud",
}
_MEANS = {word: name for name, words in _ALSO_CALLED.items() for word in words.split()} | {
    name: name for name in (*SUBJECTS, *SCENES, *PALETTES)
}


def hinted_words(text: str) -> list[str]:
    """Return the subjects, scenes and palettes that the text mentions, in order."""
    meanings = (
        _MEANS.get(word) or _MEANS.get(word.removesuffix("s")) for word in re.findall(r"[a-z]+", text.lower())
    )
    return [meaning for meaning in meanings if meaning]
