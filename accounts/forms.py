"""django-allauth's forms, in this site's words. settings.ACCOUNT_FORMS names them."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.tokens import personal_tokens


class SignInForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")


class OffersToRevokeTokens:
    """Adds a checkbox to a password form that revokes the user's API tokens, which outlive a password."""

    user: Any
    fields: dict[str, forms.Field]
    cleaned_data: dict[str, Any]
    revokes_by_default = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and (count := personal_tokens(self.user).count()):
            label = ngettext("Also revoke my %d API token", "Also revoke my %d API tokens", count)
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=label % count,
                label_suffix="",
                help_text=_("A token keeps working after the password changes, unless you revoke it."),
                initial=self.revokes_by_default,
                required=False,
            )

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()


class ChangePasswordForm(OffersToRevokeTokens, allauth_forms.ChangePasswordForm):
    pass


class ResetPasswordForm(OffersToRevokeTokens, allauth_forms.ResetPasswordKeyForm):
    revokes_by_default = True  # A reset often follows a break-in.
