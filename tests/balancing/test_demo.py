from balancing.checking import check_game
from collecting import ledger
from collecting.gamefile.importing import import_game
from collecting.models.visibility import previewing
from tests.cardgame.test_demo_game import DEMO


def test_the_demo_passes_its_own_check_and_welcomes_a_player_with_a_deck(creator, ann):
    game = import_game(DEMO.read_bytes(), creator).game
    with previewing():
        assert [finding.detail for found in check_game(game).values() for finding in found] == []
    assert sum(ledger.wallet_of(game, ann).decks.get().cards.values()) == game.deck_size
