"""brow-use beside three other MCP servers for browsers: the size of their snapshots, and the time to act and read."""

import asyncio
from dataclasses import dataclass

from benchmarks.peers.measures import Audit, Measured, audit, click_and_read, open_and_read
from benchmarks.peers.pages import serving_pages
from benchmarks.peers.servers import MODULES, PACKAGES, all_servers, install

ROUNDS = 15
SLOW_ROUNDS = 5
MANUAL = MODULES / "npm/docs/output/using-npm/config.html"


@dataclass(frozen=True)
class Row:
    what: str
    cells: list[str]
    target: str
    result: str
    holds: bool

    def __str__(self) -> str:
        verdict = f"{'yes' if self.holds else '**no**'}: {self.result}"
        return f"| {' | '.join([self.what, *self.cells, self.target, verdict])} |"


def run() -> list[str]:
    install()
    return asyncio.run(_measure())


async def _measure() -> list[str]:
    with serving_pages(MANUAL) as site:
        small, table, manual = f"{site}/small", f"{site}/table", f"{site}/manual"
        async with all_servers() as servers:
            tables = [await server.open(table) for server in servers]
            manuals = [await server.open(manual) for server in servers]
            on_small = [await click_and_read(server, small, "Add", ROUNDS) for server in servers]
            on_table = [await click_and_read(server, table, "Edit", ROUNDS) for server in servers]
            late = [await click_and_read(server, small, "Check stock", SLOW_ROUNDS, slow=True) for server in servers]
            opening = [await open_and_read(server, table, small, ROUNDS) for server in servers]
        rows = [
            _size("a 250-row table, characters", tables, await audit(tables[-1], table)),
            _size("a long manual page, characters", manuals, await audit(manuals[-1], manual)),
            _click("click and read, small page, ms", on_small, 0.2),
            _click("click and read, the table, ms", on_table, 0.4, under=500),
            _late(late),
            _opening(opening),
        ]
    return [
        f"| | {' | '.join(server.name for server in servers)} | target | holds |",
        "|---" * (len(servers) + 3) + "|",
        *map(str, rows),
        "",
        f"Through MCP, in one run, on the same headless Chromium. Times are medians of {ROUNDS} rounds "
        f"({SLOW_ROUNDS} for the late answer), after one to warm up. The peers are {', '.join(PACKAGES[:3])}. "
        f"The manual is the page on config from {PACKAGES[3]}.",
    ]


def _size(what: str, snapshots: list[str], found: Audit) -> Row:
    *peers, ours = sizes = [len(snapshot) for snapshot in snapshots]
    share = ours / min(peers)
    target = "at most 0.5 of the smallest, nothing dropped"
    result = f"{share:.2f}, {len(found.dropped) or 'nothing'} dropped"
    result += f" (the page's text alone is {found.text_length:,}, or {found.text_length / min(peers):.2f})"
    return Row(what, [f"{size:,}" for size in sizes], target, result, share <= 0.5 and not found.dropped)


def _click(what: str, found: list[Measured], most: float, under: int = 0) -> Row:
    ours, share = found[-1], found[-1].ms / found[0].ms
    target = f"at most {most} of Playwright MCP" + f", under {under} characters" * bool(under)
    cells = [f"{one.ms:.0f}" + f" (seen {one.seen}/{ROUNDS})" * (one.seen < ROUNDS) for one in found]
    holds = share <= most and ours.seen == ROUNDS and (not under or ours.characters < under)
    return Row(what, cells, target, f"{share:.2f}" + f", {ours.characters} characters" * bool(under), holds)


def _late(found: list[Measured]) -> Row:
    share = found[-1].ms / found[0].ms
    return Row(
        "answer arrives 300 ms after the click: seen",
        [f"{one.seen}/{SLOW_ROUNDS} in {one.ms:.0f} ms" for one in found],
        f"{SLOW_ROUNDS}/{SLOW_ROUNDS}, in at most 0.5 of Playwright MCP's time",
        f"{share:.2f}",
        found[-1].seen == SLOW_ROUNDS and share <= 0.5,
    )


def _opening(found: list[Measured]) -> Row:
    share = found[-1].ms / min(one.ms for one in found[:-1])
    cells = [f"{one.ms:.0f}" for one in found]
    return Row("open the table and read it, ms", cells, "at most 0.85 of the fastest", f"{share:.2f}", share <= 0.85)
