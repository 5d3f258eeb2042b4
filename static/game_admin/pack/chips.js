// Lists of tiers, as pity, guarantees and slots hold them.
import { gettext, interpolate } from "../../js/i18n.js";
import { colourOf } from "../catalog.js";
import { element, iconButton, remove, row, select } from "../elements.js";
import { nameOf } from "./draft.js";

export function tintOf(tier) {
  const only = tier.entries?.length === 1 && tier.entries[0].key;
  return tier.colour || colourOf(tier.value ?? only) || colourOf(tier.name);
}

export function chip(tier, takeOut, control) {
  const label = interpolate(gettext("Remove %(name)s"), { name: nameOf(tier) });
  return element("span", { class: "chip", tint: tintOf(tier) }, nameOf(tier), control, takeOut && iconButton("close", label, takeOut));
}

/** A menu of the tiers that are not in the list yet. */
export function adder(offered, taken, add) {
  const left = offered.filter((tier) => !taken.some((each) => nameOf(each) === nameOf(tier)));
  const choices = [[null, gettext("+ Add")], ...left.map((tier) => [tier, nameOf(tier)])];
  return left.length > 0 && select(choices, null, (tier) => tier && add(tier), { class: "adder", "aria-label": gettext("Add a tier") });
}

export function chips(list, offered, changed) {
  return row(
    list.map((tier) => chip(tier, () => remove(list, tier) && changed())),
    adder(offered, list, (tier) => list.push(tier) && changed()));
}

/** Up and down arrows for an item of a list. */
export function arrows(list, item, changed) {
  const move = (step) => () => {
    const at = list.indexOf(item);
    if (!list[at + step]) return;
    [list[at], list[at + step]] = [list[at + step], item];
    changed();
  };
  return [iconButton("keyboard_arrow_up", gettext("Move up"), move(-1)), iconButton("keyboard_arrow_down", gettext("Move down"), move(1))];
}
