"""A simple model of one player: what they must have, given only the answers that they were sent."""

from collections import Counter
from dataclasses import dataclass, field

from tests.support.faults import rules


@dataclass
class Books:
    ledger: Counter = field(default_factory=lambda: Counter([("starting_balance", rules.STARTING_BALANCE)]))
    currencies: Counter = field(default_factory=Counter)  # besides the main one
    copies: Counter = field(default_factory=Counter)
    acquired: dict = field(default_factory=dict)  # id: "pack" or "box"
    sealed: dict = field(default_factory=dict)
    may_vanish: set = field(default_factory=set)  # ids of packs that something but an opening may take
    openings: dict = field(default_factory=dict)  # id: the codes dealt
    matches: set = field(default_factory=set)

    @property
    def balance(self):
        return sum(amount * times for (_reason, amount), times in self.ledger.items())

    def note(self, reason, amount):
        if amount:
            self.ledger[reason, amount] += 1

    def moved(self, reason, goods, sign=1):
        """Note the currency and cards of some goods. Packs are noted by id."""
        for code, amount in goods.get("currency", {}).items():
            if code == "main":
                self.note(reason, sign * amount)
            else:
                self.currencies[code] += sign * amount
        self.copies.update({code: sign * copies for code, copies in goods.get("cards", {}).items()})

    def received(self, sealed):
        for each in sealed:
            assert each["id"] not in self.acquired, f"pack {each['id']} was handed out twice"
            self.acquired[each["id"]] = self.sealed[each["id"]] = each["kind"]

    def bought(self, slug, quantity, answer):
        assert len(answer["sealed"]) == quantity
        self.note("purchase", -rules.COST[slug] * quantity)
        self.received(answer["sealed"])

    def opened(self, ids, answer):
        assert all(pk in self.sealed for pk in ids), f"one of {ids} was opened twice"
        kinds = [self.sealed.pop(pk) for pk in ids]
        assert len(answer["openings"]) == kinds.count("pack")
        assert len(answer["sealed"]) == kinds.count("box") * rules.PACKS_IN_BOX
        self.received(answer["sealed"])
        for opening in answer["openings"]:
            assert opening["id"] not in self.openings, f"opening {opening['id']} was handed out twice"
            self.openings[opening["id"]] = [card["code"] for card in opening["cards"]]
            self.copies.update(card["code"] for card in opening["cards"] if card["mark"] != "max")
            spare = [card["code"] for card in opening["cards"] if card["mark"] == "max"]
            self.note("refund", sum(rules.REFUND[rules.RARITY[code]] for code in spare))

    def crafted(self, code):
        self.copies[code] += 1
        self.note("craft", -rules.CRAFT_COST[rules.RARITY[code]])

    def scrapped(self, code):
        self.copies[code] -= 1
        self.note("scrap", rules.REFUND[rules.RARITY[code]])

    def expected(self):
        return {
            "balance": self.balance,
            "currencies": {code: amount for code, amount in self.currencies.items() if amount},
            "ledger": self.ledger,
            "collection": {code: copies for code, copies in self.copies.items() if copies},
            "sealed": self.sealed,
            "openings": self.openings,
            "matches": sorted(self.matches),
        }


def every(get, route):
    """Yield every row of a paged route. `get(route)` gives a route's JSON."""
    page = {"next": f"{route}?limit=100"}
    while page["next"]:
        page = get(f"{route}?{page['next'].partition('?')[2]}")
        yield from page["results"]


def found_by(get):
    """Read the same figures as `Books.expected` from the site."""
    wallet = get("wallet/")
    return {
        "balance": wallet["balance"],
        "currencies": {
            code: amount for code, amount in wallet["balances"].items() if amount and code != "main"
        },
        "ledger": Counter((entry["reason"], entry["amount"]) for entry in every(get, "wallet/ledger/")),
        "collection": {card["code"]: card["copies"] for card in every(get, "collection/")},
        "sealed": {each["id"]: each["kind"] for each in every(get, "sealed/")},
        "openings": {
            each["id"]: [card["code"] for card in each["cards"]] for each in every(get, "openings/")
        },
        "matches": sorted(match["external_id"] for match in every(get, "matches/")),
    }
