// The editor for goods: a line for each currency, card, pack, box and deck, kept as JSON in a hidden field.
import { gettext, interpolate } from "../js/i18n.js";
import { toast } from "../js/page.js";
import { button, element, fill, iconButton, numberInput, remove, row } from "./elements.js";
import { touch } from "./forms.js";

const KINDS = { currency: gettext("Currency"), packs: gettext("Packs"), boxes: gettext("Boxes"), decks: gettext("Decks"), cards: gettext("Cards") };

function read(text) {
  const goods = JSON.parse(text || "{}");
  const pairs = (kind) => (kind === "decks" ? (goods.decks ?? []).map((key) => [key]) : Object.entries(goods[kind] ?? {}));
  return Object.keys(KINDS).flatMap((kind) => pairs(kind).map(([key, amount]) => ({ kind, key, amount })));
}

/** What is not a whole number is sent as typed, for the server to refuse by name. */
function write(lines) {
  const goods = {};
  for (const { kind, key, amount } of lines) {
    if (kind === "decks") (goods.decks ??= []).push(key);
    else (goods[kind] ??= Object.create(null))[key] = /^\s*\d{1,15}\s*$/.test(amount) ? Number(amount) : amount;
  }
  return JSON.stringify(goods);
}

function edit(place) {
  const field = place.querySelector("input");
  const names = Object.fromEntries(Object.entries(JSON.parse(place.dataset.goods)).map(([kind, pairs]) => [kind, new Map(pairs)]));
  const [list, tools] = [element("ul", { class: "plain goods-input__lines" }), row()];
  let lines = read(field.value);

  function line(each) {
    const name = names[each.kind].get(each.key) ?? interpolate(gettext("%(name)s (deleted)"), { name: each.key });
    return element("li", {},
      each.kind !== "decks" && numberInput(each, "amount", { inputmode: "numeric", "aria-label": interpolate(gettext("Amount of %(name)s"), { name }) }),
      element("span", {}, name, " ", element("span", { class: "small muted" }, KINDS[each.kind])),
      iconButton("close", interpolate(gettext("Remove %(name)s"), { name }), () => remove(lines, each) && changed()));
  }

  function adder() {
    const group = (kind) => {
      const left = [...names[kind]].filter(([key]) => !lines.some((each) => each.kind === kind && each.key === key));
      return left.length > 0 && element("optgroup", { label: KINDS[kind] },
        left.map(([key, name]) => element("option", { value: `${kind}:${key}`, "data-kind": kind, "data-key": key }, name)));
    };
    const oninput = ({ target }) => {
      const { kind, key } = target.selectedOptions[0].dataset;
      lines.push({ kind, key, amount: 1 });
      changed();
      list.lastElementChild.querySelector("input")?.select();
    };
    return element("select", { id: place.dataset.id || null, oninput },
      element("option", { value: "" }, gettext("+ Add")), ["currency", "packs", "boxes", "decks"].map(group));
  }

  async function chooseCards() {
    if (!document.getElementById("picker")) document.body.append(place.querySelector("template").content.cloneNode(true));
    const [{ pick }, { cards }] = await Promise.all([import("./picker.js"), import("./catalog.js")]);
    for (const { code, name } of cards) names.cards.set(code, name);
    const before = new Map(lines.filter(({ kind }) => kind === "cards").map((each) => [each.key, each]));
    const card = new Set(before.keys());
    pick(gettext("Choose cards"), { card }, () => {
      lines = [...lines.filter(({ kind }) => kind !== "cards"), ...[...card].map((key) => before.get(key) ?? { kind: "cards", key, amount: 1 })];
      changed();
    }, { tokens: false });
  }

  const cardsButton = button(gettext("+ Cards"), () => chooseCards().catch(({ message }) => toast(message, "error")));

  function draw() {
    fill(list, lines.map(line));
    tools.firstElementChild.replaceWith(adder());
  }

  function changed() {
    draw();
    touch(field);
  }

  place.addEventListener("input", () => (field.value = write(lines)));
  tools.append(adder(), cardsButton);
  place.append(list, tools);
  draw();
}

document.querySelectorAll("[data-goods]").forEach(edit);
