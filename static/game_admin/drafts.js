// Keeps an editor's unsaved work in the tab, so that it is there after a sign-in, a reload or a failed save.
import { pageUser } from "../js/session.js";

const editor = document.getElementById("editor");
const keyOf = (path) => `draft ${pageUser} ${path}`;
const key = keyOf(location.pathname);
const NOT_WORK = ["csrfmiddlewaretoken", "form_key", "page_user"];
const pictures = new Map();

/** Stores what is typed, and says whether all of it fitted. */
export function keepDraft({ sent = false } = {}) {
  if (!editor?.matches("[data-unsaved]")) return true;
  const typed = [...new FormData(editor)].filter(([name, value]) => typeof value === "string" && !NOT_WORK.includes(name));
  const store = (fields) => {
    try {
      sessionStorage.setItem(key, JSON.stringify({ sent, game: editor.dataset.game, fields }));
      return true;
    } catch {
      return false;
    }
  };
  if (store([...typed, ...pictures])) return true;
  store(typed.filter(([name]) => !name.endsWith("-kept")));
  return false;
}

const draftAt = (name) => JSON.parse(sessionStorage.getItem(name));

/** A save that worked redirects, and so leads here straight from its editor. */
function forgetSaved() {
  if (!document.referrer || !performance.getEntriesByType("navigation")[0]?.redirectCount) return;
  const from = keyOf(new URL(document.referrer).pathname);
  if (draftAt(from)?.sent) sessionStorage.removeItem(from);
}

/** The server draws the form again from the draft, as it does one that it refused, and saves nothing. */
function restore({ fields }) {
  const form = Object.assign(document.createElement("form"), { method: "post", enctype: editor.enctype, hidden: true });
  const token = editor.elements.csrfmiddlewaretoken;
  for (const [name, value] of [...fields, [token.name, token.value], ["restored", "1"]]) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  sessionStorage.removeItem(key);
  editor.inert = true;
  document.body.appendChild(form).submit();
}

function keepPicture(input) {
  const reader = new FileReader();
  reader.onload = () => pictures.set(`${input.name}-kept`, reader.result) && keepDraft();
  if (input.files.length) reader.readAsDataURL(input.files[0]);
  else pictures.delete(`${input.name}-kept`);
}

forgetSaved();
if (editor) {
  const draft = draftAt(key);
  let sent = false;
  if (editor.matches("[data-unsaved]")) keepDraft();
  else if (draft?.game === editor.dataset.game) restore(draft);
  if (editor.querySelector("[data-restored]")) history.replaceState(null, "");

  editor.addEventListener("input", ({ target }) => {
    sent = false;
    if (target.type === "file") keepPicture(target);
  });
  editor.addEventListener("submit", () => (sent = true));
  addEventListener("pagehide", () => keepDraft({ sent }));
  document.addEventListener("visibilitychange", () => keepDraft({ sent }));
  editor.querySelector("[data-discard]")?.addEventListener("click", () => {
    editor.removeAttribute("data-unsaved");
    sessionStorage.removeItem(key);
    location.replace(location.pathname);
  });
}
