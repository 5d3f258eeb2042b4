"""What an account's own tables hold about a person."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts.models import Token, User
from accounts.personal_tables import Mention, PersonalTable, nameless

TABLES = [
    PersonalTable(EmailAddress, "user", "email_addresses", "email verified primary", erased=True),
    PersonalTable(
        Token, "user", "tokens", "name starts_with created_at scope expires_at last_used_at", erased=True
    ),
    PersonalTable(
        SocialAccount,
        "user",
        "ways_to_sign_in",
        "provider uid extra_data date_joined last_login",
        erased=True,
    ),
    Mention(LogEntry, "user"),
    PersonalTable(
        User,
        "linked_account",
        "linked_players",
        "external_id display_name",
        {"game": "home_game__slug"},
        erased=False,
    ),
]


def leave(user: User) -> None:
    """Erase what the list above cannot: the admin's log of the account, its rights and its linked players."""
    for player in user.linked_players.all():
        nameless(player.pk).save(force_update=True)
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).delete()
    user.groups.clear()
    user.user_permissions.clear()
