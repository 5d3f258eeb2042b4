// Small changes to the page that any script may make.
import { formatNumber } from "./i18n.js";

const TOAST_MS = 6000;
const toasts = document.getElementById("toasts");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Shows a sentence for a few seconds, and reads it out. `kind` is info, success, warning or error. */
export function toast(text, kind = "info") {
  const notice = Object.assign(document.createElement("p"), { className: `notice notice--${kind}`, textContent: text });
  // Everything outside a modal dialog is covered and unread.
  const uppermost = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (toasts.parentElement !== uppermost) uppermost.append(toasts);
  if (kind === "error") notice.role = "alert";
  toasts.replaceChildren(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

export function showBalance(balance) {
  for (const place of document.querySelectorAll("[data-balance]")) place.textContent = formatNumber(balance);
}

/** The first element of HTML that the server rendered. Never pass it a player's text. */
export function fromHtml(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
}

/** Rewrites each <time data-local> in the player's time zone. The server knows only its own. */
export function localiseTimes() {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
}
