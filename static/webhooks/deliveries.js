// Shows the answers to pending deliveries as they come, unless the creator is reading or using the list.
import { fetchPage } from "../js/fetch-page.js";

const POLL_MS = 2000;
const list = document.getElementById("deliveries");
const inUse = () => document.hidden || list.querySelector("[open], :focus");

async function poll() {
  if (!list.querySelector("[data-status=pending]")) return;
  const page = !inUse() && (await fetchPage(location.href).catch(() => null));
  if (page && !inUse()) list.replaceChildren(...page.getElementById("deliveries").children);
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
