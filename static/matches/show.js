// The show: cards turning over lane by lane, the end screen, and the reward dropping in.
import { gettext, interpolate } from "../js/i18n.js";
import { prefersStillness } from "../js/page.js";
import { play } from "../js/sound.js";

const LANE_MS = 520;
const EFFECT_MS = 1800;

const pause = (ms) => new Promise((resume) => setTimeout(resume, prefersStillness() ? 0 : ms));
const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const scoreOf = (lane) => ({ leader: lane.dataset.leader, totals: all(lane, ".score b").map((b) => b.textContent) });

function setScore(lane, { leader, totals }) {
  lane.dataset.leader = leader;
  all(lane, ".score b").forEach((b, index) => (b.textContent = totals[index]));
}

/** Plays the turn that lies between two stages. Returns it in words, for a screen reader. */
export async function revealTurn(before, stage) {
  const held = new Set(all(before, ".held").map((card) => card.dataset.id));
  for (const card of all(stage, ".held")) card.classList.toggle("is-drawn", !held.has(card.dataset.id));
  const lanes = all(stage, ".lane").map((lane, index) => veil(lane, all(before, ".lane")[index], before.dataset.turn));
  for (const { lane, arrivals, score } of lanes) {
    if (arrivals.length) {
      await pause(LANE_MS);
      if (!stage.isConnected) return "";
      play("flip");
    }
    for (const piece of arrivals) {
      piece.querySelector(":scope > .card-back")?.remove();
      piece.classList.remove("is-veiled");
      piece.classList.add("is-turning");
    }
    for (const effect of all(lane, ".effect")) {
      effect.hidden = false;
      setTimeout(() => effect.remove(), EFFECT_MS);
    }
    setScore(lane, score);
  }
  await pause(LANE_MS);
  return lanes.map(inWords).join(" ");
}

function veil(lane, laneBefore, turn) {
  const score = scoreOf(lane);
  const arrivals = all(lane, ".piece").filter((piece) => Number(piece.dataset.turn) >= Number(turn));
  setScore(lane, scoreOf(laneBefore));
  for (const piece of arrivals.filter((each) => each.closest(".side--rival"))) {
    piece.classList.add("is-veiled");
    piece.append(Object.assign(document.createElement("span"), { className: "card-back" }));
  }
  return { lane, arrivals, score };
}

function inWords({ lane, arrivals, score: { totals: [rival, you] } }) {
  const names = arrivals.flatMap((piece) => (piece.closest(".side--rival") ? piece.querySelector(".card__name").textContent : []));
  const text = names.length
    ? gettext("%(lane)s: your rival played %(names)s. You have %(you)s against %(rival)s.")
    : gettext("%(lane)s: you have %(you)s against %(rival)s.");
  return interpolate(text, { lane: lane.querySelector("h3").textContent, names: names.join(", "), you, rival });
}

export function showResult(stage) {
  const result = stage.querySelector("#result");
  for (const dialog of all(document, "dialog[open]")) dialog.close();
  result.showModal();
  play(result.dataset.outcome === "win" ? "win" : "lose");
}

export function celebrate(reward) {
  const coin = reward.querySelector(".coin");
  if (!coin || reward.dataset.reward === "pending") return;
  reward.classList.add("is-arriving");
  play("coin");
  if (prefersStillness()) return;
  for (let count = 0; count < 16; count++) {
    const spark = reward.appendChild(coin.cloneNode());
    const x = (Math.random() - 0.5) * 380;
    spark.classList.add("reward__spark");
    spark.animate(
      { translate: ["0 0", `${x * 0.6}px ${-50 - Math.random() * 110}px`, `${x}px 40px`], opacity: [1, 1, 0] },
      { duration: 900 + Math.random() * 500, easing: "ease-out" },
    ).onfinish = () => spark.remove();
  }
}
