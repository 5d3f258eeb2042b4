"""Any sequence of actions, through REST, leaves what a simple model says and is refused when it says so."""

from collections import Counter
from itertools import count

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from matches.tasks import pay_overdue_rewards
from operations.audit.running import audit
from tests.support.economy import economy
from tests.support.faults import rules
from tests.support.faults.books import Books, found_by
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"
PLAYERS = st.sampled_from(["ann", "ann", "bob"])
CODES = st.sampled_from(["c1", "c2", "r1"])


class Economy(RuleBasedStateMachine):
    def __init__(self, clients, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.clients, self.seen, self.keys = clients, seen, count()
        self.books = {"ann": Books(), "bob": Books()}
        self.results, self.unpaid, self.sent = {}, [], []

    def post(self, who, route, body, refusal=None):
        """The answer, or None if it was refused, which must be just when the model says."""
        key = str(next(self.keys))
        answer = self.clients[who].post(GAME + route, body, HTTP_IDEMPOTENCY_KEY=key)
        assert (answer.json()["code"] if answer.status_code >= 300 else None) == refusal
        self.sent.append((who, route, body, key, answer.json()))
        self.seen.add(refusal or route)
        return None if refusal else answer.json()

    def short(self, who, cost):
        return "insufficient_funds" if self.books[who].balance < cost else None

    @rule(who=PLAYERS, slug=st.sampled_from(list(rules.COST)), quantity=st.integers(1, 5))
    def buy(self, who, slug, quantity):
        order = {"box" if slug == "box" else "pack": slug, "quantity": quantity}
        if answer := self.post(who, "purchases/", order, self.short(who, rules.COST[slug] * quantity)):
            self.books[who].bought(slug, quantity, answer)
            assert answer["balance"] == self.books[who].balance

    @rule(who=PLAYERS, places=st.sets(st.integers(0, 30), min_size=1, max_size=3), sealed_only=st.booleans())
    def open(self, who, places, sealed_only):
        books = self.books[who]
        known = (
            list(books.sealed)
            if sealed_only
            else [pk for each in self.books.values() for pk in each.acquired]
        )
        ids = sorted({known[place % len(known)] for place in places}) if known else [2**40]
        refusal = "already_opened" if set(ids) - set(books.sealed) else None
        refusal = "not_found" if set(ids) - set(books.acquired) else refusal
        if answer := self.post(who, "openings/", {"sealed": ids}, refusal):
            held = Counter(books.copies)
            for card in [card for opening in answer["openings"] for card in opening["cards"]]:
                assert card["mark"] == {0: "new", rules.MAX_COPIES: "max"}.get(held[card["code"]])
                held[card["code"]] += card["mark"] != "max"
            books.opened(ids, answer)
            assert answer["balance"] == books.balance

    @rule(who=PLAYERS, code=CODES)
    def craft(self, who, code):
        full = self.books[who].copies[code] == rules.MAX_COPIES
        refusal = "max_copies" if full else self.short(who, rules.CRAFT_COST[rules.RARITY[code]])
        if self.post(who, "crafts/", {"card": code}, refusal):
            self.books[who].crafted(code)

    @rule(who=PLAYERS, code=CODES)
    def scrap(self, who, code):
        if self.post(who, "scraps/", {"card": code}, None if self.books[who].copies[code] else "not_owned"):
            self.books[who].scrapped(code)

    @rule(who=PLAYERS, amount=st.integers(1, 40))
    def grant(self, who, amount):
        answer = self.post("server", "grants/", {"player": who, "currency": amount, "pack": "standard"})
        self.books[who].note("grant", amount)
        self.books[who].received(answer["sealed"])

    @rule(
        who=PLAYERS,
        match=st.sampled_from("abc"),
        outcome=st.sampled_from(list(rules.REWARD)),
        stayed=st.booleans(),
    )
    def report(self, who, match, outcome, stayed):
        finish = {"player": who, "outcome": outcome, "completed": stayed}
        refusal = None if self.results.get(match, finish) == finish else "match_conflict"
        self.post("server", "matches/", {"external_id": match, "against": "ai", "players": [finish]}, refusal)
        if match not in self.results:
            self.results[match] = finish
            self.books[who].matches.add(match)
            self.unpaid.append((who, rules.REWARD[outcome] * stayed))

    @rule()
    def run_the_worker(self):
        pay_overdue_rewards()
        while self.unpaid:
            who, amount = self.unpaid.pop()
            self.books[who].note("reward", amount)

    @precondition(lambda self: self.sent)
    @rule(place=st.integers(0, 50))
    def send_again(self, place):
        who, route, body, key, first = self.sent[place % len(self.sent)]
        assert self.clients[who].post(GAME + route, body, HTTP_IDEMPOTENCY_KEY=key).json() == first

    def teardown(self):
        try:
            for who, books in self.books.items():
                assert (
                    found_by(lambda route, who=who: self.clients[who].get(GAME + route).json())
                    == books.expected()
                )
            assert audit().broken == []
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_the_economy_agrees_with_a_simple_model(make_game, ann, bob):
    clients = {"ann": api_client(ann), "bob": api_client(bob), "server": api_client(economy(make_game))}
    seen = set()
    quick = settings(
        max_examples=15,
        stateful_step_count=50,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Economy(clients, seen), settings=quick)
    assert seen >= {"purchases/", "openings/", "crafts/", "scraps/", "insufficient_funds", "already_opened"}
