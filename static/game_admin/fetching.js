// Follows Fetch pictures while the worker runs it.
import { fetchPage } from "../js/fetch-page.js";

const PAUSE_MS = 1500;

async function follow() {
  const shown = document.querySelector("#fetch[data-running]");
  if (!shown) return;
  const fresh = (await fetchPage(location.href).catch(() => null))?.getElementById("fetch");
  if (fresh?.hasAttribute("data-running")) shown.querySelector("#fetch-state").replaceChildren(...fresh.querySelector("#fetch-state").childNodes);
  else if (fresh && document.querySelector("[data-unsaved]")) shown.replaceWith(fresh);
  else if (fresh) return location.reload(); // the cards beside it have changed too
  setTimeout(follow, PAUSE_MS);
}

setTimeout(follow, PAUSE_MS);
