// The odds of the pack as it stands in the editor, and sample packs. The server works out both.
import { api } from "../../js/api.js";
import { formatNumber, gettext, interpolate } from "../../js/i18n.js";
import { fromHtml, toast } from "../../js/page.js";
import { counted } from "../catalog.js";
import { element, fill, hint } from "../elements.js";
import { whenQuiet } from "../timing.js";

const CARDS_LISTED = 20;
const { drafts, faces } = document.getElementById("pack-editor").dataset;
const { elements } = document.getElementById("editor");
const [place, verdict, slots, preview, sample] = ["odds", "verdict", "slots", "preview", "sample"].map((id) => document.getElementById(id));

const figure = (number) => number.toLocaleString(document.documentElement.lang, { maximumSignificantDigits: 4 });
const percent = (chance) => (figure(100 * chance) === "100" && chance < 1 - 1e-12 ? ">99.99%" : `${figure(100 * chance)}%`);
const oneIn = (chance) => (chance > 0 && chance <= 0.5 ? interpolate(gettext("1 in %(packs)s"), { packs: figure(1 / chance) }) : "");
const notice = (kind, text) => element("p", { class: `notice notice--${kind}` }, text);
const tryPack = () => api("POST", drafts, { name: elements.name.value.trim() || undefined, composition: JSON.parse(elements.composition.value) });

const cardRows = element("ul", { class: "plain odds__cards" });
const search = element("input", { type: "search", placeholder: gettext("Find a card"), "aria-label": gettext("Find a card"), oninput: listCards });
const byCard = element("details", {}, element("summary", {}, gettext("Card by card, rarest first")), search, cardRows);
let cards = [];

function listCards() {
  const found = cards.filter(({ name, code }) => `${name}\n${code}`.toLowerCase().includes(search.value.toLowerCase()));
  const left = found.length - CARDS_LISTED;
  fill(cardRows,
    found.slice(0, CARDS_LISTED).map((card) => element("li", {}, element("span", {}, card.name), oneIn(card.at_least_one) || percent(card.at_least_one))),
    left > 0 && element("li", { class: "muted" }, interpolate(gettext("and %(count)s more"), { count: formatNumber(left) })));
}

function tierLine(tier) {
  const about = gettext("%(expected)s per pack · %(cards)s");
  return element("li", { tint: tier.colour },
    element("strong", {}, tier.name),
    element("strong", {}, percent(tier.at_least_one)),
    element("progress", { value: tier.at_least_one, "aria-hidden": "true" }),
    element("span", { class: "small muted" }, interpolate(about, { expected: figure(tier.expected_per_pack), cards: counted(tier.cards) })),
    element("span", { class: "small muted" }, oneIn(tier.at_least_one)));
}

function pityLine({ description, packs_per_hit: packs }) {
  return hint([description, packs && interpolate(gettext(" In the long run: one in %(packs)s packs."), { packs: figure(packs) })]);
}

function show({ summary, problem, can_be_saved, odds }) {
  slots.textContent = summary ?? "";
  preview.disabled = !odds;
  fill(verdict, problem && notice(can_be_saved ? "warning" : "error", problem), odds?.warnings.map((text) => notice("warning", text)));
  cards = odds?.cards.sort((one, other) => one.at_least_one - other.at_least_one) ?? [];
  listCards();
  fill(place, odds && [
    hint(odds.exact ? gettext("Exact chance of at least one in a pack, before pity.") : gettext("Simulated chance of at least one in a pack: the exact one is out of reach.")),
    element("ul", { class: "plain odds__tiers" }, odds.tiers.map(tierLine)),
    odds.pity.map(pityLine),
    byCard,
  ]);
  place.ariaBusy = false;
}

const recompute = whenQuiet(async (isLatest) => {
  const trial = await tryPack().catch(({ message }) => ({ problem: message }));
  if (isLatest()) show(trial);
});

export function updateOdds() {
  place.ariaBusy = true;
  recompute();
}

async function deal() {
  try {
    const trial = await tryPack();
    if (trial.problem) return toast(trial.problem, "error");
    const html = await api("POST", faces, new URLSearchParams(trial.sample.map(({ code }) => ["code", code])));
    fill(sample.querySelector("ul"), trial.sample.map(({ code, tier }) =>
      element("li", {}, fromHtml(html[code]), element("span", { class: "card-caption" }, tier))));
    if (!sample.open) sample.showModal();
  } catch (problem) {
    toast(problem.message, "error");
  }
}

preview.addEventListener("click", deal);
document.getElementById("deal-again").addEventListener("click", deal);
