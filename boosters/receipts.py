"""Receipts: everything needed to deal a pack again, and the checks that it was dealt that way."""

import hmac
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from boosters.opening import Counter, Opened, Pack, open_packs
from boosters.recipe import Recipe, digest_of
from boosters.signatures import Signature, Signer, signature_holds
from boosters.validation import explain

CheckName = Literal["checksum", "commitment", "recipe", "cards", "signature"]


class NotAReceipt(ValueError):
    """The document lacks a receipt's shape, so there is nothing to check."""


def commitment(server_seed: str) -> str:
    """Return the hash that the player is shown while the pack is sealed."""
    return sha256(server_seed.encode()).hexdigest()


def mix(server_seed: str, client_seed: str) -> bytes:
    """Return the seed of the deal. Neither side can steer it without knowing the other's part."""
    # Not hmac.digest, which hands the interpreter to another thread each time.
    return hmac.new(server_seed.encode(), client_seed.encode(), "sha256").digest()


def build_receipt(
    about: Mapping[str, Any],
    *,
    server_seed: str,
    client_seed: str,
    recipe: Mapping[str, Any],
    state: Mapping[str, Any],
    cards: Sequence[Mapping[str, Any]],
    signer: Signer | None = None,
) -> dict[str, Any]:
    """Write an opening's receipt. `about` says which opening it was, by ids, names and dates."""
    receipt = {
        "format": 1,
        **about,
        "commitment": commitment(server_seed),
        "server_seed": server_seed,
        "client_seed": client_seed,
        "cards": list(cards),
        "state": state,
        "recipe_hash": digest_of(recipe),
        "recipe": recipe,
    }
    if signer:
        receipt = signer.sign("receipt", receipt)
    return {**receipt, "checksum": digest_of(receipt)}


def build_commitment(about: Mapping[str, Any], server_seed: str, signer: Signer) -> dict[str, Any]:
    """Write the signed promise that a sealed pack will be dealt from this seed, which stays secret."""
    promise = {"format": 1, "type": "commitment", **about, "commitment": commitment(server_seed)}
    return signer.sign("commitment", promise)


def replay(recipe: Recipe, server_seed: str, client_seed: str, state: Mapping[str, Any]) -> Opened:
    """Deal the pack again from the state that an opening recorded."""
    counters = {str(index): Counter(**counter) for index, counter in enumerate(state["pity"])}
    pack = Pack(recipe, mix(server_seed, client_seed), list(counters))
    return open_packs([pack], counters, lambda codes: state["owned"])[0]


class _Counter(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    dry: Annotated[int, Field(ge=0)]
    has_hit: bool


class _State(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    pity: list[_Counter]
    owned: dict[str, Annotated[int, Field(ge=0)]]


class _Receipt(BaseModel):
    model_config = ConfigDict(strict=True, str_max_length=10_000)
    format: Literal[1]
    commitment: str
    server_seed: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    client_seed: str
    cards: list[dict[str, Any]]
    state: _State
    recipe_hash: str
    recipe: dict[str, Any]
    checksum: str
    signature: Signature | None = None


class _Commitment(BaseModel):
    model_config = ConfigDict(strict=True, str_max_length=200, extra="forbid")
    format: Literal[1]
    type: Literal["commitment"]
    game: str
    pack: str
    sealed: int
    acquired_at: str
    commitment: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    signature: Signature


@dataclass(frozen=True)
class Verdict:
    checks: dict[CheckName, bool]
    odds_digest: str | None  # to find the odds on the pack's odds page; None if the recipe cannot be dealt
    signature: Signature | None = None  # if it holds. Whose key it is, only the caller can know
    only_commitment: bool = False  # the document is a sealed pack's commitment, and no receipt

    @property
    def ok(self) -> bool:
        return all(self.checks.values())

    @property
    def faults(self) -> list[str]:
        return [FAULTS[name] for name, passed in self.checks.items() if not passed]


FAULTS: dict[CheckName, str] = {
    "checksum": "The checksum does not match: the receipt was changed after it was issued.",
    "commitment": "The server's seed is not the one that it committed to.",
    "recipe": "The recipe does not match its hash.",
    "cards": "Dealing again from these seeds, recipe and state does not give these cards.",
    "signature": "The signature does not match: this is not what was signed.",
}


def read_receipt(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise NotAReceipt(f"This is not a receipt. It cannot be read as JSON: {error}.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a key given twice, with which a person could read one value while the other was checked."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    return found


def verify(document: Any, promised: str = "") -> Verdict:
    """Check a receipt or a signed commitment from anyone. `promised` is the commitment as it was noted."""
    sealed = (
        isinstance(document, dict) and document.get("type") == "commitment" and "checksum" not in document
    )
    shape, promised = _Commitment if sealed else _Receipt, promised.strip().lower()
    try:
        if sealed:
            return _check_commitment(_Commitment.model_validate(document), document, promised)
        return _check(_Receipt.model_validate(document), document, promised)
    except ValidationError as error:
        raise NotAReceipt(f"This is not a receipt. {explain(error, shape, document)}") from None
    except RecursionError:
        raise NotAReceipt("This is not a receipt. It is nested too deeply.") from None


def _check(receipt: _Receipt, document: dict[str, Any], promised: str) -> Verdict:
    try:
        recipe = Recipe.from_json(receipt.recipe)
        replayed = replay(recipe, receipt.server_seed, receipt.client_seed, document["state"])
        dealt, odds_digest = [[card.to_json() for card in replayed.cards], replayed.state], recipe.odds_digest
    except (ValueError, IndexError):  # a recipe that compiling did not write
        dealt, odds_digest = None, None
    body = {key: value for key, value in document.items() if key != "checksum"}
    checks: dict[CheckName, bool] = {
        "commitment": commitment(receipt.server_seed) == receipt.commitment
        and promised in ("", receipt.commitment),
        "recipe": digest_of(receipt.recipe) == receipt.recipe_hash,
        "cards": digest_of(dealt) == digest_of([receipt.cards, document["state"]]),
        "checksum": digest_of(body) == receipt.checksum,
    }
    if receipt.signature:
        checks["signature"] = signature_holds("receipt", document, receipt.signature)
    return Verdict(checks, odds_digest, receipt.signature if checks.get("signature") else None)


def _check_commitment(promise: _Commitment, document: dict[str, Any], promised: str) -> Verdict:
    signed = signature_holds("commitment", document, promise.signature)
    checks: dict[CheckName, bool] = {"commitment": promised in ("", promise.commitment), "signature": signed}
    return Verdict(checks, None, promise.signature if signed else None, only_commitment=True)
