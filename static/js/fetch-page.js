import { gettext } from "./i18n.js";
import { fetchAsUser, SignedOut } from "./session.js";

/** Fetches another of the site's pages, as a document to take parts from. */
export async function fetchPage(url) {
  const response = await fetchAsUser(url).catch((error) => {
    if (error instanceof SignedOut) throw error;
  });
  if (!response?.ok || response.redirected) throw new Error(gettext("The page could not be loaded. Reload and try again."));
  return parsePage(await response.text());
}

export function parsePage(html) {
  // The page's style elements carry another response's nonce, and are not wanted.
  return new DOMParser().parseFromString(html.replace(/<style [^]*?<\/style>/g, ""), "text/html");
}
