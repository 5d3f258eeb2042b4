import pytest

from collecting.ledger import wallet_of
from tests.support.admin import fields_of, signed_in, submit

PAGE = "/admin/shop/grant/ember/"
GIFT = {"player": "ANN", "goods": '{"currency": {"main": 3}}', "reason": "Tournament prize"}


def test_a_double_clicked_grant_goes_through_the_ledger_once_with_its_reason(game, creator, ann):
    client = signed_in(creator)
    shown = client.get(PAGE)
    assert [submit(client, PAGE, GIFT, shown).status_code for _ in range(2)] == [302, 302]
    assert list(wallet_of(game, ann).ledger.values_list("amount", "note")) == [(3, "Tournament prize")]
    assert "Tournament prize · creator" in client.get(PAGE).text
    assert game.changes.values_list("by", "summary").last() == (
        creator.pk,
        "Gave 3 gold to ann (Tournament prize)",
    )


def test_packs_and_cards_are_granted(game, creator, ann):
    client = signed_in(creator)
    submit(client, PAGE, GIFT | {"goods": '{"packs": {"standard": 3}, "cards": {"r1": 3}}'})
    wallet = wallet_of(game, ann)
    assert (wallet.balance, wallet.sealed.count(), wallet.holdings.get().copies) == (0, 3, 3)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"player": "nobody"}, "no account named"),
        ({"reason": " "}, "required"),
        ({"goods": "{}"}, "Choose some currency"),
        ({"goods": '{"cards": {"x": 1}}'}, "no card “x”"),
        ({"goods": '{"cards": {"r1": 5}}'}, "the maximum is 4"),
    ],
)
def test_a_refused_grant_says_why_and_keeps_the_form(game, creator, ann, typed, cause):
    refused = submit(signed_in(creator), PAGE, GIFT | typed)
    assert cause in refused.text
    assert fields_of(refused)["player"] == [(GIFT | typed)["player"]]
    assert not wallet_of(game, ann).grants.exists()
