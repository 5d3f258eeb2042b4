"""Gives a demo game that has trading a few partners to find, and offers on its board."""

from accounts.models import User
from collecting.display import game_cards
from collecting.ledger import wallet_of
from collecting.models import Game, Wallet
from matches.ending import Finish, end_match
from matches.models import Against, Outcome
from shop.granting import grant
from shop.opening import open_sealed
from shop.trading.needs import needs_of
from shop.trading.policy import rules_of, untradeable_ids
from shop.trading.preferences import save_preferences
from shop.trading.trades import offer

TRADERS = ("lamplighter-bot", "mothcatcher-bot", "bellringer-bot")  # nobody can sign in as these
PACKS_EACH = 16


def post_demo_offers(game: Game) -> None:
    """Have each trader open some packs, let players find them, and post their spares."""
    pack = game.pack_types.first()
    if not (rules_of(game).enabled and pack):
        return
    for number, name in enumerate(TRADERS):
        if User.objects.filter(username__iexact=name).exists():
            continue
        user = User.objects.create_user(name)
        wallet = wallet_of(game, user)
        for match in range(rules_of(game).wait_matches):  # as any newcomer must, before they trade
            end_match(game, f"{name}-{match}", Against.AI, [Finish(user, Outcome.LOSE)])
        grant(game, user, by=None, pack=pack.slug, quantity=PACKS_EACH)
        open_sealed(game, user, list(wallet.sealed.filter(box=None).values_list("pk", flat=True)))
        _post_spares(wallet, gift=number == 0)
        save_preferences(wallet, findable=True)


def _post_spares(wallet: Wallet, gift: bool) -> None:
    """Offer the two rarest spares, each for a card like it, and perhaps the commonest as a gift."""
    needs, barred = needs_of(wallet), untradeable_ids(wallet.game)
    faces = [face for face in game_cards(wallet.game).cards if face.id not in barred]
    spares = sorted((face for face in faces if needs.can_spare(face.id)), key=lambda face: -face.rarity.rank)
    for spare in spares[:2]:
        alike = [face for face in faces if face.rarity.rank == spare.rarity.rank and face != spare]
        if alike:
            wanted = max(alike, key=needs.want)
            offer(wallet, None, {"cards": {spare.code: 1}}, {"cards": {wanted.code: 1}})
    if gift and spares[2:]:
        offer(wallet, None, {"cards": {spares[-1].code: 1}}, {})
