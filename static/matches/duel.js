// Keeps the page in step with the server, which decides everything and draws the stage.
import { api } from "../js/api.js";
import { gettext } from "../js/i18n.js";
import { fromHtml, toast } from "../js/page.js";
import { csrfToken, fetchAsUser, SignedOut } from "../js/session.js";
import { play } from "../js/sound.js";
import { follow } from "../live/stream.js";
import { hideClock, showClock } from "./clock.js";
import { listen } from "./controls.js";
import { Hand } from "./hand.js";
import { celebrate, revealTurn, showResult } from "./show.js";

// Asking for the duel is also what tells the server that this player is still here.
const HEARTBEAT_MS = 5000;
const EAGER_MS = 700;
const EAGER_FOR_REWARD = 15;
const RETRY_MS = 2000;
// The AI answers between the two taps of a double tap, so the next turn cannot be ended this soon.
const SECOND_PRESS_MS = 600;

const root = document.getElementById("duel");
const say = (text) => (document.getElementById("commentary").textContent = text);
const offline = document.getElementById("duel-offline");
const { title } = document;
const isOver = () => ["finished", "cancelled"].includes(stage.dataset.status);

// A friend may still offer a rematch once the match is finished.
const hasNews = () => !isOver() || (stage.dataset.status === "finished" && root.dataset.mode === "challenge");

let stage, hand, stream, heartbeat;
let work = Promise.resolve();
let rewardAsks = 0;
let secondPressOver = Promise.resolve();

function adopt(element) {
  stage = element;
  hand = stage.dataset.status === "playing" ? new Hand(stage, say) : null;
  const ending = hand;
  if (ending && !ending.locked) {
    const button = stage.querySelector("[data-end-turn]");
    button.disabled = true;
    secondPressOver.then(() => (button.disabled = ending.locked));
  }
  if (!hasNews()) stream?.close();
}

/** Requests run one after another, so an old answer never replaces a newer one. */
function send(request, onProblem = () => {}) {
  work = work.then(async () => {
    clearTimeout(heartbeat);
    let wait = HEARTBEAT_MS;
    try {
      const duel = await request();
      offline.hidden = true;
      await catchUp(duel);
      wait = nextAsk(duel);
    } catch (problem) {
      onProblem(problem);
      const unreachable = !problem.status || problem.status >= 500;
      offline.hidden = !unreachable;
      if (unreachable || problem instanceof SignedOut) hideClock(stage);
      if (unreachable) wait = RETRY_MS;
      else toast(problem.message, "error");
      if ([401, 403, 404].includes(problem.status)) wait = null;
      if (problem.status === 409) wait = 0;
    }
    if (wait !== null) heartbeat = setTimeout(sync, wait);
  });
}

const sync = () => send(() => api("GET", `${root.dataset.api}?watching=${!document.hidden}`));
const complain = (problem) => toast(problem.message, "error");

function nextAsk(duel) {
  if (duel.reward?.status === "pending") return rewardAsks++ < EAGER_FOR_REWARD ? EAGER_MS : HEARTBEAT_MS;
  if (isOver()) return null;
  return duel.seconds_left === null ? HEARTBEAT_MS : Math.min(Math.max(duel.seconds_left * 1000, EAGER_MS), HEARTBEAT_MS);
}

async function fetchStage() {
  const response = await fetchAsUser(root.dataset.stage);
  if (!response?.ok || response.redirected) throw new Error(gettext("The board could not be loaded. Trying again."));
  return fromHtml(await response.text());
}

async function catchUp(duel) {
  const { status, turn, ready } = stage.dataset;
  const reward = stage.querySelector("[data-reward]");
  if (reward) {
    stage.querySelector("[data-rematch-offer]").hidden = !duel.rematch_offered || duel.mode !== "challenge";
    if (!duel.reward || duel.reward.status === reward.dataset.reward) return;
    const arrived = (await fetchStage()).querySelector("[data-reward]");
    reward.replaceWith(arrived);
    if (arrived.closest("dialog").open) celebrate(arrived);
  } else if (duel.status !== status || (duel.turn ?? 0) !== Number(turn) || String(duel.you?.ready ?? false) !== ready) {
    replaceStage(await fetchStage());
  }
  if (hand && duel.seconds_left > HEARTBEAT_MS / 1000) hand.calledLast = false; // an outage gave time back
  // The stage can be a step ahead of this answer, and then the answer's clock is not its clock.
  if (!hand || duel.turn === Number(stage.dataset.turn)) showClock(stage, hand ? duel : {}, { say, lastCall });
}

async function replaceStage(next) {
  const before = stage;
  const hadFocus = before.contains(document.activeElement) || document.activeElement === document.body;
  before.replaceWith(next);
  adopt(next);
  showClock(next, {}, {});
  const heading = next.querySelector(".turns h2");
  const begun = heading && before.dataset.status === "waiting";
  document.title = begun && document.hidden ? `${gettext("Your match has begun.")} · ${title}` : title;
  if (!heading) return;
  if (hadFocus) heading.focus({ preventScroll: true });
  const moved = before.dataset.turn !== next.dataset.turn;
  if (before.dataset.status === "playing" && (moved || isOver())) {
    const words = await revealTurn(before, next);
    if (next === stage) say(words);
  }
  if (isOver()) await secondPressOver; // or it would press whatever the result puts under the pointer
  if (next !== stage) return;
  if (isOver()) {
    showResult(stage);
    celebrate(stage.querySelector("[data-reward]"));
  } else if (moved) play("turn");
}

function endTurn() {
  if (stage.querySelector("[data-end-turn]").disabled) return;
  secondPressOver = new Promise((resume) => setTimeout(resume, SECOND_PRESS_MS));
  const ended = hand;
  const body = { turn: Number(stage.dataset.turn), plays: hand.plays };
  ended.lock(true);
  send(() => api("POST", `${root.dataset.api}turns/`, body), (problem) => {
    ended.lock(false);
    complain(problem);
  });
}

function lastCall() {
  if (!hand?.plays.length || hand.calledLast) return;
  hand.calledLast = true;
  endTurn();
}

async function copyLink() {
  const field = document.getElementById("challenge-link");
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(gettext("Link copied."), "success");
  } catch {
    toast(gettext("The link is selected. Copy it from there.")); // Plain HTTP has no clipboard.
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-leave]")) send(() => api("POST", `${root.dataset.api}leave/`), complain);
  if (target.closest("[data-copy]")) copyLink();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  document.title = title;
  if (!isOver()) sync();
});
document.addEventListener("signed-in", sync);
addEventListener("pagehide", () => {
  if (root.dataset.mode !== "queue" || stage.dataset.status !== "waiting") return;
  fetch(`${root.dataset.api}away/`, { method: "POST", keepalive: true, headers: { "X-CSRFToken": csrfToken() } });
});

adopt(document.getElementById("stage"));
listen(root, () => hand, endTurn);
if (root.dataset.events && hasNews()) stream = follow(root.dataset.events, { snapshot: sync, changed: sync });
if (stage.dataset.status === "finished" && !("replay" in stage.dataset)) showResult(stage);
new BroadcastChannel("duels").postMessage("changed"); // for announcement.js, in the game's other tabs
sync();
