"""Addresses and versions that an operator may bring."""

import os
import subprocess
import sys

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.utils import ConnectionHandler

from cardgame import environment
from tests.support.services import Postgres, Redis, free_port
from tests.support.site import Site


def test_an_old_sqlite_is_refused_unless_nothing_uses_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(os, "environ", {})
    with pytest.raises(ImproperlyConfigured, match=r"needs 3\.35 or later"):
        environment.database(tmp_path)
    os.environ.update(DATABASE_URL="postgres://localhost/cards", REDIS_URL="redis://localhost")
    assert environment.database(tmp_path)["NAME"] == "cards"


@pytest.mark.postgres
def test_every_way_to_write_a_sockets_address_connects(tmp_path, monkeypatch):
    postgres = Postgres()
    folder, port = postgres.folder / "Sockets", postgres.port
    folder.mkdir()
    folder.chmod(0o777)
    postgres.settings["unix_socket_directories"] = str(folder)
    with postgres:
        for url in (
            f"postgres://cardgame@{str(folder).replace('/', '%2F')}:{port}/postgres",
            f"postgresql:///postgres?host={folder}&port={port}&user=cardgame",
            f"postgres://cardgame@/postgres?host={folder}&port={port}",
            f"postgres://cardgame@localhost:{port}/postgres?host={folder}",
            f"postgres://cardgame@/{folder}/postgres?port={port}",
            f"postgres://?dbname=postgres&host={folder}&port={port}&user=cardgame",
        ):
            monkeypatch.setenv("DATABASE_URL", url)
            params = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
            with psycopg.connect(**params.get_connection_params()) as connection:
                assert connection.execute("SELECT inet_client_addr()").fetchone() == (None,), url


class TlsRedis(Redis):
    """Also speaks TLS, with a certificate of its own making for 127.0.0.1."""

    def launch(self, **options):
        self.tls_port, self.certificate = free_port(), self.folder / "certificate.pem"
        request = "req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out certificate.pem -subj /CN=cardgame"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *names], check=True, **options)
        flags = f"--bind 127.0.0.1 --port {self.port} --tls-port {self.tls_port} --tls-auth-clients no"
        flags += " --tls-cert-file certificate.pem --tls-key-file key.pem"
        return subprocess.Popen(["redis-server", *flags.split()], **options)


@pytest.mark.postgres
def test_the_broker_checks_the_certificate_and_name_of_a_rediss_server(tmp_path):
    connect = "from cardgame.celery import app; app.connection_for_write().default_channel"

    def error_of(url):
        env = Site(tmp_path, {"REDIS_URL": url}).env
        return subprocess.run([sys.executable, "-c", connect], env=env, capture_output=True, text=True).stderr

    with TlsRedis() as redis:
        trusting = f"{redis.tls_port}/0?ssl_ca_certs={redis.certificate}"
        assert "CERTIFICATE_VERIFY_FAILED" in error_of(f"rediss://127.0.0.1:{redis.tls_port}/0")
        assert "Hostname mismatch" in error_of(f"rediss://localhost:{trusting}")
        assert error_of(f"rediss://127.0.0.1:{trusting}") == ""
