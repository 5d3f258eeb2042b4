// Draws a finished forecast of one pack type.
import { formatNumber, gettext } from "../js/i18n.js";
import { GOLD, VIOLET, asPercent, axis, draw, readJson, shareAxis } from "./charts.js";
import "./progress.js";

function shareTooltip(unit) {
  return {
    title: ([item]) => `${unit}: ${formatNumber(Math.round(item.parsed.x * 10) / 10)}`,
    label: (item) => `${item.dataset.label}: ${asPercent(item.parsed.y)}`,
  };
}

function drawCompletion(points, { currency, matchesPerDay }) {
  const last = points.at(-1);
  let [unit, along] = [gettext("Packs"), (point) => point.packs];
  if (last.matches) [unit, along] = [gettext("Days of play"), (point) => point.matches / matchesPerDay];
  else if (last.currency !== null) [unit, along] = [currency, (point) => point.currency];
  const line = (label, key, style) => ({ label, data: points.map((point) => ({ x: along(point), y: point[key] })), ...style });
  const datasets = [
    line(gettext("Median"), "median", { borderColor: GOLD, backgroundColor: GOLD }),
    line(gettext("Lucky"), "p90", { borderWidth: 0, backgroundColor: `${GOLD}40`, fill: "+1" }),
    line(gettext("Unlucky"), "p10", { borderWidth: 0, backgroundColor: `${GOLD}40` }),
  ];
  const scales = { x: axis(unit, { type: "linear", bounds: "data" }), y: shareAxis() };
  draw("completion", "line", { datasets }, { scales, tooltip: shareTooltip(unit) });
}

function drawDuplicates(points) {
  const unit = gettext("Packs opened");
  const data = points.map((point) => ({ x: point.packs, y: point.share }));
  const datasets = [{ label: gettext("Spares"), data, borderColor: VIOLET, backgroundColor: `${VIOLET}30`, fill: true }];
  const scales = { x: axis(unit, { type: "linear", bounds: "data" }), y: shareAxis() };
  draw("duplicates", "line", { datasets }, { scales, tooltip: shareTooltip(unit) });
}

function drawGoals(goals, { currency }) {
  const priced = goals.some((goal) => goal.median.currency !== null);
  const key = priced ? "currency" : "packs";
  const bars = (label, who, backgroundColor) => ({ label, backgroundColor, data: goals.map((goal) => goal[who][key]) });
  const data = {
    labels: goals.map((goal) => goal.rarity ?? gettext("Whole set")),
    datasets: [bars(gettext("Median"), "median", GOLD), bars(gettext("9 in 10"), "p90", VIOLET)],
  };
  const scales = { x: axis(priced ? currency : gettext("Packs")), y: axis("", { ticks: { autoSkip: false, maxTicksLimit: undefined } }) };
  document.getElementById("rarities").parentElement.style.height = `${6 + 2.2 * goals.length}rem`;
  draw("rarities", "bar", data, { indexAxis: "y", legend: true, scales });
}

const result = readJson("result");
if (result) {
  const terms = document.getElementById("terms").dataset;
  drawCompletion(result.completion, terms);
  drawDuplicates(result.duplicates);
  drawGoals(result.goals, terms);
}
