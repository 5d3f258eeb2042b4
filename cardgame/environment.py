"""Reads the environment, and says what is wrong with it."""

import os
import secrets
import socket
import sqlite3
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
# A wheel carries templates/ and static/ inside the package.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE
# The keep-alives notice a lost machine while a request waits for its answer, and keep an idle line open.
POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
URL_OPTIONS = {"HOST": "host", "PORT": "port", "NAME": "dbname", "USER": "user", "PASSWORD": "password"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, *options: str) -> str:
    """Read a variable that must be one of the options. The first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be one of {', '.join(options)}.")
    return value


def switch(name: str, default: bool) -> bool:
    on, off = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
    return choice(name, *(on + off if default else off + on)) in on


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be a whole number.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if value and value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    return value


def data_folder() -> Path:
    default = ASSETS / "data" if IN_CHECKOUT else platformdirs.user_data_path("cardgame")
    folder = Path(text("CARDGAME_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}). Set CARDGAME_DATA_DIR to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := text("CARDGAME_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists():
        # A link either appears whole or fails, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text().strip()
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = (
        environ.Env.db_url_config(address) if address else {"NAME": folder / "db.sqlite3"}
    )
    # Without Redis, rate limits are counted in SQLite too.
    if sqlite3.sqlite_version_info < (3, 35) and not (address.startswith("postgres") and text("REDIS_URL")):
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and cardgame needs 3.35 or later."
            " Use a newer Python, or set DATABASE_URL and REDIS_URL."
        )
    if not address.startswith("postgres"):
        return {
            "ENGINE": "cardgame.sqlite",
            "NAME": str(config["NAME"]),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite has no row locks: every transaction takes the one write lock at its start.
                "transaction_mode": "IMMEDIATE",
                "timeout": 15,
                # FULL, so that an answered purchase survives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    # libpq's URLs give a socket's folder as an escaped host, or give any part after the "?".
    config["HOST"] = unquote(config["HOST"])
    for setting, option in URL_OPTIONS.items():
        config[setting] = str(config.get("OPTIONS", {}).pop(option, config[setting]))
    pool = {
        "min_size": 1,
        "max_size": number("CARDGAME_DATABASE_CONNECTIONS", 16),
        "timeout": 4,
        # Give up early and start afresh on demand: a long back-off would outlast the outage.
        "reconnect_timeout": 2,
    }
    return config | {
        "ENGINE": "cardgame.postgresql",
        "DISABLE_SERVER_SIDE_CURSORS": True,  # PgBouncer's transaction mode cannot carry them
        "OPTIONS": {**POSTGRESQL_TIMEOUTS, "pool": pool, **config.get("OPTIONS", {})},
    }


def share_metrics_between_processes(folder: Path) -> None:
    """Give the node's processes one folder for their metrics. Call it before importing prometheus_client."""
    # By host name, since containers repeat process ids.
    files = os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", str(folder / "metrics" / socket.gethostname()))
    Path(files).mkdir(parents=True, exist_ok=True)


def upload_storage() -> dict[str, Any]:
    if not (bucket := text("CARDGAME_S3_BUCKET")):
        # An upload is named by its content, so writing over it changes nothing.
        return {
            "BACKEND": "django.core.files.storage.FileSystemStorage",
            "OPTIONS": {"allow_overwrite": True},
        }
    try:
        from boto3.s3.transfer import TransferConfig  # type: ignore[import-untyped]
        from botocore.config import Config  # type: ignore[import-untyped]
    except ImportError:
        raise ImproperlyConfigured("CARDGAME_S3_BUCKET needs the s3 extra: pip install '.[s3]'") from None

    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": text("CARDGAME_S3_ENDPOINT") or None,
            # By default a silent store holds a request for five minutes.
            "client_config": Config(connect_timeout=3, read_timeout=5, retries={"total_max_attempts": 2}),
            "transfer_config": TransferConfig(num_download_attempts=1, use_threads=False),
        },
    }
