// Rarity rules: a cap and a chance for each rarity or style, and the cards that are guaranteed.
import { gettext } from "../../js/i18n.js";
import { rarities, valuesOf } from "../catalog.js";
import { button, element, hint, iconButton, labelled, numberInput, remove, row, select, textInput, tick } from "../elements.js";
import { arrows, chips, tintOf } from "./chips.js";
import { forget, nameOf } from "./draft.js";

function subjects() {
  return [
    ...rarities.filter(({ name }) => name !== "Auto").map(({ name }) => ({ by: "rarity", value: name })),
    ...valuesOf("style").map((value) => ({ by: "style", value })),
  ];
}

const isAbout = (rule, { by, value }) => rule.by === by && rule.value === value;

function ruleLine(rule, draft, { changed, renamed }) {
  const known = subjects();
  const current = known.find((subject) => isAbout(rule, subject)) ?? known[known.push({ by: rule.by, value: rule.value }) - 1];
  const choices = known.map((each) => [each, each.by === "style" ? `${gettext("Style")}: ${each.value}` : each.value]);
  const rename = ({ target }) => {
    rule.name = target.value;
    renamed();
  };
  const takeOut = () => {
    remove(draft.rules, rule);
    forget(draft, rule);
    changed();
  };
  return element("div", { class: "part", role: "group", "aria-label": nameOf(rule), tint: tintOf(rule) },
    element("div", { class: "part__head" },
      labelled(gettext("Cards of"), select(choices, current, (subject) => Object.assign(rule, subject) && changed())),
      labelled(gettext("Rule name"), textInput(rule, "name", { placeholder: rule.value, oninput: rename })),
      labelled(gettext("Max"), numberInput(rule, "max", { placeholder: "∞" })),
      labelled(gettext("Chance"), numberInput(rule, "chance", { class: "figure figure--long" }))),
    row(tick(gettext("Gate"), rule, "gate"),
      element("span", { class: "part__tools" }, arrows(draft.rules, rule, changed), iconButton("delete", gettext("Remove this rule"), takeOut))));
}

export function rulesEditor(draft, page) {
  const unruled = subjects().find((subject) => !draft.rules.some((rule) => isAbout(rule, subject)));
  return [
    draft.rules.map((rule) => ruleLine(rule, draft, page)),
    hint(gettext("A gated rule rolls its chance as a percentage in each slot. The others share what is left, with their chance as a weight.")),
    unruled && row(button(gettext("+ Rule"), () => draft.rules.push({ ...unruled, chance: 1 }) && page.changed())),
  ];
}

export function guaranteeEditor(draft, { changed }) {
  return element("div", { class: "part" },
    element("div", { class: "part__head" },
      labelled(gettext("Guaranteed cards"), numberInput(draft.guaranteed, "count", { placeholder: "0" })),
      element("div", { class: "field" }, element("span", {}, gettext("Taken from")), chips(draft.guaranteed.from, draft.rules, changed)),
      labelled(gettext("Auto cards %"), numberInput(draft, "auto_percent", { title: gettext("Empty: their share of the pool.") }))));
}
