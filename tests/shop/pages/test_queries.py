import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from guards.caching import results
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.games import cards
from tests.support.shopping import give

QUERIES = {
    "": 4,
    "packs/": 6,
    "packs/standard/contents/": 6,
    "packs/sealed/": 6,
    "packs/opened/1-999999999/": 5,
    "history/": 6,
    "wallet/": 11,
}


@pytest.mark.parametrize(("card_count", "packs"), [(100, 2), (5000, 60)])
def test_query_counts_do_not_grow(
    client, make_game, ann, creator, django_assert_num_queries, card_count, packs
):
    box = {"slug": "box", "name": "Box", "cost": 5, "pack": "standard", "count": 2}
    game = make_game(cards=cards(card_count - 20, 20), boxes=[box], starting_balance=5)
    wallet = give(game, ann, packs, pack="standard")
    open_sealed(game, ann, list(wallet.sealed.values_list("pk", flat=True))[: packs // 2])
    grant(game, ann, by=None, box="box", quantity=1)
    for user, pages in ((ann, QUERIES), (creator, {"packs/standard/preview/": 5})):
        client.force_login(user)
        for path, queries in pages.items():
            client.get(f"/games/ember/{path}")  # fills the caches of cards and recipes
            with django_assert_num_queries(queries, info=path):
                assert client.get(f"/games/ember/{path}").status_code == 200


def test_nor_does_the_first_load_of_a_shop_with_its_pack_types(client, make_game):
    counts = []
    for slug, kinds in (("warm", 1), ("few", 2), ("many", 12)):
        packs = [{"slug": f"p{n}", "name": f"Pack {n}", "cost": 1, "size": 2 + n} for n in range(kinds)]
        boxes = [
            {"slug": f"b{n}", "name": "Box", "cost": 9, "count": 2, "pack": f"p{n}"} for n in range(kinds)
        ]
        make_game(slug=slug, packs=packs, boxes=boxes)
        results.clear()
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/games/{slug}/packs/")
        assert f"{packs[-1]['size']} cards" in page.text
        counts.append(len(queries))
    assert counts[1] == counts[2]
