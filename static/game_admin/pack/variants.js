// The chances that a dealt card comes as one of its variants. A game without variants sees nothing of it.
import { gettext, interpolate } from "../../js/i18n.js";
import { element, hint, labelled, numberInput } from "../elements.js";

export function variantsEditor({ variants }) {
  const chance = (line) =>
    element("div", { class: "part" },
      labelled(interpolate(gettext("%(name)s, in percent"), line), numberInput(line, "chance", { placeholder: "0" })));
  if (!variants.length) return [];
  return [element("section", { class: "panel stack" },
    element("h2", {}, gettext("Variants")),
    hint(gettext("A dealt card that has such a variant comes as it this often. The chances of tiers do not change.")),
    element("div", { class: "counts" }, variants.map(chance)))];
}
