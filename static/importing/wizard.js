// Holds the chosen file, and sends it again for each preview and for the import.
// A large file is sent once. The worker reads it, and the address names it, so a reload follows the same work.
import { gettext, interpolate } from "../js/i18n.js";
import { fetchAsUser, SignedOut } from "../js/session.js";

const form = document.querySelector(".wizard");
const picker = form.elements.file;
const preview = form.querySelector(".wizard__preview");
const status = form.querySelector("[data-status]");
const progress = form.querySelector("[data-progress]");
const POLL_MS = 700;
let file;
let latest;
let upload; // the id under which the server holds a large file's pieces

function choose() {
  if (!picker.files.length) return;
  [file] = picker.files;
  // Emptied, so that choosing the same file after mending it counts as a change.
  picker.value = "";
  latest?.abort();
  upload = undefined;
  history.replaceState(null, "", location.pathname);
  showFile();
  const most = Number(form.dataset.mostBytes);
  if (file.size <= most) return send();
  settle(interpolate(gettext("The file is more than %(size)s MB, which is the limit."), { size: most / 2 ** 20 }));
}

function showFile() {
  preview.replaceChildren();
  form.classList.add("has-file");
  form.querySelector("[data-file-name]").textContent = interpolate(gettext("%(name)s · choose another"), { name: file.name });
}

function resume() {
  upload = form.dataset.upload;
  file = { name: form.dataset.uploadName, size: Number(form.dataset.uploadSize) };
  history.replaceState(null, "", `?upload=${upload}`);
  showFile();
  exchange(false, poll);
}

function send({ confirm = false, keepColumns = true, keepRarities = keepColumns } = {}) {
  const body = new FormData(form);
  if (!keepRarities) body.delete("rarity-file");
  if (confirm) body.set("confirm", "1");
  if (!keepColumns) [...body.keys()].filter((key) => key.startsWith("column-")).forEach((key) => body.delete(key));
  exchange(confirm, async (signal) => {
    if (upload || file?.size > Number(form.dataset.largeBytes)) {
      const refused = upload ? null : await sendPieces(signal);
      if (refused) return refused;
      body.set("upload", upload);
      body.set("size", file.size);
      body.set("file_name", file.name.slice(0, 200));
    } else if (file) body.set("file", file);
    status.textContent = confirm ? gettext("Importing…") : gettext("Reading the file…");
    return post(body, signal);
  });
}

// Makes a request in place of the last, waits for the worker if that has the file, and shows the outcome.
async function exchange(saving, request) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  preview.ariaBusy = "true";
  picker.disabled = preview.inert = saving;
  try {
    let response = await request(signal);
    while (response.status === 202) {
      showProgress(await response.json());
      response = await poll(signal);
    }
    if (!response.ok) return settle(await problemIn(response));
    if (response.headers.get("Content-Type").includes("json")) return location.assign((await response.json()).next);
    show(await response.text());
  } catch (error) {
    if (error instanceof SignedOut) return settle(); // The file stays chosen while they sign in in another tab.
    if (!signal.aborted) settle(gettext("The file could not be sent. If it has changed, choose it again."));
  }
}

const headers = { "X-Requested-With": "fetch" };
const post = (body, signal) => fetchAsUser(location.href, { method: "POST", body, signal, headers });

// The work goes on without the page, so a lost connection or a busy server is only waited out.
async function poll(signal) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const response = await fetchAsUser(`?upload=${upload}`, { signal, headers, cache: "no-store" });
      if (response.status < 500 && response.status !== 429) return response;
    } catch (error) {
      if (signal.aborted || error instanceof SignedOut) throw error;
    }
  }
}

async function problemIn(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector("body > [role=alert]")?.textContent ?? gettext("The server could not do that. Try again in a moment.");
}

function showProgress({ stage, percent, saves }) {
  history.replaceState(null, "", `?upload=${upload}`);
  picker.disabled = preview.inert = saves;
  if (status.textContent !== `${stage}…`) status.textContent = `${stage}…`;
  progress.querySelector("progress").value = percent;
  progress.querySelector("[data-saving]").hidden = !saves;
  progress.querySelector("[data-previewing]").hidden = saves;
  progress.hidden = false;
}

// Returns the server's answer if it refuses a piece.
async function sendPieces(signal) {
  const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const size = Number(form.dataset.pieceBytes);
  for (let piece = 0; piece * size < file.size; piece++) {
    status.textContent = interpolate(gettext("Sending the file: %(percent)s%"), { percent: Math.round((100 * piece * size) / file.size) });
    const body = new FormData();
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    body.set("upload", id);
    body.set("piece", piece);
    body.set("file", file.slice(piece * size, (piece + 1) * size));
    const response = await post(body, signal);
    if (response.status !== 204) return response;
  }
  upload = id;
  return null;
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
  progress.hidden = true;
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
preview.addEventListener("change", ({ target }) => {
  if (target.closest(".ticks")) return;
  const keepColumns = !("resetsColumns" in target.dataset);
  send({ keepColumns, keepRarities: keepColumns && !target.name.startsWith("column-") });
});
// Enter in a field means "show me", never "import".
preview.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    if (!event.target.closest(".ticks")) send({ keepColumns: !("resetsColumns" in event.target.dataset) });
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const unticked = preview.querySelector(".ticks input:not(:checked)");
  if (unticked) return unticked.reportValidity();
  if (preview.ariaBusy !== "true") send({ confirm: event.submitter?.name === "confirm" });
});
for (const type of ["dragenter", "dragleave", "drop"]) {
  picker.addEventListener(type, () => form.classList.toggle("is-dragging", type === "dragenter"));
}
if (form.dataset.upload) resume();
choose(); // A file may have been chosen before this script arrived.
