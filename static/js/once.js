// Makes a second click or a reload act once, in every form that posts and on every control marked data-once.
// guards/repeated_forms.py does the same on the server.
import { randomKey } from "./api.js";
import { csrfToken, isSignedOut, pageUser, showSignedOut } from "./session.js";

const RESEND_AFTER_MS = 10_000; // A send that the user stopped can be tried again.
const sending = new Set();
let formKey = randomKey();

const posts = (form) => form?.getAttribute("method")?.toLowerCase() === "post";

function actsOnce(target) {
  const button = target.closest?.("button, input");
  return target.closest?.("[data-once]") || (button?.type === "submit" && posts(button.form));
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function setField(form, name, value) {
  const field = form.querySelector(`input[name=${name}]`) ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name, value });
}

// A quick server answers between the two clicks of a double click, and a held Enter key presses again and again.
addEventListener("click", (event) => event.detail > 1 && actsOnce(event.target) && swallow(event), true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && actsOnce(event.target) && swallow(event), true);

// On the window, so that it comes after any script that sends the form itself.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !posts(form)) return;
  if (isSignedOut()) showSignedOut();
  if (isSignedOut() || sending.has(form)) return event.preventDefault();
  sending.add(form);
  setTimeout(() => sending.delete(form), RESEND_AFTER_MS);
  setField(form, "form_key", formKey);
  if (!pageUser) return;
  setField(form, "page_user", pageUser);
  setField(form, "csrfmiddlewaretoken", csrfToken());
});

// Whoever comes back to a page and presses again means it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  sending.clear();
  formKey = randomKey();
});

// Reloading a page that shows a secret must not post its form again.
if (document.querySelector("[data-shown-once]")) history.replaceState(null, "");
