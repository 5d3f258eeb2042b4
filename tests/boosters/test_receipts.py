import copy
import json
import random
from pathlib import Path

import pytest

from boosters.opening import Pack, open_packs
from boosters.receipts import NotAReceipt, build_receipt, mix, read_receipt, verify
from boosters.recipe import digest_of
from tests.boosters import second_dealer
from tests.boosters.generated import MODES, packs_of

GOLDEN = json.loads((Path(__file__).parent / "golden_receipts.json").read_text())


def receipts_of(recipe, count):
    seeds = [(digest_of(n), f"lucky ☘ {n}") for n in range(count)]
    keys = [str(n) for n in range(len(recipe.pity))]
    packs = open_packs([Pack(recipe, mix(*pair), keys) for pair in seeds], {}, lambda codes: {})
    return [
        build_receipt(
            {"opening": n, "opened_at": "2026-01-01T00:00:00+00:00"},
            server_seed=server_seed,
            client_seed=client_seed,
            recipe=recipe.to_json(),
            state=pack.state,
            cards=[card.to_json() for card in pack.cards],
        )
        for n, ((server_seed, client_seed), pack) in enumerate(zip(seeds, packs, strict=True))
    ]


def leaves(value, path=()):
    if value and isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def changed(receipt, path, value, reseal=False):
    receipt = place = copy.deepcopy(receipt)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    if reseal:
        receipt["recipe_hash"] = digest_of(receipt["recipe"])
        receipt["checksum"] = digest_of({key: each for key, each in receipt.items() if key != "checksum"})
    return receipt


def passes(receipt):
    try:
        return verify(receipt).ok
    except NotAReceipt:
        return False


@pytest.mark.parametrize("mode", MODES)
def test_a_dealer_written_from_the_docs_agrees_with_ours(mode):
    for keys, recipe in packs_of(mode, 25, history=True):
        for receipt in receipts_of(recipe, 10):
            assert second_dealer.verifies(json.loads(json.dumps(receipt))), keys


def test_receipts_issued_by_the_first_release_still_verify():
    """Never regenerate this file: players hold receipts like these."""
    assert {receipt["recipe"]["mode"] for receipt in GOLDEN} == set(MODES)
    assert [verify(receipt).faults for receipt in GOLDEN] == [[]] * len(GOLDEN)


def test_a_change_to_any_field_fails():
    receipt = GOLDEN[-1]
    for path, value in leaves(receipt):
        other = (
            value[:-1] + ("1" if value.endswith("0") else "0") if isinstance(value, str) else (value or 0) + 1
        )
        assert not passes(changed(receipt, path, other)), path
    assert not passes({**receipt, "note": "extra"})
    assert not any(passes({k: v for k, v in receipt.items() if k != key}) for key in receipt)


@pytest.mark.parametrize(
    ("path", "value", "failed"),
    [
        (("cards", 0, "code"), "better", ["cards"]),
        (("cards", 0, "refund"), 99, ["cards"]),
        (("state", "owned", "unread"), 1, ["cards"]),
        (("client_seed",), "another", ["cards"]),
        (("server_seed",), "f" * 64, ["commitment", "cards"]),
    ],
)
def test_a_fresh_checksum_does_not_save_a_forged_deal(path, value, failed):
    verdict = verify(changed(GOLDEN[-1], path, value, reseal=True))
    assert [name for name, passed in verdict.checks.items() if not passed] == failed


def test_a_mangled_recipe_gets_a_verdict_and_never_a_crash():
    rng = random.Random(1)
    for receipt in GOLDEN:
        paths = [path[: rng.randint(1, len(path))] for path, _ in leaves(receipt["recipe"])]
        for path in rng.sample(paths, 40):
            junk = rng.choice([None, -1, 0, 199, 10**30, "0", "9" * 5_000, "\ud800", [], {}, True, 1.5])
            assert verify(changed(receipt, ("recipe", *path), junk, reseal=True)).checks["checksum"]


@pytest.mark.parametrize("document", [None, [], "text", {}, {**GOLDEN[0], "client_seed": "\ud800"}])
def test_other_documents_are_not_receipts(document):
    with pytest.raises(NotAReceipt, match="This is not a receipt"):
        verify(document)


@pytest.mark.parametrize("text", ['{"cards": [], "cards": []}', "[" * 100_000, "1" * 5_000, b"\xff\xfe\xfd"])
def test_text_that_is_ambiguous_or_not_json_is_refused(text):
    with pytest.raises(NotAReceipt, match="cannot be read as JSON"):
        read_receipt(text)


def test_a_recipe_larger_than_any_pack_is_not_dealt():
    slots = [{"least": 200, "most": 200, "roll": {"tiers": [0], "weights": ["1"]}}] * 200
    verdict = verify(changed(GOLDEN[-1], ("recipe", "plan", "layouts", 0, "slots"), slots, reseal=True))
    assert (verdict.checks["cards"], verdict.odds_digest) == (False, None)
