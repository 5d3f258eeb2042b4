// A composition while it is edited. The parts of every mode are kept, so trying another mode loses nothing,
// and tiers are pointed at rather than named, so renaming one carries through layouts and pity.
import { rarities, valuesOf } from "../catalog.js";

const PITY_FIGURES = ["within", "first_within", "soft_from", "soft_step", "boost_after", "boost"];
const MODES = ["layouts", "rules", "tiers", "fixed"];

export const nameOf = (tier) => (tier.name || tier.value || "").trim();

/** What pity may wait for in the current mode. */
export function tiersOf(draft) {
  if (draft.mode === "rules") return [...draft.rules, ...rarities.filter(({ name }) => name === "Auto")];
  return ["tiers", "layouts"].includes(draft.mode) ? draft.tiers : rarities;
}

const named = (tiers, name) => tiers.find((tier) => nameOf(tier) === name) ?? { name };

function readTier({ always, between, entries = [], ...tier }) {
  const amount = between ? "between" : always == null ? "percent" : "always";
  const read = entries.map(({ weight, attribute, ...entry }) => {
    const [named] = Object.entries(entry);
    // With a rarity, an attribute narrows it. Alone, it is the entry.
    return named ? { kind: named[0], key: named[1], weight, only: attribute } : { kind: "attribute", key: attribute, weight };
  });
  return { ...tier, amount, least: between?.[0] ?? always ?? 1, most: between?.[1] ?? 2, entries: read };
}

export function read(pack) {
  const tiers = (pack.tiers ?? []).map(readTier);
  const rules = (pack.rules ?? []).map(({ rarity, style, ...rule }) => ({ ...rule, by: style ? "style" : "rarity", value: style ?? rarity }));
  const readSlot = ({ count, tier, weights }) => ({
    count,
    choices: Object.entries(weights ?? { [tier]: "" }).map(([name, weight]) => ({ tier: named(tiers, name), weight })),
  });
  const fixed = new Map([...rarities.map(({ name }) => [name, ""]), ...Object.entries(pack.fixed ?? {})]);
  const variants = new Map([...valuesOf("variant").map((name) => [name, ""]), ...Object.entries(pack.variants ?? {})]);
  const draft = {
    mode: MODES.find((mode) => pack[mode]) ?? "chance",
    size: pack.size,
    pool: { kind: ["cards", "set"].find((kind) => pack.pool?.[kind]) ?? "all", attribute: pack.pool?.attribute, set: pack.pool?.set, cards: pack.pool?.cards ?? [] },
    fixed: [...fixed].map(([name, count]) => ({ name, count })),
    tiers,
    rules,
    guaranteed: { count: pack.guaranteed?.count, from: (pack.guaranteed?.from ?? []).map((name) => named(rules, name)) },
    auto_percent: pack.auto_percent,
    layouts: (pack.layouts ?? []).map(({ weight, slots }) => ({ weight, slots: slots.map(readSlot) })),
    protect_duplicates: pack.protect_duplicates,
    variants: [...variants].map(([name, chance]) => ({ name, chance })),
  };
  draft.pity = (pack.pity ?? []).map((rule) => ({ ...rule, tiers: rule.tiers.map((name) => named(tiersOf(draft), name)) }));
  return draft;
}

/** Numbers travel as text, which the server reads exactly. A blank one is left out. */
function figure(typed) {
  const text = `${typed ?? ""}`.trim();
  // A decimal comma is a point, but "1,500" may mean a thousand and a half, and is left for the server to refuse.
  return (/^[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(",", ".")) || undefined;
}

const percent = (typed) => figure(typed)?.replace(",", ".").replace(/\s*%$/, "");

function writeAmount({ amount, least, most, ...tier }) {
  if (amount === "percent") return { percent: percent(tier.percent) };
  return amount === "always" ? { always: figure(least) ?? 0 } : { between: [figure(least) ?? 0, figure(most) ?? 0] };
}

const writeTier = (tier) => ({
  name: nameOf(tier),
  colour: tier.colour || undefined,
  unique: tier.unique,
  entries: tier.entries.map(({ kind, key, weight, only }) => ({ attribute: only, [kind]: key, weight: figure(weight) })),
});

function writeSlot({ count, choices }) {
  if (choices.length === 1 && !figure(choices[0].weight)) return { count: figure(count), tier: nameOf(choices[0].tier) };
  return { count: figure(count), weights: Object.fromEntries(choices.map(({ tier, weight }) => [nameOf(tier), figure(weight) ?? 1])) };
}

const WRITERS = {
  chance: () => ({}),
  fixed: ({ fixed }) => ({ fixed: Object.fromEntries(fixed.map(({ name, count }) => [name, figure(count)])) }),
  tiers: ({ tiers }) => ({ tiers: tiers.map((tier) => ({ ...writeTier(tier), ...writeAmount(tier) })) }),
  rules: ({ rules, guaranteed, auto_percent }) => ({
    rules: rules.map((rule) => ({
      name: rule.name?.trim() || undefined, [rule.by]: rule.value, max: figure(rule.max), chance: figure(rule.chance), gate: rule.gate,
    })),
    guaranteed: figure(guaranteed.count) && { count: figure(guaranteed.count), from: guaranteed.from.map(nameOf) },
    auto_percent: percent(auto_percent),
  }),
  layouts: ({ tiers, layouts }) => ({
    size: undefined,
    tiers: tiers.map(writeTier),
    layouts: layouts.map(({ weight, slots }) => ({ weight: figure(weight), slots: slots.map(writeSlot) })),
  }),
};

function writePool(pool) {
  const attribute = (pool.kind !== "cards" && pool.attribute) || undefined;
  return pool.kind === "all" ? attribute && { attribute } : { [pool.kind]: pool[pool.kind] ?? "", attribute };
}

/** The pack's keys, as in the game file. */
export function write(draft) {
  return {
    size: figure(draft.size),
    pool: writePool(draft.pool),
    ...WRITERS[draft.mode](draft),
    pity: draft.pity.map((rule) => ({
      tiers: rule.tiers.map(nameOf),
      ...Object.fromEntries(PITY_FIGURES.map((key) => [key, figure(rule[key])])),
    })),
    protect_duplicates: draft.protect_duplicates,
    variants: Object.fromEntries(draft.variants.map(({ name, chance }) => [name, percent(chance)])),
  };
}

/** Points pity at the current mode's tiers of the same names, so that it follows their renaming. */
export function relink(draft) {
  const tiers = tiersOf(draft);
  for (const rule of draft.pity) {
    rule.tiers.forEach((tier, index) => {
      if (!tiers.includes(tier)) rule.tiers[index] = tiers.find((each) => nameOf(each) === nameOf(tier)) ?? tier;
    });
  }
}

/** Takes a removed tier or rule out of everything that points at it. */
export function forget(draft, tier) {
  for (const rule of draft.pity) rule.tiers = rule.tiers.filter((each) => each !== tier);
  draft.guaranteed.from = draft.guaranteed.from.filter((each) => each !== tier);
  for (const layout of draft.layouts) {
    for (const slot of layout.slots) slot.choices = slot.choices.filter((choice) => choice.tier !== tier);
    layout.slots = layout.slots.filter((slot) => slot.choices.length);
  }
}
