from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from guards import commands
from operations.audit.running import REPLAYED, Report, audit


class Command(commands.Command):
    help = "Checks that every coin, pack and card is accounted for. Safe while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print the report as JSON.")
        parser.add_argument(
            "--replay-all",
            action="store_true",
            help=f"Deal every opening again from its seeds, and not only the latest {REPLAYED:,}.",
        )

    def handle(self, *args: Any, json: bool, replay_all: bool, **options: Any) -> None:
        report = audit(None if replay_all else REPLAYED)
        if json:
            self.print_json({"ok": not report.broken, **asdict(report)})
        else:
            self.describe(report)
        if report.broken:
            raise CommandError(f"The audit failed: {', '.join(report.broken)}.")

    def describe(self, report: Report) -> None:
        for check in report.checks:
            verdict = self.style.ERROR("FAILED") if check.faults else self.style.SUCCESS("ok    ")
            self.stdout.write(f"{verdict} {check.name:<10} {check.promise}")
            for example in check.examples:
                self.stdout.write(f"         {example}")
            if more := check.faults - len(check.examples):
                self.stdout.write(f"         ...and {more:,} more.")
        counts = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in report.counts.items())
        self.stdout.write(f"Checked: {counts}.")
