from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.layout import CARD, DEPTH, PACK, WIDTH, Spot, lay_out, spot_for_sealed

places = st.tuples(st.integers(0, WIDTH - 104), st.integers(0, 1500))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(places, st.lists(places, max_size=15), st.integers(1, 40))
def test_cards_land_below_their_wrapper_and_cover_nothing(at, others, count):
    taken = [Spot(*place, *CARD) for place in others]
    wrapper, cards = lay_out(Spot(*at, *PACK), CARD, count, taken)
    assert len(cards) == count
    assert all(card.y >= wrapper.bottom and card == card.on_table() for card in cards)
    assert not any(card.overlaps(other) for card in cards for other in taken)
    assert not any(one.overlaps(other) for one, other in combinations(cards, 2))


def test_a_pack_with_room_below_opens_where_it_lies():
    pack = Spot(500, 90, *PACK)
    assert lay_out(pack, CARD, 15, [])[0] == pack


def test_a_pack_at_the_tables_foot_moves_up_to_open():
    wrapper, cards = lay_out(Spot(0, DEPTH - PACK[1], *PACK), CARD, 5, [])
    assert wrapper.bottom < cards[0].y < DEPTH / 2


def test_packs_are_put_down_side_by_side():
    taken = []
    for _ in range(25):
        taken.append(spot_for_sealed(taken))
    assert not any(one.overlaps(other) for one, other in combinations(taken, 2))
    assert len({spot.y for spot in taken}) == 3
