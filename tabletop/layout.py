"""Where things go on a table, in table units. It is two bays wide, and a phone shows one bay."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

WIDTH, DEPTH = 1200, 60_000
BAY = WIDTH // 2
CARD, PACK = (104, 146), (100, 160)
MARGIN = 24
GAP_ACROSS, GAP_DOWN = 10, 24  # a card's tier is named beneath it
PER_ROW = 5

Size = tuple[int, int]


class Spot(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def shares_rows(self, other: "Spot") -> bool:
        return self.y < other.bottom and other.y < self.bottom

    def overlaps(self, other: "Spot") -> bool:
        return self.shares_rows(other) and self.x < other.x + other.width and other.x < self.x + self.width

    def on_table(self) -> "Spot":
        x, y = min(self.x, WIDTH - self.width), min(self.y, DEPTH - self.height)
        return self._replace(x=max(0, x), y=max(0, y))


def free_spot(size: Size, middles: Sequence[int], taken: Sequence[Spot]) -> Spot:
    """Return the highest free place that is centred on one of `middles`.

    A crowded table piles up at its foot.
    """
    width, height = size
    for y in sorted({MARGIN, *(spot.bottom + GAP_DOWN for spot in taken)}):
        row = Spot(0, y, WIDTH, height)
        near = [spot for spot in taken if row.shares_rows(spot)]
        for middle in middles:
            spot = Spot(middle - width // 2, y, width, height)
            if not any(spot.overlaps(other) for other in near):
                return spot.on_table()
    raise AssertionError("There is always room below the lowest piece.")


def spot_for_sealed(taken: Sequence[Spot]) -> Spot:
    """Return the head of a bay if one is free, where there is room to open it; else beside one."""
    step = PACK[0] + GAP_ACROSS
    middles = [bay + BAY // 2 + shift * step for shift in (0, -1, 1, -2, 2) for bay in (0, BAY)]
    return free_spot(PACK, middles, taken)


def lay_out(wrapper: Spot, size: Size, count: int, taken: Sequence[Spot]) -> tuple[Spot, list[Spot]]:
    """Place an opened wrapper, and its contents below it. If they would cover something, it moves."""
    rows = ceil(count / PER_ROW)
    width = min(count, PER_ROW) * (size[0] + GAP_ACROSS) - GAP_ACROSS
    height = rows * (size[1] + GAP_DOWN) - GAP_DOWN
    below = Spot(
        wrapper.x + (wrapper.width - width) // 2, wrapper.bottom + GAP_DOWN, width, height
    ).on_table()
    if below.y < wrapper.bottom or any(below.overlaps(other) for other in taken):
        whole = (max(width, wrapper.width), wrapper.height + GAP_DOWN + height)
        bay = free_spot(whole, [BAY // 2, BAY + BAY // 2], taken)
        wrapper = wrapper._replace(x=bay.x + (bay.width - wrapper.width) // 2, y=bay.y)
        below = Spot(bay.x + (bay.width - width) // 2, wrapper.bottom + GAP_DOWN, width, height)
    return wrapper, list(_rows(below, size, count))


def _rows(area: Spot, size: Size, count: int) -> Iterable[Spot]:
    across, down = size[0] + GAP_ACROSS, size[1] + GAP_DOWN
    for index in range(count):
        row, column = divmod(index, PER_ROW)
        in_row = min(PER_ROW, count - row * PER_ROW)
        indent = (area.width + GAP_ACROSS - in_row * across) // 2
        yield Spot(area.x + indent + column * across, area.y + row * down, *size).on_table()
