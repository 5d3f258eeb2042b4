// A web client on an origin of its own. It asks its game's server for a token, and then calls cardgame itself.

const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const say = (text) => $("news").prepend(make("p", { textContent: text }));

let session; // { api, token }

async function read(response) {
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail);
  return body;
}

const askServer = (path, body = {}) => fetch(path, { method: "POST", body: JSON.stringify(body) }).then(read);

/** Sends a request to cardgame, and once more with a new token if the last has expired. */
async function send(route, options = {}) {
  const attempt = () => {
    const headers = { ...options.headers, Authorization: `Bearer ${session.token}` };
    return fetch(new URL(route, session.api), { ...options, headers });
  };
  const response = await attempt();
  if (response.status !== 401) return response;
  session = await askServer("/token");
  return attempt();
}

const get = (route) => send(route).then(read);

function post(route, body) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": crypto.randomUUID() };
  return send(route, { method: "POST", headers, body: JSON.stringify(body) }).then(read);
}

/** Makes a handler that runs an action once at a time, and shows why it was refused. */
function action(run) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    await run(event).catch((error) => say(error.message));
    running = false;
  };
}

async function showShop() {
  const packs = (await get("packs/")).results.filter((pack) => pack.on_sale);
  const button = (pack) =>
    make("button", { textContent: `Open a ${pack.name} for ${pack.cost}`, onclick: action(() => buy(pack)) });
  $("shop").replaceChildren(...packs.map(button));
}

async function buy(pack) {
  const { sealed } = await post("purchases/", { pack: pack.slug, expected_cost: pack.cost });
  const { openings } = await post("openings/", { sealed: sealed.map(({ id }) => id) });
  $("cards").replaceChildren(...(await Promise.all(openings[0].cards.map(drawCard))));
}

async function drawCard({ code, name, rarity }) {
  const card = await get(`cards/${encodeURIComponent(code)}/`);
  const item = make("li");
  item.append(make("img", { src: new URL(card.art_url, session.api), alt: "" }), `${name} (${rarity})`);
  return item;
}

/** Yields the server-sent events of a response. EventSource is no use here: it cannot send a token. */
async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", chunk; !(chunk = await reader.read()).done; ) {
    const frames = (text + chunk.value).split("\n\n");
    text = frames.pop();
    for (const frame of frames) {
      const field = (name) => frame.match(new RegExp(`(?:^|\n)${name}: ?([^\n]*)`))?.[1];
      if (field("data")) yield { id: field("id"), type: field("event"), data: JSON.parse(field("data")) };
    }
  }
}

/** Follows the player's own events, and resumes after the last one whenever the line drops. */
async function listen() {
  for (let last; ; await new Promise((resolve) => setTimeout(resolve, 1000))) {
    try {
      const response = await send("events/stream/", { headers: last ? { "Last-Event-ID": last } : {} });
      for await (const { id, type, data } of eventsOf(response)) {
        last = id ?? last;
        if (type === "reward.paid") say(`Reward: ${data.data.changes.currency.main} gold.`);
        $("balance").textContent = (await get("wallet/")).balance;
      }
    } catch (error) {
      console.warn("The stream dropped.", error);
    }
  }
}

$("sign-in").onsubmit = action(async ({ target: form }) => {
  await askServer("/sign-in", { name: form.player.value });
  session = await askServer("/token");
  await showShop();
  form.hidden = true;
  $("game").hidden = false;
  listen();
});
$("play").onclick = action(async () => say(`You ${(await askServer("/match")).outcome}.`));
$("visit").onclick = action(async () => location.assign((await askServer("/shop-link")).url));
