"""docs/receipts.md, step by step, with nothing from `boosters`, to show that the page is enough."""

import hashlib
import hmac
import io
import json

MILLION = 10**6


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def verifies(receipt):
    return (
        digest({key: value for key, value in receipt.items() if key != "checksum"}) == receipt["checksum"]
        and hashlib.sha256(receipt["server_seed"].encode()).hexdigest() == receipt["commitment"]
        and digest(receipt["recipe"]) == receipt["recipe_hash"]
        and Dealer(receipt).cards() == receipt["cards"]
    )


class Dealer:
    def __init__(self, receipt):
        seed = hmac.new(receipt["server_seed"].encode(), receipt["client_seed"].encode(), "sha256").digest()
        self.stream = io.BytesIO(hashlib.shake_256(seed).digest(4096))
        self.recipe, self.plan = receipt["recipe"], receipt["recipe"]["plan"]
        self.owned = dict(receipt["state"]["owned"])
        self.rules = list(zip(self.recipe["pity"], receipt["state"]["pity"], strict=True))
        self.boosts = [rule for rule, counter in self.rules if is_boosted(rule, counter)]

    def below(self, n):
        bits = (n - 1).bit_length()
        while (number := int.from_bytes(self.stream.read((bits + 7) // 8), "big") % 2**bits) >= n:
            pass
        return number

    def pick(self, options, weights):
        weights = [int(weight) for weight in weights]
        point = self.below(sum(weights)) if len(options) > 1 else 0
        return next(option for n, option in enumerate(options) if point < sum(weights[: n + 1]))

    def roll(self, roll):
        weights = dict(zip(roll["tiers"], map(int, roll["weights"]), strict=True))
        for rule in self.boosts:
            total, hit = sum(weights.values()), sum(weights.get(tier, 0) for tier in rule["indexes"])
            if 0 < hit < total:
                up, down = (
                    int(rule["boost"]) * (total - hit),
                    max(0, total * MILLION - hit * int(rule["boost"])),
                )
                weights = {tier: w * (up if tier in rule["indexes"] else down) for tier, w in weights.items()}
        return self.pick(list(weights), weights.values())

    def tiers_by_layout(self):
        layout = self.pick(self.plan["layouts"], [each["weight"] for each in self.plan["layouts"]])
        tiers = []
        for slots in layout["slots"]:
            count = slots["least"] + self.below(slots["most"] - slots["least"] + 1)
            tiers += [self.roll(slots["roll"]) for _ in range(count)]
        return tiers + [self.roll(layout["rest"]) for _ in range(layout["size"] - len(tiers))]

    def tiers_by_rules(self):
        plan = json.loads(json.dumps(self.plan))
        auto, whole = map(int, plan["auto_chance"])
        for rule in self.boosts:
            for each in plan["guaranteed_from"] + plan["gates"] + plan["ungated"]:
                each["chance"] = int(each["chance"]) * factor(rule, each["tier"])
            for gate in plan["gates"]:
                gate["chance"] = min(gate["chance"] // MILLION, 100 * MILLION)
            auto, whole = min(auto * factor(rule, plan["auto"]), whole * MILLION), whole * MILLION
        plan["gates"].sort(key=lambda gate: (int(gate["chance"]), -gate["tier"]))
        tiers = []

        def open_in(key):
            return [each for each in plan[key] if tiers.count(each["tier"]) < each["most"]]

        def weighed(key):
            return self.pick(open_in(key), [each["chance"] for each in open_in(key)])["tier"]

        for slot in range(plan["size"]):
            if slot < plan["guaranteed"]:
                tiers.append(weighed("guaranteed_from"))
            elif plan["auto"] is not None and self.below(whole) < auto:
                tiers.append(plan["auto"])
            else:
                gate = next(
                    (g for g in open_in("gates") if self.below(100 * MILLION) < int(g["chance"])), None
                )
                tiers.append(gate["tier"] if gate else weighed("ungated"))
        return tiers

    def is_due(self, rule, counter):
        k = counter["dry"] + 1
        limits = [rule["within"], None if counter["has_hit"] else rule["first_within"]]
        if any(limit and k >= limit for limit in limits):
            return True
        if rule["soft_from"] is None or k < rule["soft_from"] or rule["soft_step"] == "0":
            return False
        extra = int(rule["soft_step"]) * (k - rule["soft_from"] + 1) * 10**7
        miss = 10**15 - int(rule["boosted" if is_boosted(rule, counter) else "ordinary"])
        return extra >= miss or self.below(miss) < extra

    def with_pity(self, tiers):
        for n, (rule, counter) in enumerate(self.rules):
            if not is_met(rule, tiers) and self.is_due(rule, counter):
                met = [earlier for earlier, _ in self.rules[:n] if is_met(earlier, tiers)]
                ranks = [self.recipe["commonest"].index(tier) for tier in tiers]
                slots = sorted(
                    range(len(tiers)), key=lambda s: (s < self.plan.get("guaranteed", 0), ranks[s], -s)
                )
                changes = ([*tiers[:slot], rule["indexes"][0], *tiers[slot + 1 :]] for slot in slots)
                tiers = next(
                    (each for each in changes if all(is_met(earlier, each) for earlier in met)), tiers
                )
        return tiers

    def is_full(self, index):
        code, _, _, _, max_copies, _ = self.recipe["cards"][index]
        return max_copies is not None and self.owned.get(code, 0) >= max_copies

    def upgrade(self):
        point = self.below(100 * MILLION) if self.recipe["format"] == 2 else 0
        for upgrade in self.recipe.get("upgrades", ()):
            if (point := point - int(upgrade["chance"])) < 0:
                return {row[0]: row[1:] for row in upgrade["cards"]}
        return {}

    def cards(self):
        dealt, drawn = [], set()
        for number in self.with_pity(
            self.tiers_by_layout() if "layouts" in self.plan else self.tiers_by_rules()
        ):
            tier = self.recipe["tiers"][number]
            weights = dict(zip(tier["cards"], tier["weights"], strict=True))
            options = [card for card in weights if not (tier["unique"] and (number, card) in drawn)]
            rows = self.upgrade()
            forms = {card: rows.get(card, [card]) for card in options}
            if self.recipe["protect_duplicates"]:
                options = [card for card in options if not all(map(self.is_full, forms[card]))] or options
                forms = {c: [f for f in each if not self.is_full(f)] or each for c, each in forms.items()}
            index = self.pick(options, [weights[card] for card in options])
            drawn.add((number, index))
            index = forms[index][self.below(len(forms[index]))]
            code, name, rarity, reveal, _, refund = self.recipe["cards"][index]
            card = {"code": code, "name": name, "rarity": rarity, "tier": tier["name"], "reveal": reveal}
            if self.is_full(index):
                dealt.append({**card, "mark": "max", "refund": refund})
            else:
                dealt.append({**card, "mark": None if self.owned[code] else "new", "refund": 0})
                self.owned[code] += 1
        return dealt


def is_boosted(rule, counter):
    return rule["boost_after"] is not None and counter["dry"] >= rule["boost_after"]


def factor(rule, tier):
    return int(rule["boost"]) if tier in rule["indexes"] else MILLION


def is_met(rule, tiers):
    return bool(set(rule["indexes"]) & set(tiers))
