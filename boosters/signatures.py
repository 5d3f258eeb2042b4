"""Ed25519 signatures on receipts and commitments. Keys and signatures are written in hex."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, ConfigDict, Field

from boosters.recipe import digest_of

Purpose = Literal["receipt", "commitment"]


class Signature(BaseModel):
    """A document's `signature`. Anyone can write any `site`; only that site's list of keys confirms it."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)
    site: Annotated[str, Field(max_length=300)]
    key: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    value: Annotated[str, Field(pattern="^[0-9a-f]{128}$")]


class Signer:
    """Signs documents in a site's name."""

    def __init__(self, private_key: str, site: str = "") -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
        self.public_key = self._key.public_key().public_bytes_raw().hex()
        self.site = site

    def sign(self, purpose: Purpose, document: Mapping[str, Any]) -> dict[str, Any]:
        """Return the document with a `signature`."""
        value = self._key.sign(_message(purpose, document, self.site, self.public_key)).hex()
        return {**document, "signature": {"site": self.site, "key": self.public_key, "value": value}}


def signature_holds(purpose: Purpose, document: Mapping[str, Any], signature: Signature) -> bool:
    """Say whether the holder of the signature's key signed exactly this document."""
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature.key))
    try:
        key.verify(bytes.fromhex(signature.value), _message(purpose, document, signature.site, signature.key))
    except InvalidSignature:
        return False
    return True


def _message(purpose: Purpose, document: Mapping[str, Any], site: str, key: str) -> bytes:
    # The checksum comes last and covers the signature, so a verifier that knows no signatures still agrees.
    body = {name: value for name, value in document.items() if name != "checksum"}
    return f"cardgame {purpose} {digest_of(body | {'signature': {'site': site, 'key': key}})}".encode()
