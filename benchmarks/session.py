"""What session mode costs: click and read through the extension, against the default mode in the same run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.peers.measures import Measured, click_and_read
from benchmarks.peers.pages import serving_pages
from benchmarks.peers.servers import BrowUse
from benchmarks.serving import BROW_USE, brow_use_server, call, chromium, mcp_server, throwaway_home
from tests.support.user_chrome import UserChrome

TURNS = 5
ROUNDS = 8
MOST = 1.5
_PAGES = [("a small page", "/small", "Add"), ("a 250-row table", "/table", "Edit")]


def run() -> list[str]:
    return asyncio.run(_measure())


async def _measure() -> list[str]:
    lines = ["| click and read, ms | default mode | session mode | target | holds |", "|---" * 5 + "|"]
    with serving_pages() as site:
        async with brow_use_server() as client, _in_pinned_tab(f"{site}/small") as session:
            for what, path, button in _PAGES:
                found: dict[BrowUse, list[Measured]] = {BrowUse(client): [], session: []}
                # In turns, so that a change in the machine's load falls on both.
                for _ in range(TURNS):
                    for server, turns in found.items():
                        turns.append(await click_and_read(server, site + path, button, ROUNDS))
                lines.append(_row(what, *found.values()))
    return [
        *lines,
        "",
        f"Through MCP, on the same headless Chromium. Each time is the median of {TURNS} turns' medians, of {ROUNDS} "
        "clicks each. Session mode works in a pinned tab in the background, through the real extension.",
    ]


def _row(what: str, default: list[Measured], session: list[Measured]) -> str:
    base, ours = (median(turn.ms for turn in turns) for turns in (default, session))
    missed = sum(ROUNDS - turn.seen for turn in (*default, *session))
    verdict = "yes" if ours <= MOST * base and not missed else "**no**"
    result = f"{ours / base:.2f}" + f", {missed} replies lacked the change" * bool(missed)
    return f"| {what} | {base:.0f} | {ours:.0f} | at most {MOST} times | {verdict}: {result} |"


@asynccontextmanager
async def _in_pinned_tab(url: str) -> AsyncIterator[BrowUse]:
    with throwaway_home() as home, UserChrome(home, chromium()) as chrome:
        await chrome.open_tab(url, active=False)
        async with mcp_server(BROW_USE, home, {"BROW_USE_HOME": str(chrome.home)}) as client:
            await call(client, "set_mode", mode="session")
            await call(client, "tabs", action="select", id=1)
            yield BrowUse(client)
