"""Whether 50,000 cards cost ten times what 5,000 do. Run as `python -m benchmarks.importing [FORMAT ...]`.

Each import is the real command, in a process of its own, into a new game on SQLite. The cost of importing
one card is subtracted, as it is the cost of starting up. Exits 1 if time or memory grows too fast.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import openpyxl

SMALL, LARGE, MOST_GROWTH = 5_000, 50_000, 15
RARITIES = ["Common"] * 6 + ["Uncommon"] * 3 + ["Rare"]
HEADER = ["id", "name", "rarity", "text"]


def rows(size: int) -> list[list[str]]:
    return [[f"c{n}", f"Card {n}", RARITIES[n % 10], f"Deals {n} damage."] for n in range(size)]


def write_csv(path: Path, size: int) -> None:
    path.write_text("\n".join(",".join(row) for row in [HEADER, *rows(size)]))


def write_json(path: Path, size: int) -> None:
    path.write_text(json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows(size)]))


def write_xlsx(path: Path, size: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [HEADER, *rows(size)]:
        sheet.append(row)
    book.save(path)


def write_lua(path: Path, size: int) -> None:
    lines = (f"{code} = {{label = '{name}', rarity = '{rarity}'}}," for code, name, rarity, _ in rows(size))
    path.write_text("\n".join(["Config.Cards = {", *lines, "}"]))


def write_draftmancer(path: Path, size: int) -> None:
    path.write_text("\n".join(["[Common(1)]", *(f"1 Card {n} (SET) {n}" for n in range(size))]))


WRITERS: dict[str, Callable[[Path, int], None]] = {
    "csv": write_csv,
    "json": write_json,
    "xlsx": write_xlsx,
    "lua": write_lua,
    "draftmancer": write_draftmancer,
}


def manage(folder: Path, *arguments: str) -> tuple[float, float]:
    """Runs a command. Returns its CPU seconds and its peak megabytes."""
    settings = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
    command = [sys.executable, "manage.py", *arguments]
    process = subprocess.Popen(
        command, env=settings | {"CARDGAME_DATA_DIR": str(folder)}, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def cost(folder: Path, kind: str, size: int) -> tuple[float, float]:
    slug, file = f"{kind}-{size}", folder / "file"
    file.write_text(json.dumps({"format": 1, "slug": slug, "name": slug}))
    manage(folder, "import_game", str(file), "--owner", "creator")
    WRITERS[kind](file, size)
    return manage(folder, "import_cards", slug, str(file))


def main(kinds: list[str]) -> int:
    worst = 0.0
    print("| Format |", *(f"{cost}, {SMALL:,} | {cost}, {LARGE:,} | Growth |" for cost in ("CPU", "Memory")))
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manage(folder, "issue_token", "creator", "--create")
        start = cost(folder, "csv", 1)
        for kind in kinds:
            costs = cost(folder, kind, SMALL), cost(folder, kind, LARGE)
            cells = []
            for index, unit in enumerate(["s", "MB"]):
                small, large = (each[index] - start[index] for each in costs)
                worst = max(worst, large / small)
                cells += [f"{small:.1f} {unit}", f"{large:.1f} {unit}", f"{large / small:.1f}×"]
            print(f"| {kind} | {' | '.join(cells)} |", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(WRITERS)))
