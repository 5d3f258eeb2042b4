"""What an account's own tables hold about a person."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from accounts.models import Token, User
from accounts.personal_tables import Mention, PersonalTable

TABLES = [
    PersonalTable(EmailAddress, "user", "email_addresses", "email verified primary", erased=True),
    PersonalTable(Token, "user", "tokens", "name starts_with created_at", erased=True),
    Mention(LogEntry, "user"),
    Mention(User, "linked_account"),
]


def leave(user: User) -> None:
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    ).delete()
    user.groups.clear()
    user.user_permissions.clear()
