"""Plays on a throwaway site while its parts are killed, then checks every answer against what is stored."""

import argparse
import json
import math
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tests.support.faults.books import found_by
from tests.support.faults.clients import Cast, Client, Line, Player, Tally
from tests.support.faults.features import features, with_game_keys
from tests.support.faults.mishaps import Mishaps
from tests.support.faults.rules import ECONOMY
from tests.support.proxies import object_store
from tests.support.services import Postgres, Redis, wait_until
from tests.support.site import Site

SET_UP = """
import json, sys
from accounts.models import Token, User
from collecting.gamefile.importing import import_game
from collecting.ledger import wallet_of
from collecting.models import ServerKey
game_file, names = json.load(sys.stdin)
game = import_game(json.dumps(game_file).encode(), User.objects.create_user("creator")).game
users = [wallet_of(game, User.objects.create_user(name)).user for name in names]
tokens = {user.username: Token.issue(user=user, name="faults")[1] for user in [game.owner, *users]}
key = ServerKey.issue(game=game, name="faults", scopes=["players"])[1]
print(json.dumps([key, tokens.pop("creator"), tokens]))
"""
# The limits stay on, since counting is one more thing that must not hang, but out of reach.
RATES = {"CARDGAME_RATE_WRITES": "1000000/minute", "CARDGAME_RATE_SERVER_WRITES": "1000000/minute"}


def run(folder, database, *, actions, faults, seed, clients=16, minutes=math.inf, tell=lambda news: None):
    """Play through the faults and return what happened. Its "failures" are empty if every promise held."""
    with ExitStack() as stack:
        postgres = redis = store = None
        env = dict(RATES)
        for feature in features():
            env |= getattr(feature, "ENV", {})
        if database == "postgresql":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            store, storage = stack.enter_context(object_store())
            env |= {**storage, "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        site = stack.enter_context(Site(folder, env, workers=2))
        names = [f"player{n}" for n in range(max(1, clients // 2))]
        game_file = with_game_keys(ECONOMY)
        made = site.manage("shell", "--no-imports", "-c", SET_UP, input=json.dumps([game_file, names]))
        server_key, owner_token, tokens = json.loads(made.stdout)
        players, tally, started = [Player(*pair) for pair in tokens.items()], Tally(), time.monotonic()
        cast = Cast(players, server_key, owner_token)
        for feature in features():
            if hasattr(feature, "around"):
                stack.enter_context(feature.around(cast, partial(_ask, site)))
        threads = [
            Client(f"{seed}-{n}", site.port, players[n % len(players)], cast, tally) for n in range(clients)
        ]
        for thread in threads:
            thread.start()
        try:
            mishaps = Mishaps(site, postgres, redis, store, random.Random(seed))
            recovered = partial(_wait_for_a_new_reward, site, cast, tally)
            inflicted = _inflict(mishaps, recovered, tally, actions, faults, started + 60 * minutes, tell)
            _audit(site, tally)  # under live traffic
        finally:
            tally.stop.set()
            for thread in threads:
                thread.join()
        seconds = round(time.monotonic() - started)
        if not tally.failures:
            _compare(site, cast, tally)
        counts = _audit(site, tally, "--replay-all")
    return {
        "database": database,
        "seed": seed,
        "clients": clients,
        "seconds": seconds,
        "actions": {"all": tally.done, **tally.actions},
        "refused": tally.refused,
        "faults": {"all": inflicted.total(), **inflicted},
        "answers": dict(tally.answers),
        "slowest_answer_in_seconds": tally.slowest,
        "audited": counts,
        "failures": tally.failures + mishaps.late,
    }


def _inflict(mishaps, recovered, tally, actions, faults, deadline, tell):
    """Go through every kind of fault in a shuffled order, and again, spread evenly over the actions."""
    kinds, inflicted, order = mishaps.all(), Counter(), []
    step = actions // (faults + 1)

    def is_over():
        return tally.stop.is_set() or time.monotonic() > deadline

    def play_until(count):
        wait_until(lambda: tally.done >= count or is_over(), f"action {count}", timeout=3600)

    for number in range(1, faults + 1):
        play_until(max(number * step, tally.done + step // 2))
        recovered()  # or the next fault could restart a worker that the last one hung
        if is_over():
            break
        order = order or mishaps.random.sample(list(kinds), len(kinds))
        tally.during = order.pop()
        tell(f"Fault {number} of {faults}, after {tally.done:,} actions: {tally.during}")
        kinds[tally.during]()
        inflicted[tally.during] += 1
    play_until(max(actions, tally.done + step // 2))
    return inflicted


def _ask(site, token, route, body=None):
    line = Line(site.port, Tally())
    with closing(line.connection):
        return line.ask(token, route, body)[1]


def _wait_for_a_new_reward(site, cast, tally):
    """Fail the run unless a match that is reported from now on gets paid."""

    def newest(query=""):
        found = _ask(site, cast.server_key, f"matches/?limit=1{query}")["results"]
        return found[0]["id"] if found else 0

    def is_paid():
        time.sleep(0.5)
        return tally.stop.is_set() or newest("&status=paid") > before

    before = newest()
    try:
        wait_until(is_paid, f"a new reward, after: {tally.during}", timeout=300)
    except TimeoutError as error:
        tally.failures.append(str(error))
        tally.stop.set()


def _audit(site, tally, *flags):
    report = json.loads(site.manage("audit", "--json", *flags, check=False).stdout)
    tally.failures += [f"audit: {example}" for check in report["checks"] for example in check["examples"]]
    return report["counts"]


def _compare(site, cast, tally):
    line = Line(site.port, Tally())

    def all_paid():
        time.sleep(0.2)
        return not line.ask(cast.server_key, "matches/?status=pending&limit=1")[1]["results"]

    try:
        wait_until(all_paid, "every reward to be paid", timeout=300)
        for feature in features():
            if hasattr(feature, "finish"):
                feature.finish(cast, partial(_ask, site))
    except (TimeoutError, AssertionError) as error:
        tally.failures.append(str(error))
    for player in cast.players:
        found = found_by(lambda route, token=player.token: line.ask(token, route)[1])
        for name, expected in player.books.expected().items():
            if found[name] != expected:
                tally.failures.append(f"{player.name}: {name} is {found[name]!s:.300}, not {expected!s:.300}")
    line.connection.close()


def main():
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument(
        "database", choices=["sqlite", "postgresql"], help="postgresql also uses Redis and a stand-in for S3"
    )
    for name, default in (("actions", 50_000), ("faults", 50), ("clients", 16), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    parser.add_argument("--minutes", type=float, default=math.inf, help="end the play early, after this long")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the site's data and log")
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory(prefix="cardgame-faults-") as temporary:
        folder = (options.pop("keep") or Path(temporary)).resolve()
        record = run(folder, **options, tell=lambda news: print(news, file=sys.stderr))
    print(json.dumps(record, indent=2))
    sys.exit(1 if record["failures"] else 0)


if __name__ == "__main__":
    main()
