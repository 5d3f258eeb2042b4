// The dialog in which cards, tokens, decks and rarities are chosen by thumbnail.
import { formatNumber, gettext, interpolate } from "../js/i18n.js";
import { cards, decks, describe, rarities, thumbnail, valuesOf } from "./catalog.js";
import { button, element, fill, firstOf, hint, row, segments, select, textInput } from "./elements.js";

const PAGE = 48;
const TABS = { card: gettext("Cards & Tokens"), deck: gettext("Decks & Stacks"), rarity: gettext("Rarities") };
const dialog = document.getElementById("picker");
const part = (name) => document.getElementById(`picker-${name}`);

function search({ kind, words, rarity, set }, tokens) {
  const matches = (...texts) => texts.some((text) => text.toLowerCase().includes(words.trim().toLowerCase()));
  if (kind === "deck") return decks.filter((deck) => matches(deck.name, deck.code)).map((deck) => deck.code);
  if (kind === "rarity") return rarities.map(({ name }) => name).filter((name) => matches(name));
  return cards
    .filter((card) => (tokens || card.kind === "card") && matches(card.name, card.code))
    .filter((card) => (!rarity || card.rarity === rarity) && (!set || card.set === set))
    .map((card) => card.code);
}

/**
 * `picked` has a Set of codes or names for each tab wanted: card, deck, rarity. They are changed in place,
 * and `changed` is called after each change.
 */
export function pick(title, picked, changed, { tokens = true, single = false } = {}) {
  const asked = { kind: "card", words: "", rarity: "", set: "" };
  let found;

  function change(keys, wanted) {
    for (const key of keys) picked[asked.kind][wanted ? "add" : "delete"](key);
    changed();
    if (single) dialog.close();
    else drawChoices();
  }

  function drawChoices() {
    const [shown, more] = firstOf(found, PAGE, drawChoices);
    const count = Object.values(picked).reduce((sum, keys) => sum + keys.size, 0);
    const all = interpolate(gettext("Add all %(count)s"), { count: formatNumber(found.length) });
    document.getElementById("picked").textContent = single ? "" : interpolate(gettext("%(count)s chosen"), { count: formatNumber(count) });
    fill(part("choices"),
      !found.length && hint(gettext("There is nothing to choose here.")),
      found.length && !single && row(button(all, () => change(found, true)), button(gettext("Remove these"), () => change(found, false))),
      element("ul", { class: "plain thumbs" }, shown.map((key) => {
        const has = picked[asked.kind].has(key);
        const options = { type: "button", "aria-pressed": `${has}`, onclick: () => change([key], !has) };
        return element("li", {}, element("button", options, thumbnail(describe(asked.kind, key))));
      })),
      more && row(more));
  }

  function ask(key, value) {
    asked[key] = value;
    for (const filter of part("filters").querySelectorAll("select")) filter.hidden = asked.kind !== "card";
    found = search(asked, tokens);
    drawChoices();
  }

  const filter = (key, everything, values) => values.length > 1 &&
    select([["", everything], ...values.map((value) => [value, value])], "", (value) => ask(key, value), { "aria-label": everything });
  const tabs = Object.keys(picked).map((kind) => [kind, TABS[kind]]);
  part("title").textContent = title;
  fill(part("tabs"), tabs.length > 1 && segments(gettext("What to add"), tabs, "card", (kind) => ask("kind", kind)));
  fill(part("filters"),
    textInput(asked, "words", { type: "search", placeholder: gettext("Search"), "aria-label": gettext("Search"), oninput: ({ target }) => ask("words", target.value) }),
    filter("rarity", gettext("Every rarity"), rarities.map(({ name }) => name)),
    filter("set", gettext("Every set"), valuesOf("set")));
  ask("kind", "card");
  dialog.showModal();
}
