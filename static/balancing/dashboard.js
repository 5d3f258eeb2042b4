// The dashboard's charts, and the little picture of each drop rate's interval.
import { gettext } from "../js/i18n.js";
import { GOLD, GREEN, VIOLET, axis, draw, readJson } from "./charts.js";

function drawDays(days) {
  const date = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short", timeZone: "UTC" });
  const bars = (label, key, backgroundColor) => ({ label, backgroundColor, data: days.map((day) => day[key]) });
  const data = {
    labels: days.map(({ day }) => date.format(new Date(day))),
    datasets: [bars(gettext("Earned"), "earned", GREEN), bars(gettext("Spent"), "spent", VIOLET)],
  };
  draw("flow", "bar", data, { legend: true, scales: { x: axis("", { grid: { display: false } }), y: axis("") } });
  const datasets = [bars(gettext("Returning"), "returning_players", GOLD), bars(gettext("New"), "new_players", VIOLET)];
  const scales = { x: axis("", { stacked: true, grid: { display: false } }), y: axis("", { stacked: true }) };
  draw("visitors", "bar", { labels: data.labels, datasets }, { legend: true, scales });
}

// Each row has its own scale, so that a rare tier's interval is as easy to see as a common one's.
function placeWhisker(whisker) {
  const marks = Object.entries(whisker.dataset).map(([name, value]) => [name, Number(value)]);
  const values = marks.map(([, value]) => value);
  const least = Math.min(...values);
  const width = Math.max(...values) - least || 1;
  for (const [name, value] of marks) whisker.style.setProperty(`--${name}`, `${2 + (96 * (value - least)) / width}%`);
}

const days = readJson("days");
if (days) drawDays(days);
document.querySelectorAll(".whisker").forEach(placeWhisker);
