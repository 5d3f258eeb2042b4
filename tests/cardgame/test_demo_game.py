from pathlib import Path

import cardgame
from boosters.odds import odds_of
from collecting.display import game_cards
from collecting.gamefile.importing import import_game
from collecting.sets.listing import spoilers
from collecting.sets.outlook import outlook

DEMO = Path(cardgame.__file__).with_name("demo") / "lanternfall.yaml"


def test_the_demo_is_complete_and_has_no_money_loop(creator):
    game = import_game(DEMO.read_bytes(), creator).game
    shown = game_cards(game)
    assert len({face.name for face in shown.cards}) == len({face.flavour for face in shown.cards}) == 120
    assert len({card.drawing for card in game.cards.all()}) == 120
    assert all(rarity.refund < rarity.craft_cost for rarity in shown.rarities)

    prices = [(pack, pack.cost) for pack in game.pack_types.all()]
    prices += [(box.pack, box.cost / box.count) for box in game.boxes.all()]
    for pack, price in prices:
        assert pack.on_sale
        assert not pack.recipe.warnings
        drops = odds_of(pack.recipe)["cards"]
        scrap_value = sum(
            drop["expected_per_pack"] * shown.by_code[drop["code"]].rarity.refund for drop in drops
        )
        assert scrap_value < price / 2, pack.slug  # half, to leave room for what pity adds


def test_the_demo_has_a_set_still_to_come(creator):
    game = import_game(DEMO.read_bytes(), creator).game
    [(card_set, spoiled)] = spoilers(game)
    assert len(spoiled) == 3
    assert [change.pack.slug for change in outlook(game, card_set) if change.arrives] == ["glass-desert"]
