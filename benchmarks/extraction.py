"""Whether `extract_data` grows in step with a list: 1,000 rows against 10,000, in each kind of list."""

import asyncio
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from benchmarks.serving import brow_use_server, call, web_server

SIZES = (1000, 10_000)
_PAGE = 250
_HEAD = "<!doctype html><link rel=icon href=data:,><table style='table-layout:fixed; width:900px'><thead><tr>"
_HEAD += "<th>Order<th>Customer<th>Total<th>Paid<tbody id=rows>"
_MORE = """<button id=more>Load more</button><script>let at = %d; more.onclick = async () => {
  rows.insertAdjacentHTML("beforeend", await (await fetch(`/rows?size=%d&from=${at}`)).text());
  more.hidden = (at += %d) >= %d; }</script>"""
_VIRTUAL = """<!doctype html><link rel=icon href=data:,><div role=grid><p role=row><b role=columnheader>Order</b></p>
<div id=view style="height:700px; overflow:auto"><div id=space style="height:%dpx; position:relative"></div></div>
<script>(view.onscroll = () => {
  const first = Math.floor(view.scrollTop / 20), count = Math.min(40, %d - first);
  space.innerHTML = Array.from({length: count}, (_, n) => `<div role=row style="position:absolute;
    top:${(first + n) * 20}px"><span role=gridcell>A-${first + n}</span></div>`).join(""); })()</script>"""
KINDS = {"one": "One table", "next": "Next, 250 a page", "more": "Load more, 250 at a time", "virtual": "Virtual grid"}


def _rows(first: int, last: int) -> str:
    row = "<tr><td><a href=/orders/{0}>A-{0}</a><td>Customer {1}<td>{0}.50<td><input type=checkbox checked>"
    return "".join(row.format(number, number % 40) for number in range(first, last))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = {name: int(value) for name, value in parse_qsl(address.query)}
        size, first = query["size"], query.get("from", 0)
        part = _rows(first, min(first + _PAGE, size))
        onward = f"<a href='?size={size}&from={first + _PAGE}'>Next</a>" * (first + _PAGE < size)
        pages = {
            "/one": lambda: f"{_HEAD}{_rows(0, size)}</table>",
            "/next": lambda: f"{_HEAD}{part}</table>{onward}",
            "/more": lambda: f"{_HEAD}{part}</table>{_MORE % (_PAGE, size, _PAGE, size)}",
            "/rows": lambda: part,
            "/virtual": lambda: _VIRTUAL % (size * 20, size),
        }
        body = pages[address.path]().encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def run() -> list[str]:
    return asyncio.run(_measure())


async def _measure() -> list[str]:
    lines = ["| List | 1,000 rows, s | 10,000 rows, s | Ratio |", "|---|---|---|---|"]
    with web_server(_Handler) as url:
        async with brow_use_server() as client:

            async def seconds(kind: str, size: int) -> float:
                await call(client, "navigate", url=f"{url}/{kind}?size={size}")
                began = time.perf_counter()
                reply = await call(client, "extract_data", format="csv")
                if not reply.startswith(f"{size} records"):
                    raise SystemExit(f"{kind}, {size} rows: {reply}")
                return time.perf_counter() - began

            await seconds("one", 10)
            for kind, name in KINDS.items():
                small, large = [await seconds(kind, size) for size in SIZES]
                lines.append(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.1f} |")
    return [*lines, "", "Target: about 10, which is linear."]
