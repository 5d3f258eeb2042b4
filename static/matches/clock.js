// The turn clock and the word on the rival. The server keeps the real time; this only counts down to it.
import { gettext, interpolate } from "../js/i18n.js";

const SHORT_SECONDS = 10;
// Cards already laid are sent this long before the end, so that they count.
const LAST_CALL_SECONDS = 1.5;

let timer;

export function showClock(stage, duel, { lastCall, say }) {
  clearInterval(timer);
  if (duel.status !== "playing") return;
  for (const part of stage.querySelectorAll("[data-when]")) part.hidden = duel.held !== (part.dataset.when === "held");
  if (duel.seconds_left === null) return;
  showRival(stage.querySelector("[data-rival-status]"), duel.rival);
  const clock = stage.querySelector(".clock");
  const endsAt = performance.now() + duel.seconds_left * 1000;

  function tick() {
    const left = Math.max(endsAt - performance.now(), 0) / 1000;
    const short = left <= SHORT_SECONDS && !duel.you.ready;
    if (short && !clock.classList.contains("is-short")) say(gettext("Time is running out."));
    clock.hidden = false;
    clock.textContent = interpolate(gettext("%(seconds)s s"), { seconds: Math.ceil(left) });
    clock.classList.toggle("is-short", short);
    if (left <= LAST_CALL_SECONDS) lastCall();
  }
  timer = setInterval(tick, 250);
  tick();
}

/** While the server cannot be reached, nobody knows how much time is left. */
export function hideClock(stage) {
  clearInterval(timer);
  stage.querySelector(".clock")?.setAttribute("hidden", "");
}

function showRival(badge, { connected, ready }) {
  const [text, kind] = ready ? [gettext("Ready"), "badge--good"] : connected ? [gettext("Thinking…"), ""] : [gettext("Away"), "badge--bad"];
  if (badge.textContent !== text) Object.assign(badge, { textContent: text, className: `badge ${kind}` });
}
