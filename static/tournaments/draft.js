// The pack in hand: marking and picking by mouse, touch or keyboard, and the clock's face.
import { complain } from "../binder/live.js";
import { api } from "../js/api.js";
import { showDetails } from "../js/card-details.js";
import { gettext } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";

const URGENT_SECONDS = 10;
const byId = (id) => document.getElementById(id);
const cards = () => [...document.querySelectorAll("#offer [data-card]")];

/** Listens on the event's page. Call what it returns each time that the page has been drawn. */
export function startDrafting(page, redraw) {
  const title = document.title;
  let hand = {}; // this pick's number, the ids of its marked and previewed cards, and whether it is sent
  let deadline = null;
  let usesKeys = false;
  let marking = Promise.resolve();

  function paint() {
    const marked = byId(`card-${hand.marked}`);
    for (const card of cards()) card.ariaPressed = card === marked;
    byId("offer")?.classList.toggle("is-picked", Boolean(hand.isSent));
    for (const id of ["take", "read"]) byId(id)?.setAttribute("aria-disabled", !marked);
    const shown = (byId(`card-${hand.previewed}`) ?? marked)?.querySelector(".card").cloneNode(true);
    shown?.classList.remove("is-pointed");
    if (shown) byId("preview").replaceChildren(shown);
  }

  function tick() {
    const clock = byId("clock");
    if (!clock?.dataset.left) return;
    const isPaused = "paused" in clock.dataset;
    const left = Math.max(0, Math.ceil(isPaused ? clock.dataset.left : (deadline - performance.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("is-urgent", left <= URGENT_SECONDS && !isPaused);
    if (left > 0 || isPaused || hand.isLate) return;
    hand.isLate = true;
    redraw();
  }

  function mark(card) {
    const body = { number: hand.number, card: Number(card) };
    hand.marked = card;
    play("flip");
    paint();
    // In order, so that the last card chosen is the one that the server keeps. A mark that comes late is no loss.
    marking = marking.then(() => api("PUT", `${page.dataset.url}mark/`, body)).catch((problem) => problem.status === 409 || complain(problem));
  }

  async function pick() {
    const sent = hand;
    sent.isSent = true;
    play("place");
    paint();
    try {
      await marking;
      await api("POST", `${page.dataset.url}picks/`, { number: sent.number, card: Number(sent.marked) });
    } catch (problem) {
      sent.isSent = false;
      if (problem.code === "stale_pick") toast(gettext("That pick had been made already. See your pool."), "warning");
      else complain(problem);
    }
    await redraw();
    paint();
  }

  function preview({ target }) {
    const card = target.closest("#offer [data-card]")?.dataset.card;
    if (card === hand.previewed) return;
    hand.previewed = card;
    paint();
  }

  /** Returns the card that an arrow key leads to, in a grid of as many columns as there are on screen. */
  function neighbour(card, key) {
    const all = cards();
    const columns = all.filter((each) => each.parentElement.offsetTop === all[0].parentElement.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
    return step && (all[all.indexOf(card) + step] ?? card);
  }

  page.addEventListener("click", ({ target }) => {
    const card = target.closest("#offer [data-card]")?.dataset.card;
    if (hand.isSent) return;
    if (card && card !== hand.marked) mark(card);
    else if (card || (target.id === "take" && hand.marked)) pick();
    else if (target.id === "read" && hand.marked) showDetails(byId(`card-${hand.marked}`).querySelector(".card"));
  });
  page.addEventListener("keydown", (event) => {
    const card = event.target.closest("#offer [data-card]");
    usesKeys = Boolean(card) || event.target.id === "take";
    if (!card) return;
    const next = neighbour(card, event.key);
    // A held key must not mark and pick its way through pack after pack.
    if (next || (event.repeat && event.key === "Enter")) event.preventDefault();
    next?.focus();
  });
  page.addEventListener("pointerdown", () => (usesKeys = false));
  page.addEventListener("pointerover", preview);
  page.addEventListener("focusin", preview);
  setInterval(tick, 250);

  return function drawn() {
    const offer = byId("offer");
    const number = offer ? Number(offer.dataset.number) : undefined;
    if (number !== hand.number) {
      hand = { number, marked: offer?.dataset.marked || undefined };
      if (offer) play(offer.matches(".offer--fresh") ? "tear" : "deal");
      if (offer && usesKeys && !document.querySelector("dialog[open]")) cards()[0].focus({ preventScroll: true });
      if (offer?.getBoundingClientRect().top < 0) offer.closest("section").scrollIntoView();
    }
    hand.isLate = false;
    deadline = performance.now() + 1000 * byId("clock")?.dataset.left + 50;
    document.title = offer ? `${gettext("Your pick")} · ${title}` : title;
    paint();
    tick();
  };
}
