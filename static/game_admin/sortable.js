// Rows of a [data-sortable] list move by their arrows or by dragging their grip. Their order is posted.
import { touch } from "./forms.js";

const rowOf = (element) => element.closest?.("[data-sortable] > li");
let dragged;

document.addEventListener("click", ({ target }) => {
  const arrow = target.closest("[data-move]");
  if (!arrow) return;
  const row = rowOf(arrow);
  // The neighbour is the one that moves, so that the arrow keeps the focus.
  if (arrow.dataset.move < 0 && row.previousElementSibling) row.after(row.previousElementSibling);
  if (arrow.dataset.move > 0 && row.nextElementSibling) row.before(row.nextElementSibling);
  touch(row);
});

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  if (!target.matches?.(".mover__grip")) return;
  dragged = rowOf(target);
  dataTransfer.effectAllowed = "move";
  dataTransfer.setDragImage(dragged, 20, 20);
  dragged.classList.add("is-dragged");
});

document.addEventListener("dragover", (event) => {
  const row = rowOf(event.target);
  if (!dragged || row?.parentElement !== dragged.parentElement) return;
  event.preventDefault();
  const { top, height } = row.getBoundingClientRect();
  if (row !== dragged) row[event.clientY < top + height / 2 ? "before" : "after"](dragged);
});

document.addEventListener("dragend", () => {
  if (!dragged) return;
  dragged.classList.remove("is-dragged");
  touch(dragged);
  dragged = null;
});
