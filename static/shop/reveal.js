// The reveal dialog. It only shows what the server has already dealt.
import { isOutside } from "../js/dialogs.js";
import { gettext } from "../js/i18n.js";
import { prefersStillness, toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { fetchPage } from "../js/fetch-page.js";
import { Hand, pause } from "./hand.js";
import { burst } from "./sparks.js";

export const dialog = document.getElementById("reveal");
const stage = dialog.querySelector(".reveal__stage");
const title = dialog.querySelector("h2");
const status = dialog.querySelector(".reveal__status");
const [revealAll, summaryButton, againButton] = dialog.querySelectorAll("[data-action]");

let current = null;

/** One use of the dialog, from a sealed wrapper to the last card. It ends at Close, or when another begins. */
export class Reveal {
  hand = null;
  settled = false;

  constructor(wrapper) {
    current = this;
    dialog.querySelector("[data-quests-moved]")?.remove();
    this.sealed = Object.assign(document.createElement("div"), { className: "sealed" });
    this.sealed.append(wrapper.cloneNode(true));
    dialog.className = ["reveal", ...[...wrapper.classList].filter((name) => name.startsWith("tint-"))].join(" ");
    title.textContent = wrapper.querySelector(".wrapper__name").textContent;
    status.textContent = gettext("Opening…");
    revealAll.hidden = summaryButton.hidden = againButton.hidden = true;
    stage.replaceChildren(this.sealed);
    if (!dialog.open) dialog.showModal();
    stage.focus();
  }

  get showing() {
    return current === this;
  }

  progress(done, total, words) {
    if (!this.showing) return;
    this.bar ??= this.sealed.appendChild(document.createElement("progress"));
    Object.assign(this.bar, { max: total, value: done, ariaLabel: gettext("Packs opened") });
    status.textContent = words;
  }

  /** Tears the wrapper and deals from the server's page of results. `again` is { label, run }, or null. */
  async show(page, { summarise = false, again = null }) {
    if (!this.showing) return;
    this.again = again;
    this.questsMoved = page.querySelector("[data-quests-moved]");
    this.summary = summarise ? page.querySelector("[data-summary]") : null;
    title.textContent = page.querySelector("[data-title]").textContent;
    const list = document.importNode(page.querySelector("[data-hand]").content, true).firstElementChild;
    const hand = new Hand(list, stage, (words, allTurned) => this.#turned(words, allTurned));
    await this.tear();
    if (!this.showing) return;
    this.#dropWrapper();
    if (list.children.length === 0) return this.showSummary();

    this.hand = hand;
    revealAll.hidden = false;
    summaryButton.hidden = !summarise;
    status.textContent = summarise
      ? gettext("Your best pulls. Click a card or press Space to turn it.")
      : gettext("Click a card or press Space to turn it.");
    hand.deal();
  }

  showSummary(summary = this.summary) {
    this.hand = null;
    stage.replaceChildren(summary);
    stage.scrollTop = 0;
    stage.focus();
    summaryButton.hidden = true;
    status.textContent = gettext("Best cards first. They are all in your collection, up to the maximum of each.");
    this.#settle();
  }

  /** Tears the top off, once. It gives no card away, so it may begin before the server has answered. */
  tear() {
    return (this.torn ??= this.#tear());
  }

  async #tear() {
    this.bar?.remove();
    this.sealed.classList.add("is-torn");
    play("tear");
    await pause(250);
  }

  #dropWrapper() {
    const top = this.sealed.querySelector(".wrapper__top");
    pause(150).then(() => this.showing && burst(top, { colour: "#f3c969", count: 50, reach: 260 }));
    this.sealed.classList.add("is-emptied");
    if (prefersStillness()) this.sealed.remove();
    else pause(500).then(() => this.sealed.remove());
  }

  #turned(words, allTurned) {
    status.textContent = words;
    if (allTurned) this.#settle();
  }

  #settle() {
    this.settled = true;
    // Only now, since a quest that moved could give a card away.
    if (this.questsMoved) status.after(this.questsMoved);
    if (document.activeElement === revealAll) stage.focus();
    revealAll.hidden = true;
    againButton.hidden = !this.again;
    againButton.textContent = this.again?.label ?? "";
    if (this.questsMoved) this.hand?.fit();
  }
}

async function turnSummaryPage(reveal, url) {
  try {
    const page = await fetchPage(url);
    if (reveal.showing) reveal.showSummary(page.querySelector("[data-summary]"));
  } catch (problem) {
    toast(problem.message, "error");
  }
}

dialog.addEventListener("click", (event) => {
  const { target } = event;
  if (!current) return;
  if (target === revealAll) {
    // The button that takes its place must not catch the next press.
    stage.focus();
    current.hand.turnAll();
  } else if (target === summaryButton) current.showSummary();
  else if (target === againButton) current.again.run();
  else if (target.closest(".pager a")) {
    event.preventDefault();
    turnSummaryPage(current, target.closest("a").href);
  } else if (current.settled && isOutside(dialog, event)) dialog.close();
});

dialog.addEventListener("close", () => {
  if (dialog.open) return; // The event comes late, and a new reveal may have begun.
  current = null;
  stage.replaceChildren();
});

addEventListener("resize", () => current?.hand?.fit());

// A held key turns cards and does nothing else: no repeat, and no release, may press a button that spends.
let spaceTurnsCards = false;

addEventListener("keydown", (event) => {
  const { key, repeat, target } = event;
  if (key === " " && !repeat) spaceTurnsCards = dialog.open && (stage.contains(target) || target.matches("#reveal, [data-volume]")) && !target.closest(".pulls");
  if (key === " " && spaceTurnsCards) {
    event.preventDefault();
    current?.hand?.turn(target.closest(".slot"));
  } else if (repeat && (key === "Enter" || (key === " " && target.matches("button")))) event.preventDefault();
});

addEventListener("keyup", (event) => {
  if (event.key === " " && spaceTurnsCards) event.preventDefault();
});
