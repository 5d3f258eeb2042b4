// The show when a pack opens: it shakes, tears, and its pieces come out one at a time, glowing.
import { prefersStillness } from "../js/page.js";
import { play } from "../js/sound.js";

const SHAKE_MS = 750;
const TEAR_MS = 450;
const GLOW_MS = 10_000;
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function glow({ element }, milliseconds = GLOW_MS) {
  if (milliseconds <= 0) return;
  element.classList.add("is-glowing");
  setTimeout(() => element.classList.remove("is-glowing"), milliseconds);
}

/** Shows whoever came late what is left of a card's glow, which began once its pack was torn. */
export const resumeGlow = (card, secondsAgo) => glow(card, Math.min(SHAKE_MS + TEAR_MS + GLOW_MS - secondsAgo * 1000, GLOW_MS));

export async function tearOpen(source, contents) {
  const cards = contents.filter((piece) => piece.kind === "card");
  if (prefersStillness()) return cards.forEach((card) => glow(card));

  for (const { element } of contents) element.classList.add("is-inside");
  const wrapper = source.element.classList;
  wrapper.add("is-opening", "is-shaking");
  await pause(SHAKE_MS);
  wrapper.replace("is-shaking", "is-tearing");
  play("tear");
  await pause(TEAR_MS);
  // A big pack deals faster, so that none takes more than a few seconds.
  const between = Math.min(420, (cards.length ? 4200 : 1200) / contents.length);
  for (const piece of contents) {
    piece.element.style.setProperty("--from-x", source.x - piece.x);
    piece.element.style.setProperty("--from-y", source.y - piece.y);
    piece.element.classList.replace("is-inside", "is-dealt");
    if (piece.kind === "card") glow(piece);
    play(["special", "epic"].includes(piece.reveal) ? "special" : "deal");
    await pause(between);
  }
  wrapper.remove("is-opening", "is-tearing");
}
