"""The manual's own requests, through openapi-python-client. scripts/check-clients type-checks this."""

from cardgame_client import AuthenticatedClient, models
from cardgame_client.api.collection import collection_list
from cardgame_client.api.events import events_list
from cardgame_client.api.grants import grants_create
from cardgame_client.api.matches import matches_create
from cardgame_client.api.openings import openings_create
from cardgame_client.api.packs import packs_list
from cardgame_client.api.player_decks import player_decks_list
from cardgame_client.api.players import (
    players_create,
    players_destroy,
    players_sign_in_links_create,
    players_tokens_create,
)
from cardgame_client.api.purchases import purchases_create
from cardgame_client.api.wallet import wallet_retrieve

GAME = "skirmish"


def manual(base_url: str, key: str) -> None:
    client = AuthenticatedClient(base_url, key)
    ann = models.OwnPlayerRequest(external_id="steam:7656", display_name="Ann")
    made = players_create.sync(GAME, client=client, body=ann)
    assert isinstance(made, models.OwnPlayer)
    name = made.player
    token = players_tokens_create.sync(GAME, name, client=client, body=models.PlayerTokenRequest())
    link = players_sign_in_links_create.sync(GAME, name, client=client, body=models.SignInLinkRequest())
    assert isinstance(token, models.PlayerToken) and isinstance(link, models.SignInLink)

    wallet = wallet_retrieve.sync(GAME, client=client, player=name)
    assert isinstance(wallet, models.Wallet) and wallet.balance >= 10
    assert isinstance(packs_list.sync(GAME, client=client), models.PaginatedPackList)
    order = models.OrderRequest(pack="standard", expected_cost=10)
    bought = purchases_create.sync(GAME, client=client, body=order, player=name, idempotency_key="6f1c")
    assert isinstance(bought, models.Bought)
    refused = purchases_create.sync(GAME, client=client, body=order, player=name)
    assert isinstance(refused, models.Problem) and (refused.needed or 0) > 0
    sealed = models.OpenRequest(sealed=[pack.id for pack in bought.sealed])
    opened = openings_create.sync(GAME, client=client, body=sealed, player=name)
    assert isinstance(opened, models.Outcome) and opened.openings[0].cards[0].code
    assert isinstance(collection_list.sync(GAME, client=client, player=name), models.PaginatedHoldingList)
    assert not isinstance(player_decks_list.sync(GAME, client=client, player=name), models.Problem)

    finish = models.FinishRequest(player=name, outcome=models.FinishRequestOutcome.WIN, completed=True)
    report = models.ReportRequest("final-1", models.ReportRequestAgainst.AI, [finish])
    assert isinstance(matches_create.sync(GAME, client=client, body=report), models.Match)
    gift = models.GiftRequest(player=name, pack="standard")
    assert isinstance(grants_create.sync(GAME, client=client, body=gift), models.Granted)
    assert isinstance(events_list.sync(GAME, client=client, after=0), models.FeedPage)
    assert players_destroy.sync_detailed(GAME, name, client=client).status_code == 204
