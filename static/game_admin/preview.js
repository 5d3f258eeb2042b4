// Keeps [data-preview] drawn by the server's real template while its form is edited.
import { fetchAsUser } from "../js/session.js";
import { whenQuiet } from "./timing.js";

const place = document.querySelector("[data-preview]");
const form = place?.closest("form");

function typed() {
  const fields = [...new FormData(form)].filter(([name, value]) =>
    typeof value === "string" && name !== "composition" && !name.endsWith("-kept"));
  return new URLSearchParams(fields);
}

/** A picture that is not saved yet exists only in the browser. */
function showNewPicture() {
  const input = form.elements[place.dataset.preview];
  const kept = !form.elements[`${input?.name}-clear`]?.checked && form.elements[`${input?.name}-kept`];
  if (input?.files.length || kept) place.querySelector("img").src = input.parentElement.querySelector("img").src;
}

let asked;
export const redraw = whenQuiet(async (isLatest) => {
  const body = typed();
  if (`${body}` !== asked) {
    const response = await fetchAsUser("?preview", { method: "POST", body }).catch(() => null);
    const html = response?.ok && !response.redirected && (await response.text());
    if (!html || !isLatest()) return;
    [asked, place.innerHTML] = [`${body}`, html];
  }
  showNewPicture();
});

if (form) {
  asked = `${typed()}`;
  form.addEventListener("input", redraw);
  if (form.matches("[data-unsaved]")) {
    asked = "";
    redraw();
  }
}
