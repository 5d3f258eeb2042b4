// The game's cards, rarities and decks, and how one of them is shown as a thumbnail.
import { api } from "../js/api.js";
import { formatNumber, gettext, interpolate, ngettext } from "../js/i18n.js";
import { element, icon, iconButton } from "./elements.js";

const loaded = await api("GET", document.getElementById("picker").dataset.catalog);
const keyed = (rows, key) => new Map(rows.map((row) => [row[key], row]));
const known = { card: keyed(loaded.cards, "code"), deck: keyed(loaded.decks, "code"), rarity: keyed(loaded.rarities, "name") };

export const { rarities, decks, conditions } = loaded;
export const conditionText = (condition) => new Map(conditions).get(condition) ?? condition;
export const cards = loaded.cards.filter((card) => !card.deleted);
export const valuesOf = (key) => [...new Set(cards.map((card) => card[key]))].filter(Boolean).sort();
export const colourOf = (rarity) => known.rarity.get(rarity)?.colour;

export const counted = (count) => interpolate(ngettext("%(count)s card", "%(count)s cards", count), { count: formatNumber(count) });

/** The name, note, art and colour of a card, a deck, or the cards of some rarities. */
export function describe(kind, key) {
  if (kind === "attribute") return { name: conditionText(key), note: gettext("Any card with it"), symbol: "label" };
  if (kind === "rarity") {
    const names = [key].flat();
    const members = cards.filter((card) => card.kind === "card" && !card.variant_of && names.includes(card.rarity));
    const name = interpolate(gettext("Any %(rarity)s"), { rarity: names.join(" / ") });
    return { name, note: counted(members.length), art: members[0]?.art, colour: colourOf(names[0]), symbol: "diamond" };
  }
  const found = known[kind].get(key);
  if (!found || found.deleted) return { name: found?.name ?? key, note: gettext("Deleted"), missing: true };
  if (kind === "card") {
    return { ...found, note: found.kind === "token" ? gettext("Token") : found.rarity, colour: colourOf(found.rarity) };
  }
  const members = Object.keys(found.cards).map((code) => known.card.get(code)).filter((card) => card && !card.deleted);
  const copies = members.reduce((sum, card) => sum + found.cards[card.code], 0);
  return { name: found.name, note: counted(copies), art: members[0]?.art, symbol: "stacks" };
}

export function thumbnail({ name, note, art, colour, symbol, missing, code }) {
  return element("span", { class: `thumb${symbol ? " thumb--many" : ""}${missing ? " thumb--missing" : ""}`, tint: colour, title: code ? `${name} (${code})` : name },
    element("span", { class: "thumb__art" }, art && element("img", { src: art, alt: "", loading: "lazy" }), symbol && icon(symbol)),
    element("span", { class: "thumb__name" }, name),
    element("span", { class: "thumb__note" }, note));
}

/** A thumbnail that can be taken out of its list, over an optional control. */
export function chosen(about, takeOut, control) {
  const label = interpolate(gettext("Remove %(name)s"), about);
  return element("li", { class: "chosen" }, thumbnail(about), control, iconButton("close", label, takeOut));
}
