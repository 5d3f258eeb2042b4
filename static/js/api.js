// Calls the REST API as the signed-in player.
import { gettext } from "./i18n.js";
import { csrfToken, fetchAsUser, SignedOut } from "./session.js";

const RETRY_WAITS_MS = [400, 1500];
const PASSING_REFUSALS = ["busy", "request_in_progress"];

/** A refusal. `code` is stable, `message` is a sentence for the player, `body` is the whole document. */
export class Problem extends Error {
  constructor(status, body) {
    super(body?.detail ?? gettext("The server could not do that. Try again in a moment."));
    this.status = status;
    this.code = body?.code ?? "unknown";
    this.body = body;
  }
}

/** 32 random hex digits. crypto.randomUUID is missing on plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Resolves to the JSON answer (null for 204), or throws a Problem or SignedOut. A retry keeps its key, so it counts once.
 * With `keepalive`, a small request goes on after the page is left. */
export async function api(method, url, body, { key = randomKey(), keepalive = false } = {}) {
  const headers = { Accept: "application/json" };
  if (method !== "GET") headers["X-CSRFToken"] = csrfToken();
  if (method === "POST") headers["Idempotency-Key"] = key;
  const isJson = body !== undefined && !(body instanceof URLSearchParams);
  if (isJson) headers["Content-Type"] = "application/json";
  const request = { method, headers, keepalive, body: isJson ? JSON.stringify(body) : body };

  for (const wait of RETRY_WAITS_MS) {
    try {
      return await send(url, request);
    } catch (problem) {
      if (problem.status !== 0 && !PASSING_REFUSALS.includes(problem.code)) throw problem;
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }
  return send(url, request);
}

async function send(url, request) {
  let response, text;
  try {
    response = await fetchAsUser(url, request);
    text = await response.text();
  } catch (error) {
    if (error instanceof SignedOut) throw error;
    throw new Problem(0, { code: "offline", detail: gettext("The server cannot be reached. Check your connection.") });
  }
  const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (!response.ok) throw new Problem(response.status, answer);
  return answer;
}
