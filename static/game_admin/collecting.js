// The rarities of the Collecting page: their total, preview, adding and deleting.
import { randomKey } from "../js/api.js";
import { gettext, interpolate } from "../js/i18n.js";
import { fromHtml, toast } from "../js/page.js";
import { element } from "./elements.js";
import { touch } from "./forms.js";
import { asText, millionths, showTotal } from "./percent.js";
import { redraw } from "./preview.js";
import "./sortable.js";

const form = document.getElementById("editor");
const list = document.getElementById("rarity-rows");
const dialog = document.getElementById("delete-rarity");
const heirChoice = document.getElementById("heir");

const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
const nameOf = (row) => field(row, "name").value || gettext("the new rarity");
const isDeleted = (row) => field(row, "deleted").value === "True";
const kept = () => [...list.children].filter((row) => !isDeleted(row));
const rowKeyed = (key) => [...list.children].find((row) => row.dataset.key === key);
const heirOf = (row) => rowKeyed(field(row, "move_to").value);

/** The row's heir, that one's if it is deleted too, and so on to one that stays. */
function heirsOf(row) {
  const heirs = [];
  for (let heir = heirOf(row); heir && !heirs.includes(heir); heir = isDeleted(heir) && heirOf(heir)) heirs.push(heir);
  return heirs;
}

function refresh() {
  showTotal(document.getElementById("rarity-total"), kept().map((row) => field(row, "percent").value));
  document.getElementById("rarity-shares").replaceChildren(...kept().map((row) =>
    element("span", { tint: field(row, "colour").value, style: `flex-grow: ${millionths(field(row, "percent").value) || 0}` })));
  for (const row of list.children) {
    row.classList.toggle("is-deleted", isDeleted(row));
    row.classList.toggle("is-shown", row.dataset.key === form.elements.shown.value);
    if (!isDeleted(row)) continue;
    const fate = gettext("“%(name)s” is deleted when you save. Its cards go to “%(heir)s”.");
    const heir = heirsOf(row).at(-1);
    row.querySelector("[data-fate]").textContent = interpolate(fate, { name: nameOf(row), heir: heir ? nameOf(heir) : "" });
  }
}

function show(row) {
  form.elements.shown.value = row.dataset.key;
  refresh();
  redraw();
}

function passPercent(row, sign) {
  for (const target of heirsOf(row).map((heir) => field(heir, "percent"))) {
    const sum = millionths(target.value) + sign * millionths(field(row, "percent").value);
    if (sum >= 0) target.value = asText(sum);
  }
}

function askToDelete(row) {
  const others = kept().filter((other) => other !== row);
  const wards = [...list.children].filter((other) => isDeleted(other) && heirOf(other) === row);
  if (!others.length) return toast(gettext("A game needs at least one rarity."), "warning");
  if (!("stored" in row.dataset) && !wards.length) {
    row.remove();
    return touch(list);
  }
  const question = gettext("Delete “%(name)s”, with %(count)s cards?");
  dialog.querySelector("h2").textContent = interpolate(question, { name: nameOf(row), count: row.dataset.cards });
  heirChoice.replaceChildren(...others.map((other) => new Option(nameOf(other), other.dataset.key)));
  dialog.onsubmit = () => {
    field(row, "move_to").value = heirChoice.value;
    field(row, "deleted").value = "True";
    passPercent(row, 1);
    touch(row);
  };
  dialog.showModal();
}

list.addEventListener("click", ({ target }) => {
  const row = target.closest("li");
  const button = target.closest("button");
  if (button?.matches("[data-unfold]")) button.ariaExpanded = button.ariaExpanded !== "true";
  if (button?.matches("[data-delete]")) return askToDelete(row);
  if (button?.matches("[data-keep]")) {
    passPercent(row, -1);
    field(row, "deleted").value = "";
    touch(row);
  }
  if (row) show(row);
});
list.addEventListener("focusin", ({ target }) => show(target.closest("li")));
list.addEventListener("input", refresh);

document.getElementById("add-rarity").addEventListener("click", () => {
  const html = document.getElementById("blank-rarity").innerHTML.replaceAll("__key__", `new${randomKey().slice(0, 8)}`);
  list.append(fromHtml(html));
  field(list.lastElementChild, "name").focus();
  touch(list);
});

if (kept().length) show(kept().at(-1));
