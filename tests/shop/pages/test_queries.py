import pytest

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
