// Around the table: who is here, the shelf of packs, and the host's controls.
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { ask } from "./moves.js";

const byId = (id) => document.getElementById(id);
const { me, lobby } = byId("table").dataset;
let seats = [];
let present = [];

export const isMe = (seat) => String(seat.id) === me;

function drawSeat(seat, template) {
  const row = byId(template).content.firstElementChild.cloneNode(true);
  const here = present.includes(String(seat.id));
  const notes = [isMe(seat) && gettext("you"), seat.host && gettext("host"), seat.guest && gettext("guest"), !here && gettext("away")];
  row.classList.toggle("is-away", !here);
  row.style.setProperty("--hue", (seat.id * 67) % 360);
  row.querySelector(".seat__mark").textContent = [...seat.name][0].toUpperCase();
  row.querySelector(".seat__name").textContent = seat.name;
  row.querySelector(".seat__note").textContent = notes.filter(Boolean).join(", ");
  const button = row.querySelector("button");
  button?.setAttribute("data-seat", seat.id);
  button?.setAttribute("aria-label", interpolate(gettext("Remove %(name)s"), seat));
  button?.addEventListener("click", () => ask("DELETE", `seats/${seat.id}/`));
  return row;
}

function drawSeats() {
  byId("seats").replaceChildren(...seats.map((seat) => drawSeat(seat, "seat-template")));
  const list = byId("removable-seats");
  if (!list) return;
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.seat;
  list.replaceChildren(...seats.filter((seat) => !seat.host).map((seat) => drawSeat(seat, "removable-seat-template")));
  // Not another player's Remove button, which a second press would set off.
  if (focused) (list.querySelector(`[data-seat="${focused}"]`) ?? byId("copy-link")).focus();
}

/** Takes off the shelf each pack or box whose { kind, slug } passes the test. */
export function unshelve(isDeleted) {
  for (const button of byId("shelf").querySelectorAll("[data-slug]")) {
    if (!isDeleted(button.dataset)) continue;
    if (button === document.activeElement) byId("table-view").focus({ preventScroll: true });
    button.closest("li").remove();
  }
}

export function showSeats(list) {
  seats = list;
  drawSeats();
}

export function showPresence(viewers) {
  present = viewers;
  drawSeats();
}

export function showSettings({ name, listed, link }) {
  byId("table-name").textContent = name;
  byId("table-listed").hidden = !listed;
  if (byId("listed")) byId("listed").checked = listed;
  if (link) byId("table-link").value = new URL(link, location.href);
}

export function showEnd(reason) {
  const sentences = {
    removed: gettext("The host has removed you from this table."),
    left: gettext("You have left this table."),
    expired: gettext("This table was idle for too long, and has been put away."),
    closed: gettext("The host has closed this table."),
  };
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  byId("table-over").querySelector("p").textContent = sentences[reason] ?? gettext("You no longer have a seat at this table.");
  byId("table").hidden = true;
  byId("table-over").hidden = false;
  byId("table-over").focus();
}

const on = (id, type, handler) => byId(id)?.addEventListener(type, handler);

on("shelf", "click", async ({ target }) => {
  const button = target.closest("[data-slug]");
  if (!button || button.ariaDisabled === "true") return;
  button.ariaDisabled = "true"; // on a slow link, a second click is impatience
  await ask("POST", "packs/", { [button.dataset.kind]: button.dataset.slug });
  button.ariaDisabled = null;
});
on("copy-link", "click", async () => {
  byId("table-link").select();
  // The clipboard API is missing on plain HTTP, as on a home network.
  if (navigator.clipboard) await navigator.clipboard.writeText(byId("table-link").value);
  else document.execCommand("copy");
  toast(gettext("Link copied."), "success");
});
on("replace-link", "click", async () => {
  const sentence = byId("listed")?.checked
    ? gettext("The old link no longer works, and the table has left the lobby.")
    : gettext("The old link no longer works.");
  if (await ask("POST", "link/")) toast(sentence, "success");
});
on("listed", "change", async ({ target }) => {
  if (!(await ask("PATCH", "", { listed: target.checked }))) target.checked = !target.checked;
});
on("clear-table", "click", () => {
  if (confirm(gettext("Remove everything from the table?"))) ask("DELETE", "pieces/");
  byId("table-settings").close();
});
on("close-table", "click", async () => {
  if (confirm(gettext("Close this table for everyone?")) && (await ask("DELETE", "")) === null) location.assign(lobby);
});
on("leave-table", "click", async () => {
  if ((await ask("DELETE", `seats/${me}/`)) === null) location.assign(lobby);
});
