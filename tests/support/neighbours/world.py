"""A creator and a player with things to keep private, and the neighbours who must not get at them."""

import json
from dataclasses import dataclass
from types import SimpleNamespace

from allauth.account.models import EmailAddress
from django.apps import apps
from django.conf import settings
from django.test import Client

from accounts.models import Token, User
from balancing.forecast.asking import ask
from balancing.models import Forecast
from collecting.editing import editing
from collecting.models import Card, Game, ServerKey, Wallet
from collecting.models.games import Change, Member
from guards.exact_json import dumps
from matches.duels.starting import start_duel
from matches.models import Duel, Match
from matches.tournaments.models import Tournament
from shop.granting import grant
from shop.models import Grant, Sealed
from shop.receipts.issuing import receipt_of
from shop.trading.models import Trade
from tabletop.hosting import open_table, replace_link
from tabletop.models import Table
from tabletop.opening import open_pack
from tabletop.placing import put_down
from tabletop.seating import Visitor, sit_down
from tests.support.economy import economy, play
from tests.support.faults.rules import ECONOMY
from tests.support.neighbours.features import PRIVATE, features


@dataclass
class Caller:
    """Sends a token and a session together, so one caller serves for REST and for pages."""

    name: str
    headers: dict

    @classmethod
    def of(cls, holder):
        if isinstance(holder, Game):
            secret = ServerKey.issue(game=holder, name="key")[1]
            return cls(f"the key of {holder.slug}", {"Authorization": f"Bearer {secret}"})
        (client := Client()).force_login(holder)
        cookie = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
        secret = Token.issue(user=holder, name="token")[1]
        return cls(holder.username, {"Authorization": f"Bearer {secret}", "Cookie": cookie})


def things_in(game, player):
    """One of everything that an address can name."""
    wallet = play(game, player)
    wallet.decks.update(name=f"{PRIVATE} deck")
    receipt = json.loads(dumps(receipt_of(game, wallet.openings.first())))  # one that the player has shared
    wallet.openings.update(pack_name=f"{PRIVATE} opening")
    Match.objects.filter(rewards__wallet=wallet, external_id__startswith="paid").update(external_id=PRIVATE)
    grant(game, player, currency=1, reason=f"{PRIVATE} grant")
    with editing(game, game.owner) as edit:
        edit.note(f"{PRIVATE} change")
        edit.delete(edit.save(Card(game=game, code="gone", name="Gone", rarity=game.rarities.first())))
    table = open_table(game, player, f"{PRIVATE} table")
    host, guest = table.seats.get(), sit_down(table, Visitor(game.owner))
    replace_link(host)
    open_pack(host, put_down(host, pack="standard").pk)
    things = SimpleNamespace(
        game=game,
        wallet=wallet,
        opening=wallet.openings.first().pk,
        receipt=receipt,
        forecast=ask(Forecast(game=game, pack=game.pack_types.get())).pk,
        sealed=wallet.sealed.filter(opened_at=None).first().pk,
        deck=wallet.decks.get().pk,
        match=wallet.rewards.first().match_id,
        duel=start_duel(wallet, "ai", None).pk,
        table=table.pk,
        seat=guest.pk,
        pack_piece=put_down(host, pack="standard").pk,
        box_piece=put_down(host, box="box").pk,
        rarity=game.rarities.last().pk,
        version=1,
        open_to_all=[],  # rows that any player rightly changes, such as a public gift code's count
        key=ServerKey.issue(game=game, name=f"{PRIVATE} key")[0].pk,
        token=Token.issue(user=player, name=f"{PRIVATE} token")[0].pk,
    )
    for feature in features():
        if hasattr(feature, "add_things"):
            feature.add_things(things)
    return things


class World:
    def __init__(self, make_game):
        creator, victim = (
            User.objects.create_user(name, f"{PRIVATE}.{name}@example.com") for name in ("vera", "vic")
        )
        EmailAddress.objects.create(user=victim, email=victim.email)
        self.published = things_in(economy(make_game, owner=creator), victim)
        # It was published once, so it has players and a history too.
        parts = ("cards", "decks", "packs", "boxes")
        names = {part: [each | {"name": f"{PRIVATE} {part}"} for each in ECONOMY[part]] for part in parts}
        hidden = economy(make_game, owner=creator, slug="hidden", name=PRIVATE, currency=PRIVATE, **names)
        self.hidden = things_in(hidden, victim)
        with editing(hidden, creator) as edit:
            hidden.refresh_from_db()
            hidden.published = False
            edit.save(hidden)
        self.creator, self.victim = Caller.of(creator), Caller.of(victim)
        self.protected = rows()
        for row in self.published.open_to_all:
            del self.protected[type(row), row.pk]

        rival, player = (User.objects.create_user(name) for name in ("rival", "player"))
        self.rival_game = economy(make_game, owner=rival, slug="rival")
        play(self.published.game, player)
        self.stranger = Caller("a stranger", {})
        self.player, self.rival, self.rival_key = map(Caller.of, (player, rival, self.rival_game))
        self.staff = Caller.of(User.objects.create_user("staff", is_staff=True))
        self.administrator = Caller.of(User.objects.create_superuser("root"))
        self.members = {}
        for role in ("designer", "support"):
            member = User.objects.create_user(role)
            self.published.game.members.create(user=member, role=role)
            self.members[role] = Caller.of(member)
        self.seeds = list(Sealed.objects.filter(opened_at=None).values_list("secret_seed", flat=True))
        self.before = rows()

    def rightful(self, call):
        """Those who may have the right to make the call, likeliest first."""
        return [self.victim, self.creator, self.administrator][call.path.startswith("/admin/") :]

    def harm(self, tables):
        """What has changed in, or been added to, the things of the creator and the player."""
        now = rows(tables)
        changed = [
            key
            for key, row in self.protected.items()
            if key[0]._meta.db_table in tables and now.get(key) != row
        ]
        added = [key for key, row in now.items() if key not in self.before and self._intrudes(key[0], row)]
        return [f"{model.__name__} {pk}" for model, pk in changed + added]

    def _intrudes(self, model, row):
        if model is Wallet:  # entering a published game, or a grant in the rival's own
            return row["game_id"] == self.hidden.game.pk
        if model in (Table, Duel, Trade, Tournament) and row["game_id"] == self.published.game.pk:
            return False
        if model in (Member, Change) and row["game_id"] == self.rival_game.pk:
            return False
        if model is Grant and Wallet.objects.get(pk=row["wallet_id"]).game != self.rival_game:
            return True
        if row.get("wallet_id") and (Wallet, row["wallet_id"]) not in self.protected:
            # A record of the neighbour's own play, which may name the published game.
            row = row | {"game_id": None} if row.get("game_id") == self.published.game.pk else row
        for field in model._meta.concrete_fields:
            if target := self.protected.get(
                (field.related_model, row[field.attname]) if field.is_relation else None
            ):
                # Anyone's purchase points at a published pack, but nobody's new card at another's rarity.
                shared = "game_id" not in row and field.name in ("pack_type", "box", "card", "offer", "quest")
                if not (shared and target["game_id"] == self.published.game.pk):
                    return True
        return False


def rows(tables=None):
    models = apps.get_models(include_auto_created=True)
    models = [model for model in models if tables is None or model._meta.db_table in tables]
    return {
        (model, row[model._meta.pk.attname]): row for model in models for row in model._base_manager.values()
    }
