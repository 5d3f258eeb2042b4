from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from accounts.players import find_player
from collecting.quotas.forms import QuotaForm
from collecting.quotas.usage import own_quotas, set_quotas, use_of
from guards import commands
from guards.refusals import Invalid


class Command(commands.Command):
    help = "Changes the quotas that are given, and shows an account's use of each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        for quota in settings.QUOTAS:
            parser.add_argument(f"--{quota.replace('_', '-')}", help="a number, or `default` for the site's")

    def handle(self, name: str, **options: Any) -> None:
        user = find_player(name)
        given = {quota: options[quota] for quota in settings.QUOTAS if options[quota] is not None}
        form = QuotaForm(
            own_quotas(user.pk) | {q: "" if text == "default" else text for q, text in given.items()}
        )
        if not form.is_valid():
            raise Invalid.of_fields({quota: list(map(str, texts)) for quota, texts in form.errors.items()})
        if given:
            set_quotas(user.pk, form.cleaned_data)
        for use in use_of(user.pk).values():
            self.stdout.write(f"{use.label}: {use.used:,} of {use.quota:,}")
