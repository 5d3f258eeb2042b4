// Tells the player, on any page of the game, that their match has begun.
import { fromHtml, pinNotice } from "../js/page.js";
import { fetchAsUser, SignedOut } from "../js/session.js";
import { play } from "../js/sound.js";

const EVERY_MS = 4000;
const place = document.getElementById("announcement");
const { title } = document;
let shown = place.firstElementChild.cloneNode(true);
let timer, pinned;

/** Only a player with an open duel keeps asking. */
function askLater() {
  clearTimeout(timer);
  if (shown.dataset.status) timer = setTimeout(ask, EVERY_MS);
}

async function ask() {
  try {
    const response = await fetchAsUser(place.dataset.url);
    if (response.redirected || response.status === 404) return;
    if (response.ok) show(fromHtml(await response.text()));
  } catch (error) {
    if (error instanceof SignedOut) return; // Otherwise the site is away, and the next round tries again.
  }
  askLater();
}

function show(next) {
  if (next.isEqualNode(shown)) return;
  shown = next.cloneNode(true);
  pinned?.remove();
  document.title = title;
  if (next.dataset.status !== "playing") return place.replaceChildren(next);
  document.title = `${next.querySelector("span").textContent} · ${title}`;
  // Pinned, since the top of the page may be scrolled away or under a dialog.
  place.replaceChildren();
  pinned = pinNotice("match-begun", ...next.querySelector(".notice").childNodes);
  play("turn");
}

// Another tab, or another device, may have started a wait since this page was drawn.
new BroadcastChannel("duels").addEventListener("message", ask);
document.addEventListener("visibilitychange", () => document.hidden || ask());
document.addEventListener("signed-in", ask);
askLater();
