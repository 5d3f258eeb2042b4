"""What stands round a production site: PgBouncer, nginx with TLS, and a stand-in for S3."""

import os
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.support.services import Service

PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={postgres} user=cardgame
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 20
"""
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path a; uwsgi_temp_path b; scgi_temp_path c;
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    client_max_body_size 100m;
    location / {{
      proxy_pass http://127.0.0.1:{upstream};
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header X-Request-ID $request_id;
    }}
  }}
}}
"""


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Proxy(Service):
    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class PgBouncer(Proxy):
    def __init__(self, postgres):
        super().__init__()
        self.url = postgres.url.replace(f":{postgres.port}/", f":{self.port}/")
        (self.folder / "pgbouncer.ini").write_text(PGBOUNCER.format(postgres=postgres.port, port=self.port))

    def launch(self, **options):
        return subprocess.Popen([program("pgbouncer"), "pgbouncer.ini"], **options, **self.unprivileged())


class Nginx(Proxy):
    """Set `upstream` to the site's port before starting it."""

    def __init__(self):
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = self.folder / "certificate.pem"
        self.upstream = None

    def launch(self, **options):
        (self.folder / "nginx.conf").write_text(NGINX.format(port=self.port, upstream=self.upstream))
        request = "req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out certificate.pem -subj /CN=cardgame"
        subprocess.run(
            ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True, **options
        )
        flags = ["-p", self.folder, "-c", self.folder / "nginx.conf", "-e", "stderr"]
        return subprocess.Popen([program("nginx"), *flags], **options)


class Bucket(BaseHTTPRequestHandler):
    """As much of S3 as uploads use. It checks no signature."""

    protocol_version = "HTTP/1.1"

    def do_PUT(self):
        self.server.objects[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200, b"")

    def do_DELETE(self):
        self.server.objects.pop(self.path, None)
        self.answer(204, b"")

    def do_GET(self):
        if "?" in self.path:
            return self.answer(200, self.listing().encode())
        found = self.server.objects.get(self.path)
        return self.answer(404 if found is None else 200, found or b"")

    def listing(self):
        bucket, _, query = self.path.partition("?")
        folder = f"{bucket}/{dict(parse_qsl(query)).get('prefix', '')}"
        paths = [path for path in self.server.objects if path.rpartition("/")[0] == folder.rstrip("/")]
        keys = "".join(f"<Contents><Key>{path[len(bucket) + 1 :]}</Key></Contents>" for path in paths)
        return f"<ListBucketResult>{keys}</ListBucketResult>"

    do_HEAD = do_GET

    def answer(self, status, body):
        self.server.awake.wait()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", '"1"')
        self.send_header("Last-Modified", "Wed, 01 Jan 2020 00:00:00 GMT")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *line):
        pass


class Store(ThreadingHTTPServer):
    """Holds `objects`. While `awake` is clear, it accepts requests and never answers."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Bucket)
        self.objects, self.awake = {}, threading.Event()
        self.awake.set()

    def handle_error(self, request, address):
        pass  # a caller who gave up waiting


@contextmanager
def object_store():
    """Give the store, and the settings that point a site at it."""
    with Store() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "CARDGAME_S3_BUCKET": "uploads",
            "CARDGAME_S3_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        try:
            yield server, settings
        finally:
            server.awake.set()
            server.shutdown()
