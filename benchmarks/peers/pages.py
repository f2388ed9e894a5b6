"""The pages on which the servers are measured."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from benchmarks.serving import web_server

ANSWER_SECONDS = 0.3

_FRAME = (Path(__file__).parent / "shop.html").read_text("utf-8")
_CUSTOMERS = ["Acme Ltd", "Borealis GmbH", "Cedar & Sons", "Dunmore Freight", "Elm Street Tools", "Fjord Marine"]


def _table() -> str:
    pick = random.Random(1)
    rows = "".join(
        f'<tr><td><a href="/orders/{number}">A-{number}</a></td><td>{pick.choice(_CUSTOMERS)}</td>'
        f"<td>2026-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}</td>"
        f'<td><span class="badge">{pick.choice(["Open", "Paid", "Shipped"])}</span></td>'
        f'<td>{pick.uniform(5, 900):.2f}</td><td><button class="count">Edit</button></td></tr>\n'
        for number in range(1001, 1251)
    )
    head = "".join(f"<th>{name}</th>" for name in ("Order", "Customer", "Date", "Status", "Total", "Actions"))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


@contextmanager
def serving_pages(manual: Path | None = None) -> Iterator[str]:
    """Serves /small, /table and /manual, and gives the server's address."""
    pages = {"/small": _FRAME.replace("<!-- content -->", ""), "/table": _FRAME.replace("<!-- content -->", _table())}
    if manual:
        pages["/manual"] = manual.read_text("utf-8")

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            path, _, query = self.path.partition("?")
            if path == "/stock":
                time.sleep(ANSWER_SECONDS)
            body = (f"Stock check {query} is done" if path == "/stock" else pages.get(path, "")).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with web_server(Handler) as url:
        yield url
