"""Proposes an order, percentages, colours and reveal styles for a file's rarities."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from cardfiles.cardlist import NO_RARITY
from cardfiles.words import bare

# How rare the usual names are, from 0 to 100, in English, French, German, Spanish and Japanese.
_SCALE = {
    5: "basic basicland land free token t starter",
    10: "c common normal n commune commun häufig gewöhnlich común コモン bronze",
    15: "shortprint",
    20: "u uc uncommon peucommune peucommun inhabituelle ungewöhnlich nichtsohäufig infrecuente pococomún "
    "アンコモン silver",
    30: "r rare selten rara raro レア gold",
    40: "rareholo holorare rr doublerare",
    50: "e epic épique episch épica épico エピック super superrare s ar illustrationrare",
    55: "sr ultrarare rareultra スーパーレア",
    60: "m mythic mythicrare mythique mythisch mítica mítico majestic",
    65: "sar ssr specialillustrationrare",
    70: "l legendary legend légendaire legendär legendaria legendario レジェンド im",
    75: "holo special bonus ur secret secretrare raresecret",
    80: "f fabled enchanted hyperrare rarerainbow masterpiece",
}
_RARENESS = {bare(name): level for level, names in _SCALE.items() for name in names.split()}
_UNRANKED = {bare(name) for name in (NO_RARITY, "N/A", "none", "なし", "Auto")}
_GREY = "#9ca3af"
_COLOURS = ["#22c55e", "#3b82f6", "#06b6d4", "#a855f7", "#ec4899", "#ef4444", "#f97316", "#eab308"]
_FEW_COLOURS = {1: [1], 2: [1, 7], 3: [0, 1, 7], 4: [0, 1, 3, 7]}


def is_usual_rarity(name: str) -> bool:
    return len(name) > 2 and bare(name) in _RARENESS


def propose(counts: Mapping[str, int], order: Sequence[str] = ()) -> list[dict[str, Any]]:
    """Propose rarities in the game file's form, commonest first, totalling exactly 100.

    `counts` gives each rarity's cards that packs can deal.
    """
    ladder = _ranked({name: count for name, count in counts.items() if bare(name) not in _UNRANKED}, order)
    apart = [name for name in counts if bare(name) in _UNRANKED]
    weights = _weights(ladder, counts, order)
    if not any(weights.values()):
        weights = {name: float(count or not any(counts.values())) for name, count in counts.items()}
    percents = _percentages({name: weight for name, weight in weights.items() if weight})
    looks = {name: _look(position, len(ladder)) for position, name in enumerate(ladder)}
    return [
        {"name": name, "percent": percents.get(name, Decimal(0)), **looks.get(name, _look(0, 1))}
        for name in ladder + apart
    ]


def _weights(ladder: list[str], counts: Mapping[str, int], order: Sequence[str]) -> dict[str, float]:
    """Weigh the rarities so that each is rarer than the one before, as a whole and card for card."""
    # Each step up halves a card's chance, in smaller steps where there are many.
    step = max(0.5, (1 / 32) ** (1 / max(len(ladder) - 1, 1)))
    weights = {}
    chance, ceiling = 1.0, math.inf
    for name in ladder:
        weights[name] = weight = min(chance * counts[name], ceiling)
        # A handful of basic lands or tokens does not hold the commons down.
        below_common = name in order[: order.index("C")] if "C" in order else _RARENESS.get(bare(name)) == 5
        if weight and not below_common:
            chance, ceiling = weight / counts[name], weight * max(step, 0.75)
        chance *= step
    return weights


def _ranked(counts: Mapping[str, int], order: Sequence[str]) -> list[str]:
    most = max(counts.values(), default=0) or 1

    def rareness(name: str) -> tuple[float, int, str]:
        by_count = 10 + 14 * math.log2(most / max(counts[name], 1))
        level: float | None = order.index(name) if name in order else _RARENESS.get(bare(name))
        if level is None:
            # "Rare Holo VMAX" is no commoner than "Rare Holo", however many cards it has.
            level = max(by_count, 41 if "rare" in bare(name) else 0)
        return level, -counts[name], name

    return sorted(counts, key=rareness)


def _percentages(weights: Mapping[str, float]) -> dict[str, Decimal]:
    """Turn weights into round percentages, none of them zero; the commonest takes up the rounding."""
    unit = Decimal("0.1") if len(weights) <= 12 else Decimal("0.001")
    total = sum(weights.values())
    shares = {
        name: max(Decimal(100 * weight / total).quantize(unit), unit) for name, weight in weights.items()
    }
    if shares:
        shares[max(shares, key=shares.__getitem__)] += 100 - sum(shares.values())
    return shares


def _look(position: int, steps: int) -> dict[str, Any]:
    if position == 0:
        return {"colour": _GREY, "reveal": "normal", "sheen": False, "finish": "none"}
    above = steps - 1
    height = position / above
    shade = _FEW_COLOURS[above][position - 1] if above in _FEW_COLOURS else (position - 1) * 7 // (above - 1)
    reveal = "epic" if height > 0.8 and steps > 2 else "special" if height >= 0.4 else "normal"
    if position == 1 and steps > 3:
        reveal = "normal"
    finish = {"normal": "none", "special": "foil" if height > 0.7 else "none", "epic": "holographic"}[reveal]
    return {"colour": _COLOURS[shade], "reveal": reveal, "sheen": reveal != "normal", "finish": finish}
