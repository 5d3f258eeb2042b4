// A card, large, with everything known about it. Right-click any card, or click inside data-card-details.
const dialog = document.getElementById("card-details");
const LONG_TEXT = 40; // characters, past which an attribute takes the full width
let opener = null;
let home = null; // the part of the page that held the opener

/** Swaps a small copy for the full picture, once that can be shown without a blink. */
function sharpen(art) {
  if (!art.dataset.full) return;
  const full = Object.assign(new Image(), { onload: () => (art.src = full.src), src: art.dataset.full });
}

function listAttributes(card) {
  const cell = (name, textContent) => Object.assign(document.createElement(name), { textContent });
  const rows = [...card.querySelectorAll("[data-attribute]")].map(({ dataset, textContent }) => {
    const row = Object.assign(document.createElement("div"), { className: "facts__attribute" });
    row.classList.toggle("facts__attribute--long", textContent.length > LONG_TEXT);
    row.append(cell("dt", dataset.attribute), cell("dd", textContent));
    return row;
  });
  for (const row of dialog.querySelectorAll(".facts__attribute")) row.remove();
  dialog.querySelector("[data-attributes-follow]").after(...rows);
}

/** Opens the dialog for a .card element. Pages add to it by listening for "card-details" on the document. */
export function showDetails(card) {
  const copy = card.cloneNode(true);
  copy.classList.remove("is-pointed");
  dialog.querySelector(".card-details__card").replaceChildren(copy);
  sharpen(copy.querySelector(".card__art"));
  dialog.querySelector("[data-turn-over]").hidden = !copy.querySelector(".card__second");
  listAttributes(card);
  for (const place of dialog.querySelectorAll("[data-shows]")) {
    place.textContent = card.querySelector(`[data-fact=${place.dataset.shows}]`)?.textContent.trim() ?? "";
    (place.matches("dd") ? place.parentElement : place).hidden = !place.textContent;
  }
  const extra = dialog.querySelector(".card-details__extra");
  extra.replaceChildren();
  card.dispatchEvent(new CustomEvent("card-details", { bubbles: true, detail: { code: card.dataset.code, extra } }));
  if (dialog.open) return;
  opener = document.activeElement;
  home = opener.closest("[tabindex='-1']");
  dialog.showModal();
}

// Crafting may have taken the card off the page, as when only missing cards are shown.
dialog?.addEventListener("close", () => {
  if (opener.isConnected) return;
  [document.getElementById(opener.id), home, document.querySelector("main")].find((place) => place?.isConnected).focus({ preventScroll: true });
});

function offer(event, card) {
  if (!dialog || !card || dialog.contains(card) || event.defaultPrevented) return;
  event.preventDefault();
  showDetails(card);
}

const cardIn = (target, selector) => target.closest(selector)?.querySelector(".card");

document.addEventListener("click", (event) => offer(event, cardIn(event.target, "[data-card-details]")));
document.addEventListener("click", ({ target }) => {
  target.closest("[data-turn-over]")?.parentElement.querySelector(".card").classList.toggle("is-turned-over");
});
document.addEventListener("contextmenu", (event) => {
  offer(event, event.target.closest(".card") ?? cardIn(event.target, "[data-card-details]"));
});
