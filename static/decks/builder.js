// Sends each change of the deck in turn. The server judges it, and the page shows what it says.
import "../binder/holding.js";
import { complain, refresh } from "../binder/live.js";
import { api } from "../js/api.js";
import { showDetails } from "../js/card-details.js";
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";

const { url, shelf } = document.getElementById("builder").dataset;
const name = document.getElementById("deck-name");
const toggle = document.getElementById("tray-toggle");
let queue = Promise.resolve();

function inTurn(step) {
  queue = queue.then(step).catch((problem) => {
    play("refuse");
    complain(problem);
  });
}

/** The page is redrawn after a refusal too: it usually means that the page was out of date. */
const edit = (...request) => api(...request).finally(refresh);

function changeCopies({ id, dataset: { card, change } }) {
  inTurn(async () => {
    // Clicks that were waiting may have used up the copies.
    if (document.getElementById(id)?.dataset.room === "") {
      throw new Error(gettext("The deck has every copy of that card that you can use."));
    }
    play(change > 0 ? "place" : "deal");
    await edit("POST", `${url}cards/`, { card, change: Number(change) });
  });
}

async function complete() {
  const { playable } = await edit("POST", `${url}complete/`, {});
  play("special");
  if (!playable) toast(gettext("That is every card you can use. Open more packs to fill the deck."), "warning");
}

async function duplicate(decksUrl) {
  const deck = await api("GET", url);
  const title = [...interpolate(gettext("Copy of %(name)s"), deck)].slice(0, name.maxLength).join("");
  const copy = await api("POST", decksUrl, { name: title, cards: deck.cards });
  location.assign(`${shelf}${copy.id}/`);
}

async function copyList() {
  const list = document.getElementById("decklist");
  getSelection().selectAllChildren(list);
  // There is no clipboard object on plain HTTP.
  if (navigator.clipboard) await navigator.clipboard.writeText(list.textContent);
  else document.execCommand("copy");
  toast(gettext("Copied."), "success");
}

const BUTTONS = {
  "tray-toggle": () => (toggle.ariaExpanded = toggle.ariaExpanded !== "true"),
  "complete-deck": () => inTurn(complete),
  "duplicate-deck": (button) => inTurn(() => duplicate(button.dataset.url)),
  "copy-deck": () => copyList().catch(complain),
  "confirm-delete": () => inTurn(() => api("DELETE", url).then(() => location.replace(shelf))),
};

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-about]");
  if (!control || control.ariaDisabled) return;
  if (control.dataset.change) changeCopies(control);
  else if (control.matches("[data-about]")) {
    event.preventDefault();
    showDetails(control.closest("li").querySelector(".card"));
  } else if (event.detail < 2 || control === toggle) BUTTONS[control.id]?.(control);
});

document.getElementById("tray").addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || toggle.ariaExpanded !== "true") return;
  toggle.ariaExpanded = false;
  toggle.focus();
});

name.addEventListener("change", () => {
  const typed = name.value.trim();
  if (!typed) name.value = name.defaultValue;
  else inTurn(async () => (name.defaultValue = (await edit("PATCH", url, { name: typed })).name));
});
