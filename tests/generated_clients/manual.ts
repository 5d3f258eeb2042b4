// The manual's own requests, through openapi-typescript's types. scripts/check-clients compiles this.
import createClient from "openapi-fetch";
import type { paths } from "./api";

export async function manual(baseUrl: string, key: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
  const game = "skirmish";
  const path = { game };

  const made = await api.POST("/api/v1/games/{game}/players/", {
    params: { path },
    body: { external_id: "steam:7656", display_name: "Ann" },
  });
  if (!made.data) throw new Error(made.error.detail);
  const player = made.data.player;
  const named = { path: { game, name: player } };
  const whose = { path, query: { player } };
  const token = await api.POST("/api/v1/games/{game}/players/{name}/tokens/", { params: named, body: {} });
  const link = await api.POST("/api/v1/games/{game}/players/{name}/sign-in-links/", { params: named });

  const wallet = await api.GET("/api/v1/games/{game}/wallet/", { params: whose });
  const balance: number | undefined = wallet.data?.balance;
  const packs = await api.GET("/api/v1/games/{game}/packs/", { params: { path } });
  const bought = await api.POST("/api/v1/games/{game}/purchases/", {
    params: { ...whose, header: { "Idempotency-Key": "6f1c" } },
    body: { pack: "standard", expected_cost: 10 },
  });
  if (!bought.data) {
    const needed: number | undefined = bought.error.needed;
    const faults: string[] | undefined = bought.error.fields?.pack;
    return { needed, faults };
  }
  const opened = await api.POST("/api/v1/games/{game}/openings/", {
    params: whose,
    body: { sealed: bought.data.sealed.map(({ id }) => id) },
  });
  const codes: string[] | undefined = opened.data?.openings[0].cards.map(({ code }) => code);
  const owned = await api.GET("/api/v1/games/{game}/collection/", { params: whose });
  const decks = await api.GET("/api/v1/games/{game}/player-decks/", { params: whose });

  await api.POST("/api/v1/games/{game}/matches/", {
    params: { path },
    body: { external_id: "final-1", against: "ai", players: [{ player, outcome: "win", completed: true }] },
  });
  await api.POST("/api/v1/games/{game}/grants/", { params: { path }, body: { player, pack: "standard" } });
  await api.POST("/api/v1/games/{game}/grants/", {
    params: { path },
    body: { player, goods: { currency: { main: 100 }, cards: { owl: 2 } } },
  });
  const events = await api.GET("/api/v1/games/{game}/events/", { params: { path, query: { after: 0 } } });
  await api.POST("/api/v1/games/{game}/webhooks/", { params: { path }, body: { url: "https://game.example/hook" } });
  await api.DELETE("/api/v1/games/{game}/players/{name}/", { params: named });

  // @ts-expect-error The types are real: a quantity is a number.
  await api.POST("/api/v1/games/{game}/purchases/", { params: whose, body: { quantity: "two" } });

  const lists = [packs.data?.results, owned.data?.results, decks.data?.results, events.data?.results];
  return { token: token.data?.token, url: link.data?.url, balance, codes, lists };
}
