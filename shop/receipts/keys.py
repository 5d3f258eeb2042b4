"""Makes, publishes and rotates the site's signing key, which is in the database and so in every backup."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone

from boosters.receipts import Verdict
from boosters.signatures import Signer
from guards.refusals import NotFound
from guards.transactions import action
from shop.receipts.models import SigningKey

KEYS_PATH = "/.well-known/cardgame-keys.json"
CURRENT, RETIRED, REVOKED = SigningKey.Status.values
TRUSTED = (CURRENT, RETIRED)
UNKNOWN = "unknown"  # the status of a key that was never this site's


def current_key() -> SigningKey:
    """Return the key that signs today. The first call makes it."""
    if key := SigningKey.objects.filter(status=CURRENT).first():
        return key
    private_key = secrets.token_hex(32)
    new = {"private_key": private_key, "public_key": Signer(private_key).public_key}
    return SigningKey.objects.get_or_create(status=CURRENT, defaults=new)[0]


def site_signer() -> Signer:
    return Signer(current_key().private_key, settings.SITE_URL)


def status_of(public_key: str) -> str:
    return SigningKey.objects.filter(pk=public_key).values_list("status", flat=True).first() or UNKNOWN


def signed_by(verdict: Verdict) -> dict[str, Any] | None:
    """Say who signed a verified document and whether that is this site, or None if no signature holds."""
    if not (signature := verdict.signature):
        return None
    status = status_of(signature.key)
    return {"key": signature.key, "site": signature.site, "status": status, "this_site": status in TRUSTED}


def published_keys() -> dict[str, Any]:
    """Describe every key that the site has had, newest first."""
    current_key()
    keys = SigningKey.objects.order_by("-created_at").values(
        "public_key", "status", "created_at", "retired_at"
    )
    return {"site": settings.SITE_URL, "algorithm": "Ed25519", "keys": list(keys)}


@action()
def rotate_key() -> SigningKey:
    """Retire the current key and return a new one. What the old one signed still verifies."""
    _retire(SigningKey.objects.filter(status=CURRENT), RETIRED)
    return current_key()


@action()
def revoke_key(public_key: str) -> None:
    """Publish that a key may have leaked. If it is the current one, a new one takes over."""
    if status_of(public_key) == UNKNOWN:
        raise NotFound(f"This site has never had the key {public_key}.")
    _retire(SigningKey.objects.filter(pk=public_key), REVOKED)
    current_key()


def _retire(keys: Any, status: str) -> None:
    keys.filter(retired_at=None).update(retired_at=timezone.now())
    keys.update(status=status, private_key="")


def keys_before_restore() -> list[SigningKey]:
    has_table = SigningKey._meta.db_table in connection.introspection.table_names()
    return list(SigningKey.objects.all()) if has_table else []


@action()
def keep_through_restore(earlier: Iterable[SigningKey]) -> None:
    """Add to the restored keys those that the replaced site had, so that no restore undoes a rotation."""
    for key in sorted(earlier, key=lambda key: key.status == CURRENT):
        if key.status != CURRENT and status_of(key.pk) != REVOKED:
            key.save()
        elif status_of(key.pk) == UNKNOWN:
            if SigningKey.objects.filter(status=CURRENT).exists():  # the backup's own goes on signing
                key.status, key.private_key, key.retired_at = RETIRED, "", timezone.now()
            key.save()
