// The Inbox page. It shows notices as they arrive, and marks those that were shown as read.
import { api } from "../js/api.js";
import { showBalances } from "../js/balances.js";
import { fetchPage } from "../js/fetch-page.js";
import { inboxUrl, showUnread } from "./count.js";

const list = document.getElementById("notices");
const idsIn = (root, selector = "") => [...root.querySelectorAll(`[data-notice]${selector}`)].map((each) => each.dataset.notice);
let work = Promise.resolve();

async function refresh() {
  const page = await fetchPage(location.href);
  const fresh = page.getElementById("notices");
  const unread = idsIn(fresh, ".is-unread");
  if (idsIn(fresh).join() !== idsIn(list).join()) {
    // What was new when the player came stays marked while they are here.
    for (const id of idsIn(list, ".is-unread")) fresh.querySelector(`[data-notice="${id}"]`)?.classList.add("is-unread");
    list.replaceChildren(...fresh.children);
    showBalances(page);
  }
  if (unread.length && !document.hidden) showUnread(await api("POST", `${inboxUrl}read/`, { up_to: Number(unread[0]) }));
}

// One at a time. After a failure the stream reconnects, which leads here again.
const queueRefresh = () => (work = work.then(refresh).catch(() => {}));
document.addEventListener("inbox", queueRefresh);
queueRefresh();
