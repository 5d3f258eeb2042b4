from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from pydantic import BaseModel, ValidationError

from boosters.receipts import NotAReceipt, Verdict, read_receipt, verify
from guards import commands
from shop.receipts.keys import KEYS_PATH, REVOKED


class _Key(BaseModel):
    public_key: str
    status: str


class _PublishedKeys(BaseModel):
    keys: list[_Key]


class Command(commands.Command):
    help = "Deals a pack again from its receipt alone, with no database. Exits 0 only if it matches."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("receipt", help="a receipt or a signed commitment, as a JSON file")
        parser.add_argument("--commitment", default="", help="as you noted it while the pack was sealed")
        parser.add_argument(
            "--keys", metavar="FILE", help=f"a site's {KEYS_PATH}; fail unless one of those keys signed it"
        )

    def handle(
        self, *args: Any, receipt: str, commitment: str, keys: str | None = None, **options: Any
    ) -> None:
        try:
            document = read_receipt(commands.read_file(receipt))
            verdict = verify(document, commitment)
        except NotAReceipt as error:
            raise CommandError(error) from error
        if not verdict.ok:
            raise CommandError(" ".join(["This receipt does not verify.", *verdict.faults]))
        who = _who_signed(verdict, keys)
        if verdict.only_commitment:
            self.stdout.write(f"Verified: a commitment for sealed pack {document['sealed']}.")
            self.stdout.write(f"Commitment: {document['commitment']}\n{who}")
            return
        self.stdout.write("Verified: these seeds, this recipe and this state deal exactly these cards.")
        for card in document["cards"]:
            self.stdout.write(f"  {card['name']!r} ({card['rarity']!r})")
        self.stdout.write(
            f"Commitment: {document['commitment']}\nFingerprint of the odds: {verdict.odds_digest}\n{who}"
        )


def _who_signed(verdict: Verdict, keys_file: str | None) -> str:
    """Say who signed. With a file of keys, refuse a signature that is not by one of them."""
    if not (signature := verdict.signature):
        if keys_file:
            raise CommandError("This receipt is not signed, so nothing shows who issued it.")
        return "Not signed: nothing shows who issued it."
    if not keys_file:
        site = f", which says that it is {signature.site!r}" if signature.site else ""
        advice = f"To confirm whose it is, give --keys that site's {KEYS_PATH}."
        return f"Signed by the key {signature.key}{site}.\n{advice}"
    try:
        published = _PublishedKeys.model_validate_json(commands.read_file(keys_file))
    except ValidationError as error:
        raise CommandError(f"{keys_file} is not a site's list of keys, as at {KEYS_PATH}.") from error
    status = next((key.status for key in published.keys if key.public_key == signature.key), None)
    if status is None:
        raise CommandError(f"It was signed by the key {signature.key}, which is not in {keys_file}.")
    if status == REVOKED:
        raise CommandError(f"It was signed by the key {signature.key}, which the site has revoked.")
    return f"Signed by the key {signature.key}, which is in {keys_file}."
