import pytest

from collecting.ledger import wallet_of
from matches.ending import Finish, end_match
from matches.tasks import pay_overdue_rewards
from operations.audit.running import audit
from operations.backups.restoring import restore
from operations.desk.models import Removal
from operations.desk.removals import AlreadyReversed, reverse
from shop.buying import buy
from shop.crafting.scrapping import scrap
from shop.granting import grant
from shop.models import Grant
from shop.opening import open_sealed
from tests.support.admin import EMBER, signed_in, submit
from tests.support.economy import economy
from tests.support.games import api_client
from tests.support.release import RELEASES

GAME = "/api/v1/games/ember/"


@pytest.fixture
def game(make_game):
    yield economy(make_game, starting_balance=0, currencies=[{"code": "dust", "name": "Dust"}])
    assert audit().broken == []


@pytest.fixture
def post(creator):
    client = api_client(creator)
    return lambda route, **body: client.post(GAME + route, body)


def holds(game, player):
    wallet = wallet_of(game, player)
    cards = dict(wallet.holdings.filter(copies__gt=0).values_list("card__code", "copies"))
    return wallet.balance, cards, set(wallet.sealed.filter(opened_at=None).values_list("pk", flat=True))


def test_a_grant_is_reversed_once_with_its_reason_and_who_did_it(game, ann, post):
    goods = {"currency": {"main": 5000, "dust": 3}, "cards": {"c1": 2}, "packs": {"standard": 2}}
    goods |= {"boxes": {"box": 1}}
    route = f"grants/{grant(game, ann, goods=goods).grant.pk}/reversal/"
    answer = post(route, reason="Meant 50")
    assert (answer.status_code, answer.json()["taken"], answer.json()["missing"]) == (201, goods, {})
    assert holds(game, ann) == (0, {}, set())
    assert post(route, partial=True).json()["code"] == "already_reversed"
    entry = api_client(ann).get(GAME + "journal/").json()["results"][0]
    assert (entry["kind"], entry["note"], entry["changes"]["cards"]) == ("reversal", "Meant 50", {"c1": -2})
    logged = game.changes.latest("id")
    assert logged.by == game.owner and "to ann, taking 5,000 gold, 3 Dust" in logged.summary


def test_what_was_spent_is_named_and_the_rest_is_offered(game, ann, post):
    route = f"grants/{grant(game, ann, currency=50).grant.pk}/reversal/"
    bought = {each.pk for each in buy(game, ann, pack="standard", quantity=2).sealed}
    refused = post(route).json()
    assert (refused["code"], refused["left"]) == ("insufficient_funds", {"currency": {"main": 30}})
    assert holds(game, ann) == (30, {}, bought)
    assert post(route, partial=True).json()["missing"] == {"currency": {"main": 20}}
    assert holds(game, ann) == (0, {}, bought)


def test_only_the_grants_own_packs_are_taken_and_a_box_is_followed_into_its_packs(game, ann, post):
    other = grant(game, ann, pack="standard").sealed[0].pk
    whole, part = (grant(game, ann, box="box", quantity=2) for _ in range(2))
    open_sealed(game, ann, [whole.sealed[0].pk])
    taken = post(f"grants/{whole.grant.pk}/reversal/").json()["taken"]
    assert taken == {"boxes": {"box": 1}, "packs": {"standard": 3}}

    packs = open_sealed(game, ann, [box.pk for box in part.sealed]).sealed
    open_sealed(game, ann, [pack.pk for pack in packs[:4]])
    refused = post(f"grants/{part.grant.pk}/reversal/").json()
    assert (refused["code"], refused["left"]) == ("not_owned", {"packs": {"standard": 2}})
    assert refused["missing"] == {"boxes": {"box": 1}, "packs": {"standard": 1}}
    assert post(f"grants/{part.grant.pk}/reversal/", partial=True).status_code == 201
    assert holds(game, ann)[2] == {other}
    assert api_client(ann).post(GAME + "openings/", {"sealed": [packs[5].pk]}).status_code == 404


def test_a_deck_is_reversed_as_the_cards_and_the_refunds_that_it_paid(game, ann, post):
    grant(game, ann, card="r1")
    card, refund = (grant(game, ann, goods={"decks": ["rares"]}).grant.pk for _ in range(2))
    assert post(f"grants/{refund}/reversal/").json()["taken"] == {"currency": {"main": 4}}
    assert post(f"grants/{card}/reversal/").json()["taken"] == {"cards": {"r1": 1}}
    assert holds(game, ann) == (0, {"r1": 1}, set())


@pytest.mark.parametrize("paid", [True, False])
def test_a_reward_is_reversed_whether_or_not_it_was_paid_yet(game, ann, bob, post, paid):
    match, _new = end_match(game, "m", "players", [Finish(ann, "win"), Finish(bob, "lose")])
    if paid:
        pay_overdue_rewards()
    route = f"matches/{match.pk}/reversal/"
    assert post(route, player="ann").json()["taken"] == {"currency": {"main": 30}}
    pay_overdue_rewards()
    assert [holds(game, player)[0] for player in (ann, bob)] == [0, 7]
    assert post(route, player="ann").json()["code"] == "already_reversed"


def test_goods_are_taken_from_a_cheater_but_never_below_zero(game, ann, post):
    grant(game, ann, goods={"cards": {"r1": 2}, "packs": {"standard": 1}, "boxes": {"box": 1}})
    scrap(game, ann, "r1")
    goods = {"currency": {"main": 99}, "cards": {"r1": 2}, "packs": {"standard": 5}}
    assert post("players/ann/removals/", goods=goods).json()["fields"].keys() == {"reason"}
    assert post("players/ann/removals/", goods=goods, reason="Bot").json()["code"] == "not_owned"
    taken = post("players/ann/removals/", goods=goods, reason="Bot", partial=True).json()["taken"]
    assert taken == {"currency": {"main": 4}, "cards": {"r1": 1}, "packs": {"standard": 1}}
    assert wallet_of(game, ann).sealed.get().kind == "box"

    Removal.objects.update(taken=taken | {"cards": {"r1": 2}})
    assert len(audit().broken) == 1
    Removal.objects.update(taken=taken)


def test_the_page_takes_no_part_unless_it_showed_one(game, creator, ann):
    gift, client = grant(game, ann, currency=50), signed_in(creator)
    page = f"{EMBER}players/{gift.wallet.pk}/grants/{gift.grant.pk}/"
    shown = client.get(page)
    buy(game, ann, pack="standard")
    refused = submit(client, page, {"reason": "Oops"}, shown)
    assert "Left to take: 40 gold" in refused.text and holds(game, ann)[0] == 40
    assert submit(client, page, shown=refused).status_code == 302
    assert holds(game, ann)[0] == 0 and "creator reversed this" in client.get(page).text


def test_two_at_once_reverse_it_once(race, game, ann):
    grant(game, ann, currency=100)
    gift = grant(game, ann, currency=10).grant

    def attempt():
        try:
            return bool(reverse(game, gift, game.owner))
        except AlreadyReversed:
            return False

    assert sum(race([attempt] * 4)) == 1
    assert holds(game, ann)[0] == 100


def test_grants_from_before_the_journal_are_reversed(transactional_db):
    restore(RELEASES / "0.1.0.zip", replace=True)
    welcome, box = Grant.objects.filter(pk__in=[1, 2]).order_by("pk")
    game = box.wallet.game
    assert reverse(game, box, game.owner).taken == {"boxes": {"box": 1}}
    removal = reverse(game, welcome, game.owner, partial=True)
    assert removal.taken["currency"]["main"] + removal.missing.get("currency", {}).get("main", 0) == 500
    assert removal.taken["cards"]["r1"] and audit().broken == []
