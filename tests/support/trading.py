"""Trades for tests, made through REST."""

from tests.support.binders import API


def offer(client, give, take=None, to=None, **more):
    """Return the new trade's id, or the refusal's code. A side with no known key is cards by code."""
    give, take = (
        side if {"cards", "packs", "boxes", "currency"} & set(side) else {"cards": side}
        for side in (give, take or {})
    )
    answer = client.post(API + "trades/", {"to": to, "give": give, "take": take, **more}).json()
    return answer.get("code") or answer["id"]


def act(client, trade, action="accept"):
    """Return the trade's new status, or the refusal's code."""
    answer = client.post(f"{API}trades/{trade}/{action}/").json()
    return answer.get("code") or answer["status"]
