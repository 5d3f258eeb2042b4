"""Reads which sign-in providers the operator has switched on, as django-allauth's settings."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from cardgame import environment as env


def sign_in_providers() -> dict[str, dict[str, Any]]:
    """Return SOCIALACCOUNT_PROVIDERS. A provider whose variables are all unset is left out."""
    providers: dict[str, dict[str, Any]] = {}
    for name in ("discord", "google"):
        if app := _together(name.upper(), client_id="CLIENT_ID", secret="SECRET"):
            providers[name] = {"APP": app}
    if key := env.text("CARDGAME_STEAM_API_KEY"):
        providers["steam"] = {
            "APP": {"client_id": "steam", "secret": key},
            # Steam is asked about each sign-in, so no shared secret has to be stored.
            "SERVERS": [{"openid_url": "https://steamcommunity.com/openid", "stateless": True}],
        }
    if app := _together("OIDC", url="URL", client_id="CLIENT_ID", secret="SECRET"):
        del app["url"]
        about = {"server_url": env.url("CARDGAME_OIDC_URL", "https", "http"), "oauth_pkce_enabled": True}
        name = env.text("CARDGAME_OIDC_NAME", "OpenID Connect")
        providers["openid_connect"] = {
            "APPS": [{**app, "provider_id": "sso", "name": name, "settings": about}]
        }
    return providers


def _together(provider: str, **endings: str) -> dict[str, str]:
    """Read variables that are set all together or not at all."""
    names = {key: f"CARDGAME_{provider}_{ending}" for key, ending in endings.items()}
    missing = [name for name in names.values() if not env.text(name)]
    if 0 < len(missing) < len(names):
        raise ImproperlyConfigured(f"Signing in with {provider} also needs {' and '.join(missing)}.")
    return {} if missing else {key: env.text(name) for key, name in names.items()}
