"""Nothing that a caller sends gets a 500, and every answer fits the OpenAPI document.

For a longer run: ODD_REQUESTS=20 pytest tests/operations/test_odd_requests.py --timeout=0
"""

import json
import os
import random
import re
from dataclasses import replace
from datetime import timedelta
from urllib.parse import quote, urlencode

import httpx
import pytest
import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.core.failures import Failure, FailureGroup

from tests.support.neighbours.routes import calls, openapi, template_of
from tests.support.neighbours.walking import Walk
from tests.support.neighbours.world import World

ROUNDS = int(os.environ.get("ODD_REQUESTS", "1"))
# Making up bodies is slow, so a single round does it only where coins and cards move.
ECONOMY = ("/purchases/", "/openings/", "/grants/", "/matches/", "/crafts/", "/scraps/")
ODD_TEXTS = [str(2**63), "-1", "0", "", "²", "\0", "🃏\u202e'\"%s{0}<b>", "9" * 5000, "1e999", "nan", "../.."]
ODD_VALUES = [
    *ODD_TEXTS,
    "\ud800",
    2**63,
    -(2**63) - 1,
    2**31,
    0.5,
    None,
    True,
    [],
    [2**63],
    [[]],
    {},
    {"r1": 2**63},
]
PAGE_PARAMETERS = [
    "page",
    "p",
    "q",
    "o",
    "cursor",
    "limit",
    "game",
    "pack",
    "rarity",
    "sort",
    "set",
    "cost",
    "deck",
]


@pytest.fixture
def walk(make_game):
    return Walk(World(make_game))


def let_in(walk, prefixes="/"):
    """Each call, with a caller who gets past the route's permission check."""
    world = walk.world
    for call in (call for call in calls(world.published) if call.path.startswith(prefixes)):
        for caller in world.rightful(call):
            if walk.ask(caller, call, rightful=True).status not in (403, 404):
                break
        yield caller, call


def test_odd_ids_parameters_and_fields(walk):
    pick = random.Random(8)
    for caller, call in let_in(walk):
        operation = openapi()["paths"].get(template_of(call.route), {}).get(call.method.lower(), {})
        listed = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
        ids = re.finditer(r"(?<=[/-])\d+(?=[/-])", call.path)
        odd = [replace(call, path=f"{call.path[: at.start()]}{2**63}{call.path[at.end() :]}") for at in ids]
        for _round in range(ROUNDS):
            if names := listed if operation else PAGE_PARAMETERS * (call.method == "GET"):
                query = dict.fromkeys(pick.sample(names, 1 + len(names) // 3), pick.choice(ODD_TEXTS))
                odd.append(replace(call, path=f"{call.path.partition('?')[0]}?{urlencode(query)}"))
            if call.body:
                value = pick.choice(ODD_VALUES if call.is_json else ODD_TEXTS)
                odd.append(replace(call, body=call.body | {pick.choice(list(call.body)): value}))
        for each in odd:
            walk.ask(caller, each, rightful=True)
    assert not walk.faults, "\n".join(walk.faults)


@pytest.mark.slow
def test_schemathesis_finds_no_500_and_no_answer_outside_the_document(walk):
    schema = schemathesis.openapi.from_dict(json.loads(json.dumps(openapi(), default=str)))
    tried = 0
    for caller, call in let_in(walk, ("/api/", "/events/")):
        if call.method.lower() in openapi()["paths"].get(template_of(call.route), {}):
            operation = schema[template_of(call.route)][call.method]
            conform(walk, caller, call, operation)
            if call.is_json and (ROUNDS > 1 or call.path.endswith(ECONOMY)):
                for case in cases(operation):
                    conform(walk, caller, as_call(case, call), operation)
            tried += 1
    assert not walk.faults, "\n".join(walk.faults)
    assert tried == sum(map(len, openapi()["paths"].values()))


def cases(operation):
    """Half valid and half not, for an operation that takes more than an address."""
    found = []
    if not (operation.body or operation.query):
        return found
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(
        max_examples=max(ROUNDS, 10),
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(modes))
    def collect(case):
        found.append(case)

    collect()
    return found


def as_call(case, call):
    """At the real address: a made-up game would get a 404 before anything else was read."""
    query = urlencode(case.query or {}, doseq=True, errors="replace", quote_via=quote)
    is_json = isinstance(case.body, dict | list | str | int | float | None)
    return replace(call, path=f"{call.path}?{query}", body=case.body if is_json else call.body)


def conform(walk, caller, call, operation):
    with transaction.atomic():
        sent = walk.send(caller, call)
        transaction.set_rollback(True)
    walk.check(caller, call, sent.status_code < 500, f"answers {sent.status_code}: {sent.exc_info!r:.300}")
    if sent.get("Content-Type") == "text/event-stream":
        return  # The document says that the body is text; Schemathesis holds each parsed event to that.
    request = httpx.Request(call.method, f"http://testserver{call.path:.2000}")
    answer = httpx.Response(
        sent.status_code, headers=list(sent.items()), content=sent.getvalue(), request=request
    )
    answer.elapsed = timedelta()
    try:
        operation.validate_response(schemathesis.Response.from_httpx(answer, verify=True))
    except (Failure, FailureGroup) as error:
        failures = getattr(error, "exceptions", [error])
        walk.check(
            caller, call, False, f"breaks the document: {[f'{each.message:.300}' for each in failures]}"
        )
