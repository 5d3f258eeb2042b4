// Notices that the user for whom this page was drawn has signed out, says so, and leads back.
import { gettext } from "./i18n.js";
import { pinNotice } from "./page.js";

const meta = document.querySelector("meta[name=page-user]");
const tabs = new BroadcastChannel("page-user");
let notice = null;

/** The id of the user for whom the page was drawn; empty for a visitor. */
export const pageUser = meta?.content ?? "";

export const isSignedOut = () => notice !== null;

/** The cookie comes first, because signing in again in another tab replaces the token in the page. */
export const csrfToken = () =>
  document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.querySelector("meta[name=csrf-token]")?.content;

/** Shows a notice that stays, and sends "signed-out" to the document, for whatever should stop. */
export function showSignedOut() {
  const isNews = !notice;
  const back = encodeURIComponent(location.pathname + location.search);
  const link = Object.assign(document.createElement("a"), { href: `${meta.dataset.signIn}?next=${back}`, textContent: gettext("Sign in again") });
  notice?.remove();
  notice = pinNotice("signed-out", gettext("You are signed out."), " ", link);
  if (isNews) document.dispatchEvent(new Event("signed-out"));
}

function showSignedIn() {
  for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.value = csrfToken();
  if (!notice) return;
  notice.remove();
  notice = null;
  document.dispatchEvent(new Event("signed-in"));
}

export class SignedOut extends Error {
  status = 401;
  code = "signed_out";

  constructor() {
    super(gettext("You are signed out."));
  }
}

/** Like fetch, but as the page's user. If they have signed out, it says so and throws SignedOut. */
export async function fetchAsUser(url, { headers, ...options } = {}) {
  if (!pageUser) return fetch(url, { headers, ...options });
  const response = await fetch(url, { ...options, headers: { ...headers, "Page-User": pageUser } });
  if (response.status === 401) {
    showSignedOut();
    throw new SignedOut();
  }
  return response;
}

// Each page that loads tells the other tabs who is signed in. One from the history may be out of date.
if (meta && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") tabs.postMessage(pageUser);
if (pageUser) tabs.onmessage = ({ data }) => (data === pageUser ? showSignedIn() : showSignedOut());
