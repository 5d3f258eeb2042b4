// The list of decks: a new one, empty or from pasted text.
import { api } from "../js/api.js";
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";

const form = document.querySelector("#import-deck form");
let busy = false;

async function create(url, body, onRefusal) {
  if (busy) return;
  busy = true;
  try {
    const deck = await api("POST", url, body);
    location.assign(`${location.pathname}${deck.id}/`);
  } catch (problem) {
    busy = false;
    onRefusal(problem);
  }
}

function showFaults({ message, body }) {
  const sentences = body?.fields?.text ?? [message];
  const more = (body?.unknown ?? 0) - sentences.length;
  if (more > 0) sentences.push(interpolate(gettext("And %(more)s more."), { more }));
  const items = sentences.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  document.getElementById("import-faults").replaceChildren(...items);
  form.elements.skip_unknown.hidden = !body?.recognised;
}

document.getElementById("new-deck").addEventListener("click", ({ currentTarget }) => {
  create(currentTarget.dataset.url, {}, (problem) => toast(problem.message, "error"));
});

form.addEventListener("input", () => (form.elements.skip_unknown.hidden = true));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const skip_unknown = event.submitter === form.elements.skip_unknown;
  create(form.dataset.url, { text: form.elements.text.value, skip_unknown }, showFaults);
});

// A page that the browser kept would not list the deck just made.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
