// Mouse, touch and keyboard, turned into changes to the hand.
import { glide } from "./hand.js";

const DRAG_AFTER_PX = 8;

/** `currentHand()` is null while there is no turn to play. */
export function listen(root, currentHand, endTurn) {
  let drag = null;
  let droppedAt = -Infinity;

  root.addEventListener("click", ({ target, detail, timeStamp }) => {
    const hand = currentHand();
    // Letting go of a dragged card also makes a click.
    if (!hand || (detail > 0 && timeStamp - droppedAt < 50)) return;
    const card = target.closest(".held");
    if (target.closest("[data-end-turn]")) endTurn();
    else if (target.closest(".lane__target")) place(hand, hand.picked, target.closest(".lane"), detail === 0);
    else if (card) choose(hand, card, detail === 0);
    else hand.pick(null);
  });

  root.addEventListener("pointerdown", ({ target, button, clientX, clientY, isPrimary }) => {
    const card = target.closest(".held");
    if (card && isPrimary && button === 0 && !currentHand().locked) drag = { card, clientX, clientY, moving: false };
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag?.card.isConnected || !event.isPrimary) return;
    const [x, y] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
    if (!drag.moving && Math.hypot(x, y) < DRAG_AFTER_PX) return;
    if (!drag.moving) currentHand().pick(drag.card);
    drag.moving = true;
    drag.card.classList.add("is-dragged");
    drag.card.style.transform = `translate(${x}px, ${y}px)`;
    aimAt(root, laneAt(event));
  });

  function drop(event) {
    const { card, moving } = drag ?? {};
    drag = null;
    if (!moving || !card.isConnected) return;
    droppedAt = event.timeStamp;
    const hand = currentHand();
    const lane = event.type === "pointerup" && laneAt(event);
    if (lane) hand.place(card, lane);
    else hand.takeBack(card);
    if (card.style.transform) glide(card, () => {});
    card.classList.remove("is-dragged");
    aimAt(root, null);
  }
  document.addEventListener("pointerup", drop);
  document.addEventListener("pointercancel", drop);

  document.addEventListener("keydown", (event) => {
    const hand = currentHand();
    const elsewhere = event.target.matches("input") || document.querySelector("dialog:modal");
    if (!hand || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const card = event.target.closest(".held") ?? hand.picked;
    const lane = hand.lanes[Number(event.key) - 1];
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") step(hand, event.key === "ArrowLeft" ? -1 : 1);
    else if (event.repeat) return;
    else if (lane && card) place(hand, card, lane, true);
    else if (event.key.toLowerCase() === "e") endTurn();
    else if (event.key === "Escape" && hand.picked) {
      hand.picked.focus();
      hand.pick(null);
    } else return;
    event.preventDefault();
  });
}

function choose(hand, card, byKeyboard) {
  if (hand.isPlanned(card)) hand.takeBack(card);
  else hand.pick(hand.picked === card ? null : card);
  if (byKeyboard) (openLanes(hand)[0] ?? card).focus();
}

function place(hand, card, lane, byKeyboard) {
  if (!hand.place(card, lane) || !byKeyboard) return;
  (hand.stage.querySelector(".hand .held:not(.is-dear)") ?? hand.stage.querySelector("[data-end-turn]")).focus();
}

const openLanes = (hand) => [...hand.stage.querySelectorAll(".lane__target:not([hidden])")];

function step(hand, by) {
  const ring = document.activeElement.matches(".lane__target") ? openLanes(hand) : hand.cards;
  const index = ring.indexOf(document.activeElement);
  const next = ring.at(index < 0 ? 0 : (index + by) % ring.length);
  next?.focus();
  if (next?.dataset.about) hand.hint.textContent = next.dataset.about;
}

function laneAt({ clientX, clientY }) {
  return document.elementsFromPoint(clientX, clientY).find((element) => element.matches(".lane"));
}

function aimAt(root, lane) {
  for (const target of root.querySelectorAll(".lane__target")) {
    target.classList.toggle("is-aimed", target.parentElement === lane);
  }
}
