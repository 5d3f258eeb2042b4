// A piece's right-click menu, with the pack's odds beside it.
import { gettext } from "../js/i18n.js";
import * as moves from "./moves.js";

const popup = document.getElementById("piece-menu");
const menu = popup.querySelector("[role=menu]");
const oddsPanel = document.getElementById("pack-odds");
const item = (name) => menu.querySelector(`[data-move=${name}]`);
const EDGE = 8;

let piece = null;
let corner = null;

export const menuIsOpen = () => piece !== null;

function place() {
  const { width, height } = popup.getBoundingClientRect();
  const own = menu.getBoundingClientRect();
  // The menu stays under the pointer; the odds take whichever side has room.
  const left = Math.max(EDGE, Math.min(corner.x, innerWidth - own.width - EDGE));
  const reversed = getComputedStyle(popup).flexDirection !== "column" && left + width > innerWidth - EDGE;
  popup.classList.toggle("is-reversed", reversed && left + own.width - width >= EDGE);
  const start = popup.matches(".is-reversed") ? left + own.width - width : Math.min(left, innerWidth - width - EDGE);
  popup.style.left = `${Math.max(EDGE, start)}px`;
  popup.style.top = `${Math.max(EDGE, Math.min(corner.y, innerHeight - height - EDGE))}px`;
}

/** Also called when someone else opens the pack while the menu shows. */
export function relabelMenu() {
  if (!piece) return;
  const opening = piece.kind === "box" ? gettext("Open Box") : gettext("Open Pack");
  item("open").textContent = piece.opened ? gettext("Already Opened") : opening;
  item("open").setAttribute("aria-disabled", piece.opened);
}

export function openMenu(subject, x, y) {
  [piece, corner] = [subject, { x, y }];
  relabelMenu();
  item("open").hidden = item("odds").hidden = piece.kind === "card";
  item("odds").setAttribute("aria-expanded", false);
  oddsPanel.hidden = true;
  popup.hidden = false;
  menu.setAttribute("aria-label", piece.element.getAttribute("aria-label"));
  place();
  menu.querySelector("button:not([hidden])").focus({ preventScroll: true });
}

export function closeMenu() {
  if (popup.contains(document.activeElement)) piece?.element.focus({ preventScroll: true });
  popup.hidden = true;
  piece = null;
}

async function openOdds() {
  if (!piece || !oddsPanel.hidden) return;
  oddsPanel.hidden = false;
  item("odds").setAttribute("aria-expanded", true);
  await moves.showOdds(piece, oddsPanel);
  if (piece) place();
}

item("odds").addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && openOdds());

menu.addEventListener("click", ({ target }) => {
  const move = target.dataset.move;
  if (!move || target.getAttribute("aria-disabled") === "true") return;
  if (move === "odds") return void openOdds();
  const subject = piece;
  closeMenu();
  moves[move](subject);
});

popup.addEventListener("keydown", (event) => {
  const items = [...menu.querySelectorAll("button:not([hidden])")];
  const at = items.indexOf(document.activeElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next !== undefined) items.at(next).focus();
  else if (event.key === "ArrowRight" && items[at] === item("odds")) openOdds();
  else if (event.key === "Escape" || event.key === "Tab") closeMenu();
  else return;
  event.preventDefault();
});

popup.addEventListener("contextmenu", (event) => event.preventDefault());
document.addEventListener("pointerdown", ({ target }) => popup.contains(target) || closeMenu(), true);
