// Small changes to the page that any script may make.
import { formatNumber } from "./i18n.js";

const TOAST_MS = 6000;
const toasts = document.getElementById("toasts");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Moves the notices into the uppermost modal dialog, since everything outside it is covered and unread. */
function raiseNotices() {
  const uppermost = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (toasts.parentElement !== uppermost) uppermost.append(toasts);
}

function addNotice(kind, ...content) {
  const notice = Object.assign(document.createElement("p"), { className: `notice notice--${kind}` });
  notice.append(...content);
  raiseNotices();
  return toasts.appendChild(notice);
}

/** Shows a sentence for a few seconds, and reads it out. `kind` is info, success, warning or error. */
export function toast(text, kind = "info") {
  if ([...toasts.querySelectorAll(".is-pinned")].some((pinned) => pinned.firstChild.textContent === text)) return;
  toasts.querySelector(".notice:not(.is-pinned)")?.remove();
  const notice = addNotice(kind, text);
  if (kind === "error") notice.role = "alert";
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** Shows a warning, which may hold links, until the caller removes the element that is returned. */
export function pinNotice(id, ...content) {
  const notice = Object.assign(addNotice("warning", ...content), { id, role: "alert" });
  notice.classList.add("is-pinned");
  return notice;
}

document.addEventListener("close", () => toasts.hasChildNodes() && raiseNotices(), true);

/** Returns the first element of HTML that the server rendered. Never pass it a player's text. */
export function fromHtml(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
}

/** Shows a new balance of the game's main currency. For all of them, see balances.js. */
export function showBalance(balance) {
  const place = document.querySelector("[data-balance=main]");
  if (place) [place.textContent, place.dataset.held] = [formatNumber(balance), balance];
}
