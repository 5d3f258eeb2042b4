"""Every setting that an operator may change comes from the environment; docs/operators.md lists them."""

import ssl
import sys
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from cardgame import environment as env
from cardgame.providers import sign_in_providers
from guards import limits

django_stubs_ext.monkeypatch()

DATA_DIR = env.data_folder()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.switch("CARDGAME_DEBUG", False)
REDIS_URL = env.url("REDIS_URL", "redis", "rediss")
SITE_URL = env.url("CARDGAME_URL", "https", "http").rstrip("/")
DEFAULT_PLAN = env.choice("CARDGAME_DEFAULT_PLAN", "pro", "free")
OPEN_GAME_CREATION = env.switch("CARDGAME_OPEN_GAME_CREATION", True)
ALLOW_PRIVATE_ADDRESSES = env.switch("CARDGAME_ALLOW_PRIVATE_ADDRESSES", False)
FETCH_PICTURES = env.switch("CARDGAME_FETCH_PICTURES", True)
RATE_LIMITS = env.switch("CARDGAME_RATE_LIMITS", True)
RATES = {
    name: env.text(f"CARDGAME_RATE_{name.upper()}", default)
    for name, default in {
        "writes": "1200/minute",
        "guest_writes": "12000/minute",
        "server_writes": "60000/minute",
        "sign_in": "10/5 minutes",
        "sign_in_address": "300/5 minutes",
        "sign_in_account": "100/5 minutes",
        "sign_up": "100/10 minutes",
        "mail": "5/15 minutes",
        "mail_address": "60/hour",
        "gift_code": "40/10 minutes",
        "gift_code_address": "2000/10 minutes",
        "gift_code_visitor": "300/10 minutes",
        "data_export": "20/hour",
    }.items()
}
# What one account may have, unless staff give it other figures.
QUOTAS = {
    name: env.number(f"CARDGAME_QUOTA_{name.upper()}", default)
    for name, default in {"games": 50, "cards": 250_000, "storage_mb": 20_000, "webhooks": 100}.items()
}
# Event streams that one web process keeps open.
STREAMS_PER_ACCOUNT = env.number("CARDGAME_STREAMS_PER_ACCOUNT", 50)
STREAMS_PER_ADDRESS = env.number("CARDGAME_STREAMS_PER_ADDRESS", 2000)
# How many proxies add to X-Forwarded-For. `serve` speaks no TLS, so an https site has at least one.
PROXIES = env.number("CARDGAME_PROXIES", 1 if SITE_URL.startswith("https://") else 0)
THREADS = max(1, env.number("CARDGAME_THREADS", 8))
CACHE_BYTES = max(16, env.number("CARDGAME_CACHE_MB", 256)) * limits.MEGABYTE
LONG_TASKS = max(1, env.number("CARDGAME_LONG_TASKS", 8))

SOCIALACCOUNT_PROVIDERS = sign_in_providers()

INSTALLED_APPS = [
    "cardgame",
    "guards",
    "accounts",
    "live",
    "collecting",
    "shop",
    "matches",
    "tabletop",
    "balancing",
    "operations",
    "unfold.apps.BasicAppConfig",
    "collecting.admin.apps.CreatorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    # Steam needs it. Installed on every site, so that a backup's tables never depend on a setting.
    "allauth.socialaccount.providers.openid",
    *(f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS),
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "cardgame.access_log.AccessLogMiddleware",
    "cardgame.metrics.LatencyMiddleware",
    "cardgame.health.ProbeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "operations.clients.sessions.ServerOwnedSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "guards.problems.RefusalMiddleware",
    "guards.rates.RateMiddleware",
    "accounts.signed_out.SignedOutMiddleware",
    "guards.repeated_forms.RepeatedFormMiddleware",
]
ROOT_URLCONF = "cardgame.urls"
WSGI_APPLICATION = "cardgame.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = env.text("CARDGAME_TIME_ZONE", "UTC")

# Storage

DATABASES = {"default": env.database(DATA_DIR)}
# For allauth's OpenID app, whose migration has 32-bit ids. Our apps each ask for 64 bits.
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
# A silent Redis must cost a request a second at most.
REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }
STORAGES = {
    "default": env.upload_storage(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# What a service raises when it is away or refuses. The caller gets a 503.
OUTAGE_ERRORS = ["redis.RedisError"]
if "bucket_name" in STORAGES["default"]["OPTIONS"]:
    OUTAGE_ERRORS += [
        "botocore.exceptions.BotoCoreError",
        "botocore.exceptions.ClientError",
        "boto3.exceptions.Boto3Error",
    ]
MEDIA_ROOT = DATA_DIR / "uploads"
MEDIA_URL = "/media/"
STATIC_URL = "/static/"
STATICFILES_DIRS = [env.ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
WHITENOISE_MAX_AGE = 600
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_FORM_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.MAX_FORM_FIELDS

# Security

ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
    # The admin's theme and Swagger UI need inline code, and the rest of the API is not HTML.
    "EXCLUDE_URL_PREFIXES": ["/admin/", "/api/"],
}
# Which origins are allowed is decided by operations/clients/origins.py. Cookies never are.
CORS_URLS_REGEX = r"/(api/v1|events|media|art|\.well-known)/"
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "last-event-id",
    "prefer",
    "x-request-id",
]
CORS_EXPOSE_HEADERS = ["idempotent-replay", "retry-after", "x-request-id"]
CORS_PREFLIGHT_MAX_AGE = 600

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordForm",
}
SOCIALACCOUNT_ADAPTER = "accounts.social.Adapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # or a real name or an address would become the public username
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_RATE_LIMITS = False  # allauth's counters race; guards.rates limits these pages
DEFAULT_FROM_EMAIL = env.text("CARDGAME_EMAIL_FROM", f"cardgame@{urlsplit(SITE_URL).hostname or 'localhost'}")
EMAIL_TIMEOUT = 10
_email_url = env.url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "filemail")
if _email_url.startswith("smtp") and not SITE_URL:
    raise ImproperlyConfigured(
        "EMAIL_URL needs CARDGAME_URL, so that the links in mail lead to this site only."
    )
globals().update(environ.Env.email_url_config(_email_url or "consolemail://"))
if _email_url.startswith("smtp"):
    EMAIL_BACKEND = "cardgame.mail.EmailBackend"

# REST

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["guards.rates.WriteThrottle"],
    "DEFAULT_PARSER_CLASSES": ["guards.exact_json.ExactJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["guards.exact_json.ExactJSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "guards.exact_json.AnyAccept",
    "DEFAULT_PAGINATION_CLASS": "guards.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "guards.openapi.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "guards.problems.handle_api_error",
    "COERCE_DECIMAL_TO_STRING": False,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "cardgame",
    "DESCRIPTION": "Wallets, packs, collections and matches of every game on this site.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/games/\{game\}(?=/.))?",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Choices stay inline: many unrelated fields are called "kind" or "status".
    "POSTPROCESSING_HOOKS": [],
}

# Celery. A task only hurries work: what must happen is a row in the database, which a sweep also finds.

CELERY_BROKER_TRANSPORT: str | None = None
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
    if REDIS_URL.startswith("rediss://"):  # unless told, the broker checks no certificate
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    _broker = DATA_DIR / "broker"
    (_broker / "queue").mkdir(parents=True, exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "cardgame.serving.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_broker / "queue"),
        "data_folder_out": str(_broker / "queue"),
        "control_folder": str(_broker / "control"),
        "polling_interval": 0.1,
    }
# A worker that is given no --queues takes both.
QUICK_QUEUE, LONG_QUEUE = "celery", "long"
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in (QUICK_QUEUE, LONG_QUEUE)}
CELERY_TASK_ROUTES = ["guards.background.route"]
CELERY_TASK_PUBLISH_RETRY = False
# Celery would close the whole pool before and after each task. See cardgame/celery.py.
CELERY_DB_REUSE_MAX = sys.maxsize
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60  # on macOS each process loads Django afresh, all of them at once
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "schedule")

# Watching

METRICS_TOKEN = env.text("CARDGAME_METRICS_TOKEN")
if METRICS_TOKEN:
    env.share_metrics_between_processes(DATA_DIR)
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "cardgame.logs.TextFormatter"},
        "json": {"()": "cardgame.logs.JsonFormatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": env.choice("CARDGAME_LOG_FORMAT", "text", "json"),
        }
    },
    "root": {
        "handlers": ["stderr"],
        "level": env.choice("CARDGAME_LOG_LEVEL", "warning", "info", "debug").upper(),
    },
    # A refusal is an ordinary answer, not a warning.
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
