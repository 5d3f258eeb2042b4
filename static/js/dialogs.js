// data-opens="id" opens a dialog and data-close closes it. With data-light-dismiss, so does a click outside.
export function isOutside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  target.closest("[data-close]")?.closest("dialog").close();
  if (target.matches("dialog[data-light-dismiss]") && isOutside(target, event)) target.close();
});
