from argparse import ArgumentParser
from datetime import date, datetime, time
from typing import Any

from django.utils import timezone

from accounts.models import Plan
from accounts.players import find_player
from guards import commands


class Command(commands.Command):
    help = "Sets an account's plan."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("plan", choices=Plan.values)
        parser.add_argument("--until", type=date.fromisoformat, help="its last day, as YYYY-MM-DD")

    def handle(self, name: str, plan: str, until: date | None, **options: Any) -> None:
        user = find_player(name)
        user.plan = plan
        user.plan_ends = timezone.make_aware(datetime.combine(until, time.max)) if until else None
        user.save(update_fields=["plan", "plan_ends"])
        self.stdout.write(f"{user.username} is on the {plan} plan{f' until {until}' if until else ''}.")
