from accounts.models import User
from collecting.ledger import wallet_of
from matches.tournaments import hosting, rounds
from matches.tournaments.models import Entrant

IDS = {"tournament": "tournament", "pairings/pairing": "pairing", "packs/dealt": "dealt_pack"}
NAMES = {"deck/program": "cockatrice"}
FIELDS = {"format": "sealed", "number": 1, "winner": "vic", "change": 1}
BODIES = {
    ("post", "picks/"): {"number": 1, "card": 0},
    ("put", "mark/"): {"number": 1, "card": 0},
    ("put", "<uuid:tournament>/deck/"): {"cards": {}},
    ("put", "tournament-rules/"): {"deck_size": 3},
}
DESIGN_MODELS = ("TournamentRules",)


def add_things(things):
    """The victim hosts a sealed event, and is paired in its first round."""
    game, host = things.game, things.wallet.user
    event = hosting.host(things.wallet, format="sealed", packs=["standard"], seats=2)
    hosting.join(wallet_of(game, User.objects.get_or_create(username="opponent")[0]), event.pk)
    hosting.start(game, event.pk, host)
    things.tournament, things.pairing = event.pk, rounds.start_round(game, event.pk, host).pairings.get().pk
    things.dealt_pack = event.dealt_packs.get(seat=Entrant.objects.get(wallet=things.wallet).seat).pk
