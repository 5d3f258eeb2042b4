// The player's part of the card details: copies, wishlist, crafting and "found in".
import { api } from "../js/api.js";
import { gettext, interpolate } from "../js/i18n.js";
import { play } from "../js/sound.js";
import { fetchPage } from "../js/fetch-page.js";
import { complain, morph } from "./live.js";
import { actInTurn } from "./spending.js";

const cardPages = document.querySelector("meta[name=collection-cards]").content;
const fetchPanel = async (url) => (await fetchPage(url)).querySelector("[data-holding]");
let opened = 0;

document.addEventListener("card-details", async ({ detail: { code, extra } }) => {
  const ticket = ++opened;
  const panel = await fetchPanel(`${cardPages}${encodeURIComponent(code)}/`).catch(complain);
  if (panel && ticket === opened) extra.replaceChildren(panel);
});

const ACTS = {
  wish: ({ url }) => api("PUT", url),
  unwish: ({ url }) => api("DELETE", url),

  async craft({ url, amount }, { code, key }) {
    const { cards } = await api("POST", url, { card: code, expected_cost: Number(amount) }, { key: `craft ${key}` });
    play("special");
    flash();
    return interpolate(gettext("Crafted %(name)s."), cards[0]);
  },

  async scrap({ url, amount, breaksDecks }, { code, key, copies }) {
    const order = { card: code, expected_refund: Number(amount), expected_copies: Number(copies), break_decks: breaksDecks !== undefined };
    const { cards } = await api("POST", url, order, { key: `scrap ${key}` });
    play("coin");
    return interpolate(gettext("Scrapped %(name)s."), cards[0]);
  },
};

function flash() {
  const card = document.querySelector(".card-details__card .card");
  card.classList.remove("is-forged");
  card.offsetWidth; // starts the animation again
  card.classList.add("is-forged");
}

function ask(panel, shown) {
  panel.querySelector("[data-question]").hidden = !shown;
  panel.querySelector(shown ? "[data-act=keep]" : "[data-act=ask]").focus();
}

async function redraw(panel) {
  const hadFocus = panel.contains(document.activeElement);
  morph(panel, await fetchPanel(panel.dataset.url));
  const focused = document.activeElement;
  if (hadFocus && !(panel.contains(focused) && focused.checkVisibility())) panel.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-holding] [data-act]");
  if (!button || button.ariaDisabled) return;
  const panel = button.closest("[data-holding]");
  const { act } = button.dataset;
  if (act in ACTS) actInTurn(button, () => ACTS[act](button.dataset, panel.dataset), () => redraw(panel));
  else ask(panel, act === "ask");
});
