// Follows the page's running forecast, if it has one, and reloads when that ends.
import { api } from "../js/api.js";

const POLL_MS = 500;
const PATIENCE_MS = 20_000;

async function follow(panel, since = Date.now()) {
  // A request that fails is simply made again: the forecast goes on without this page.
  const forecast = await api("GET", panel.dataset.forecast).catch((problem) => problem);
  if (["done", "failed", 401, 403, 404].includes(forecast.status)) return location.reload();
  if (forecast.progress) panel.querySelector("progress").value = forecast.progress;
  panel.querySelector("[data-waiting]").hidden = forecast.status === "running" || Date.now() - since < PATIENCE_MS;
  setTimeout(() => follow(panel, since), POLL_MS);
}

const running = document.querySelector("[data-forecast]");
if (running) follow(running);
