"""Manages the windows of a headless browser, which Chromium draws although nobody sees them."""

import uuid
from contextlib import suppress

from playwright.async_api import BrowserContext, Error, Page

from brow_use.browser import scripts

_HEIGHT = 100
_OPEN_MS = 10_000


async def context_id(page: Page) -> str | None:
    """Returns Chromium's id for the page's context. Pass a page that is still blank, as a busy one may never answer."""

    async def ask() -> str:
        session = await page.context.new_cdp_session(page)
        info = await session.send("Target.getTargetInfo")
        await session.detach()
        return str(info["targetInfo"]["browserContextId"])

    with suppress(Error):
        return await scripts.untraced(page.main_frame, ask)
    return None


async def own_window(context: BrowserContext, owner: str) -> Page | None:
    """Opens a page in a window of its own, or returns None if the browser cannot. `owner` is the context's id.

    A tab behind another gets a frame about once a second, and each click and screenshot waits for one or two.
    """
    assert context.browser
    blank = f"about:blank#{uuid.uuid4().hex}"
    with suppress(Error):
        session = await context.browser.new_browser_cdp_session()
        async with context.expect_page(lambda page: page.url == blank, timeout=_OPEN_MS) as opened:
            await session.send("Target.createTarget", {"url": blank, "newWindow": True, "browserContextId": owner})
        await session.detach()
        return await opened.value
    return None


async def roll_up(page: Page) -> None:
    """Shrinks the window to little more than its toolbar. The page keeps its viewport, frame rate and screenshots.

    While a page loads, each frame of the tab's spinner redraws the whole window, which without a graphics card is a
    third of the browser's work. A minimised window would save as much, but is slow to give a screenshot.
    """

    async def resize() -> None:
        session = await page.context.new_cdp_session(page)
        window = await session.send("Browser.getWindowForTarget")
        await session.send("Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": {"height": _HEIGHT}})
        await session.detach()

    with suppress(Error):
        await scripts.untraced(page.main_frame, resize)
