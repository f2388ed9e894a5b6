"""The window of a headless browser, which Chromium draws although nobody sees it."""

from contextlib import suppress

from playwright.async_api import Error, Page

from brow_use.browser import scripts

_HEIGHT = 100


async def roll_up(page: Page) -> None:
    """Leaves little but the toolbar. The page keeps its viewport, its frame rate and its screenshots.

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
