// This turn's plan: which cards lie in which lanes. Nothing is sent until the turn is ended.
import { gettext, interpolate } from "../js/i18n.js";
import { prefersStillness } from "../js/page.js";
import { play } from "../js/sound.js";

export class Hand {
  #lanes = new Map(); // card element -> the lane it is planned for
  #homes = new Map();
  picked = null;

  constructor(stage, say) {
    this.stage = stage;
    this.say = say;
    this.cards = [...stage.querySelectorAll(".held")];
    this.lanes = [...stage.querySelectorAll(".lane")];
    this.hint = stage.querySelector("[data-hint]");
    this.advice = this.hint.textContent;
    this.locked = stage.dataset.ready === "true";
    for (const card of this.cards) this.#homes.set(card, card.parentElement);
    for (const { card, lane } of JSON.parse(stage.querySelector("#committed-plays").textContent)) {
      this.#lay(this.cards.find((held) => Number(held.dataset.id) === card), this.lanes[lane]);
    }
    this.#show();
  }

  get plays() {
    return [...this.#lanes].map(([card, lane]) => ({ card: Number(card.dataset.id), lane: Number(lane.dataset.lane) }));
  }

  get energy() {
    return [...this.#lanes.keys()].reduce((left, card) => left - card.dataset.cost, Number(this.stage.dataset.energy));
  }

  isPlanned(card) {
    return this.#lanes.has(card);
  }

  pick(card) {
    this.picked = card;
    this.#show();
  }

  place(card, lane) {
    if (this.locked) return false;
    const obstacle = this.#obstacle(card, lane);
    if (obstacle) {
      play("refuse");
      this.say((this.hint.textContent = obstacle));
      return false;
    }
    glide(card, () => this.#lay(card, lane));
    this.pick(null);
    play("place");
    this.say(interpolate(gettext("Played in the %(lane)s. Energy left: %(energy)s."), {
      lane: lane.querySelector("h3").textContent,
      energy: this.energy,
    }));
    return true;
  }

  takeBack(card) {
    if (this.locked || !this.#lanes.delete(card)) return;
    glide(card, () => this.#homes.get(card).append(card));
    this.pick(null);
    play("deal");
    this.say(interpolate(gettext("Taken back. Energy left: %(energy)s."), { energy: this.energy }));
  }

  lock(locked) {
    this.locked = this.stage.querySelector("[data-end-turn]").disabled = locked;
    this.pick(null);
  }

  #isDear(card) {
    return !this.isPlanned(card) && Number(card.dataset.cost) > this.energy;
  }

  #obstacle(card, lane) {
    if (this.#isDear(card)) {
      return interpolate(gettext("That card costs %(cost)s, and you have %(energy)s energy."), {
        cost: card.dataset.cost,
        energy: this.energy,
      });
    }
    const planned = [...this.#lanes].filter(([other, its]) => its === lane && other !== card).length;
    return planned < Number(lane.dataset.room) ? "" : gettext("That lane has no room.");
  }

  #lay(card, lane) {
    card.remove();
    lane.querySelector(".side--you .slot:empty").append(card);
    this.#lanes.delete(card); // so that plays keep the order they were made in
    this.#lanes.set(card, lane);
  }

  #show() {
    const { picked } = this;
    for (const card of this.cards) {
      card.setAttribute("aria-pressed", card === picked);
      card.classList.toggle("is-dear", !this.isPlanned(card) && (this.locked || this.#isDear(card)));
    }
    for (const lane of this.lanes) {
      lane.querySelector(".lane__target").hidden = this.locked || !picked || Boolean(this.#obstacle(picked, lane));
    }
    this.stage.querySelector("[data-energy-left]").textContent = this.energy;
    this.hint.textContent = picked ? picked.dataset.about : this.#nextStep();
  }

  #nextStep() {
    if (this.locked) return this.advice;
    if (this.#lanes.size) return gettext("End your turn when you are ready. Pick a played card to take it back.");
    const stuck = this.cards.every((card) => this.lanes.every((lane) => this.#obstacle(card, lane)));
    return stuck ? gettext("Nothing to play this turn. End it, and one energy carries over.") : this.advice;
  }
}

/** Runs `move`, and lets the card travel from where it was to where that put it. */
export function glide(card, move) {
  const from = card.getBoundingClientRect();
  card.style.transform = "";
  move();
  const to = card.getBoundingClientRect();
  if (prefersStillness()) return;
  const start = `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;
  card.animate({ transform: [start, "none"], transformOrigin: ["0 0", "0 0"] }, { duration: 200, easing: "ease-out" });
}
