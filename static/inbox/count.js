// Keeps the header's count of unread notices live, and sends "inbox" to the document when it may have moved.
import { api } from "../js/api.js";
import { follow } from "../live/stream.js";

const POLL_MS = 60_000;
const SPREAD_MS = 800; // an announcement reaches every player at once
const link = document.querySelector("[data-inbox]");

export const inboxUrl = link?.dataset.inbox;

export function showUnread({ unread }) {
  const place = link.querySelector("[data-unread]");
  place.textContent = unread > 99 ? "99+" : unread;
  place.parentElement.hidden = !unread;
}

function announce(count) {
  showUnread(count);
  document.dispatchEvent(new Event("inbox"));
}

function recount() {
  // A count that cannot be fetched stays as it is until the next.
  if (!document.hidden) api("GET", `${inboxUrl}unread/`).then(announce, () => {});
}

// A tab has one stream at most, and a table or a duel needs it more.
if (link && document.querySelector("[data-events]")) {
  recount();
  setInterval(recount, POLL_MS);
} else if (link) {
  let timer;
  follow(`${inboxUrl}stream/`, {
    snapshot: announce,
    changed() {
      clearTimeout(timer);
      timer = setTimeout(recount, Math.random() * SPREAD_MS);
    },
  });
}
