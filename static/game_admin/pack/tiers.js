// The tier editor. With layouts, tiers have no amounts of their own.
import { gettext, interpolate } from "../../js/i18n.js";
import { chosen, conditions, conditionText, describe, rarities } from "../catalog.js";
import { button, element, firstOf, hint, iconButton, labelled, numberInput, remove, row, select, textInput, tick } from "../elements.js";
import { asText, showTotal, splitEvenly } from "../percent.js";
import { pick } from "../picker.js";
import { arrows, tintOf } from "./chips.js";
import { forget, nameOf } from "./draft.js";

const AMOUNTS = [["percent", gettext("By chance")], ["always", gettext("Always N")], ["between", gettext("Between N and M")]];
const total = element("output");
const rolled = (draft) => draft.tiers.filter((tier) => tier.amount === "percent");
const newTier = (name) => ({ name, amount: "percent", least: 1, most: 2, entries: [] });

export function showTiersTotal(draft) {
  showTotal(total, rolled(draft).map((tier) => tier.percent));
  const sure = draft.tiers.reduce((sum, tier) => sum + (tier.amount === "percent" ? 0 : Number(tier.least)), 0);
  total.hidden = !rolled(draft).length || sure >= Number(draft.size || Infinity);
}

function choose(tier, changed) {
  const picked = { card: new Set(), deck: new Set(), rarity: new Set() };
  // An entry of several rarities, or with an attribute, has no thumbnail in the picker, and stays as it is.
  const plain = tier.entries.filter(({ kind, key, only }) => !Array.isArray(key) && kind !== "attribute" && !only);
  for (const { kind, key } of plain) picked[kind].add(key);
  pick(interpolate(gettext("What “%(name)s” can give"), { name: nameOf(tier) }), picked, () => {
    const kept = tier.entries.filter((entry) => !plain.includes(entry) || picked[entry.kind].has(entry.key));
    const present = new Set(plain.map(({ kind, key }) => `${kind} ${key}`));
    const wanted = Object.entries(picked).flatMap(([kind, keys]) => [...keys].map((key) => ({ kind, key })));
    tier.entries = [...kept, ...wanted.filter(({ kind, key }) => !present.has(`${kind} ${key}`))];
    changed();
  });
}

/** Several rarities as one entry give every card of them the same chance. */
function merger(tier, changed) {
  const entries = tier.entries.filter(({ kind, only }) => kind === "rarity" && !only);
  return entries.length > 1 && button(gettext("Merge the rarities into one entry"), () => {
    const key = [...new Set(entries.flatMap((entry) => entry.key))];
    tier.entries = [...tier.entries.filter((entry) => !entries.includes(entry)), { kind: "rarity", key }];
    changed();
  });
}

function attributeAdder(tier, changed) {
  if (!conditions.length) return null;
  const label = gettext("+ Add cards by attribute");
  const menu = select([["", label], ...conditions], "", (key) => key && tier.entries.push({ kind: "attribute", key }) && changed());
  return Object.assign(menu, { ariaLabel: label });
}

function amountFields(tier, changed) {
  const figures = {
    percent: [["percent", gettext("Chance %")]],
    always: [["least", gettext("Cards")]],
    between: [["least", gettext("From")], ["most", gettext("To")]],
  };
  return [
    labelled(gettext("Per pack"), select(AMOUNTS, tier.amount, (amount) => (tier.amount = amount) && changed())),
    figures[tier.amount].map(([key, label]) => labelled(label, numberInput(tier, key, { class: key === "percent" ? "figure figure--long" : "figure" }))),
  ];
}

function tierBox(tier, draft, { changed, redraw, renamed }) {
  const [shown, more] = firstOf(tier.entries, 12, redraw);
  const entry = (each) => {
    const about = describe(each.kind, each.key);
    if (each.only) about.note = conditionText(each.only);
    const weight = numberInput(each, "weight", { placeholder: "1", title: gettext("Weight"), "aria-label": interpolate(gettext("Weight of %(name)s"), about) });
    return chosen(about, () => remove(tier.entries, each) && changed(), weight);
  };
  const rename = ({ target }) => {
    tier.name = box.ariaLabel = target.value;
    renamed();
  };
  const recolour = ({ target }) => box.style.setProperty("--tint", (tier.colour = target.value));
  const takeOut = () => {
    remove(draft.tiers, tier);
    forget(draft, tier);
    changed();
  };
  const box = element("div", { class: "part", role: "group", "aria-label": nameOf(tier), tint: tintOf(tier) },
    element("div", { class: "part__head" },
      element("input", { type: "color", value: tintOf(tier) || "#6d5bd0", "aria-label": gettext("Tier colour"), oninput: recolour }),
      labelled(gettext("Tier name"), textInput(tier, "name", { oninput: rename })),
      draft.mode === "tiers" && amountFields(tier, changed)),
    element("ul", { class: "plain entries" }, shown.map(entry)),
    row(button(gettext("+ Add cards or tokens"), () => choose(tier, changed)), attributeAdder(tier, changed), more, merger(tier, changed),
      tick(gettext("No repeats in a pack"), tier, "unique"),
      element("span", { class: "part__tools" }, arrows(draft.tiers, tier, changed), iconButton("delete", gettext("Remove this tier"), takeOut))));
  return box;
}

export function tiersEditor(draft, page) {
  const add = () => {
    let number = draft.tiers.length;
    const name = () => interpolate(gettext("Tier %(number)s"), { number });
    do number++; while (draft.tiers.some((tier) => tier.name === name()));
    draft.tiers.push(newTier(name()));
    page.changed();
    const input = [...document.querySelectorAll("#contents .part__head .field:first-of-type input")].at(-1);
    input.focus();
    input.select();
  };
  const fromRarities = () => {
    for (const { name, percent } of rarities.filter((rarity) => describe("rarity", rarity.name).art)) {
      draft.tiers.push({ ...newTier(name), percent: asText(percent), entries: [{ kind: "rarity", key: name }] });
    }
    page.changed();
  };
  const balance = () => {
    const shares = splitEvenly(rolled(draft).length);
    rolled(draft).forEach((tier, index) => (tier.percent = shares[index]));
    page.changed();
  };
  const hasAmounts = draft.mode === "tiers";
  return [
    element("div", { class: "row tier-tools" }, button(gettext("+ Tier"), add),
      !draft.tiers.length && button(gettext("One tier for each rarity"), fromRarities),
      hasAmounts && rolled(draft).length > 0 && [button(gettext("Balance"), balance), total]),
    draft.tiers.map((tier) => tierBox(tier, draft, page)),
    draft.tiers.length > 0 && hint(gettext("The number beside a piece is its weight within the tier. A deck or a rarity counts as one piece.")),
  ];
}
