// The Packs page. Its forms work by themselves; this sends them without leaving the page, and adds the show.
import { api, randomKey } from "../js/api.js";
import { showBalances } from "../js/balances.js";
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { fetchPage, parsePage } from "../js/fetch-page.js";
import "./buy.js";
import { dialog, Reveal } from "./reveal.js";

const BATCH = 40; // packs in one request: few enough for the progress bar to move
const DAY = 86400; // seconds, and well within what a timer can wait
const shop = document.getElementById("packs-page");

let opener = null; // the id of the button that began the reveal
let refreshes = 0;
let nextChange;

/** Sends a form under a key of its own, so that each press counts once. */
async function submit(form, fields = {}) {
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), key: randomKey(), ...fields });
  return api("POST", form.action, body);
}

/** Redraws the page from the server, keeping the focus and whatever was typed. */
async function refresh(focusId = document.activeElement.id) {
  const turn = ++refreshes;
  const page = await fetchPage(shop.dataset.url).catch(complain);
  if (!page || turn !== refreshes) return;
  const typed = [...shop.querySelectorAll("input[id]")];
  const fairPlayOpen = document.getElementById("fair-play")?.open;
  shop.replaceChildren(...page.getElementById(shop.id).children);
  for (const { id, value } of typed) document.getElementById(id)?.setAttribute("value", value);
  document.getElementById("fair-play")?.toggleAttribute("open", Boolean(fairPlayOpen));
  showBalances(page);
  refreshAtNextChange();
  if (!focusId || dialog.open) return;
  const successor = shop.querySelector(`#${CSS.escape(focusId)}:not(:disabled)`);
  (successor ?? document.getElementById("your-packs-title"))?.focus({ preventScroll: true });
}

/** Redraws the page when a sale ends or a limit starts afresh. */
function refreshAtNextChange() {
  const waits = [...shop.querySelectorAll("[data-changes-in]")].map((terms) => Number(terms.dataset.changesIn));
  clearTimeout(nextChange);
  if (waits.length) nextChange = setTimeout(refresh, 1000 * Math.min(DAY, ...waits));
}

function complain(problem) {
  play("refuse");
  toast(problem.message, "error");
}

/** Sends a form that needs no reveal: buying, and opening boxes. */
async function sendQuietly(form, fields, sound) {
  if (shop.ariaBusy) return;
  setBusy(true);
  try {
    toast((await submit(form, fields)).message, "success");
    play(sound);
  } catch (problem) {
    complain(problem);
  }
  await refresh();
  setBusy(false);
}

function setBusy(busy) {
  shop.ariaBusy = busy || null;
  for (const button of shop.querySelectorAll("[data-buy] button")) button.ariaDisabled = busy || null;
}

/** Opens in batches until the count is reached, the server refuses, or the dialog is closed. */
async function openBatches(reveal, form, slug, count) {
  const client_seed = form.elements.client_seed.value || randomKey();
  let [opened, size, since, answer] = [0, BATCH, "", null];
  while (opened < count && answer?.left !== 0 && reveal.showing) {
    if (count > 1) reveal.progress(opened, count, interpolate(gettext("Opened %(opened)s of %(count)s"), { opened, count }));
    try {
      answer = await submit(form, { open: `pack:${slug}:${Math.min(size, count - opened)}`, client_seed, since, with_reveal: count === 1 });
      opened += answer.opened;
      since = answer.since;
    } catch (problem) {
      // There may still be room for fewer.
      size = problem.code === "inventory_full" ? Math.floor(Math.min(size, count - opened) / 2) : 0;
      if (size > 0) continue;
      if (!answer) throw problem;
      complain(problem);
      break;
    }
  }
  return answer;
}

async function openPacks(form, wrapper, slug, count) {
  const reveal = new Reveal(wrapper);
  if (count === 1) reveal.tear();
  try {
    const answer = await openBatches(reveal, form, slug, count);
    if (!reveal.showing) return refresh();
    const label = interpolate(gettext("Open another (%(left)s)"), answer);
    const again = count === 1 && answer.left > 0 ? { label, run: () => openPacks(form, wrapper, slug, 1) } : null;
    const page = answer.reveal ? parsePage(answer.reveal) : await fetchPage(answer.url);
    await reveal.show(page, { summarise: count > 1, again });
  } catch (problem) {
    if (reveal.showing) dialog.close();
    complain(problem);
  }
}

async function preview(link) {
  const reveal = new Reveal(link.closest(".offer").querySelector(".wrapper"));
  try {
    await reveal.show(await fetchPage(link.href), { again: { label: gettext("Preview again"), run: () => preview(link) } });
  } catch (problem) {
    if (reveal.showing) dialog.close();
    complain(problem);
  }
}

shop.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-buy], [data-open]")) return;
  event.preventDefault();
  if (form.matches("[data-buy]")) return sendQuietly(form, {}, "coin");
  const [kind, slug, count] = submitter.value.split(":");
  if (kind === "box") return sendQuietly(form, { open: submitter.value }, "tear");
  opener = submitter.id;
  openPacks(form, (submitter.closest(".pile") ?? form).querySelector(".wrapper"), slug, Number(count));
});

shop.addEventListener("click", (event) => {
  const link = event.target.closest("[data-preview]");
  if (!link) return;
  event.preventDefault();
  opener = link.id;
  preview(link);
});

dialog.addEventListener("close", () => refresh(opener));
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
refreshAtNextChange();
