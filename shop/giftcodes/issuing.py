"""Makes and revokes gift codes."""

import re
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.journal.goods import Goods, check_goods
from collecting.models import Change, Game, Role
from guards.refusals import Invalid
from guards.transactions import action
from shop.giftcodes.models import GiftBatch, GiftCode
from shop.giftcodes.spelling import key_of, random_code

MAX_CODES = 10_000  # in one batch
MAX_USES = 10**9
SHORTEST_CODE = 4


def issue_codes(
    game: Game,
    by: User | None,
    goods: Goods,
    *,
    count: int = 1,
    uses: int | None = 1,
    code: str = "",
    name: str = "",
    expires_at: datetime | None = None,
    one_per_player: bool = False,
) -> GiftBatch:
    """Make `count` random codes, or the one `code`, each for `uses` players or with None any number."""
    if not 1 <= count <= MAX_CODES:
        raise Invalid(_("Make 1 to %d codes at a time.") % MAX_CODES, "count")
    if code and count > 1:
        raise Invalid(_("A code of your own is one code. Leave it empty to make several."), "code")
    if code and not (re.fullmatch(r"[A-Za-z0-9 _-]{1,40}", code) and len(key_of(code)) >= SHORTEST_CODE):
        raise Invalid(_("A code has %d to 40 letters from A to Z and digits.") % SHORTEST_CODE, "code")
    batch = GiftBatch(
        game=game,
        name=name,
        goods=check_goods(game, goods),
        expires_at=expires_at,
        one_per_player=one_per_player,
    )
    if batch.expired:
        raise Invalid(_("That is in the past."), "expires_at")
    texts = [code] if code else [random_code() for _number in range(count)]
    codes = [GiftCode(batch=batch, game=game, code=text, key=key_of(text), uses=uses) for text in texts]
    try:
        with transaction.atomic():
            batch.save()
            GiftCode.objects.bulk_create(codes)
            _log(batch, by, _("Made gift codes for “%(name)s”: %(count)d"), count)
    except IntegrityError as error:
        raise Invalid(_("The game has this code already, or one that looks the same."), "code") from error
    return batch


@action()
def revoke_codes(batch: GiftBatch, by: User | None, code: str = "") -> int:
    """Revoke one of a batch's codes, or all, and return how many that stopped. Players keep what they got."""
    codes = batch.codes.filter(key=key_of(code)) if code else batch.codes.all()
    if not codes.exists():
        raise Invalid(_("That is not one of these codes."), "code")
    if count := codes.filter(revoked_at=None).update(revoked_at=timezone.now()):
        _log(batch, by, _("Revoked gift codes for “%(name)s”: %(count)d"), count)
    return count


def batches_of(game: Game) -> QuerySet[GiftBatch]:
    """Return the game's batches, with their codes' `count`, `uses`, `revoked` and `redeemed`."""
    return game.gift_batches.annotate(
        count=Count("codes"),
        revoked=Count("codes", filter=Q(codes__revoked_at__isnull=False)),
        uses=Min("codes__uses"),
        redeemed=Sum("codes__used"),
    )


def _log(batch: GiftBatch, by: User | None, summary: str, count: int) -> None:
    facts = {"name": batch.title, "count": count}
    Change.objects.create(game=batch.game, by=by, summary=summary % facts, role=Role.SUPPORT)
