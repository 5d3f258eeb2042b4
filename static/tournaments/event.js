// Keeps an event's page up to date, and sends what its buttons ask for. The server decides everything.
import { complain, refresh } from "../binder/live.js";
import { api } from "../js/api.js";
import { gettext } from "../js/i18n.js";
import { pinNotice, toast } from "../js/page.js";
import { follow } from "../live/stream.js";
import { copyText } from "./copy.js";
import { startDrafting } from "./draft.js";

// The server takes a long silence for an outage, or for this player's absence.
const HEARTBEAT_MS = 5000;
const page = document.getElementById("event");
const question = document.getElementById("confirm");
const isOver = () => ["finished", "cancelled"].includes(page.dataset.status);
let drawing = null;
let isStale = false;
let asked = null;

/** Fetches the page again, one request at a time. The next heartbeat makes up for one that fails. */
function redraw() {
  isStale = true;
  drawing ??= (async () => {
    while (isStale) {
      isStale = false;
      if (await refresh().catch(() => false)) showDraft();
    }
    drawing = null;
  })();
  return drawing;
}

const showDraft = startDrafting(page, redraw);

async function send({ send: request, winner }) {
  const [method, path] = request.split(" ");
  try {
    const answer = await api(method, page.dataset.url + path, winner === undefined ? undefined : { winner: winner || null });
    if (answer.duel) return location.assign(answer.url);
  } catch (problem) {
    complain(problem);
  }
  redraw();
}

page.addEventListener("click", ({ target }) => {
  if (target.id === "copy-link") return copyText(document.getElementById("event-link")).then(() => toast(gettext("Copied."), "success"), complain);
  const button = target.closest("[data-send]");
  if (!button) return;
  if (!button.dataset.confirm) return send(button.dataset);
  asked = { ...button.dataset };
  document.getElementById("confirm-words").textContent = asked.confirm;
  document.getElementById("confirm-yes").textContent = button.ariaLabel ?? button.textContent;
  question.showModal();
});
document.getElementById("confirm-yes").addEventListener("click", () => send(asked));

function onStatus(status) {
  document.getElementById("reconnecting")?.remove();
  if (status === "reconnecting") pinNotice("reconnecting", gettext("The connection was lost. Trying again…"));
}

follow(page.dataset.events, { snapshot: redraw, changed: redraw }, { onStatus });
setInterval(() => {
  const waitsForThisPlayer = ["open", "drafting"].includes(page.dataset.status);
  if (waitsForThisPlayer || !(document.hidden || isOver())) redraw();
}, HEARTBEAT_MS);
showDraft();
