"""Who may be shown at all, and what each player has chosen to show."""

from functools import reduce
from operator import or_
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.binder.contents import Binder, Filters
from collecting.display import CardFace, game_cards
from collecting.invitations.inviting import outsiders
from collecting.ledger import lock_wallet
from collecting.models import Game, Wallet
from collecting.models.games import Access
from collecting.suspensions import in_force
from guards.refusals import Invalid, NotFound
from guards.transactions import action
from operations.showing_off.models import Profile

SHOWCASE_SIZE = 6


def unshowable(game: Game) -> list[QuerySet[Any]]:
    """Return queries for the ids of the wallets of those who are suspended, deleted or put out."""
    gone = Wallet.objects.filter(game=game, user__is_active=False)
    put_out = [outsiders(game).values_list("pk")] if game.access == Access.INVITE else []
    return [gone.values_list("pk"), in_force().filter(wallet__game=game).values_list("wallet"), *put_out]


def showable(game: Game) -> QuerySet[Wallet]:
    """Return the wallets of the game's other players."""
    return Wallet.objects.filter(game=game).exclude(reduce(or_, (Q(pk__in=ids) for ids in unshowable(game))))


def profile_of(wallet: Wallet) -> Profile:
    """Return the player's choices, which are unsaved defaults until they make one."""
    profile = Profile.objects.filter(wallet=wallet).first() or Profile()
    profile.wallet = wallet
    return profile


def find_profile(game: Game, name: str, reader: User | AnonymousUser) -> Profile:
    """Find a public profile, or the reader's own. A private one is as absent as a player who never was."""
    wallet = showable(game).filter(user__username__iexact=name).select_related("user").first()
    if wallet:
        wallet.game = game
        if (profile := profile_of(wallet)).public or wallet.user_id == reader.pk:
            return profile
    raise NotFound(_("There is no such profile."))


def profile_url(game: Game, user: User) -> str:
    return reverse("showing-off:profile", args=[game.slug, user.username])


def public_profile_urls(game: Game, wallets: list[Wallet]) -> dict[int, str]:
    """Return the address of each of these players' profiles that is public, by wallet id."""
    public = set(Profile.objects.filter(wallet__in=wallets, public=True).values_list("wallet", flat=True))
    return {wallet.pk: profile_url(game, wallet.user) for wallet in wallets if wallet.pk in public}


@action()
def change_profile(wallet: Wallet, **choices: Any) -> Profile:
    """Save some of a player's choices. A showcase takes only cards that they hold."""
    profile = profile_of(lock_wallet(wallet.game, wallet.user))
    if "showcase" in choices:
        _check_showcase(profile, choices["showcase"])
    for name, value in choices.items():
        setattr(profile, name, value)
    profile.save()
    return profile


@action()
def put_in_showcase(wallet: Wallet, code: str, *, shown: bool) -> None:
    """Add one card to the end of the showcase, or take it out."""
    profile = profile_of(lock_wallet(wallet.game, wallet.user))
    others = [face.code for face in chosen_cards(profile, held_by(wallet)) if face.code != code]
    change_profile(wallet, showcase=[*others, code] if shown else others)


def _check_showcase(profile: Profile, codes: list[str]) -> None:
    if len(codes) > SHOWCASE_SIZE or len(set(codes)) < len(codes):
        raise Invalid(_("A showcase holds %d different cards at most.") % SHOWCASE_SIZE, "showcase")
    faces, copies = game_cards(profile.wallet.game).by_code, held_by(profile.wallet).copies
    for code in codes:
        if code not in faces or faces[code].id not in copies:
            raise Invalid(_("You have no card with the code “%s”.") % code, "showcase")


def held_by(wallet: Wallet) -> Binder:
    """Return the binder of what the player really holds, even for the creator, who may use every card."""
    binder = Binder(wallet)
    binder.owns_everything = False
    return binder


def rarest_held(binder: Binder, words: str = "") -> list[CardFace]:
    """List the cards that the player holds and that have these words, rarest first."""
    return binder.browse(Filters(q=words, show="held", sort="rarity"))


def chosen_cards(profile: Profile, binder: Binder) -> list[CardFace]:
    """List the cards that the player put in the showcase and still holds."""
    faces = game_cards(profile.wallet.game).by_code
    return [faces[code] for code in profile.showcase if faces[code].id in binder.copies]


def showcase_of(profile: Profile, binder: Binder) -> list[CardFace]:
    """List the cards that the profile leads with: those chosen, or else the player's rarest."""
    return chosen_cards(profile, binder) or rarest_held(binder)[:SHOWCASE_SIZE]
