"""What `serve --demo` adds: the demo games, and two accounts to try them with."""

import json
import secrets
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from accounts.models import User
from cardgame.serving.demo_trades import post_demo_offers
from collecting.gamefile.importing import import_game
from guards.refusals import Refusal

GAMES = Path(__file__).resolve().parents[1] / "demo"
ROLES = {"creator": "owns the demo games and runs the site's admin", "player": "an ordinary account"}
# Marks the accounts that were made here, so that a real person named "creator" is never given the games.
ADDRESS = "{}@demo.invalid"
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def install_demo() -> list[str]:
    """Add whatever has not been added before, and return lines that say how to sign in.

    The notes are readable by this system user alone, who could read the database anyway.
    """
    path = settings.DATA_DIR / "demo.json"
    notes: dict[str, Any] = json.loads(path.read_text()) if path.exists() else {"passwords": {}, "games": []}
    lines = []
    with transaction.atomic():
        if not User.objects.exists():
            notes["games"] = []  # the database is new, whatever the folder remembers
        accounts = {role: account_for(role, notes) for role in ROLES}
        for file in sorted(GAMES.glob("*.yaml")):
            lines += add_game(file, accounts["creator"], notes["games"])
        path.touch(mode=0o600)
        path.write_text(json.dumps(notes))
    lines.append("Sign in as")
    for role, account in accounts.items():
        password = notes["passwords"].get(role, "")
        if password and account.check_password(password):
            lines.append(f"  {account.username:<9} password {password}   ({ROLES[role]})")
        else:
            lines.append(f"  {account.username:<9} with the password you set; `changepassword` sets another")
    return lines


def account_for(role: str, notes: dict[str, Any]) -> User:
    email = ADDRESS.format(role)
    if account := User.objects.filter(email=email, is_superuser=role == "creator").order_by("pk").first():
        return account
    name = role
    while User.objects.filter(username__iexact=name).exists():
        name = f"{role}{secrets.randbelow(100)}"
    password = "-".join("".join(secrets.choice(PASSWORD_LETTERS) for _ in range(4)) for _ in range(4))
    notes["passwords"][role] = password
    create = User.objects.create_superuser if role == "creator" else User.objects.create_user
    return create(name, email, password)


def add_game(file: Path, creator: User, added: list[str]) -> list[str]:
    """Import each demo game once, so that the creator's edits stay, and so does its deletion."""
    if file.name in added or creator.games.filter(slug=file.stem).exists():
        return []
    try:
        with transaction.atomic():
            post_demo_offers(import_game(file.read_bytes(), creator).game)
    except Refusal as refusal:
        return [f"The demo game {file.stem} was not added: {refusal.detail}"]
    added.append(file.name)
    return []
