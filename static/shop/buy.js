// Keeps each Buy form's total true to its quantity, and Buy enabled only while the player can pay.
import { formatNumber, gettext, interpolate } from "../js/i18n.js";
import { balanceOf } from "../js/balances.js";

function showTotal(form) {
  const total = Number(form.elements.expected_cost.value) * Math.max(1, Math.floor(form.elements.quantity.value));
  const short = total - balanceOf(form.dataset.currency);
  form.querySelector("[data-amount]").textContent = formatNumber(total);
  form.querySelector("button").disabled = short > 0;
  form.querySelector("[data-short]").textContent =
    short > 0 ? interpolate(gettext("You need %(short)s more"), { short: formatNumber(short) }) : "";
}

const showTotals = () => document.querySelectorAll("[data-buy]").forEach(showTotal);

document.addEventListener("input", ({ target }) => target.form?.matches("[data-buy]") && showTotal(target.form));
document.addEventListener("balances", showTotals);
// The quantity may have been typed before this script came, or put back by the browser.
addEventListener("pageshow", showTotals);
showTotals();
