// Choosing cards for a bulk edit.
import { formatNumber, gettext, interpolate } from "../js/i18n.js";

const form = document.getElementById("bulk");
const boxes = [...document.querySelectorAll("#bulk [name=key]")];
let lastClicked;

function count() {
  const { all } = form.elements;
  const chosen = all.checked ? Number(all.dataset.count) : boxes.filter((box) => box.checked).length;
  const bar = form.querySelector(".bulk-bar");
  bar.hidden = !chosen;
  bar.querySelector("output").textContent = interpolate(gettext("%(count)s selected"), { count: formatNumber(chosen) });
}

function choose({ target, shiftKey }) {
  const { all } = form.elements;
  if (target === all) for (const box of boxes) box.checked = all.checked;
  if (boxes.includes(target)) {
    all.checked = false;
    const ends = [boxes.indexOf(target), boxes.indexOf(shiftKey && lastClicked ? lastClicked : target)];
    for (const box of boxes.slice(Math.min(...ends), Math.max(...ends) + 1)) box.checked = target.checked;
    lastClicked = target;
  }
  count();
}

if (form) {
  form.addEventListener("click", choose);
  count();
}
