// Small controls for the editors that scripts draw. Text always goes in as text.
import { formatNumber, gettext, interpolate } from "../js/i18n.js";

/** `on…` are listeners, `tint` is a colour, and the rest are attributes. Children that are not wanted may be falsy. */
export function element(tag, { tint, ...options } = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(options)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  if (tint) made.style.setProperty("--tint", tint);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const row = (...children) => element("div", { class: "row" }, children);
export const hint = (text) => element("p", { class: "helptext" }, text);
export const icon = (name) => element("span", { class: "material-symbols-outlined", "aria-hidden": "true" }, name);
export const labelled = (label, control) => element("label", { class: "field" }, element("span", {}, label), control);
export const button = (label, onclick) => element("button", { type: "button", class: "button button--small", onclick }, label);

export const iconButton = (name, label, onclick) =>
  element("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));

/** An input that writes what is typed into `owner[key]`. */
export const textInput = (owner, key, options = {}) =>
  element("input", { value: owner[key], autocomplete: "off", oninput: ({ target }) => (owner[key] = target.value), ...options });

export const numberInput = (owner, key, options = {}) =>
  textInput(owner, key, { class: "figure", inputmode: "decimal", ...options });

export const tick = (label, owner, key) =>
  element("label", { class: "tick" },
    element("input", { type: "checkbox", checked: Boolean(owner[key]), oninput: ({ target }) => (owner[key] = target.checked) }), label);

/** `choices` are [value, label]; a value may be any object. */
export function select(choices, current, choose, options = {}) {
  const oninput = ({ target }) => choose(choices[target.selectedIndex][0]);
  return element("select", { oninput, ...options },
    choices.map(([value, label]) => element("option", { selected: value === current }, label)));
}

/** Radio buttons that look like tabs. `choices` are [value, label, icon]. They belong to no form. */
export function segments(legend, choices, current, choose) {
  return element("fieldset", { class: "segments" },
    element("legend", { class: "visually-hidden" }, legend),
    choices.map(([value, label, symbol]) => element("label", {},
      element("input", { type: "radio", name: legend, form: "", checked: value === current, oninput: () => choose(value) }),
      symbol && icon(symbol), label)));
}

const shownOf = new WeakMap();

/** The first of many items, and a button for more, so that a huge list stays quick. */
export function firstOf(items, step, redraw) {
  const shown = shownOf.get(items) ?? step;
  const label = interpolate(gettext("Show more (%(count)s left)"), { count: formatNumber(items.length - shown) });
  const more = items.length > shown && button(label, () => {
    shownOf.set(items, shown + 4 * step);
    redraw();
  });
  return [items.slice(0, shown), more];
}

export const showAll = (items) => shownOf.set(items, items.length);
export const remove = (items, item) => items.splice(items.indexOf(item), 1);

/** Replaces what is in `place`, leaving the keyboard's focus on the same control or its nearest. */
export function fill(place, ...children) {
  const controls = () => [...place.querySelectorAll("button, input, select, summary")];
  const focused = controls().indexOf(document.activeElement);
  place.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}
