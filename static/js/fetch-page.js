import { gettext } from "./i18n.js";

/** Another of the site's pages, as a document to take parts from. */
export async function fetchPage(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok || response.redirected) throw new Error(gettext("The page could not be loaded. Reload and try again."));
  // The page's one style element carries another response's nonce, and is not wanted.
  const html = (await response.text()).replace(/<style [^]*?<\/style>/, "");
  return new DOMParser().parseFromString(html, "text/html");
}
