// The cards of a deck or stack, and how many copies of each.
import { formatNumber, gettext, interpolate } from "../js/i18n.js";
import { chosen, describe } from "./catalog.js";
import { button, element, fill, firstOf, hint, numberInput, remove, row } from "./elements.js";
import { touch } from "./forms.js";
import { pick } from "./picker.js";

const place = document.getElementById("deck");
const field = document.getElementById("editor").elements.cards;
const total = element("output", { class: "badge badge--gold" });
const add = button(gettext("+ Add cards or tokens"), choose);
const lines = element("div", { class: "stack" });
let entries = Object.entries(JSON.parse(field.value || "{}")).map(([code, copies]) => ({ code, copies }));

function store() {
  // What is not a whole number is sent as typed, for the server to refuse by name.
  const copies = entries.map(({ code, copies }) => [code, /^\s*\d+\s*$/.test(copies) ? Number(copies) : copies || 1]);
  field.value = JSON.stringify(Object.fromEntries(copies));
  const count = copies.reduce((sum, [, each]) => sum + (Number(each) || 0), 0);
  total.textContent = interpolate(gettext("%(count)s in all"), { count: formatNumber(count) });
}

function changed() {
  draw();
  touch(place);
}

function choose() {
  const before = new Map(entries.map((entry) => [entry.code, entry]));
  const card = new Set(before.keys());
  pick(gettext("Cards in this deck"), { card }, () => {
    entries = [...card].map((code) => before.get(code) ?? { code, copies: 1 });
    changed();
  });
}

function line(entry) {
  const about = describe("card", entry.code);
  const copies = numberInput(entry, "copies", { placeholder: "1", "aria-label": interpolate(gettext("Copies of %(name)s"), about) });
  return chosen(about, () => remove(entries, entry) && changed(), copies);
}

function draw() {
  const [shown, more] = firstOf(entries, 60, draw);
  fill(lines, element("ul", { class: "plain thumbs" }, shown.map(line)), more && row(more));
}

fill(place,
  element("div", { class: "spread" }, element("h2", {}, gettext("Cards")), row(total, add)),
  hint(gettext("The number is how many copies. A pack that draws on this deck picks by copies.")), lines);
place.addEventListener("input", store);
draw();
store();
