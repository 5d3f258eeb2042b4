// The table top: one element per piece, placed in table units, and the view onto them.
import { gettext, interpolate } from "../js/i18n.js";
import { fromHtml, prefersStillness } from "../js/page.js";

export const view = document.getElementById("table-view");
const felt = document.getElementById("felt");
const emptyHint = document.getElementById("table-empty");

const WIDTH = Number(felt.dataset.width);
const DEPTH = Number(felt.dataset.depth);
const ROOM_BELOW = 420;
const ZOOMS = [0.5, 0.7, 1, 1.4, 2];

/** id -> the server's description, plus its `element`. */
export const pieces = new Map();
const looks = {};
let zoom = 1;
let scale = 1;

// A whole box is hundreds of cards, so only those in or near the view are drawn.
const nearness = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => target.classList.toggle("is-far", !isIntersecting)),
  { root: view, rootMargin: "50%" },
);

export const pieceAt = (target) => pieces.get(Number(target.closest?.(".piece")?.dataset.id));
export const toUnits = (pixels) => pixels / scale;

export function nameOf(piece) {
  if (piece.kind === "card" && piece.face_down) return gettext("Face-down card");
  if (piece.kind === "card") return `${piece.name}, ${piece.tier}`;
  const opened = piece.kind === "box" ? gettext("%(name)s, empty box") : gettext("%(name)s, opened pack");
  const sealed = piece.kind === "box" ? gettext("%(name)s, sealed box") : gettext("%(name)s, sealed pack");
  return interpolate(piece.opened ? opened : sealed, piece);
}

function draw(piece) {
  const { element } = piece;
  for (const name of ["x", "y", "layer", "width", "height"]) element.style.setProperty(`--at-${name}`, piece[name]);
  element.classList.toggle("is-face-down", piece.face_down);
  element.classList.toggle("is-opened", piece.opened);
  element.setAttribute("aria-label", nameOf(piece));
}

function fit() {
  const bottom = Math.max(0, ...[...pieces.values()].map((piece) => piece.y + piece.height));
  felt.style.setProperty("--depth", Math.min(DEPTH, bottom + ROOM_BELOW));
  emptyHint.hidden = pieces.size > 0;
}

/** `newLooks` is the server's HTML for each card, wrapper and box among them. */
export function add(descriptions, newLooks) {
  Object.assign(looks, newLooks);
  const added = descriptions.map((description) => {
    const element = document.getElementById("piece-template").content.firstElementChild.cloneNode(true);
    const piece = { ...description, element, lastWord: description };
    element.dataset.id = piece.id;
    element.classList.add(`piece--${piece.kind}`, "is-far");
    element.querySelector(".piece__front").append(fromHtml(looks[piece.look]));
    if (piece.kind === "card") element.querySelector(".piece__tier").textContent = piece.tier;
    if (piece.colour) element.style.setProperty("--glow", piece.colour);
    pieces.set(piece.id, piece);
    draw(piece);
    felt.append(element);
    nearness.observe(element);
    return piece;
  });
  fit();
  return added;
}

export function change(id, changes) {
  const piece = pieces.get(id);
  if (!piece) return;
  draw(Object.assign(piece, changes));
  fit();
}

/** Where the server says a piece lies. The newest word wins, and waits while this player is moving it. */
export function settle(piece, word = piece.lastWord) {
  if (word.layer < piece.layer) return;
  const { x, y, layer, face_down } = (piece.lastWord = word);
  change(piece.id, { layer, face_down, ...(!piece.reporting && { x, y }) });
}

export function moveTo(piece, x, y) {
  const within = (value, most) => Math.round(Math.max(0, Math.min(most, value)));
  change(piece.id, { x: within(x, WIDTH - piece.width), y: within(y, DEPTH - piece.height) });
}

export function remove(ids) {
  const hadFocus = ids.includes(pieceAt(document.activeElement)?.id);
  for (const id of ids) {
    const { element } = pieces.get(id);
    nearness.unobserve(element);
    element.remove();
    pieces.delete(id);
  }
  fit();
  if (hadFocus) view.focus({ preventScroll: true });
}

/** Scrolls the table, and never the page, so that these pieces are in view. */
export function show(some) {
  const along = (start, size, scrolled, room) => {
    const from = (Math.min(...some.map((piece) => piece[start])) - 16) * scale;
    const to = (Math.max(...some.map((piece) => piece[start] + piece[size])) + 30) * scale;
    if (from >= scrolled && to <= scrolled + room) return scrolled;
    return to - from > room ? from : (from + to - room) / 2;
  };
  view.scrollTo({
    left: along("x", "width", view.scrollLeft, view.clientWidth),
    top: along("y", "height", view.scrollTop, view.clientHeight),
    behavior: prefersStillness() ? "instant" : "smooth",
  });
}

function rescale() {
  // A phone shows half of the table's width, which is one opened pack.
  const next = (view.clientWidth / (view.clientWidth < 700 ? WIDTH / 2 : WIDTH)) * zoom;
  const { scrollLeft, scrollTop } = view;
  felt.style.setProperty("--unit", `${next}px`);
  view.scrollTo((scrollLeft * next) / scale, (scrollTop * next) / scale);
  scale = next;
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => {
    zoom = ZOOMS[ZOOMS.indexOf(zoom) + Number(button.dataset.zoom)] ?? zoom;
    rescale();
  });
}
felt.style.setProperty("--width", WIDTH);
rescale();
new ResizeObserver(rescale).observe(view);
