"""Clients that play as fast as they can, and send each action again until it has a definite answer."""

import http.client
import json
import random
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from tests.support.faults import features, rules
from tests.support.faults.books import Books

HANG_SECONDS = 60
GIVE_UP_SECONDS = 300


@dataclass
class Player:
    name: str
    token: str
    books: Books = field(default_factory=Books)
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass
class Cast:
    """Everyone whom a client can act as."""

    players: list[Player]
    server_key: str
    owner_token: str


@dataclass
class Tally:
    """What all the clients have seen."""

    during: str = "no fault"
    actions: Counter = field(default_factory=Counter)
    refused: int = 0  # of the actions
    answers: Counter = field(default_factory=Counter)
    slowest: dict = field(default_factory=dict)  # seconds to any answer, by the latest fault
    failures: list = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def saw(self, answer, during, seconds):
        with self.lock:
            self.answers[answer] += 1
            self.slowest[during] = max(self.slowest.get(during, 0), round(seconds, 1))

    @property
    def done(self):
        with self.lock:
            return self.actions.total()


class Line:
    """One kept-alive connection to the site."""

    def __init__(self, port, tally):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=HANG_SECONDS)
        self.tally = tally

    def ask(self, token, route, body=None, key=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        request = ("POST", json.dumps(body).encode()) if body is not None else ("GET", None)
        deadline, pause = time.monotonic() + GIVE_UP_SECONDS, 0.05
        while time.monotonic() < deadline:
            during, started = self.tally.during, time.monotonic()
            outcome, answer = self.send(request[0], f"/api/v1/games/ember/{route}", request[1], headers)
            self.tally.saw(outcome, during, time.monotonic() - started)
            if outcome not in ("cut off", "busy", "request_in_progress"):
                return outcome, answer
            time.sleep(pause := min(2 * pause, 0.5))
        raise AssertionError(f"{route} had no answer in {GIVE_UP_SECONDS} s")

    def send(self, method, path, body, headers):
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except TimeoutError:
            raise AssertionError(f"{method} {path} hung, after: {self.tally.during}") from None
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return "cut off", None
        assert response.status < 500 or response.status == 503, f"{method} {path}: {response.status}"
        answer = json.loads(content)
        if response.status == 503:
            assert response.getheader("Retry-After"), "a 503 without Retry-After"
        return "done" if response.status < 300 else answer["code"], answer


class Client(threading.Thread):
    """Plays for one player. Each player has two, which race for one wallet and the same packs."""

    def __init__(self, name, port, player, cast, tally):
        super().__init__(name=name, daemon=True)
        self.random = random.Random(name)
        self.line, self.player, self.cast, self.tally = Line(port, tally), player, cast, tally
        self.books, self.key, self.doing, self.outcome = player.books, "", "", ""

    def run(self):
        weights = ACTIONS | features.actions()
        try:
            while not self.tally.stop.is_set():
                [action] = self.random.choices(list(weights), list(weights.values()))
                self.key = f"{self.name}-{self.random.getrandbits(64):x}"
                self.doing = action.__name__
                action(self)
        except Exception as error:
            self.tally.failures.append(f"{self.name}: {error!r}")
            self.tally.stop.set()
        finally:
            self.line.connection.close()

    def post(self, route, body, refusals=(), token=None):
        """Make one action, and return its answer, or None if it was refused.

        Some are sent twice, as if the first answer were lost.
        """
        request = (token or self.player.token, route, body, f"{self.name}-{self.random.getrandbits(64):x}")
        outcome, answer = self.line.ask(*request)
        assert outcome == "done" or outcome in refusals, f"{route} {body}: {answer}"
        if self.random.random() < 0.03:
            assert self.line.ask(*request) == (outcome, answer), f"{route} was answered differently again"
        self.outcome = outcome
        with self.tally.lock:
            self.tally.actions[self.doing] += 1
            self.tally.refused += outcome != "done"
        return answer if outcome == "done" else None

    def buy(self):
        kind, slug = self.random.choices([("pack", "standard"), ("box", "box")], [9, 1])[0]
        quantity = self.random.randint(1, 2)
        if answer := self.post("purchases/", {kind: slug, "quantity": quantity}, ["insufficient_funds"]):
            with self.player.lock:
                self.books.bought(slug, quantity, answer)

    def open(self):
        with self.player.lock:
            oldest = list(islice(self.books.sealed, 4))
        if not oldest:
            return
        ids = self.random.sample(oldest, min(len(oldest), self.random.randint(1, 2)))
        refusals = ["already_opened"] + ["not_found"] * any(pk in self.books.may_vanish for pk in ids)
        if answer := self.post("openings/", {"sealed": ids, "client_seed": self.key}, refusals):
            with self.player.lock:
                self.books.opened(ids, answer)

    def earn(self):
        outcome = self.random.choice(list(rules.REWARD))
        finish = {"player": self.player.name, "outcome": outcome, "completed": True}
        report = {"external_id": self.key, "against": "ai", "players": [finish]}
        self.post("matches/", report, token=self.cast.server_key)
        with self.player.lock:
            self.books.matches.add(self.key)
            self.books.note("reward", rules.REWARD[outcome])

    def grant(self):
        gift = {"player": self.player.name, "currency": self.random.randint(1, 20)}
        gift |= self.random.choice([{}, {"pack": "standard"}])
        answer = self.post("grants/", gift, token=self.cast.server_key)
        with self.player.lock:
            self.books.note("grant", gift["currency"])
            self.books.received(answer["sealed"])

    def craft(self):
        with self.player.lock:
            lacking = [code for code in rules.RARITY if self.books.copies[code] < rules.MAX_COPIES]
        if not lacking:
            return
        code = self.random.choice(lacking)
        if self.post("crafts/", {"card": code}, ["insufficient_funds", "max_copies"]):
            with self.player.lock:
                self.books.crafted(code)

    def scrap(self):
        code = self.random.choice(list(rules.RARITY))
        if self.post("scraps/", {"card": code}, ["not_owned"]):
            with self.player.lock:
                self.books.scrapped(code)


ACTIONS = {
    Client.buy: 22,
    Client.open: 34,
    Client.earn: 12,
    Client.grant: 6,
    Client.craft: 12,
    Client.scrap: 14,
}
