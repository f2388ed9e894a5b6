"""Serves the app on a loopback port."""

import socket
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Self
from urllib.parse import parse_qsl

from brow_use.sample_app.accounts import COOKIE, LoginSessions
from brow_use.sample_app.register import Machine
from brow_use.sample_app.routes import respond
from brow_use.sample_app.seed import fresh_register
from brow_use.sample_app.web import Response, WebRequest

_KEPT_REQUESTS = 10_000
_MAX_BODY = 1_000_000


class SampleApp:
    """Serves fresh data on 127.0.0.1, from a thread, for the length of a `with` block. Port 0 is any free one."""

    def __init__(self, port: int = 0) -> None:
        self.requests: list[tuple[str, str]] = []
        """The latest requests as (method, path with its query), the oldest first."""
        self._port = port
        self._register = fresh_register()
        self._sessions = LoginSessions()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self._server = _Server(self, self._port)
        self._port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.02,), name="sample-app", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}/"

    @property
    def machines(self) -> list[Machine]:
        with self._lock:
            return list(self._register.machines.values())

    def digest(self) -> str:
        """Returns a hash of the business data. Signing in or out does not change it."""
        with self._lock:
            return self._register.digest()

    def answer(self, method: str, target: str, body: str, token: str) -> Response:
        path, _, query = target.partition("?")
        asked = "GET" if method == "HEAD" else method
        parameters, form = dict(parse_qsl(query)), dict(parse_qsl(body))
        with self._lock:
            self.requests.append((method, target))
            del self.requests[:-_KEPT_REQUESTS]
            return respond(WebRequest(asked, path, parameters, form, token, self._register, self._sessions))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # Several tabs connect at once, and a dropped connection is retried only after a second.

    def __init__(self, app: SampleApp, port: int) -> None:
        self.app = app
        self.connections: set[socket.socket] = set()
        super().__init__(("127.0.0.1", port), _Handler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would also look up the host's name, which can take seconds.

    def server_close(self) -> None:
        super().server_close()
        # Kept-alive connections would otherwise go on answering for an app that has stopped.
        for connection in self.connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # Browsers hang up whenever they like.
            super().handle_error(request, str(client_address))


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def _serve(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > _MAX_BODY:
            self.send_error(HTTPStatus.BAD_REQUEST, "Bad Content-Length")
            return
        body = self.rfile.read(int(length)).decode(errors="replace")
        response = self.server.app.answer(self.command, self.path, body, self._token())
        self.send_response(response.status)
        headers = {"Content-Type": response.content_type, "Cache-Control": "no-store", **response.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(response.body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def _token(self) -> str:
        # Not http.cookies: it gives up at the first odd cookie that another app on this host has set.
        cookies = (cookie.strip().partition("=") for cookie in self.headers.get("Cookie", "").split(";"))
        return next((value for name, _, value in cookies if name == COOKIE), "")

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since the terminal belongs to whoever started the app."""
