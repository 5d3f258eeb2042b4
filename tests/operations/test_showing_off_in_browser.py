"""A player joins by invitation and shares a pull, and a friend on a phone replays it."""

import pytest
from playwright.sync_api import expect

from collecting.invitations.inviting import admit, invite
from collecting.ledger import wallet_of
from shop.granting import grant
from shop.opening import open_sealed


@pytest.mark.slow
def test_a_friend_replays_a_shared_pull_until_it_is_withdrawn(visit, make_game, ann, bob):
    game = make_game(access="invite")
    admit(game, ann, None)
    grant(game, ann, pack="standard")
    [opening] = open_sealed(game, ann, [wallet_of(game, ann).sealed.get().pk]).openings
    own = visit(ann, "/games/ember/history/")
    own.get_by_role("button", name="Share").click()
    address = own.get_by_label("Link", exact=True).input_value()

    friend = visit(bob, invite(game, None).get_absolute_url(), width=390)
    friend.get_by_role("button", name="Join the game").click()
    expect(friend.get_by_text("Welcome to Ember.")).to_be_visible()
    friend.goto(address)
    expect(friend.get_by_role("heading", name="Verified")).to_be_visible()
    expect(friend.locator("#dealt .card").first).to_be_hidden()
    friend.get_by_role("button", name="Replay the opening").click()
    expect(friend.locator("#reveal .slot")).to_have_count(len(opening.cards))
    friend.get_by_role("button", name="Reveal all").click()
    expect(friend.get_by_role("button", name="Reveal all")).to_be_hidden(timeout=30_000)
    friend.locator("#reveal").get_by_role("button", name="Close").click()
    expect(friend.locator("#dealt .card").first).to_be_visible()

    own.get_by_role("button", name="Withdraw").click()
    expect(own.get_by_text("The link is withdrawn.")).to_be_visible()
    assert friend.request.get(address).status == 404
