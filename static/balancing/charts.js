// The look that these pages' charts share. Chart.js comes with the admin's theme.
import { formatNumber } from "../js/i18n.js";
import { prefersStillness } from "../js/page.js";

export const GOLD = "#f3c969";
export const VIOLET = "#a99bff";
export const GREEN = "#7be0a4";
const INK = "#b3abd0";

export const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
export const asPercent = (share) => `${formatNumber(Math.round(share * 1000) / 10)}%`;

export function axis(title, more = {}) {
  return {
    title: { display: Boolean(title), text: title, color: INK },
    grid: { color: "#ffffff12" },
    ...more,
    ticks: { color: INK, maxTicksLimit: 7, maxRotation: 0, precision: 0, ...more.ticks },
  };
}

export const shareAxis = () => axis("", { min: 0, max: 1, ticks: { callback: asPercent, precision: 2, stepSize: 0.25 } });

export function draw(id, type, data, { legend = false, tooltip = {}, ...options }) {
  return new Chart(document.getElementById(id), {
    type,
    data,
    options: {
      maintainAspectRatio: false,
      animation: !prefersStillness() && { duration: 500 },
      interaction: { mode: "index", intersect: false, axis: options.indexAxis ?? "x" },
      elements: { point: { radius: 0 }, line: { borderWidth: 2.5 }, bar: { borderRadius: 3 } },
      plugins: { legend: { display: legend, labels: { color: INK, boxWidth: 14 } }, tooltip: { callbacks: tooltip } },
      ...options,
    },
  });
}
