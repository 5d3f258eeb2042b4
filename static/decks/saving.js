// Gets every change of the deck to the server, also when the player leaves the page at once.
import { complain, refresh } from "../binder/live.js";
import { api } from "../js/api.js";
import { play } from "../js/sound.js";

const pending = new Set();
let unsent = 0; // changes that wait for an earlier one

export const allSaved = async () => {
  while (pending.size) await Promise.all(pending);
};

/** Sends a change after the given earlier ones. Resolves to the deck, or to null once a refusal is shown. */
export function save(method, url, body, earlier = []) {
  const saved = send(method, url, body, earlier).then((deck) => {
    pending.delete(saved);
    // After a refusal too: it usually means that the page was out of date.
    if (!pending.size) redraw();
    return deck;
  });
  pending.add(saved);
  return saved;
}

async function send(method, url, body, earlier) {
  if (earlier.length) {
    unsent++;
    await Promise.all(earlier);
    unsent--;
  }
  return api(method, url, body, { keepalive: true }).catch(refuse);
}

async function redraw() {
  const isDrawn = await refresh(() => !pending.size).catch(complain);
  if (isDrawn) document.dispatchEvent(new Event("deck-drawn"));
}

export function refuse(problem) {
  play("refuse");
  complain(problem);
  return null;
}

// The next page must show the deck as it will be, so links and forms wait for what is on its way.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !pending.size || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href } = link;
  allSaved().then(() => location.assign(href));
});

document.addEventListener("submit", (event) => {
  if (!pending.size || event.defaultPrevented) return;
  event.preventDefault();
  allSaved().then(() => event.target.requestSubmit());
});

addEventListener("beforeunload", (event) => unsent > 0 && event.preventDefault());
