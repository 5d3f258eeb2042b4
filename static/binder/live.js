// Keeps the parts of a page marked data-live up to date, and filters cards without a reload.
import { showBalances } from "../js/balances.js";
import { toast } from "../js/page.js";
import { fetchPage } from "../js/fetch-page.js";

const TYPING_PAUSE_MS = 200;
let latest = 0;

/** Fetches this page again, changes what differs, and tells whether it did. An overtaken answer is dropped. */
export async function refresh(isStillWanted = () => true) {
  const ticket = ++latest;
  const fresh = await fetchPage(location.href);
  if (ticket !== latest || !isStillWanted()) return false;
  const focused = document.activeElement;
  const home = focused.parentElement?.closest("[tabindex='-1']");
  for (const part of document.querySelectorAll("[data-live]")) morph(part, fresh.getElementById(part.id));
  if (!focused.isConnected) (document.getElementById(focused.id) ?? home)?.focus({ preventScroll: true });
  showBalances(fresh);
  return true;
}

/** Makes `old` look like `fresh`. Nodes are kept where they can be, so pictures do not flicker and status lines are read out. */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element) || old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((child, place) => (had[place] ? morph(had[place], child) : old.append(child)));
  for (const child of had.slice(wanted.length)) child.remove();
}

export const complain = (error) => toast(error.message, "error");

const form = document.querySelector("[data-filters]");
let pause;

function applyFilters() {
  clearTimeout(pause);
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", `?${query}`);
  refresh().catch(complain);
}

form?.addEventListener("input", ({ target }) => {
  clearTimeout(pause);
  pause = setTimeout(applyFilters, target.type === "search" ? TYPING_PAUSE_MS : 0);
});
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  applyFilters();
});

// Going back to a page that the browser kept must not show yesterday's counts.
addEventListener("pageshow", ({ persisted }) => persisted && refresh().catch(complain));
