"""Landscapes. Each function draws one layer in one colour; `depth` runs from 0 (far) to 2 (near)."""

from collections.abc import Callable, Iterator
from random import Random

LEFT, RIGHT, BOTTOM = -400, 400, 200


def _across(chance: Random, least: int, most: int) -> Iterator[int]:
    x = LEFT - chance.randint(0, most)
    while x < RIGHT + most:
        yield x
        x += chance.randint(least, most)


def _floor(depth: int) -> int:
    return 70 + depth * 36


def _path(outline: str, extra: str = "") -> str:
    return f'<path d="{outline}" {extra}/>'


def _hills(chance: Random, depth: int, height: int = 24) -> str:
    y = _floor(depth)
    humps = "".join(
        f"S{x - 60} {(top := y + chance.randint(-height, height // 2))} {x} {top}"
        for x in _across(chance, 130, 220)
    )
    return _path(f"M-700 {BOTTOM}V{y}{humps}V{BOTTOM}z")


def dunes(chance: Random, depth: int) -> str:
    pyramids = "".join(
        _path(f"M{x - (size := chance.randint(50, 110))} 90l{size} {-size} {size} {size}z")
        + _path(f"M{x} {90 - size}l{size} {size}H{x + size // 4}z", 'fill="#000" opacity=".14"')
        for x in (_across(chance, 170, 300) if depth == 0 else ())
    )
    return pyramids + _hills(chance, depth, 40)


def peaks(chance: Random, depth: int) -> str:
    mountains = []
    for x in _across(chance, 80, 150):
        height = chance.randint(70, 150) - depth * 22 + abs(x) // 8
        top, half = _floor(depth) + 30 - height, height * 9 // 10
        step = height // 4
        mountains.append(_path(f"M{x - half * 2} {top + height * 2}L{x} {top}l{half * 2} {height * 2}z"))
        facet = f"M{x} {top}l-6 {step} 12 {step // 2}-20 {step} 8 {step}L{x - half} {top + height}z"
        mountains.append(_path(facet, f'fill="#fff" opacity="{0.2 - depth * 0.07:.2f}"'))
    return "".join(mountains) + _hills(chance, depth + 1)


def forest(chance: Random, depth: int) -> str:
    trees = []
    for x in _across(chance, 22 + depth * 26, 44 + depth * 46):
        bough = chance.randint(12, 19) + depth * 5 + min(abs(x), 200) * depth // 30
        top = _floor(depth) + 14 - bough * 5
        trees += [
            f"M{x} {top + tier * bough}l{(half := bough * (tier + 3) // 5)} {bough * 2}h{-2 * half}z"
            for tier in range(4)
        ]
    return _path("".join(trees)) + _hills(chance, depth, 12)


def sea(chance: Random, depth: int) -> str:
    width = 36 + depth * 30
    waves = f"q{width * 2 // 3} {width // 4} {width} 0" * (900 // width + 1)
    crest = f"M{LEFT - chance.randint(0, width)} {_floor(depth)}{waves}"
    return _path(f"{crest}V{BOTTOM}H-500z") + _path(crest, 'fill="none" stroke="#fff" opacity=".4"')


def reef(chance: Random, depth: int) -> str:
    fronds = "".join(
        f"M{x} {_floor(depth) + 40}q{(sway := chance.randint(12, 22))} {-(rise := chance.randint(26, 64))} 0 "
        f"{-rise * 2}t4 {-rise * 2}q{-sway - 10} {rise} {4 + depth * 3} {rise * 2}t0 {rise * 2}z"
        for x in _across(chance, 26, 60 + depth * 40)
    )
    return _path(fronds) + _hills(chance, depth + 1)


def city(chance: Random, depth: int) -> str:
    houses, windows = [], []
    for x in _across(chance, 30, 62):
        half, top = chance.randint(10, 20), _floor(depth) - chance.randint(0, 80) - min(abs(x), 200) // 6
        dome, spire = f"q0 -22 {half} -30q{half} 8 {half} 30", f"h-4l{half + 4} -44 {half + 4} 44h-4"
        houses.append(f"M{x - half} {BOTTOM}V{top}{chance.choice((dome, spire, spire))}V{BOTTOM}z")
        windows.append(f"M{x - 2} {top + chance.randint(6, 30)}h4v9h-4z")
    lit = _path("".join(windows), 'fill="#ffe9a8" opacity=".75"')
    return _path("".join(houses)) + lit + _hills(chance, depth, 6)


def ruins(chance: Random, depth: int) -> str:
    columns = []
    for x in _across(chance, 60 + depth * 40, 110 + depth * 60):
        width, top = 13 + depth * 7, _floor(depth) - chance.randint(50, 120 + depth * 40)
        broken = f"l{width // 2} 12 {width - width // 2} -5"
        whole = f"l-6 -7v-7h{width + 12}v7l-6 7"
        arch = f"q0 -44 50 -50l4 14q{width - 54} 6 {width - 54} 36"
        columns.append(f"M{x} {BOTTOM}V{top}{chance.choice((broken, whole, arch))}V{BOTTOM}z")
    return _path("".join(columns)) + _hills(chance, depth, 10)


def cavern(chance: Random, depth: int) -> str:
    spikes = []
    for x in _across(chance, 22, 54):
        reach, half = chance.randint(10, 80) + min(abs(x), 220) // 3, chance.randint(14, 28)
        spikes.append(
            f"M{x - half * 2} -200L{x - 8} {-130 - depth * 30}l8 {reach} 8 {-reach}L{x + half * 2} -200z"
        )
        spikes.append(f"M{x - half} {BOTTOM}L{x + 9} {_floor(depth) + 50 - reach}L{x + half + 18} {BOTTOM}z")
    return _path("".join(spikes)) + _hills(chance, depth + 1)


def clouds(chance: Random, depth: int) -> str:
    puffs = "".join(
        f'<circle cx="{x}" cy="{_floor(depth) + 44 - min(abs(x), 260) // 5}" r="{chance.randint(26, 56)}"/>'
        for x in _across(chance, 30, 56)
    )
    return puffs + _path(
        f"M{LEFT} {_floor(depth)}L0 {_floor(depth) + 44} {RIGHT} {_floor(depth)}V200H{LEFT}z"
    )


SCENES: dict[str, Callable[[Random, int], str]] = {
    scene.__name__: scene for scene in (peaks, forest, sea, reef, dunes, city, ruins, cavern, clouds)
}
