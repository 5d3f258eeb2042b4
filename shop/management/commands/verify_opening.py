from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from boosters.receipts import NotAReceipt, read_receipt, verify
from guards import commands


class Command(commands.Command):
    help = "Deals a pack again from its receipt alone, with no database. Exits 0 only if it matches."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("receipt", help="a receipt, as a JSON file")
        parser.add_argument("--commitment", default="", help="as you noted it while the pack was sealed")

    def handle(self, *args: Any, receipt: str, commitment: str, **options: Any) -> None:
        try:
            document = read_receipt(commands.read_file(receipt))
            verdict = verify(document, commitment)
        except NotAReceipt as error:
            raise CommandError(error) from error
        if not verdict.ok:
            raise CommandError(" ".join(["This receipt does not verify.", *verdict.faults]))
        self.stdout.write("Verified: these seeds, this recipe and this state deal exactly these cards.")
        for card in document["cards"]:
            self.stdout.write(f"  {card['name']!r} ({card['rarity']!r})")
        self.stdout.write(
            f"Commitment: {document['commitment']}\nFingerprint of the odds: {verdict.odds_digest}"
        )
