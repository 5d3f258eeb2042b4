// Which of the game's cards a pack draws on.
import { gettext, interpolate } from "../../js/i18n.js";
import { chosen, conditions, conditionText, counted, describe, valuesOf } from "../catalog.js";
import { button, element, firstOf, hint, labelled, remove, row, segments, select } from "../elements.js";
import { pick } from "../picker.js";

const KINDS = [["all", gettext("Every card")], ["set", gettext("One set")], ["cards", gettext("Hand-picked")]];

function badgeText({ kind, set, cards, attribute }) {
  if (kind === "all") return attribute ? conditionText(attribute) : gettext("Unrestricted");
  if (kind === "set") return interpolate(gettext("Set: %(set)s"), { set: set ?? "" });
  return interpolate(gettext("Restricted: %(cards)s"), { cards: counted(cards.length) });
}

function setChoice(pool, changed) {
  const sets = [...new Set([...valuesOf("set"), pool.set].filter(Boolean))];
  if (!sets.length) return hint(gettext("No card belongs to a set yet. Give them one on the Cards page."));
  return labelled(gettext("Set"), select(sets.map((set) => [set, set]), pool.set, (set) => (pool.set = set) && changed()));
}

function attributeChoice(pool, changed) {
  const choices = new Map([["", gettext("Any attributes")], ...conditions]);
  if (pool.attribute) choices.set(pool.attribute, conditionText(pool.attribute));
  return choices.size > 1 && labelled(gettext("Only cards with"), select([...choices], pool.attribute ?? "", (attribute) => {
    pool.attribute = attribute;
    changed();
  }));
}

function handPicked(pool, { changed, redraw }) {
  const [shown, more] = firstOf(pool.cards, 18, redraw);
  const choose = () => {
    const card = new Set(pool.cards);
    pick(gettext("Cards in the pool"), { card }, () => (pool.cards = [...card]) && changed(), { tokens: false });
  };
  const deleted = pool.cards.some((code) => describe("card", code).missing);
  const dropDeleted = () => (pool.cards = pool.cards.filter((code) => !describe("card", code).missing)) && changed();
  return [
    element("ul", { class: "plain entries" }, shown.map((code) => chosen(describe("card", code), () => remove(pool.cards, code) && changed()))),
    row(button(gettext("Choose cards"), choose), more, deleted && button(gettext("Remove deleted cards"), dropDeleted)),
  ];
}

export function poolEditor({ pool, mode }, page) {
  const choose = (kind) => {
    Object.assign(pool, { kind, set: pool.set ?? valuesOf("set")[0] });
    page.changed();
  };
  return [
    element("div", { class: "spread" }, element("h2", {}, gettext("Card pool")), element("span", { class: "badge" }, badgeText(pool))),
    segments(gettext("Card pool"), KINDS, pool.kind, choose),
    ["tiers", "layouts"].includes(mode) && hint(gettext("The pool narrows a tier's rarities. Cards and decks that a tier names drop regardless.")),
    pool.kind === "set" && setChoice(pool, page.changed),
    pool.kind !== "cards" && attributeChoice(pool, page.changed),
    pool.kind === "cards" && handPicked(pool, page),
  ];
}
