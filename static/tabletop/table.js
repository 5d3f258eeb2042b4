// The table page: applies the server's events to the felt and the room.
import { gettext, interpolate } from "../js/i18n.js";
import { play } from "../js/sound.js";
import { follow } from "../live/stream.js";
import * as felt from "./felt.js";
import { isBusy } from "./hands.js";
import { closeMenu, relabelMenu } from "./menu.js";
import * as room from "./room.js";
import { resumeGlow, tearOpen } from "./tearing.js";

const table = document.getElementById("table");
const news = document.getElementById("table-news");

function tell(sentence, values, unseen = "") {
  const extra = Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: ` ${unseen}` });
  news.replaceChildren(interpolate(sentence, values), extra);
}

function lookAt(pieces, by) {
  if (room.isMe(by) || !isBusy()) felt.show(pieces);
}

const isSame = (one, other) => one.kind === other.kind && one.slug === other.slug;

const handlers = {
  snapshot(state) {
    felt.remove([...felt.pieces.keys()]);
    felt.add(state.pieces, state.looks);
    for (const { id, seconds_ago } of state.recently_dealt) resumeGlow(felt.pieces.get(id), seconds_ago);
    room.unshelve((item) => !state.shelf.some((offered) => isSame(item, offered)));
    room.showSeats(state.seats);
    room.showSettings(state);
  },
  presence: ({ viewers }) => room.showPresence(viewers),
  seats: ({ seats }) => room.showSeats(seats),
  settings: room.showSettings,
  unshelved: (deleted) => room.unshelve((item) => isSame(item, deleted)),
  placed({ piece, looks, by }) {
    const added = felt.add([piece], looks);
    added[0].element.classList.add("is-placed");
    play("place");
    lookAt(added, by);
    if (room.isMe(by)) added[0].element.focus({ preventScroll: true });
    tell(gettext("%(player)s put down %(name)s."), { player: by.name, name: piece.name });
  },
  moved(word) {
    const piece = felt.pieces.get(word.id);
    if (piece.face_down !== word.face_down && word.layer >= piece.layer) play("flip");
    felt.settle(piece, word);
  },
  opened({ piece, pieces, looks, by }) {
    const source = felt.pieces.get(piece.id);
    felt.change(piece.id, { opened: true });
    felt.settle(source, piece);
    relabelMenu();
    const contents = felt.add(pieces, looks);
    lookAt([source, ...contents], by);
    tearOpen(source, contents);
    const cards = contents.filter(({ kind }) => kind === "card").map(felt.nameOf);
    tell(gettext("%(player)s opened %(name)s."), { player: by.name, name: piece.name }, cards.join("; "));
  },
  removed: ({ ids }) => felt.remove(ids),
};

follow(table.dataset.events, handlers, {
  onStatus(status) {
    table.dataset.status = status;
    document.getElementById("table-status").hidden = status !== "reconnecting";
  },
  onEnd(reason) {
    closeMenu();
    room.showEnd(reason);
  },
});
