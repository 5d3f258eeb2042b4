import hashlib
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.core.management import CommandError, call_command

from boosters.receipts import verify
from boosters.recipe import digest_of
from boosters.signatures import Signer
from operations.backups.restoring import restore
from operations.backups.saving import back_up
from shop.granting import grant
from shop.opening import open_sealed
from shop.receipts.keys import KEYS_PATH, current_key, revoke_key, rotate_key
from shop.receipts.models import SigningKey
from tests.support.games import api_client

API = "/api/v1/games/ember"


@pytest.fixture
def documents(game, ann, settings):
    """(a pack's signed commitment, its receipt)"""
    settings.SITE_URL = "https://cards.test"
    client, [pack] = api_client(ann), grant(game, ann, pack="standard").sealed
    promise = client.get(f"{API}/commitments/{pack.pk}/").json()
    assert client.get(f"{API}/commitments/").json()["results"] == [promise]
    assert pack.secret_seed not in json.dumps(promise)
    [opening] = open_sealed(game, ann, [pack.pk]).openings
    return promise, client.get(f"{API}/openings/{opening.pk}/receipt/").json()


def without(document, *names):
    return {name: value for name, value in document.items() if name not in names}


def with_checksum(document):
    body = without(document, "checksum")
    return {**body, "checksum": digest_of(body)}


def verdict(client, document):
    return client.post("/api/v1/receipts/verify/", document, content_type="application/json").json()


def test_a_stranger_checks_both_signatures_as_the_manual_says(documents, client):
    [key] = client.get(KEYS_PATH).json()["keys"]
    assert set(key) == {"public_key", "status", "created_at", "retired_at"}
    assert documents[0]["commitment"] == documents[1]["commitment"]
    for purpose, document in zip(("commitment", "receipt"), documents, strict=True):
        body = without(document, "checksum") | {"signature": without(document["signature"], "value")}
        digest = hashlib.sha256(json.dumps(body, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key["public_key"])).verify(
            bytes.fromhex(document["signature"]["value"]), f"cardgame {purpose} {digest}".encode()
        )
        who = {"key": key["public_key"], "site": "https://cards.test", "status": "current", "this_site": True}
        assert (verdict(client, document)["ok"], verdict(client, document)["signed_by"]) == (True, who)
        assert "This site signed it." in client.post("/verify/", {"text": json.dumps(document)}).text


def test_an_edit_breaks_the_signature_even_with_a_new_checksum(documents, client):
    promise, receipt = documents
    elsewhere = {"signature": receipt["signature"] | {"site": "https://other.test"}}
    for change in ({"game": "other"}, {"opening": 0}, {"player": "bob"}, elsewhere):
        answer = verdict(client, with_checksum(receipt | change))
        assert [name for name, passed in answer["checks"].items() if not passed] == ["signature"]
        assert (answer["ok"], answer["signed_by"]) == (False, None)
    assert not verify(promise | {"commitment": "0" * 64}).ok
    assert not verify(promise, "0" * 64).ok
    assert verdict(client, receipt | {"signature": {"key": "x"}})["code"] == "invalid"


def test_only_the_sites_own_keys_confirm_who_issued_a_receipt(documents, client, tmp_path, capsys):
    receipt, keys, path = documents[1], tmp_path / "keys.json", tmp_path / "receipt.json"
    forged = with_checksum(Signer("1" * 64, "https://cards.test").sign("receipt", receipt))
    unsigned = with_checksum(without(receipt, "signature"))

    def run(document, *options):
        keys.write_bytes(client.get(KEYS_PATH).content)
        path.write_text(json.dumps(document))
        call_command("verify_opening", path, *options)
        return capsys.readouterr().out

    def refused(document, by_command, by_page):
        with pytest.raises(CommandError, match=by_command):
            run(document, "--keys", keys)
        assert by_page in client.post("/verify/", {"text": json.dumps(document)}).text
        assert not (verdict(client, document)["signed_by"] or {}).get("this_site")

    assert "Not signed" in run(unsigned)
    refused(unsigned, "not signed", "It is not signed")
    refused(forged, "which is not in", "This site did not sign it")
    call_command("rotate_signing_key")
    old = receipt["signature"]["key"]
    assert all(f"{old}, which is in" in run(each, "--keys", keys) for each in documents)
    assert verdict(client, receipt)["signed_by"]["status"] == "retired"
    assert list(SigningKey.objects.exclude(private_key="")) == [current_key()] != [SigningKey(pk=old)]
    call_command("rotate_signing_key", revoke=old)
    refused(receipt, "has revoked", "has since revoked")


def test_first_readers_agree_on_one_key(race):
    assert len({key.pk for key in race([current_key] * 6)}) == 1


@pytest.mark.both_databases
def test_a_restore_brings_the_key_back_and_undoes_no_rotation(transactional_db, tmp_path):
    def statuses():
        return dict(SigningKey.objects.values_list("pk", "status"))

    first = current_key()
    back_up(backup := tmp_path / "site.zip")
    second = rotate_key()
    revoke_key(first.pk)
    restore(backup, replace=True)
    assert statuses() == {first.pk: "revoked", second.pk: "current"}
    assert current_key().private_key == second.private_key

    SigningKey.objects.all().delete()  # a new machine, which a visitor has made a key on
    newcomer = current_key()
    restore(backup)
    assert statuses() == {first.pk: "current", newcomer.pk: "retired"}
    assert current_key().private_key == first.private_key
