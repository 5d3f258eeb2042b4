// How the editors' forms behave: colours, pictures, fields that depend on another, and unsaved work.
import { isSignedOut } from "../js/session.js";
import { keepDraft } from "./drafts.js";

const editor = document.getElementById("editor");

/** For changes that a script makes. */
export const touch = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

function showDependents() {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = part.closest("form").elements[part.dataset.when].value !== part.dataset.is;
    for (const control of part.querySelectorAll("input, select")) control.disabled = part.hidden;
  }
}

function matchColours(changed, [swatch, text]) {
  if (changed === swatch) text.value = swatch.value;
  else if (/^#[0-9a-f]{6}$/i.test(text.value)) swatch.value = text.value;
}

function showPicture(input) {
  const image = input.parentElement.querySelector("img");
  if (input.files.length) Object.assign(image, { src: URL.createObjectURL(input.files[0]), hidden: false });
}

// While capturing, so that the page's own listeners see the result.
document.addEventListener("input", ({ target }) => {
  if (target.closest(".colour-input")) matchColours(target, target.parentElement.children);
  if (target.matches(".picture-input [type=file]")) showPicture(target);
  if (target.matches("[data-submits-itself] select")) target.form.requestSubmit();
  if (editor?.contains(target) && target.type !== "search") editor.toggleAttribute("data-unsaved", true);
  showDependents();
}, true);

// Unfold's own listener on file inputs fails without its widget.
document.addEventListener("change", (event) => event.target.matches(".picture-input [type=file]") && event.stopPropagation(), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("sent" in form.dataset || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  if (!("guarded" in form.dataset)) return;
  // A double click sends once, but a send that was stopped can be tried again.
  form.dataset.sent = "";
  setTimeout(() => delete form.dataset.sent, 2000);
});

addEventListener("beforeunload", (event) => {
  // Whoever was signed out has to leave, and finds the draft on their return.
  if (editor?.matches("[data-unsaved]:not([data-sent])") && !(isSignedOut() && keepDraft())) event.preventDefault();
});

// A search box searches as it is typed in. Enter would send the editor's form around it.
editor?.addEventListener("keydown", (event) => event.key === "Enter" && event.target.type === "search" && event.preventDefault());

showDependents();
