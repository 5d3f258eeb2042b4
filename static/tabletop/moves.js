// What a player can ask of the server. The table itself changes when the event comes back.
import { api } from "../js/api.js";
import { showDetails } from "../js/card-details.js";
import { toast } from "../js/page.js";
import { play } from "../js/sound.js";
import { settle } from "./felt.js";

const base = document.getElementById("table").dataset.api;

/** Resolves to the answer, or to undefined once a refusal has been shown. */
export async function ask(method, path, body) {
  try {
    return await api(method, base + path, body);
  } catch (problem) {
    play("refuse");
    toast(problem.message, "error");
    return undefined;
  }
}

export const open = (piece) => ask("POST", `${piece.kind === "box" ? "boxes" : "packs"}/${piece.id}/open/`);
export const flip = (piece) => ask("PATCH", `pieces/${piece.id}/`, { face_down: !piece.face_down });
export const remove = (piece) => ask("DELETE", `pieces/${piece.id}/`);
export const odds = (piece) => api("GET", `${base}${piece.kind === "box" ? "boxes" : "packs"}/${piece.id}/odds/`);

export function inspect(piece) {
  if (piece.kind === "card") return showDetails(piece.element.querySelector(".card"));
  const dialog = document.getElementById("piece-details");
  dialog.querySelector("h2").textContent = piece.name;
  dialog.querySelector("[data-look]").replaceChildren(piece.element.querySelector(".wrapper, .box").cloneNode(true));
  dialog.showModal();
  return showOdds(piece, dialog.querySelector("[data-odds]"));
}

export async function showOdds(piece, place) {
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  place.replaceChildren();
  try {
    const { size, tiers } = await odds(piece);
    const list = make("dl", "", "odds");
    for (const tier of tiers) {
      const name = make("dt", tier.name);
      name.style.setProperty("--glow", tier.colour);
      list.append(name, make("dd", tier.amount));
    }
    place.replaceChildren(make("p", size, "odds__size"), list);
  } catch (problem) {
    place.replaceChildren(make("p", problem.message));
  }
}

const SEND_EVERY_MS = 350;

/** Tells the others where a piece is while it moves: in order, and a few times a second at most. */
export async function report(piece) {
  piece.unsent = true;
  if (piece.reporting) return;
  piece.reporting = true;
  while (piece.unsent) {
    piece.unsent = false;
    const pause = new Promise((resume) => setTimeout(resume, SEND_EVERY_MS));
    const answer = await ask("PATCH", `pieces/${piece.id}/`, { x: piece.x, y: piece.y });
    if (!answer) break;
    settle(piece, answer);
    await pause;
  }
  piece.reporting = piece.unsent = false;
  settle(piece);
}
