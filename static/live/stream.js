// Follows one server-sent event stream. It uses fetch, because EventSource hides the status of a
// refusal and gives up for good on the 502 that a proxy sends during a restart.
import { fetchAsUser, isSignedOut, SignedOut } from "../js/session.js";

const GONE = [401, 403, 404, 410];
const SILENCE_MS = 40_000; // the server speaks at least every 15 s
const LONGEST_PAUSE_MS = 4000;
const WAKERS = ["visibilitychange", "signed-out", "signed-in"];

async function* framesOf(response, onBytes) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onBytes();
    const blocks = (text + part.value).split("\n\n");
    text = blocks.pop();
    for (const block of blocks) {
      const frame = {};
      for (const line of block.split("\n")) {
        const colon = line.indexOf(": ");
        if (colon > 0) frame[line.slice(0, colon)] = line.slice(colon + 2);
      }
      if (frame.event) yield frame;
    }
  }
}

/** `handlers` has one function per kind of event. The stream rests while the tab is hidden or signed out. */
export function follow(url, handlers, { onStatus = () => {}, onEnd = () => {} } = {}) {
  let lastId = null;
  let connection = null;
  let timer = null;
  let failures = 0;
  let status = null;
  let closed = false;

  function report(next) {
    if (next !== status) onStatus((status = next));
  }

  function hangUp() {
    clearTimeout(timer);
    connection?.abort();
    connection = null;
  }

  function close() {
    closed = true;
    hangUp();
    for (const type of WAKERS) document.removeEventListener(type, connect);
    window.removeEventListener("online", connect);
  }

  function end(reason) {
    close();
    onEnd(reason);
  }

  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function dispatch(frame) {
    lastId = frame.id ?? lastId;
    const data = JSON.parse(frame.data);
    try {
      if (frame.event !== "end") handlers[frame.event]?.(data);
      else if (data.reason !== "sign_in_changed") end(data.reason); // Connecting again shows whose it was.
    } catch (error) {
      reportError(error); // a fault in the page is not a lost connection
    }
  }

  async function read(signal) {
    const headers = { Accept: "text/event-stream", ...(lastId && { "Last-Event-ID": lastId }) };
    const response = await fetchAsUser(url, { headers, signal, cache: "no-store" });
    if (GONE.includes(response.status) || response.redirected) return end("gone");
    if (!response.ok) throw new Error(response.statusText);
    failures = 0;
    report("live");
    for await (const frame of framesOf(response, () => signal.aborted || connectIn(SILENCE_MS))) {
      if (signal.aborted) return;
      dispatch(frame);
    }
  }

  async function connect() {
    hangUp();
    if (closed) return;
    if (isSignedOut()) return report("signed-out");
    if (document.hidden) return;
    const { signal } = (connection = new AbortController());
    connectIn(SILENCE_MS);
    try {
      await read(signal);
    } catch (error) {
      if (signal.aborted || error instanceof SignedOut) return;
      failures += 1;
      report("reconnecting");
    }
    // At random, so that a restarted server does not meet every client in the same instant.
    if (!signal.aborted) connectIn(Math.min(300 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random()));
  }

  for (const type of WAKERS) document.addEventListener(type, connect);
  window.addEventListener("online", connect);
  connect();
  return {
    close,
    refresh() {
      lastId = null;
      connect();
    },
  };
}
