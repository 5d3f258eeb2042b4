from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from accounts.models import Token, User
from accounts.players import find_player
from guards import commands


class Command(commands.Command):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="make the account if there is none")

    @transaction.atomic
    def handle(self, name: str, create: bool, **options: Any) -> None:
        if create and not User.objects.filter(username__iexact=name).exists():
            user = User(username=name)
            user.set_unusable_password()
            user.full_clean()
            user.save()
        self.stdout.write(Token.issue(user=find_player(name), name="Command line")[1])
