"""A small site that remembers each request. Under another host name it is another site."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Seen:
    method: str
    path: str
    body: str
    headers: dict[str, str] = field(repr=False)


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.seen: list[Seen] = []
        self.pages: dict[str, tuple[int, dict[str, str], str]] = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def url(self, path: str = "/", host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.server_port}{path}"

    def add(
        self, path: str, body: str = "", *, host: str = "127.0.0.1", status: int = 200, headers: dict | None = None
    ) -> str:
        kind = "text/javascript" if path.endswith(".js") else "text/html"
        self.pages[path] = (status, {"Content-Type": kind} | (headers or {}), body)
        return self.url(path, host)

    def requests(self, path: str) -> list[Seen]:
        return [seen for seen in self.seen if seen.path == path]

    @property
    def writes(self) -> list[str]:
        return [seen.path for seen in self.seen if seen.method != "GET" or "delete" in seen.path]

    def handle_error(self, *_: object) -> None:
        """Chrome resets connections that it no longer needs."""


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.seen.append(Seen(self.command, self.path, body, {k.lower(): v for k, v in self.headers.items()}))
        plain = (200, {"Content-Type": "text/html"}, f"<title>{self.path}</title><h1>{self.path}</h1>")
        status, headers, text = self.server.pages.get(self.path, plain)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(text.encode()))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass
