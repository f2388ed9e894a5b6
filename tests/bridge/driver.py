"""Playwright on a bridge, used as the tools use it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import CDPSession, Error, Page, Playwright

from brow_use.bridge.bridge import Bridge
from brow_use.bridge.tabs import DetachReason
from tests.support.user_chrome import UserChrome, until

_GUARDED_TYPES = ("Document", "XHR", "Fetch", "Ping", "Other")


@asynccontextmanager
async def serving(bridge: Bridge, *, wait: bool = True) -> AsyncIterator[Bridge]:
    await bridge.start()
    try:
        if wait:
            await bridge.wait_for_extension(30)
        yield bridge
    finally:
        await bridge.close()


@asynccontextmanager
async def reconnecting(bridge: Bridge) -> AsyncIterator[None]:
    """Waits for a new connection after the block. The time with no connection may be too short to be seen."""
    before = bridge.require_connection()
    yield
    await until(lambda: bridge.connected and bridge.require_connection() is not before, 30)


class Driver:
    def __init__(self, playwright: Playwright, chrome: UserChrome, bridge: Bridge, artifacts: Path) -> None:
        self.playwright, self.chrome, self.bridge, self.artifacts = playwright, chrome, bridge, artifacts
        self.detached: dict[int, DetachReason] = {}
        self.blocked: list[str] = []
        self.undecided: list[str] = []
        bridge.on_detach(self.detached.__setitem__)

    async def connect(self) -> "Driver":
        self.browser = await self.playwright.chromium.connect_over_cdp(
            self.bridge.cdp_url, no_defaults=True, is_local=True, artifacts_dir=self.artifacts
        )
        self.context = self.browser.contexts[0]
        self.context.set_default_timeout(20_000)
        return self

    async def pin(self, url: str, *, active: bool = False) -> tuple[int, Page]:
        tab_id = await self.chrome.open_tab(url, active=active)
        async with self.context.expect_page() as page:
            await self.bridge.pin(tab_id)
        return tab_id, await page.value

    async def own(self, url: str) -> Page:
        page = await self.context.new_page()
        await page.goto(url)
        return page

    async def guard(self, *, pinned: bool) -> CDPSession:
        """Blocks what writes or deletes, unless its address says `allowed`, and never answers for `undecided`."""
        cdp = await self.browser.new_browser_cdp_session()

        async def judge(event: dict) -> None:
            request, verdict = event["request"], {"requestId": event["requestId"]}
            name = request["url"].rpartition("/")[2]
            with suppress(Error):
                if "undecided" in name:
                    self.undecided.append(name)
                elif "allowed" not in name and (request["method"] != "GET" or "delete" in name):
                    await cdp.send("Fetch.failRequest", verdict | {"errorReason": "BlockedByClient"})
                    self.blocked.append(name)
                else:
                    headers = [{"name": k, "value": v} for k, v in (request["headers"] | {"X-Judged": "1"}).items()]
                    await cdp.send("Fetch.continueRequest", verdict | {"headers": headers})

        cdp.on("Fetch.requestPaused", judge)
        self.bridge.guard_pinned = pinned
        await cdp.send("Fetch.enable", {"patterns": [{"urlPattern": "*", "resourceType": t} for t in _GUARDED_TYPES]})
        return cdp

    def cut_line(self) -> None:
        """Breaks the extension's socket with no goodbye, as a server that was killed does."""
        self.bridge.require_connection()._socket.transport.abort()
