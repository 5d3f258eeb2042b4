// Django's JavaScript catalogue, as a module. If it did not load, the English text is used.
export const gettext = (text) => globalThis.django?.gettext(text) ?? text;

export const ngettext = (one, many, count) =>
  globalThis.django?.ngettext(one, many, count) ?? (count === 1 ? one : many);

/** Fills in %(name)s. */
export const interpolate = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const formatNumber = (number) => number.toLocaleString(document.documentElement.lang);
