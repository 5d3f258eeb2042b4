// Draws how each kind of player's collection grows, in the saved game and with the change.
import { gettext } from "../js/i18n.js";
import { GOLD, GREEN, VIOLET, asPercent, axis, draw, readJson, shareAxis } from "./charts.js";
import "./progress.js";

const COLOURS = [GREEN, GOLD, VIOLET];
const DAY_MS = 86_400_000;

function drawCollection({ saved, changed }, names) {
  const first = Date.parse(document.getElementById("collection").dataset.startsOn);
  const date = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short", timeZone: "UTC" });
  const lines = (outlook, suffix, borderDash) =>
    (outlook?.habits ?? []).map(({ habit, completion }, n) => ({
      label: names[habit] + suffix,
      data: completion.median,
      borderColor: COLOURS[n],
      backgroundColor: borderDash.length ? "transparent" : COLOURS[n],
      borderDash,
    }));
  const datasets = [...lines(saved, "", []), ...lines(changed, `, ${gettext("changed")}`, [5, 4])];
  const labels = datasets[0].data.map((_, n) => date.format(first + n * DAY_MS));
  const tooltip = { label: (item) => `${item.dataset.label}: ${asPercent(item.parsed.y)}` };
  draw("collection", "line", { labels, datasets }, { legend: true, tooltip, scales: { x: axis(""), y: shareAxis() } });
}

const result = readJson("result");
if (result) drawCollection(result, readJson("habits"));
