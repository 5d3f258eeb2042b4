"""What one creator's large game costs a buyer in another. Run as `python -m benchmarks.neighbours`.

The real `serve` runs on SQLite with one web process. A player of a small game buys one pack after another,
while the creator of a large, unpublished game works through REST, with an Idempotency-Key on every POST.
Exits 1 if a purchase fails or takes a second.
"""

import argparse
import json
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Thread
from typing import Any
from uuid import uuid4

import httpx

from tests.support.site import Site

LONGEST_WAIT = 1.0
RARITIES = {"Common": 70, "Uncommon": 22, "Rare": 7, "Legendary": 1}
BY_PLACE = ["Common"] * 12 + ["Uncommon"] * 5 + ["Rare"] * 2 + ["Legendary"]
SETS = 10
SIGN_IN = """
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.get(username="creator"))
print(client.cookies["sessionid"].value)
"""
RECIPE_BYTES = """SELECT (SELECT total(length(text)) FROM collecting_recipepiece)
    + (SELECT total(length(head) + length(outline)) FROM collecting_storedrecipe)"""


def card(n: int, word: str = "Card") -> dict[str, str]:
    return {
        "code": f"c{n}",
        "name": f"{word} {n}",
        "rarity": BY_PLACE[n // SETS % len(BY_PLACE)],
        "set": f"Set {n % SETS}",
        "text": f"When it enters play it deals {n} damage to each creature that attacked this turn.",
    }


def game_file(slug: str, cards: int, packs: int, published: bool = False) -> str:
    """Write a game in which each pack deals from all of the cards, and no two have the same recipe."""
    pack_types = [
        {"slug": f"p{n}", "name": f"Pack {n}", "cost": 0, "size": 5 + n % 10}
        | {"pity": [{"tiers": ["Legendary"], "within": 10 + n}]}
        for n in range(packs)
    ]
    rarities = [{"name": name, "percent": percent} for name, percent in RARITIES.items()]
    game = {"format": 1, "slug": slug, "name": slug, "published": published, "rarities": rarities}
    return json.dumps(game | {"cards": [card(n) for n in range(cards)], "packs": pack_types})


def card_list(cards: int, word: str) -> str:
    return "\n".join(["id,name,rarity,set,text", *(",".join(card(n, word).values()) for n in range(cards))])


class Stage:
    """The site, its two accounts, and the table of results."""

    def __init__(self, site: Site) -> None:
        self.site, self.worst = site, 0.0
        self.creator, self.buyer = (
            httpx.Client(
                base_url=f"{site.url}/api/v1/",
                headers={"Authorization": f"Bearer {site.token(name)}"},
                timeout=3600,
            )
            for name in ("creator", "buyer")
        )
        self.session = site.manage("shell", "-c", SIGN_IN).stdout.split()[-1]

    def ask(self, method: str, path: str, **options: Any) -> Any:
        headers = {"Idempotency-Key": uuid4().hex}
        if "content" in options:
            headers["Content-Type"] = "application/json"
        answer = self.creator.request(method, path, headers=headers, **options)
        if answer.is_error:
            raise RuntimeError(f"{method} {path}: {answer.status_code} {answer.text[:500]}")
        return answer.content and answer.json()

    def buy(self) -> float:
        """Return the seconds that one purchase takes, which are infinite if it fails."""
        began = time.monotonic()
        answer = self.buyer.post("games/small/purchases/", json={"pack": "p0"})
        return time.monotonic() - began if answer.is_success else float("inf")

    @contextmanager
    def action(self, name: str) -> Iterator[None]:
        """Buy for as long as the block runs, and print its row."""
        waits, done = [], Event()

        def keep_buying() -> None:
            waits.append(self.buy())
            while not done.wait(0.02):
                waits.append(self.buy())

        stored, began = self.recipe_bytes(), time.monotonic()
        (buyer := Thread(target=keep_buying)).start()
        try:
            yield
        finally:
            seconds = time.monotonic() - began
            done.set()
            buyer.join()
        self.worst = max(self.worst, *waits)
        megabytes = (self.recipe_bytes() - stored) / 1e6
        print(f"| {name} | {seconds:.1f} s | {max(waits):.2f} s | {megabytes:.2f} MB |", flush=True)

    def recipe_bytes(self) -> float:
        with closing(sqlite3.connect(self.site.data_dir / "db.sqlite3")) as database:
            return float(database.execute(RECIPE_BYTES).fetchone()[0])

    def shop_seconds(self, slug: str) -> float:
        url, cookies = f"{self.site.url}/games/{slug}/packs/", {"sessionid": self.session}
        answer = httpx.get(url, cookies=cookies, timeout=3600, follow_redirects=True)
        return answer.raise_for_status().elapsed.total_seconds()

    def web_megabytes(self) -> float:
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self.site.pids("web"))
        return max(int(status.partition("VmRSS:")[2].split()[0]) for status in statuses) / 1024


def visit_the_shop(stage: Stage) -> str:
    """Load the large game's shop in a new web process, and say what that took."""
    stage.site.reload()
    stage.shop_seconds("small")
    before = stage.web_megabytes()
    cold, warm = stage.shop_seconds("large"), stage.shop_seconds("large")
    memory = f"The web process went from {before:.0f} to {stage.web_megabytes():.0f} MB."
    return f"Its shop page takes {cold:.2f} s cold and {warm:.2f} s warm. {memory}"


def work(stage: Stage, cards: int, packs: int) -> None:
    ask, action, game = stage.ask, stage.action, "games/large/"
    file, lists = game_file("large", cards, packs), [card_list(cards, word) for word in ("Beast", "Spirit")]
    (list_file := stage.site.data_dir / "cards.csv").write_text(lists[1])
    codes = [f"c{n}" for n in range(min(cards // 2, 20_000))]
    print("| Action | Takes | The buyer's longest wait | Recipes stored |\n|---|---|---|---|")
    with action("Nothing"):
        time.sleep(2)
    with action("Import the game file"):
        ask("POST", "game-files/", content=file)
    with action("Rename one card"):
        ask("PATCH", f"{game}cards/c1/", json={"name": "Renamed"})
    with action("Import a card list that renames every card"):
        change = ask("POST", f"{game}imports/cards/", files={"file": lists[0].encode()})["change"]
    with action("Undo that"):
        ask("POST", f"{game}changes/{change}/undo/", json={})
    with action("Import such a list by command"):
        stage.site.manage("import_cards", "large", list_file)
    with action(f"Edit {len(codes):,} cards together"):
        ask("POST", f"{game}card-edits/", json={"cards": codes, "values": {"rarity": "Rare"}})
    with action("Save a pack"):
        ask("PATCH", f"{game}packs/p0/", json={"size": 3})
    with action("Delete a pack"):
        ask("DELETE", f"{game}packs/p1/")
    with action("Copy a pack"):
        ask("POST", f"{game}packs/p0/copies/")
    with action(f"Delete {len(codes):,} cards"):
        ask("POST", f"{game}deletions/", json={"kind": "card", "keys": codes})
    with action("Make foils of a set"):
        ask("POST", f"{game}variants/", json={"set": "Set 1", "chance": 5})
    with action("Publish"):
        ask("PATCH", game, json={"published": True})
    with action("Hold a set back"):
        moment = datetime.now(UTC) + timedelta(seconds=3)
        ask("POST", f"{game}sets/", json={"name": "Set 2", "releases_at": moment.isoformat()})
    with action("Its timed release"):
        while any(each["state"] != "released" for each in ask("GET", f"{game}sets/")["results"]):
            time.sleep(0.2)
    shop = visit_the_shop(stage)
    with action("Delete the game"):
        ask("DELETE", game)
    print(f"\n{shop}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=20_000)
    parser.add_argument("--packs", type=int, default=60)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), {"CARDGAME_RATE_LIMITS": "off"}) as site:
        stage = Stage(site)
        stage.ask("POST", "game-files/", content=game_file("small", 200, 1, published=True))
        stage.buy()
        print(f"A game of {asked.cards:,} cards and {asked.packs} pack types.\n")
        work(stage, asked.cards, asked.packs)
    return int(stage.worst >= LONGEST_WAIT)


if __name__ == "__main__":
    sys.exit(main())
