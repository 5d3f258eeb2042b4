"""HTTP servers on loopback, for the only addresses that a test may give to `guards.outbound`."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Received(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # past it, a client waits a second to connect


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.command, self.path, headers, body)
        self.server.received.append(request)
        answer = self.server.answer(request)
        with contextlib.suppress(OSError):  # the client may hang up first
            if isinstance(answer, tuple):
                status, headers, body = answer
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                answer = [body]
            for chunk in answer:
                self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_args):
        pass


@contextlib.contextmanager
def loopback_server(answer=lambda request: (200, {}, b""), tls=None):
    """Serve `answer(request)`: (status, headers, body), or an iterator of raw bytes.

    The server has `.url`, `.port` and the list `.received`. Its `.answer` can be replaced.
    """
    with Server(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.answer, server.received, server.port = answer, [], server.server_address[1]
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
