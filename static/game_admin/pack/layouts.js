// Layouts: weighted ways to lay a pack out, each a list of slots that roll among tiers.
import { gettext, interpolate } from "../../js/i18n.js";
import { button, element, firstOf, hint, iconButton, labelled, numberInput, remove, row, showAll } from "../elements.js";
import { adder, chip } from "./chips.js";
import { nameOf } from "./draft.js";

function slotLine(slot, layout, draft, changed) {
  const several = slot.choices.length > 1;
  const choice = (each) => {
    const label = interpolate(gettext("Weight of %(name)s"), { name: nameOf(each.tier) });
    const weight = several && numberInput(each, "weight", { placeholder: "1", "aria-label": label });
    return chip(each.tier, several && (() => remove(slot.choices, each) && changed()), weight);
  };
  return element("div", { class: "slot" },
    numberInput(slot, "count", { placeholder: "1", "aria-label": gettext("Cards in this slot") }), "×",
    row(slot.choices.map(choice), adder(draft.tiers, slot.choices.map(({ tier }) => tier), (tier) => slot.choices.push({ tier }) && changed())),
    iconButton("delete", gettext("Remove this slot"), () => remove(layout.slots, slot) && changed()));
}

export function layoutsEditor(draft, { changed, redraw }) {
  const add = (layout) => {
    draft.layouts.push(layout);
    showAll(draft.layouts);
    changed();
  };
  const copyOf = ({ weight, slots }) => ({
    weight, slots: slots.map(({ count, choices }) => ({ count, choices: choices.map((choice) => ({ ...choice })) })),
  });
  const box = (layout, index) => {
    const name = interpolate(gettext("Layout %(number)s"), { number: index + 1 });
    const newSlot = adder(draft.tiers, [], (tier) => layout.slots.push({ choices: [{ tier }] }) && changed());
    if (newSlot) newSlot.ariaLabel = newSlot.options[0].text = gettext("+ Slot");
    return element("div", { class: "part", role: "group", "aria-label": name },
      element("div", { class: "part__head" }, element("strong", {}, name),
        labelled(gettext("Weight"), numberInput(layout, "weight", { class: "figure figure--long", placeholder: "1" }))),
      layout.slots.map((slot) => slotLine(slot, layout, draft, changed)),
      row(newSlot, element("span", { class: "part__tools" },
        iconButton("content_copy", gettext("Copy this layout"), () => add(copyOf(layout))),
        iconButton("delete", gettext("Remove this layout"), () => remove(draft.layouts, layout) && changed()))));
  };
  const [shown, more] = firstOf(draft.layouts, 8, redraw);
  return [
    element("h3", {}, gettext("Layouts")),
    hint(draft.tiers.length ? gettext("One layout is picked by weight. Each of its slots then rolls among its tiers, by weight.") : gettext("Make tiers first, then lay them out.")),
    shown.map(box),
    draft.tiers.length > 0 && row(button(gettext("+ Layout"), () => add({ slots: [{ choices: [{ tier: draft.tiers[0] }] }] })), more),
  ];
}
