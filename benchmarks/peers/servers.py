"""The four servers, each used in the quickest way it offers to act and then see the whole page or its change."""

import re
import subprocess
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Protocol

from mcp import Client

from benchmarks.serving import DOWNLOADS, brow_use_server, call, mcp_server, throwaway_home

# npm itself is here for its manual.
PACKAGES = (
    "@playwright/mcp@0.0.86",
    "chrome-devtools-mcp@1.13.0",
    "agent-browser@0.41.2",
    "npm@10.9.2",
    "@playwright/cli@0.1.22",
)
MODULES = DOWNLOADS / "peers" / "node_modules"


class Server(Protocol):
    name: str

    async def open(self, url: str) -> str:
        """Goes there, and reads all of the page."""

    async def click(self, ref: str) -> str:
        """Clicks, and reads the result."""

    def button(self, snapshot: str, name: str) -> str:
        """The ref of the first button with this name."""


def first_match(pattern: str, snapshot: str) -> str:
    found = re.search(pattern, snapshot)
    if found is None:
        raise LookupError(f"{pattern} is not in:\n{snapshot[:1000]}")
    return found[1]


class BrowUse:
    name = "brow-use"

    def __init__(self, client: Client) -> None:
        """The server may be in either mode."""
        self._client = client

    async def open(self, url: str) -> str:
        return await call(self._client, "navigate", url=url, maxChars=0)

    async def click(self, ref: str) -> str:
        return await call(self._client, "click", target=ref)

    def button(self, snapshot: str, name: str) -> str:
        return first_match(rf'button "{name}" (@e\d+)', snapshot)


class PlaywrightMcp:
    name = "Playwright MCP"

    def __init__(self, client: Client, home: Path) -> None:
        self._client, self._home = client, home

    async def open(self, url: str) -> str:
        return self._with_snapshot(await call(self._client, "browser_navigate", url=url))

    async def click(self, ref: str) -> str:
        return self._with_snapshot(await call(self._client, "browser_click", target=ref))

    def button(self, snapshot: str, name: str) -> str:
        return first_match(rf'button "{name}".*?\[ref=(\w+)\]', snapshot)

    def _with_snapshot(self, reply: str) -> str:
        """Its replies name a file. An agent would need another call to read that; here it is free."""
        return reply + (self._home / first_match(r"\[Snapshot\]\((.*?)\)", reply)).read_text("utf-8")


class DevTools:
    name = "chrome-devtools-mcp"

    def __init__(self, client: Client) -> None:
        self._client = client

    async def open(self, url: str) -> str:
        await call(self._client, "navigate_page", pageId=1, url=url)
        return await call(self._client, "take_snapshot", pageId=1)

    async def click(self, ref: str) -> str:
        return await call(self._client, "click", pageId=1, uid=ref, includeSnapshot=True)

    def button(self, snapshot: str, name: str) -> str:
        return first_match(rf'uid=(\w+) button "{name}"', snapshot)


class AgentBrowser:
    name = "agent-browser"

    def __init__(self, client: Client) -> None:
        self._client = client

    async def open(self, url: str) -> str:
        await call(self._client, "agent_browser_open", url=url)
        return await self._snapshot()

    async def click(self, ref: str) -> str:
        await call(self._client, "agent_browser_click", selector=ref)
        return await self._snapshot()

    def button(self, snapshot: str, name: str) -> str:
        return "@" + first_match(rf'button "{name}".*?ref=(\w+)', snapshot)

    async def _snapshot(self) -> str:
        # By default it lists controls only, and so would show no answer.
        return await call(self._client, "agent_browser_snapshot", interactive=False)


def install() -> None:
    done = MODULES.parent / "installed"
    if not done.exists() or done.read_text() != " ".join(PACKAGES):
        MODULES.parent.mkdir(parents=True, exist_ok=True)
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
        subprocess.run(
            ["npm", "install", "--prefix", MODULES.parent, *quietly, *PACKAGES], check=True, stdout=subprocess.DEVNULL
        )
        done.write_text(" ".join(PACKAGES))


@asynccontextmanager
async def all_servers() -> AsyncIterator[list[Server]]:
    """Ours comes last."""
    async with AsyncExitStack() as stack:

        async def start(home: Path, script: str, *arguments: str, **settings: str) -> Client:
            command = ["node", str(MODULES / script), *arguments]
            return await stack.enter_async_context(mcp_server(command, home, settings))

        home = stack.enter_context(throwaway_home())
        flags = ["--headless", "--isolated", "--viewport-size=1280x800", f"--executable-path={home}/chromium"]
        playwright = PlaywrightMcp(await start(home, "@playwright/mcp/cli.js", *flags), home)

        home = stack.enter_context(throwaway_home())
        devtools = await start(
            home,
            "chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js",
            *("--headless", "--isolated", "--viewport=1280x800", f"--executablePath={home}/chromium"),
            *("--no-usage-statistics", "--no-performance-crux"),
            CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS="1",
            CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS="1",
        )

        home = stack.enter_context(throwaway_home())
        agent_browser = await start(
            home,
            "agent-browser/bin/agent-browser.js",
            "mcp",
            AGENT_BROWSER_EXECUTABLE_PATH=f"{home}/chromium",
            AGENT_BROWSER_NO_VERSION_CHECK="1",
            AGENT_BROWSER_IDLE_TIMEOUT_MS="300000",
        )
        # Its browser belongs to a daemon, which would outlive the server.
        stack.push_async_callback(call, agent_browser, "agent_browser_close")

        ours = await stack.enter_async_context(brow_use_server())
        yield [playwright, DevTools(devtools), AgentBrowser(agent_browser), BrowUse(ours)]
