// The Deck Builder's buttons. The server judges each change, and the page shows what it says.
import { complain } from "../binder/live.js";
import { api } from "../js/api.js";
import { showDetails } from "../js/card-details.js";
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import "./naming.js";
import { allSaved, refuse, save } from "./saving.js";

const { url, shelf } = document.getElementById("builder").dataset;
const name = document.getElementById("deck-name");
const toggle = document.getElementById("tray-toggle");
const counted = new Map(); // copies by card, with the clicks that the page does not show yet
const onTheirWay = new Set();
let isBusy = false;

function changeCopies({ dataset }) {
  const [card, change] = [dataset.card, Number(dataset.change)];
  const copies = (counted.get(card) ?? Number(dataset.used)) + change;
  if (copies < 0) return;
  if (copies > Number(dataset.allowed)) return refuse(new Error(gettext("The deck has every copy of that card that you can use.")));
  counted.set(card, copies);
  play(change > 0 ? "place" : "deal");
  send({ card, change, sideboard: "sideboard" in dataset });
}

function moveCopy({ dataset }) {
  play("deal");
  send({ card: dataset.card, change: Number(dataset.move), sideboard: true, move: true });
}

/** Sends changes at once, side by side. Only different changes to one card must keep their order. */
function send(body) {
  const [card, step] = [body.card, JSON.stringify(body)];
  const earlier = [...onTheirWay].filter((other) => other.card === card && other.step !== step);
  const sent = { card, step, saved: save("POST", `${url}cards/`, body, earlier.map(({ saved }) => saved)) };
  onTheirWay.add(sent);
  sent.saved.then(() => onTheirWay.delete(sent));
}

document.addEventListener("deck-drawn", () => counted.clear());

/** Runs a step that needs the whole deck, once every change is saved. A press meanwhile does nothing. */
async function whenSaved(step) {
  if (isBusy) return;
  isBusy = true;
  await allSaved().then(step).catch(refuse);
  isBusy = false;
}

async function complete() {
  const deck = await save("POST", `${url}complete/`, {});
  if (!deck) return;
  play("special");
  if (!deck.playable) toast(gettext("That is every card you can use. Open more packs to fill the deck."), "warning");
}

async function duplicate(decksUrl) {
  const deck = await api("GET", url);
  const title = [...interpolate(gettext("Copy of %(name)s"), deck)].slice(0, name.maxLength).join("");
  const copy = await api("POST", decksUrl, { name: title, cards: deck.cards, sideboard: deck.sideboard });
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
  "complete-deck": () => whenSaved(complete),
  "duplicate-deck": (button) => whenSaved(() => duplicate(button.dataset.url)),
  "copy-deck": () => copyList().catch(complain),
  "confirm-delete": () => whenSaved(() => api("DELETE", url).then(() => location.replace(shelf))),
};

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-about]");
  if (!control || control.ariaDisabled) return;
  if (control.dataset.change) changeCopies(control);
  else if (control.dataset.move) moveCopy(control);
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
