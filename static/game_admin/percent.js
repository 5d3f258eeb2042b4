// Percentages in whole millionths, so that a total is exact.
import { gettext, interpolate } from "../js/i18n.js";

const MILLION = 1_000_000;
const HUNDRED = 100 * MILLION;

/** NaN unless the text is a number with six decimals at most. Blank is nought. */
export function millionths(text) {
  const parts = /^(\d*)(?:[.,](\d{0,6})0*)?\s*%?$/.exec(`${text ?? ""}`.trim());
  return parts ? Number(parts[1]) * MILLION + Number((parts[2] ?? "").padEnd(6, "0")) : NaN;
}

export const asText = (amount) => (amount / MILLION).toFixed(6).replace(/\.?0+$/, "");

/** Shares that total exactly 100. The first ones take the odd millionths. */
export const splitEvenly = (parts) =>
  Array.from({ length: parts }, (_, index) => asText(Math.floor(HUNDRED / parts) + (index < HUNDRED % parts)));

/** Green at exactly 100; otherwise says how far off it is. */
export function showTotal(badge, texts) {
  const total = texts.reduce((sum, text) => sum + millionths(text), 0);
  const figures = { total: asText(total), gap: asText(Math.abs(total - HUNDRED)) };
  let sentence = gettext("Total 100%");
  if (Number.isNaN(total)) sentence = gettext("A percentage is not a number");
  else if (total < HUNDRED) sentence = gettext("Total %(total)s%, %(gap)s short");
  else if (total > HUNDRED) sentence = gettext("Total %(total)s%, %(gap)s over");
  badge.textContent = interpolate(sentence, figures);
  badge.className = `badge total badge--${total === HUNDRED ? "good" : "bad"}`;
}
