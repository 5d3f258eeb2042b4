// Mouse, touch and keyboard on the table.
import { play } from "../js/sound.js";
import { moveTo, pieceAt, pieces, show, toUnits, view } from "./felt.js";
import { menuIsOpen, openMenu } from "./menu.js";
import * as moves from "./moves.js";

const SLOP_PIXELS = 6;
const LONG_PRESS_MS = 500;
const DOUBLE_TAP_MS = 400;
const BUSY_MS = 1500;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let grip = null;
let lastTap = {};
let lastPointer = "mouse";
let touchedAt = -Infinity;

/** The view follows other people's packs only while this player is doing nothing. */
export const isBusy = () => grip !== null || menuIsOpen() || performance.now() - touchedAt < BUSY_MS;

const activate = (piece) => (piece.kind === "card" ? moves.inspect(piece) : moves.open(piece));

function menuBeside(piece) {
  const { left, top, width, height } = piece.element.getBoundingClientRect();
  openMenu(piece, left + width * 0.7, top + height * 0.3);
}

function letGo() {
  clearTimeout(grip?.timer);
  grip?.piece?.element.classList.remove("is-held");
  grip = null;
}

view.addEventListener("pointerdown", (event) => {
  const piece = pieceAt(event.target);
  const { clientX, clientY, pointerId, pointerType } = event;
  lastPointer = pointerType;
  // A finger on bare felt scrolls by itself, and so does the mouse on the scroll bar.
  if (event.button !== 0 || grip || (!piece && (pointerType !== "mouse" || event.target === view))) return;
  grip = { piece, pointerId, clientX, clientY, x: piece?.x, y: piece?.y, left: view.scrollLeft, top: view.scrollTop };
  if (piece && pointerType !== "mouse") {
    grip.timer = setTimeout(() => {
      letGo();
      openMenu(piece, clientX + 12, clientY + 12);
    }, LONG_PRESS_MS);
  }
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== grip?.pointerId) return;
  const [dx, dy] = [event.clientX - grip.clientX, event.clientY - grip.clientY];
  if (!grip.moved && Math.hypot(dx, dy) < SLOP_PIXELS) return;
  const { piece } = grip;
  grip.moved = true;
  clearTimeout(grip.timer);
  if (!piece) return view.scrollTo(grip.left - dx, grip.top - dy);
  if (pieces.get(piece.id) !== piece) return letGo();
  const { left, right, top, bottom } = view.getBoundingClientRect();
  const push = (at, from, to) => (at < from + 24 ? -14 : at > to - 24 ? 14 : 0);
  view.scrollBy(push(event.clientX, left, right), push(event.clientY, top, bottom));
  piece.element.classList.add("is-held");
  moveTo(piece, grip.x + toUnits(dx + view.scrollLeft - grip.left), grip.y + toUnits(dy + view.scrollTop - grip.top));
  moves.report(piece);
});

document.addEventListener("pointerup", ({ pointerId, pointerType, timeStamp }) => {
  if (pointerId !== grip?.pointerId) return;
  const { piece, moved } = grip;
  letGo();
  if (moved) touchedAt = performance.now();
  if (piece && moved) play("place");
  if (!piece || moved || pointerType === "mouse") return;
  // Not every touch browser turns two taps into a double-click.
  const again = lastTap.piece === piece && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  lastTap = again ? {} : { piece, timeStamp };
  if (again) activate(piece);
});

document.addEventListener("pointercancel", letGo);
view.addEventListener("wheel", () => (touchedAt = performance.now()), { passive: true });
view.addEventListener("touchmove", () => (touchedAt = performance.now()), { passive: true });
// Or the click that follows a touch would land on the menu or dialog that the touch has just opened.
view.addEventListener("touchend", (event) => pieceAt(event.target) && event.cancelable && event.preventDefault());

view.addEventListener("dblclick", ({ target }) => {
  if (pieceAt(target) && lastPointer === "mouse") activate(pieceAt(target));
});

// A click with no pointer is Enter, Space or a screen reader.
view.addEventListener("click", ({ target, detail }) => {
  if (pieceAt(target) && detail === 0) menuBeside(pieceAt(target));
});

view.addEventListener("contextmenu", (event) => {
  const piece = pieceAt(event.target);
  if (!piece) return;
  event.preventDefault();
  letGo();
  if (event.button === 2) openMenu(piece, event.clientX, event.clientY);
  else if (!menuIsOpen()) menuBeside(piece);
});

view.addEventListener("keydown", (event) => {
  const piece = pieceAt(event.target);
  if (!piece || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = STEPS[event.key];
  const shortcuts = { f: moves.flip, i: moves.inspect, delete: moves.remove, backspace: moves.remove };
  const move = { ...shortcuts, ...(piece.kind !== "card" && { o: moves.open }) }[event.key.toLowerCase()];
  if (!step && !move) return;
  event.preventDefault();
  if (step) {
    const stride = event.shiftKey ? 100 : 20;
    moveTo(piece, piece.x + step[0] * stride, piece.y + step[1] * stride);
    show([piece]);
    moves.report(piece);
  } else if (!event.repeat) {
    move(piece);
  }
});
