// Saves the deck's name as it is typed. If that fails, the field goes back to the name that the deck has.
import { save } from "./saving.js";

const TYPING_PAUSE_MS = 500;
const { url } = document.getElementById("builder").dataset;
const field = document.getElementById("deck-name");
// A reload can be answered before the last save is, so the tab remembers a name until it is saved.
const DRAFT = `name of ${url}`;
let asked = field.defaultValue;
let latest = null;
let pause;

async function rename() {
  clearTimeout(pause);
  const name = field.value.trim();
  if (!name || name === asked) return;
  asked = name;
  sessionStorage.setItem(DRAFT, name);
  const mine = (latest = save("PATCH", url, { name }, latest ? [latest] : []));
  const deck = await mine;
  if (deck) field.setAttribute("value", deck.name);
  if (latest !== mine || isLeaving) return;
  latest = null;
  sessionStorage.removeItem(DRAFT);
  if (!deck) field.value = asked = field.defaultValue;
}

// A browser tells a page that it is leaving that its requests failed, though they go on.
let isLeaving = false;
addEventListener("pagehide", () => {
  isLeaving = true;
  rename();
});
addEventListener("pageshow", () => (isLeaving = false));

field.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(rename, TYPING_PAUSE_MS);
});
field.addEventListener("change", () => (field.value.trim() ? rename() : (field.value = asked)));

const draft = sessionStorage.getItem(DRAFT);
sessionStorage.removeItem(DRAFT);
if (draft && performance.getEntriesByType("navigation")[0]?.type === "reload") field.value = draft;
rename();
