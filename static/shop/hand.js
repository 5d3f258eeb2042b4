// The cards of one reveal: laid out to fit, dealt face down, and turned with as much ceremony as each deserves.
import { showDetails } from "../js/card-details.js";
import { prefersStillness } from "../js/page.js";
import { play } from "../js/sound.js";
import { burst } from "./sparks.js";

// In pixels, as reveal.css has them.
const GAP = 14;
const CAPTION = 38;
const NARROWEST = 72;
const WIDEST = 250;
const HEIGHT_PER_WIDTH = 1 / getComputedStyle(document.body).getPropertyValue("--card-shape");
const MOST_CEREMONIES = 3; // in one Reveal all, or a rich pack would take minutes

export const pause = (ms) => new Promise((resume) => setTimeout(resume, prefersStillness() ? 0 : ms));

export class Hand {
  #slots;
  #waiting; // face down, and not yet asked to turn
  #ceremony = null;
  #hurry = () => {};

  /** `onTurn(words, allTurned)` is called as each card shows its face. */
  constructor(list, stage, onTurn) {
    Object.assign(this, { list, stage, onTurn });
    this.#slots = [...list.children];
    this.#waiting = new Set(this.#slots);
    list.addEventListener("click", ({ target }) => this.#clicked(target.closest(".slot")));
  }

  get allTurned() {
    return this.#slots.every((slot) => slot.classList.contains("is-turned"));
  }

  deal() {
    this.stage.append(this.list);
    this.fit();
    const step = Math.min(90, 700 / this.#slots.length);
    this.#slots.forEach((slot, place) => {
      slot.style.setProperty("--wait", `${place * step}ms`);
      if (place < 8) pause(place * step).then(() => play("deal"));
    });
    // After the first frame: a slow phone takes 50 ms to read each drawn picture, and would deal that much later.
    requestAnimationFrame(() => setTimeout(() => this.#loadFaces()));
  }

  /** Picks the number of columns that makes the cards largest. */
  fit() {
    const width = this.stage.clientWidth - 2 * GAP;
    const height = this.stage.clientHeight;
    const count = this.#slots.length;
    const choices = this.#slots.map((_, index) => {
      const columns = index + 1;
      const tallest = height / Math.ceil(count / columns) - CAPTION;
      return { columns, card: Math.min((width - GAP * index) / columns, tallest / HEIGHT_PER_WIDTH, WIDEST) };
    });
    const best = choices.reduce((one, other) => (other.card >= one.card ? other : one));
    const fits = best.card >= NARROWEST;
    const card = Math.floor(fits ? best.card : NARROWEST);
    const lift = Math.min((width * 0.86) / card, height / (card * HEIGHT_PER_WIDTH + CAPTION));
    this.list.classList.toggle("hand--long", !fits);
    this.list.style.setProperty("--card", `${card}px`);
    this.list.style.setProperty("--row", `${fits ? best.columns * (card + GAP) : width}px`);
    this.list.style.setProperty("--lift", Math.max(1, lift * 0.97));
    this.#aim();
  }

  /** Turns the given card if it is still face down, else the next one. */
  async turn(chosen, { plainly = false } = {}) {
    if (this.#ceremony) return this.#hurry();
    const slot = this.#waiting.has(chosen) ? chosen : this.#waiting.values().next().value;
    if (!slot) return;
    this.#waiting.delete(slot);
    if (this.list.classList.contains("hand--long")) slot.scrollIntoView({ block: "nearest" });
    if (plainly || slot.dataset.reveal === "normal" || prefersStillness()) return this.#show(slot);
    this.#ceremony = this.#present(slot);
    await this.#ceremony;
    this.#ceremony = null;
  }

  async turnAll() {
    while (this.#waiting.size > 0 && this.list.isConnected) {
      await (this.#ceremony ?? this.turn(null, { plainly: this.#waiting.size > MOST_CEREMONIES }));
      await pause(Math.min(220, 3000 / this.#slots.length));
    }
  }

  #loadFaces() {
    for (const art of this.list.querySelectorAll("img")) art.loading = "eager";
  }

  #clicked(slot) {
    if (!slot) return;
    if (this.#ceremony || this.#waiting.has(slot)) this.turn(slot);
    else showDetails(slot.querySelector(".card"));
  }

  /** Tells each slot how far it is from the middle of the stage. */
  #aim() {
    const stage = this.stage.getBoundingClientRect();
    const list = this.list.getBoundingClientRect();
    for (const slot of this.#slots) {
      const x = stage.left + stage.width / 2 - (list.left + slot.offsetLeft + slot.offsetWidth / 2);
      const y = stage.top + stage.height / 2 - (list.top + slot.offsetTop + slot.offsetHeight / 2);
      slot.style.setProperty("--to-middle", `${x}px ${y}px`);
    }
  }

  /** Lifts a Special or Epic card to the middle, turns it there, and leaves it to be admired. */
  async #present(slot) {
    const epic = slot.dataset.reveal === "epic";
    const colour = getComputedStyle(slot.querySelector(".slot__aura")).getPropertyValue("--tint-text");
    const dialog = this.stage.closest("dialog");
    this.#aim();
    slot.classList.add("is-lifted");
    if (epic) {
      slot.classList.add("is-charging");
      play("charge");
      burst(this.stage, { colour, count: 110, reach: 520, seconds: 1.4, inward: true });
    }
    await pause(epic ? 1400 : 320);
    if (!slot.isConnected) return;
    slot.classList.remove("is-charging");
    dialog.classList.toggle("is-struck", epic);
    this.#show(slot);
    burst(this.stage, epic ? { colour, count: 220, reach: 680, seconds: 2.6 } : { colour, count: 60, reach: 380 });
    await Promise.race([pause(epic ? 3000 : 1100), new Promise((resume) => (this.#hurry = resume))]);
    slot.classList.remove("is-lifted");
    dialog.classList.remove("is-struck");
  }

  #show(slot) {
    slot.classList.add("is-turned");
    play({ normal: "flip", special: "special", epic: "strike" }[slot.dataset.reveal]);
    const parts = slot.querySelectorAll("[data-fact=name], [data-fact=rarity], .slot__caption > *");
    const words = Array.from(parts, (part) => part.textContent.trim().replace(/\s+/g, " ")).join(" · ");
    slot.querySelector("button").ariaLabel = words;
    this.onTurn(words, this.allTurned);
  }
}
