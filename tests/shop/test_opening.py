from collections import Counter

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from collecting import holdings, ledger
from collecting.editing import editing
from collecting.ledger import wallet_of
from collecting.models import Card
from guards.limits import MAX_BALANCE
from guards.refusals import AlreadyOpened, Invalid, InventoryFull, NotFound, PackInvalid
from shop import serializers
from shop.buying import buy
from shop.granting import grant
from shop.inventory import slots_used
from shop.models import Opening, Sealed
from shop.opening import open_sealed
from tests.support.games import api_client, cards

URL = "/api/v1/games/ember/openings/"


def give(game, user, quantity=1, **product):
    return [
        each.pk for each in grant(game, user, quantity=quantity, **(product or {"pack": "standard"})).sealed
    ]


def pack(**keys):
    return [{"slug": "standard", "name": "Standard Pack", "cost": 0, "size": 5} | keys]


def only(code, size=5):
    return pack(size=size, tiers=[{"name": "All", "always": size, "entries": [{"card": code}]}])


def owned(game, user):
    return holdings.owned(wallet_of(game, user))


def test_opening_deals_records_and_adds_the_cards(make_game, ann):
    game = make_game(max_copies=None)
    client = api_client(ann)
    answer = client.post(URL, {"sealed": give(game, ann, 2)})
    assert answer.status_code == 201
    openings = answer.json()["openings"]
    assert [len(opening["cards"]) for opening in openings] == [5, 5]
    assert owned(game, ann) == Counter(card["code"] for opening in openings for card in opening["cards"])
    assert client.get(URL).json()["results"] == openings[::-1]
    assert client.get("/api/v1/games/ember/sealed/").json()["results"] == []


def test_answers_have_the_fields_that_openapi_describes(make_game, ann):
    game = make_game(boxes=[{"slug": "box", "name": "Box", "pack": "standard", "count": 2}])
    answer = api_client(ann).post(URL, {"sealed": give(game, ann) + give(game, ann, box="box")}).json()
    opening = answer["openings"][0]
    assert set(answer) == set(serializers.OutcomeSerializer().fields)
    assert set(opening) == set(serializers.OpeningSerializer().fields)
    assert set(opening["cards"][0]) == set(serializers.DealtSerializer().fields)
    assert set(answer["sealed"][0]) == set(serializers.SealedSerializer().fields)


def test_twenty_requests_open_a_pack_once(make_game, ann, race):
    game = make_game(max_copies=None)
    body = {"sealed": give(game, ann)}
    clients = [api_client(ann) for _ in range(20)]
    answers = race([lambda client=client: client.post(URL, body) for client in clients])
    assert Counter(a.json().get("code", a.status_code) for a in answers) == {201: 1, "already_opened": 19}
    assert (Opening.objects.count(), sum(owned(game, ann).values())) == (1, 5)


def test_parallel_openings_respect_the_maximum(make_game, ann, race):
    game = make_game(
        packs=only("c1"), rarities=[{"name": "Common", "percent": 100, "refund": 2}], cards=cards(1, 0)
    )
    race([lambda pk=pk: open_sealed(game, ann, [pk]) for pk in give(game, ann, 10)])
    assert (owned(game, ann), wallet_of(game, ann).balance) == ({"c1": 4}, 46 * 2)


@pytest.mark.both_databases
def test_the_database_refuses_a_second_opening(game, ann):
    [opening] = open_sealed(game, ann, give(game, ann)).openings
    opening.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        opening.save(force_insert=True)


def test_a_batch_is_all_or_none(game, ann, bob):
    first, second = give(game, ann, 2)
    open_sealed(game, ann, [first])
    before = owned(game, ann)
    for others, refusal in (([first], AlreadyOpened), (give(game, bob), NotFound), ([2**70], NotFound)):
        with pytest.raises(refusal):
            open_sealed(game, ann, [second, *others])
    assert (owned(game, ann), Sealed.objects.get(pk=second).opened_at) == (before, None)


def test_a_pack_opens_only_in_its_own_game(game, make_game, ann):
    with pytest.raises(NotFound):
        open_sealed(make_game(slug="other"), ann, give(game, ann))


def test_a_pool_without_a_rarity_is_never_short(make_game, ann):
    game = make_game(packs=pack(pool={"cards": ["c1", "c2"]}))
    openings = open_sealed(game, ann, give(game, ann, 50)).openings
    assert {len(opening.cards) for opening in openings} == {5}
    odds = api_client(ann).get("/api/v1/games/ember/packs/standard/odds/").json()
    assert [(tier["name"], tier["expected_per_pack"]) for tier in odds["tiers"]] == [("Common", 5)]


def test_a_pack_whose_card_was_deleted_stays_sealed_until_it_is_mended(make_game, ann):
    game = make_game(packs=only("r1"))
    ids = [each.pk for each in buy(game, ann, pack="standard").sealed]
    with editing(game, game.owner) as edit:
        edit.delete(Card.objects.get(code="r1"))
    with pytest.raises(PackInvalid, match=r"Rare 1.*r1"):
        open_sealed(game, ann, ids)
    with pytest.raises(PackInvalid):
        buy(game, ann, pack="standard")
    make_game(packs=only("r2"))
    assert open_sealed(game, ann, ids).openings[0].cards[0]["code"] == "r2"


def test_a_deleted_pack_type_still_opens_and_history_outlives_its_cards(make_game, ann):
    game = make_game(packs=only("r1", 1))
    ids = give(game, ann)
    make_game(packs=[])
    open_sealed(game, ann, ids)
    make_game(packs=[], cards=[], rarities=[{"name": "Other", "percent": 100}])
    [opening] = api_client(ann).get(URL).json()["results"]
    assert (opening["pack"], opening["cards"][0]["name"], opening["cards"][0]["rarity"]) == (
        "standard",
        "Rare 1",
        "Rare",
    )
    assert owned(game, ann) == {"r1": 1}


def test_marks_and_refunds_go_card_by_card(make_game, ann):
    rarities = [{"name": "Common", "percent": 100, "max_copies": 2, "refund": 7}]
    game = make_game(packs=only("c1", 3), rarities=rarities, cards=cards(1, 0))
    wallet, [opening], _ = open_sealed(game, ann, give(game, ann))
    assert [(card["mark"], card["refund"]) for card in opening.cards] == [("new", 0), (None, 0), ("max", 7)]
    assert (owned(game, ann), wallet.balance, wallet_of(game, ann).balance) == ({"c1": 2}, 7, 7)


def test_pity_is_kept_between_requests_and_through_a_rename(make_game, ann):
    rarities = [{"name": "Common", "percent": 100}, {"name": "Rare", "percent": 0}]
    game = make_game(rarities=rarities, packs=pack(size=1, pity=[{"tiers": ["Rare"], "within": 4}]))

    def rarities_of(count):
        return [each.cards[0]["rarity"] for each in open_sealed(game, ann, give(game, ann, count)).openings]

    assert rarities_of(1) + rarities_of(5) == ["Common"] * 3 + ["Rare"] + ["Common"] * 2
    rare = game.rarities.get(name="Rare")
    rare.name = "Prize"
    with editing(game, game.owner) as edit:
        edit.save(rare)
    assert rarities_of(2) == ["Common", "Prize"]


def test_a_box_opens_into_the_packs_that_it_was_sold_with(make_game, ann):
    box = {"slug": "box", "name": "Box", "cost": 0, "pack": "standard", "count": 6}
    game = make_game(boxes=[box])
    ids = [each.pk for each in buy(game, ann, box="box").sealed]
    make_game(boxes=[box | {"count": 2}])
    answer = api_client(ann).post(URL, {"sealed": ids}).json()
    assert (answer["openings"], [each["kind"] for each in answer["sealed"]]) == ([], ["pack"] * 6)
    with pytest.raises(AlreadyOpened):
        open_sealed(game, ann, ids)


def test_opening_needs_room_for_each_pack_in_turn(make_game, ann):
    game = make_game(inventory_slots=12, max_copies=None)
    ids = give(game, ann, 3)
    with pytest.raises(InventoryFull, match="5 free inventory slots, and there are 1"):
        open_sealed(game, ann, ids)
    open_sealed(game, ann, ids[:2])
    assert slots_used(wallet_of(game, ann)) == 11


@pytest.mark.both_databases
@pytest.mark.parametrize("inventory_slots", [None, 10_000])
def test_an_openings_statements_do_not_grow_with_packs_or_cards(
    make_game, ann, transactional_db, inventory_slots
):
    """With all that adds one: an idempotency key, refunds, pity and inventory slots."""
    rarities = [
        {"name": "Common", "percent": 100, "refund": 1, "max_copies": 1},
        {"name": "Rare", "percent": 0},
    ]
    pity = [{"tiers": ["Rare"], "within": 500}]
    statements = set()
    for count, size in [(1, 5), (1, 15), (100, 5), (100, 15)]:
        packs = pack(size=size, pity=pity)
        game = make_game(rarities=rarities, cards=cards(2, 1), packs=packs, inventory_slots=inventory_slots)
        client, (first, *ids) = api_client(ann), give(game, ann, 1 + count)
        client.post(URL, {"sealed": [first]})  # a process reads each game and recipe once
        with CaptureQueriesContext(connection) as queries:
            assert client.post(URL, {"sealed": ids}, HTTP_IDEMPOTENCY_KEY=str(ids[0])).status_code == 201
        statements.add(len(queries))
    assert len(statements) == 1


def test_a_refusal_says_nothing_about_the_cards_inside(make_game, ann):
    box = {"slug": "box", "name": "Box", "pack": "standard", "count": 50}
    game = make_game(inventory_slots=15, max_copies=1, boxes=[box])
    for number in range(1, 9):
        grant(game, ann, card=f"c{number}")
    client, ids = api_client(ann), give(game, ann) + give(game, ann, box="box")
    answers = {client.post(URL, {"sealed": ids, "client_seed": str(seed)}).content for seed in range(30)}
    assert len(answers) == 1
    assert b"inventory_full" in answers.pop()


def test_a_wallet_too_full_for_a_refund_is_refused_whatever_the_seed(make_game, ann):
    game = make_game(
        rarities=[{"name": "Common", "percent": 100, "refund": 5}], cards=cards(8, 0), max_copies=1
    )
    ids = give(game, ann)
    ledger.record(wallet_of(game, ann), ledger.Entry(MAX_BALANCE - 1, ledger.Reason.REWARD, 1))
    for seed in range(30):
        with pytest.raises(Invalid, match="A wallet holds"):
            open_sealed(game, ann, ids, str(seed))


def test_a_sold_pack_opens_after_an_import_drops_it_and_all_that_it_names(make_game, ann):
    tiers = [{"name": "All", "always": 1, "entries": [{"deck": "d"}]}]
    game = make_game(decks=[{"code": "d", "name": "D", "cards": {"r1": 1}}], packs=pack(size=1, tiers=tiers))
    ids = give(game, ann)
    make_game(packs=[], cards=cards(2, 0))
    open_sealed(game, ann, ids)
    assert owned(game, ann) == {"r1": 1}


def test_pity_progress_stays_with_its_rule_when_rules_are_added_and_widened(make_game):
    rarities = [
        {"name": name, "percent": share} for name, share in (("Common", 80), ("Rare", 15), ("Mythic", 5))
    ]
    listed = [*cards(), {"code": "m1", "name": "M", "rarity": "Mythic"}]

    def keys_with(*tiers):
        pity = [{"tiers": names, "within": 90} for names in tiers]
        return make_game(rarities=rarities, cards=listed, packs=pack(pity=pity)).pack_types.get().pity_keys

    [rare] = keys_with(["Rare"])
    common, widened = keys_with(["Common"], ["Rare", "Mythic"])
    assert widened == rare != common
