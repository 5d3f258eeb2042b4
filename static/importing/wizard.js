// Holds the chosen file, and sends it again for each preview and for the import.
import { gettext, interpolate } from "../js/i18n.js";
import { fetchAsUser, SignedOut } from "../js/session.js";

const form = document.querySelector(".wizard");
const picker = form.elements.file;
const preview = form.querySelector(".wizard__preview");
const status = form.querySelector("[data-status]");
let file;
let latest;

function choose() {
  if (!picker.files.length) return;
  [file] = picker.files;
  // Emptied, so that choosing the same file after mending it counts as a change.
  picker.value = "";
  latest?.abort();
  preview.replaceChildren();
  form.classList.add("has-file");
  form.querySelector("[data-file-name]").textContent = interpolate(gettext("%(name)s · choose another"), { name: file.name });
  const most = Number(form.dataset.mostBytes);
  if (file.size <= most) return send();
  settle(interpolate(gettext("The file is more than %(size)s MB, which is the limit."), { size: most / 2 ** 20 }));
}

async function send({ confirm = false, keepColumns = true } = {}) {
  const body = new FormData(form);
  if (file) body.set("file", file);
  if (confirm) body.set("confirm", "1");
  if (!keepColumns) [...body.keys()].filter((key) => key.startsWith("column-")).forEach((key) => body.delete(key));
  latest?.abort();
  const { signal } = (latest = new AbortController());
  preview.ariaBusy = "true";
  picker.disabled = preview.inert = confirm;
  status.textContent = confirm ? gettext("Importing…") : gettext("Reading the file…");
  try {
    const response = await fetchAsUser(location.href, { method: "POST", body, signal, headers: { "X-Requested-With": "fetch" } });
    if (!response.ok) return settle(gettext("The server could not do that. Try again in a moment."));
    if (response.headers.get("Content-Type").includes("json")) return location.assign((await response.json()).next);
    show(await response.text());
  } catch (error) {
    if (error instanceof SignedOut) return settle(); // The file stays chosen while they sign in in another tab.
    if (!signal.aborted) settle(gettext("The file could not be sent. If it has changed, choose it again."));
  }
}

function show(html) {
  const focused = document.activeElement.id;
  preview.innerHTML = html;
  settle();
  if (focused) document.getElementById(focused)?.focus();
  if (preview.querySelector("[name=confirm]")) status.textContent = gettext("Nothing is saved yet. Check the preview, then import.");
}

function settle(problem) {
  preview.ariaBusy = "false";
  picker.disabled = preview.inert = false;
  status.textContent = "";
  if (!problem) return;
  preview.querySelector("[role=alert]")?.remove();
  preview.prepend(Object.assign(document.createElement("p"), { className: "notice notice--error", role: "alert", textContent: problem }));
}

// Caught on the way down, since Unfold's own listener on file inputs fails without its widget.
picker.parentElement.addEventListener("change", (event) => {
  event.stopPropagation();
  choose();
}, { capture: true });
preview.addEventListener("change", ({ target }) => send({ keepColumns: !("resetsColumns" in target.dataset) }));
// Enter in the header row's field means "show me", never "import".
preview.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    send({ keepColumns: false });
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (preview.ariaBusy !== "true") send({ confirm: event.submitter?.name === "confirm" });
});
for (const type of ["dragenter", "dragleave", "drop"]) {
  picker.addEventListener(type, () => form.classList.toggle("is-dragging", type === "dragenter"));
}
choose(); // A file may have been chosen before this script arrived.
