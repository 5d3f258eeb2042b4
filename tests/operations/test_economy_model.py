"""Any sequence of actions, through REST, leaves what a simple model says and is refused when it says so."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from collecting.ledger import wallet_of
from matches.tasks import pay_overdue_rewards
from operations.audit.running import audit
from operations.desk import mass_grants
from tests.support.economy import economy
from tests.support.faults import rules
from tests.support.faults.books import Books, every, found_by
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"
PLAYERS = st.sampled_from(["ann", "ann", "bob"])
CODES = st.sampled_from(["c1", "c2", "r1"])
GOODS = st.fixed_dictionaries(
    {"currency": st.fixed_dictionaries({"main": st.sampled_from([1, 30, 200]), "dust": st.integers(1, 3)})},
    optional={
        "cards": st.dictionaries(CODES, st.integers(1, 2), min_size=1, max_size=1),
        "packs": st.just({"standard": 2}),
        "boxes": st.just({"box": 1}),
    },
)


@dataclass
class Gift:
    """A grant as it was paid, with the ids of its packs and boxes. An opened box gives way to its packs."""

    id: int
    who: str
    goods: dict
    sealed: set = field(default_factory=set)
    is_reversed: bool = False


class Economy(RuleBasedStateMachine):
    def __init__(self, clients, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.clients, self.seen, self.keys = clients, seen, count()
        self.books = {"ann": Books(), "bob": Books()}
        self.results, self.unpaid, self.sent = {}, [], []
        self.gifts, self.shares_due, self.taken = [], [], set()

    def post(self, who, route, body, refusal=None):
        """Return the answer, or None if it was refused, which must be just when the model says."""
        key = str(next(self.keys))
        answer = self.clients[who].post(GAME + route, body, HTTP_IDEMPOTENCY_KEY=key)
        assert (answer.json()["code"] if answer.status_code >= 300 else None) == refusal
        self.sent.append((who, route, body, key, answer.json()))
        self.seen.add(refusal or re.sub(r"\d+/", "", route))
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
        self.open_these(who, ids)

    def open_these(self, who, ids):
        books = self.books[who]
        refusal = "already_opened" if set(ids) - set(books.sealed) else None
        refusal = "not_found" if set(ids) - (set(books.acquired) - self.taken) else refusal
        if answer := self.post(who, "openings/", {"sealed": ids}, refusal):
            held = Counter(books.copies)
            for card in [card for opening in answer["openings"] for card in opening["cards"]]:
                assert card["mark"] == {0: "new", rules.MAX_COPIES: "max"}.get(held[card["code"]])
                held[card["code"]] += card["mark"] != "max"
            boxes = [pk for pk in ids if books.sealed[pk] == "box"]
            books.opened(ids, answer)
            inside = iter(answer["sealed"])
            for box in boxes:
                packs = {next(inside)["id"] for _ in range(rules.PACKS_IN_BOX)}
                for gift in self.gifts:
                    gift.sealed ^= {box, *packs} if box in gift.sealed else set()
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

    @rule(who=PLAYERS, goods=GOODS)
    def grant_goods(self, who, goods):
        held = self.books[who].copies
        too_many = any(held[code] + n > rules.MAX_COPIES for code, n in goods.get("cards", {}).items())
        body = {"player": who, "goods": goods}
        if answer := self.post("owner", "grants/", body, "max_copies" if too_many else None):
            self.given(answer["id"], who, goods, answer["sealed"])

    def given(self, grant_id, who, goods, sealed):
        assert len(sealed) == sum(n for part in ("packs", "boxes") for n in goods.get(part, {}).values())
        self.books[who].moved("grant", goods)
        self.books[who].received(sealed)
        self.gifts.append(Gift(grant_id, who, goods, {each["id"] for each in sealed}))

    @precondition(lambda self: self.gifts)
    @rule(place=st.integers(0, 50), partial=st.booleans(), opened_first=st.integers(0, 2))
    def reverse(self, place, partial, opened_first):
        gift = self.gifts[-1 - place % len(self.gifts)]
        for _ in range(opened_first if gift.sealed else 0):
            self.open_these(gift.who, [max(gift.sealed)])
        books, currency, cards = self.books[gift.who], gift.goods["currency"], gift.goods.get("cards", {})
        funds = books.currencies + Counter(main=books.balance)
        left = {"currency": Counter(currency) & funds, "cards": Counter(cards) & books.copies}
        sealed = gift.sealed & set(books.sealed)
        refusal = "insufficient_funds" if left["currency"] != Counter(currency) else None
        refusal = "not_owned" if left["cards"] != Counter(cards) or sealed != gift.sealed else refusal
        refusal = "already_reversed" if gift.is_reversed else None if partial else refusal
        if answer := self.post("owner", f"grants/{gift.id}/reversal/", {"partial": partial}, refusal):
            self.seen.add("took a part" if answer["missing"] else "took it all")
            gift.is_reversed = True
            books.moved("reversal", left, -1)
            self.taken |= sealed
            books.sealed = {pk: kind for pk, kind in books.sealed.items() if pk not in sealed}

    @rule(goods=GOODS)
    def give_to_everyone(self, goods):
        job = self.post("owner", "mass-grants/", {"goods": goods, "reason": "Sorry"})
        self.shares_due += [(job["id"], who, goods) for who in self.books]

    @precondition(lambda self: self.shares_due)
    @rule()
    def give_one_share(self):
        """The worker stops after each player, so anything may happen halfway."""
        job, who, goods = self.shares_due.pop(0)
        mass_grants.do_batch(job, 1)
        books, paid = self.books[who], goods | {"currency": dict(goods["currency"]), "cards": {}}
        for code, copies in goods.get("cards", {}).items():
            paid["cards"][code] = min(copies, rules.MAX_COPIES - books.copies[code])
            paid["currency"]["main"] += (copies - paid["cards"][code]) * rules.REFUND[rules.RARITY[code]]
        sealed = [each for each in every(self.getter(who), "sealed/") if each["id"] not in books.acquired]
        self.given(self.getter("owner")(f"grants/?player={who}")["results"][0]["id"], who, paid, sealed)
        self.seen.add("a share")

    def getter(self, who):
        return lambda route: self.clients[who].get(GAME + route).json()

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
                assert found_by(self.getter(who)) == books.expected()
            assert audit().broken == []
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.second_database
def test_the_economy_agrees_with_a_simple_model(make_game, ann, bob):
    game = economy(make_game, currencies=[{"code": "dust", "name": "Dust"}])
    clients = {player.username: api_client(wallet_of(game, player).user) for player in (ann, bob)}
    clients |= {"server": api_client(game), "owner": api_client(game.owner)}
    seen = set()
    quick = settings(
        max_examples=20,
        stateful_step_count=50,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Economy(clients, seen), settings=quick)
    assert seen >= {"purchases/", "openings/", "crafts/", "scraps/", "insufficient_funds", "already_opened"}
    assert seen >= {"a share", "took a part", "took it all", "already_reversed"}
