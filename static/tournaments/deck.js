// The Deck Builder on an event's pool. The server judges each change, and the page shows what it says.
import { complain, refresh } from "../binder/live.js";
import { api } from "../js/api.js";
import { showDetails } from "../js/card-details.js";
import { gettext } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { follow } from "../live/stream.js";
import { copyText } from "./copy.js";

const { url, events } = document.getElementById("builder").dataset;
const toggle = document.getElementById("tray-toggle");
let sent = Promise.resolve();
let unsaved = 0;

const redraw = () => unsaved || refresh(() => !unsaved).catch(complain);

/** Sends changes in the order of the clicks, and draws the deck once the last is saved. */
function save(path, body, sound) {
  unsaved += 1;
  play(sound);
  sent = sent.then(() => api("POST", url + path, body, { keepalive: true })).catch(complain).then(() => {
    unsaved -= 1;
    redraw();
  });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-about]");
  if (!control || control.ariaDisabled) return;
  const { card, change } = control.dataset;
  if (change) save("cards/", { card, change: Number(change) }, change > 0 ? "place" : "deal");
  else if (control.id === "complete-deck") save("complete/", undefined, "special");
  else if (control.id === "copy-deck") copyText(document.getElementById("decklist")).then(() => toast(gettext("Copied."), "success"), complain);
  else if (control === toggle) toggle.ariaExpanded = toggle.ariaExpanded !== "true";
  else if (control.matches("[data-about]")) {
    event.preventDefault();
    showDetails(control.closest("li").querySelector(".card"));
  }
});

addEventListener("beforeunload", (event) => unsaved > 1 && event.preventDefault());
follow(events, { changed: redraw });
