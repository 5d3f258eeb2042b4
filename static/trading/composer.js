// The trade screen. The form's fields are the draft; after each change the server redraws what follows from it.
import { fetchPage } from "../js/fetch-page.js";
import { toast } from "../js/page.js";

const form = document.getElementById("composer");
const NOT_OF_THE_DRAFT = ["csrfmiddlewaretoken", "form_key", "page_user", "warned"];
const TYPING_MS = 250;
let latest = 0;
let typing;

function address() {
  const fields = [...new FormData(form)].filter(([name, value]) => value && value !== "0" && !NOT_OF_THE_DRAFT.includes(name));
  return `${form.action}?${new URLSearchParams(fields)}`;
}

async function redraw() {
  const turn = ++latest;
  history.replaceState(null, "", address());
  form.ariaBusy = "true";
  try {
    const page = await fetchPage(address());
    if (turn !== latest) return;
    const focused = document.activeElement;
    for (const part of form.querySelectorAll("[data-redrawn]")) part.replaceChildren(...page.getElementById(part.id).childNodes);
    if (!focused.isConnected) (document.getElementById(focused.id) ?? document.getElementById("summary")).focus({ preventScroll: true });
  } catch (problem) {
    if (turn === latest) toast(problem.message, "error");
  }
  if (turn === latest) form.ariaBusy = null;
}

function field(name) {
  return form.elements.namedItem(name) ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
}

form.addEventListener("click", ({ target }) => {
  const { change, by, least = 0, most = Infinity } = target.closest("[data-change]")?.dataset ?? {};
  if (!change) return;
  const input = field(change);
  input.value = Math.max(least, Math.min(Number(input.value) + Number(by), most));
  redraw();
});

form.addEventListener("input", ({ target }) => {
  if (target.type === "search") field(target.name.replace("_q", "_page")).value = 1;
  clearTimeout(typing);
  typing = setTimeout(redraw, target.name === "to" ? 3 * TYPING_MS : TYPING_MS);
});

// Enter in a search box must not send the offer.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  redraw();
});

// After a refused offer the page is the answer to a POST, which a reload would send again.
history.replaceState(null, "", address());
