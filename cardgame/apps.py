from django.apps import AppConfig


class OpenIdConfig(AppConfig):
    """allauth's OpenID app, which Steam needs. Its own migration has 32-bit ids, and it does not say so."""

    default = False
    name = "allauth.socialaccount.providers.openid"
    default_auto_field = "django.db.models.AutoField"
