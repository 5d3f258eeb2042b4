"""The creator's rules for trading: reading them, saving them, and holding players and goods to them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, Any

import pydantic
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from collecting import days
from collecting.display import game_cards
from collecting.editing import Edit
from collecting.editing.differences import differences
from collecting.gamefile.schema import Amount, Copies, Section
from collecting.journal.goods import Goods
from collecting.models import Card, Game, Wallet
from collecting.models.visibility import Visibility, previewing
from guards.caching import kept
from guards.refusals import Invalid, Refusal
from shop.trading.models import Trade, TradingRules

NUMBERS_AND_SWITCHES = (
    "enabled",
    "currency",
    "fee_percent",
    "wait_days",
    "wait_matches",
    "daily_limit",
    "offer_days",
)
Names = Annotated[list[Annotated[str, Field(max_length=200, pattern=r"^[^\x00]+$")]], Field(max_length=5000)]


class TradingOff(Refusal):
    status, code = 403, "trading_off"


class TooNew(Refusal):
    status, code = 403, "too_new"


class Untradeable(Refusal):
    code = "untradeable"


class TradeLimitReached(Refusal):
    code = "limit_reached"


class UntradeableSection(Section):
    rarities: Names = []
    sets: Names = []
    cards: Names = []


class TradingSection(Section):
    """The game file's `trading`."""

    enabled: bool = False
    currency: bool = False
    fee_percent: Amount = 0
    wait_days: Amount = 0
    wait_matches: Amount = 0
    daily_limit: Copies | None = None
    offer_days: Amount = 7
    untradeable: UntradeableSection = UntradeableSection()


def read_rules(values: object) -> TradingSection:
    """Read rules from a form's or a request's values, or refuse their shape."""
    try:
        return TradingSection.model_validate(values)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))[:200]
        raise Invalid(f"{place}: {fault['msg']}.", place.partition(".")[0]) from error


@previewing()
def stored_rules(game_id: int) -> TradingSection:
    """Read the game's rules from the database. An edit uses this, and all else `rules_of`."""
    if (row := TradingRules.objects.filter(game=game_id).first()) is None:
        return TradingSection()
    untradeable = UntradeableSection(
        rarities=[rarity.name for rarity in row.untradeable_rarities.all()],
        sets=row.untradeable_sets,
        cards=[card.code for card in row.untradeable_cards.only("code")],
    )
    values = {name: getattr(row, name) for name in NUMBERS_AND_SWITCHES}
    return TradingSection(**values, untradeable=untradeable)


def rules_of(game: Game) -> TradingSection:
    """Return the game's rules, cached by revision. Requests share the result, so do not change it."""
    return _rules(game.pk, game.revision)


@kept
def _rules(game_id: int, revision: str) -> TradingSection:
    return stored_rules(game_id)


@previewing()
def save_rules(edit: Edit, rules: TradingSection) -> None:
    """Check, store and log the game's rules."""
    game, before = edit.game, stored_rules(edit.game.pk)
    if rules == before:
        return
    row = TradingRules.objects.filter(game=game).first() or TradingRules(game=game)
    for name in NUMBERS_AND_SWITCHES:
        setattr(row, name, getattr(rules, name))
    row.untradeable_sets = list(dict.fromkeys(rules.untradeable.sets))
    try:
        row.clean_fields()
    except ValidationError as error:
        raise Invalid.of(error, _("Trading")) from error
    rarities = _named(game.rarities, "name", rules.untradeable.rarities, _("This game has no rarity “%s”."))
    cards = _named(game.cards, "code", rules.untradeable.cards, _("This game has no card “%s”."))
    row.save()
    row.untradeable_rarities.set(rarities)
    row.untradeable_cards.set(cards)
    if fields := differences(before.model_dump(), stored_rules(game.pk).model_dump()):
        edit.note(_("Changed trading"), fields)


def _named(rows: Any, key: str, names: Iterable[str], missing: str) -> list[int]:
    found = dict(rows.filter(**{f"{key}__in": names}).values_list(key, "pk"))
    if unknown := [name for name in names if name not in found]:
        raise Invalid(missing % unknown[0], "untradeable")
    return list(found.values())


def public_rules(game: Game) -> TradingSection:
    """Return the rules without the names of cards and sets that players cannot see yet."""
    rules, shown = rules_of(game), game_cards(game)
    sets, named = {face.set for face in shown.cards}, rules.untradeable
    visible = UntradeableSection(
        rarities=named.rarities,
        sets=[name for name in named.sets if name in sets],
        cards=[code for code in named.cards if code in shown.by_code],
    )
    return rules.model_copy(update={"untradeable": visible})


def untradeable_ids(game: Game) -> frozenset[int]:
    """Return the ids of the cards that may not be traded. Naming a card names its variants too."""
    return _untradeable(game.pk, game.revision)


@kept
@previewing()
def _untradeable(game_id: int, revision: str) -> frozenset[int]:
    named = _rules(game_id, revision).untradeable
    barred = Q(retired=True) | ~Q(visibility=Visibility.RELEASED)
    barred |= Q(rarity__name__in=named.rarities) | Q(set__in=named.sets)
    barred |= Q(code__in=named.cards) | Q(variant_of__code__in=named.cards)
    return frozenset(Card.with_retired.filter(barred, game=game_id).values_list("pk", flat=True))


def require_trading(game: Game) -> TradingSection:
    """Return the game's rules, or refuse if it has no trading."""
    if not (rules := rules_of(game)).enabled:
        raise TradingOff(_("This game has no trading."))
    return rules


def require_tradeable(game: Game, goods: Goods) -> None:
    """Refuse goods that the creator keeps out of trades."""
    if goods.get("decks"):
        raise Invalid(_("A deck cannot be traded. Offer its cards."))
    if goods.get("currency") and not rules_of(game).currency:
        raise Untradeable(_("Currency cannot be traded in this game."))
    faces, barred = game_cards(game).by_code, untradeable_ids(game)
    for code in goods.get("cards", ()):
        if code not in faces:
            raise Invalid(_("This game has no card “%s”.") % code)
        if faces[code].id in barred:
            raise Untradeable(_("“%s” cannot be traded.") % faces[code].full_name, card=code)


def require_settled_in(wallet: Wallet) -> None:
    """Refuse a newcomer who has yet to wait out the game's days, or to finish its matches."""
    game, rules = wallet.game, rules_of(wallet.game)
    first_day = days.date_at(game, wallet.created_at) + timedelta(rules.wait_days)
    if (left := (first_day - days.date_at(game, timezone.now())).days) > 0:
        detail = ngettext("You can trade in %d day.", "You can trade in %d days.", left) % left
        raise TooNew(detail, trades_from=days.start_of(game, first_day).isoformat())
    played = wallet.rewards.filter(completed=True, unplayed="")
    if rules.wait_matches and (left := rules.wait_matches - played[: rules.wait_matches].count()) > 0:
        detail = ngettext("You can trade after %d more match.", "You can trade after %d more matches.", left)
        raise TooNew(detail % left, matches_left=left)


def require_under_daily_limit(wallet: Wallet) -> None:
    """Refuse a player who has completed as many trades today as the game allows."""
    if (limit := rules_of(wallet.game).daily_limit) is None:
        return
    start, end = days.span(wallet.game, "day", timezone.now())
    today = Trade.objects.filter(Q(maker=wallet) | Q(taker=wallet), status="accepted", ended_at__gte=start)
    if today.count() >= limit:
        detail = _("%(player)s has made as many trades as a day allows: %(limit)d.")
        facts = {"player": wallet.user.shown_name, "limit": limit}
        raise TradeLimitReached(detail % facts, resets_at=end.isoformat())


def fee_on(goods: Goods, percent: int) -> dict[str, int]:
    """Return what the fee takes from the goods' currency, by code."""
    amounts = goods.get("currency", {}) if percent else {}
    return {code: -(-amount * percent // 100) for code, amount in amounts.items()}
