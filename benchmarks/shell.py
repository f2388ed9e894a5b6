"""`brow-use browser` beside the shell commands of agent-browser and Playwright: the time to click and read."""

import asyncio
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

from benchmarks.peers.measures import Measured, click_and_read
from benchmarks.peers.pages import serving_pages
from benchmarks.peers.servers import MODULES, PACKAGES, first_match, install
from benchmarks.serving import throwaway_home

ROUNDS = 15


class _Command:
    """Each call is a new process, as it is for an agent."""

    def __init__(self, home: Path, *program: str | Path, **settings: str) -> None:
        self._home, self._program = home, [str(word) for word in program]
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(home), **settings}

    def call(self, *words: str) -> str:
        return subprocess.run(
            [*self._program, *words], cwd=self._home, env=self._environment, capture_output=True, text=True, check=True
        ).stdout


class BrowUse(_Command):
    name = "brow-use"

    def __init__(self, home: Path) -> None:
        program = Path(sysconfig.get_path("scripts"), "brow-use")
        super().__init__(home, program, "browser", BROW_USE_BROWSER=f"{home}/chromium")

    async def open(self, url: str) -> str:
        return self.call("open", url, "--max-chars", "0")

    async def click(self, ref: str) -> str:
        return self.call("click", ref)

    def button(self, snapshot: str, name: str) -> str:
        return first_match(rf'button "{name}" (@e\d+)', snapshot)


class AgentBrowser(_Command):
    """Its native program is called directly, as a global install does, without its Node wrapper."""

    name = "agent-browser"

    def __init__(self, home: Path) -> None:
        machine = "x64" if platform.machine() == "x86_64" else "arm64"
        program = MODULES / f"agent-browser/bin/agent-browser-{sys.platform}-{machine}"
        program.chmod(0o755)
        settings = {"AGENT_BROWSER_EXECUTABLE_PATH": f"{home}/chromium", "AGENT_BROWSER_NO_VERSION_CHECK": "1"}
        super().__init__(home, program, **settings)

    async def open(self, url: str) -> str:
        self.call("open", url)
        return self.call("snapshot")

    async def click(self, ref: str) -> str:
        return self.call("click", ref) + self.call("snapshot")

    def button(self, snapshot: str, name: str) -> str:
        return "@" + first_match(rf'button "{name}".*?ref=(\w+)', snapshot)


class PlaywrightCli(_Command):
    name = "Playwright CLI"

    def __init__(self, home: Path) -> None:
        settings = {
            "PLAYWRIGHT_MCP_EXECUTABLE_PATH": f"{home}/chromium",
            "PLAYWRIGHT_MCP_BROWSER": "chromium",
            "NO_UPDATE_NOTIFIER": "1",
        }
        super().__init__(home, MODULES / ".bin/playwright-cli", **settings)

    async def open(self, url: str) -> str:
        return self._with_snapshot(self.call("open", url))

    async def click(self, ref: str) -> str:
        return self._with_snapshot(self.call("click", ref))

    def button(self, snapshot: str, name: str) -> str:
        return first_match(rf'button "{name}".*?\[ref=(\w+)\]', snapshot)

    def _with_snapshot(self, reply: str) -> str:
        """Its replies name a file. An agent would need another call to read that; here it is free."""
        return reply + (self._home / first_match(r"\[Snapshot\]\((.*?)\)", reply)).read_text("utf-8")


def run() -> list[str]:
    install()
    kinds = (PlaywrightCli, AgentBrowser, BrowUse)
    small, table = zip(*(asyncio.run(_measure(kind)) for kind in kinds), strict=True)
    return [
        f"| Click and read | {' | '.join(kind.name for kind in kinds)} | Ratio to the best peer | Target |",
        "|---" * 6 + "|",
        *_rows("a small page", small, 2),
        *_rows("a 250-row table", table, 1),
        "",
        f"Medians of {ROUNDS} rounds, after one to warm up. The peers are {PACKAGES[4]} and {PACKAGES[2]}.",
    ]


async def _measure(kind: type[BrowUse | AgentBrowser | PlaywrightCli]) -> tuple[Measured, Measured]:
    with serving_pages() as site, throwaway_home() as home:
        command = kind(home)
        try:
            small = await click_and_read(command, f"{site}/small", "Add", ROUNDS)
            return small, await click_and_read(command, f"{site}/table", "Edit", ROUNDS)
        finally:
            command.call("close")


def _rows(page: str, found: tuple[Measured, ...], most: int) -> list[str]:
    *peers, ours = found
    times = [f"{one.ms:.0f}" + (f" (seen {one.seen}/{ROUNDS})" if one.seen < ROUNDS else "") for one in found]
    sizes = [f"{one.characters:,}" for one in found]
    slower, longer = ours.ms / min(p.ms for p in peers), ours.characters / min(p.characters for p in peers)
    return [
        f"| {page}, ms | {' | '.join(times)} | {slower:.2f} | at most {most} |",
        f"| {page}, characters | {' | '.join(sizes)} | {longer:.3f} | under 1 |",
    ]
