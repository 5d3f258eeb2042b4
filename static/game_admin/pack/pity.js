// What a player's history changes: pity and duplicate protection.
import { gettext, interpolate } from "../../js/i18n.js";
import { button, element, hint, iconButton, numberInput, remove, row, tick } from "../elements.js";
import { arrows, chips } from "./chips.js";
import { tiersOf } from "./draft.js";

const SENTENCES = [
  gettext("Certain within %(within)s packs"),
  gettext("A player's first comes within %(first_within)s packs"),
  gettext("From pack %(soft_from)s each adds %(soft_step)s percentage points"),
  gettext("After %(boost_after)s dry packs multiply the chance by %(boost)s"),
];
const LABELS = {
  within: gettext("Certain within"),
  first_within: gettext("First within"),
  soft_from: gettext("Soft pity from pack"),
  soft_step: gettext("Soft pity step"),
  boost_after: gettext("Boost after"),
  boost: gettext("Boost factor"),
};

/** The sentence, with an input for each of its blanks. */
function blanks(sentence, rule) {
  const parts = sentence.split(/%\((\w+)\)s/).map((text, index) =>
    index % 2 ? numberInput(rule, text, { "aria-label": LABELS[text] }) : text);
  return element("p", { class: "blanks" }, parts);
}

export function pityEditor(draft, { changed }) {
  const tiers = tiersOf(draft);
  const box = (rule, index) =>
    element("div", { class: "part", role: "group", "aria-label": interpolate(gettext("Pity rule %(number)s"), { number: index + 1 }) },
      row(element("strong", {}, gettext("Waits for")), chips(rule.tiers, tiers, changed),
        element("span", { class: "part__tools" }, arrows(draft.pity, rule, changed),
          iconButton("delete", gettext("Remove this pity rule"), () => remove(draft.pity, rule) && changed()))),
      SENTENCES.map((sentence) => blanks(sentence, rule)));
  return [
    element("h2", {}, gettext("Pity and duplicates")),
    hint(gettext("Pity helps a player who has gone some packs without a tier. Fill in only the lines you want. A forced card comes from the first tier listed.")),
    draft.pity.map(box),
    row(button(gettext("+ Pity rule"), () => draft.pity.push({ tiers: tiers.slice(-1), within: 10 }) && changed())),
    tick(gettext("Protect from duplicates: skip cards held at their maximum while the tier has others"), draft, "protect_duplicates"),
  ];
}
