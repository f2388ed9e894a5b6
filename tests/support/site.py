"""A small web server that a test programs, and that remembers what it received."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ssl import SSLError
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Received:
    method: str
    target: str
    """Path and query."""
    headers: dict[str, str]
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    """Seconds; ends early when the site closes."""
    body_delay: float = 0
    """Between the headers and the body."""


def html(body, title="Test"):
    return f"<!doctype html><meta charset=utf-8><title>{title}</title><link rel=icon href=data:,>{body}"


def redirect(location, status=302, **headers):
    return Answer(status=status, headers={"Location": location, **headers})


class Site:
    """`site["/path"] = answer` takes a page's body, an Answer, or a function from a Received to either."""

    def __init__(self, tls=None):
        """With an SSL context, it serves https."""
        self.routes: dict[str, str | Answer | Callable] = {}
        self.fallback: Callable | None = None
        self.received: list[Received] = []
        self._closing = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def serve(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                answer = site._answer(Received(self.command, self.path, headers, body))
                data = answer.body.encode() if isinstance(answer.body, str) else answer.body
                self.send_response(answer.status)
                sent = {"Content-Type": answer.content_type, "Content-Length": len(data), "Cache-Control": "no-store"}
                for name, value in (sent | answer.headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                site._closing.wait(answer.body_delay)
                self.wfile.write(data)

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = serve

            def handle(self):
                with suppress(ConnectionError, SSLError):
                    super().handle()

            def parse_request(self):
                self.close_connection = True  # Unless the request is read, which decides anew.
                return not site._closing.is_set() and super().parse_request()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.block_on_close = False
        self.port = self._server.server_port
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        scheme = "https" if tls else "http"
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.other_url = f"{scheme}://localhost:{self.port}"
        """The same server as another site."""

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def __setitem__(self, path, answer):
        self.routes[path] = answer

    def page(self, body, path="/"):
        """Serves a page, and returns its address."""
        self.routes[path] = body
        return self.url + path

    @property
    def writes(self):
        return [(r.method, r.target) for r in self.received if r.method not in ("GET", "OPTIONS")]

    def hits(self, prefix):
        return [r.target for r in self.received if r.target.startswith(prefix)]

    def wait_for(self, prefix, seconds=20):
        deadline = time.monotonic() + seconds
        while not self.hits(prefix):
            assert time.monotonic() < deadline, f"no request for {prefix}"
            time.sleep(0.01)

    def _answer(self, request):
        self.received.append(request)
        answer = self.routes.get(request.path, self.fallback)
        answer = answer(request) if callable(answer) else answer
        if answer is None:
            return Answer(html("<h1>Not found</h1>"), 404)
        if isinstance(answer, str):
            return Answer(answer if answer.startswith("<!doctype") else html(answer))
        self._closing.wait(answer.delay)
        return answer
