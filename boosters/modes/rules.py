"""Packs dealt by rarity rules: caps, gates, guaranteed cards and Auto cards."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction

from boosters.composition import Rule
from boosters.counts import expected_counts
from boosters.errors import OutOfReach
from boosters.exact import HUNDRED_PERCENT, millionths
from boosters.modes.workbench import DEFAULT_SIZE, Group, Workbench, cards_phrase, lowest_terms
from boosters.plans import Capped, RulePlan, in_gate_order

AUTO = "Auto"


def ruled(bench: Workbench) -> RulePlan:
    pack = bench.composition
    size = pack.size or DEFAULT_SIZE
    _add_groups(bench, pack.rules or [])
    live = {
        rule.tier_name: rule
        for rule in pack.rules or ()
        if rule.chance and bench.dealable([rule.tier_name], "a rule")
    }
    count = pack.guaranteed.count if pack.guaranteed else 0
    names = bench.dealable(pack.guaranteed.from_, "its guarantee") if pack.guaranteed else []
    listed = [live[name] for name in names if name in live and count]
    ungated = [rule for rule in live.values() if not rule.gate]
    _check_room(bench, size, count, listed, ungated)

    auto = _auto_chance(bench)
    bench.keep([*live, *([AUTO] if auto else [])])

    def capped(rules: list[Rule], as_weights: bool) -> tuple[Capped, ...]:
        chances = tuple(millionths(rule.chance) for rule in rules)
        pairs = zip(rules, lowest_terms(chances) if as_weights else chances, strict=True)
        return tuple(Capped(bench.index[rule.tier_name], _cap(rule, size), chance) for rule, chance in pairs)

    gates = [rule for rule in live.values() if rule.gate]
    plan = RulePlan(
        size=size,
        guaranteed=count,
        guaranteed_from=capped(listed, as_weights=True),
        auto=bench.index[AUTO] if auto else None,
        auto_chance=(auto.numerator, auto.denominator),
        gates=in_gate_order(capped(gates, as_weights=False)),
        ungated=capped(ungated, as_weights=True),
    )
    _warn_of_shut_out(bench, plan)
    return plan


def _warn_of_shut_out(bench: Workbench, plan: RulePlan) -> None:
    """Guaranteed cards, or a roll of 100%, can take every slot before a rule has its turn."""
    sure = plan.auto_chance[0] == plan.auto_chance[1] or any(g.chance == HUNDRED_PERCENT for g in plan.gates)
    if sure or plan.guaranteed == plan.size:
        with suppress(OutOfReach):
            means = zip(bench.index, expected_counts(plan, len(bench.index)), strict=True)
            bench.warnings += [f"No slot is ever left for “{name}”." for name, mean in means if not mean]


def _cap(rule: Rule, size: int) -> int:
    return size if rule.max is None else min(rule.max, size)


def _check_room(bench: Workbench, size: int, count: int, listed: list[Rule], ungated: list[Rule]) -> None:
    if count > size:
        bench.refuse(f"it guarantees {count} cards, but holds {size}.")
    if (room := sum(_cap(rule, size) for rule in listed)) < count:
        bench.refuse(f"it guarantees {cards_phrase(count)}, but the rules that it lists allow only {room}.")
    # At worst the guaranteed cards use up the ungated rules' room, and then no gate opens.
    spent = min(count, sum(_cap(rule, size) for rule in listed if not rule.gate))
    if (sure := count + sum(_cap(rule, size) for rule in ungated) - spent) < size:
        bench.refuse(
            f"its ungated rules can fill only {sure} of its {size} slots. Raise a max or remove a gate."
        )


def _auto_chance(bench: Workbench) -> Fraction:
    percent = bench.composition.auto_percent
    if not _has_auto_cards(bench):
        if percent:
            bench.warnings.append(f"The pool has no {AUTO} card, so auto_percent does nothing.")
        return Fraction(0)
    if percent is None:
        return Fraction(len(bench.groups[AUTO].weights), len(bench.pool))
    return Fraction(millionths(percent), HUNDRED_PERCENT)


def _has_auto_cards(bench: Workbench) -> bool:
    styled = {rule.style for rule in bench.composition.rules or () if rule.style}
    return any(card.rarity == AUTO and card.style not in styled for card in bench.pool)


def _add_groups(bench: Workbench, rules: list[Rule]) -> None:
    for (rarity, style), times in Counter((rule.rarity, rule.style) for rule in rules).items():
        if times > 1:
            bench.refuse(f"{times} rules cover “{rarity or style}”; keep one.")
    styles = {rule.style for rule in rules if rule.style}
    members: defaultdict[tuple[str | None, str | None], dict[str, int]] = defaultdict(dict)
    for card in bench.pool:
        members[(None, card.style) if card.style in styles else (card.rarity, None)][card.code] = 1
    auto = members.pop((AUTO, None), {})
    for rule in rules:
        name = rule.tier_name
        colour = bench.rarity(rule.rarity, f"rule “{name}”").colour if rule.rarity else ""
        if rule.rarity == AUTO:
            bench.warnings.append(f"{AUTO} cards stand outside the rules, so the rule “{name}” does nothing.")
            if name == AUTO and auto:
                continue
        elif (rule.rarity, rule.style) not in members:
            bench.warnings.append(f"The rule “{name}” has no card in this pack's pool, so it drops out.")
        bench.add(name, Group(colour, members.pop((rule.rarity, rule.style), {}), barred=rule.max == 0))
    if auto:
        bench.add(AUTO, Group(bench.rarity(AUTO, "a card").colour, auto))
    for (rarity, _), codes in members.items():
        bench.warnings.append(f"No rule covers {rarity}, so its {cards_phrase(len(codes))} cannot drop.")
