"""A person at a page that is being recorded. Playwright's mouse and keys make trusted events, as theirs do."""

from contextlib import asynccontextmanager

from playwright.async_api import Error, async_playwright

from brow_use.browser.executable import find_browser
from brow_use.browser.switches import switches
from tests.support.user_chrome import until

SIGN = "getComputedStyle(document.documentElement, '::after').content.includes('Recording')"
_HAS_LOOKED = f"""(since) => {{
    const recording = globalThis[Symbol.for("brow-use")]?.recording;
    if (recording?.kept?.sight && recording.kept.at >= since) return {SIGN};
    if (!recording || recording.askedAt > Math.max(since, Date.now() - 1000)) return false;
    recording.askedAt = Date.now() + 1;
    recording.tell("changed");
}}"""


class Person:
    """Pauses before each action until the recorder has looked, so that no test depends on the machine's speed."""

    def __init__(self, page):
        self.page = page

    async def pause(self):
        async def has_looked():
            try:
                if not began:
                    began.append(await self.page.evaluate("Date.now()"))
                return await self.page.evaluate(_HAS_LOOKED, began[0])
            except Error:  # The page is on its way.
                return False

        began = []
        await until(has_looked, 60)

    async def point_at(self, selector):
        target = self.page.locator(selector)
        await target.wait_for()
        await self.pause()
        box = await target.bounding_box()
        await self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    async def click(self, selector):
        await self.point_at(selector)
        await self.page.mouse.down()
        await self.page.mouse.up()

    async def type(self, selector, text):
        await self.click(selector)
        await self.page.keyboard.press("ControlOrMeta+a")
        await self.page.keyboard.type(text)

    async def press(self, key):
        await self.pause()
        await self.page.keyboard.press(key)

    async def see(self, selector):
        await self.page.locator(selector).wait_for()
        await self.pause()


@asynccontextmanager
async def remote_browser(folder):
    """Gives a headless browser's DevTools endpoint, and a function that finds the person at a page of a site."""
    async with async_playwright() as playwright:
        executable = find_browser(playwright.chromium.executable_path)
        arguments = [*switches(has_display=False), "--remote-debugging-port=0"]
        own = await playwright.chromium.launch_persistent_context(folder, executable_path=executable, args=arguments)
        port = folder / "DevToolsActivePort"
        endpoint = f"http://127.0.0.1:{(await until(lambda: port.exists() and port.read_text().split()))[0]}"

        async def person_at(url):
            browser = await playwright.chromium.connect_over_cdp(endpoint, no_defaults=True)
            pages = (page for context in browser.contexts for page in context.pages)
            return Person(next(page for page in pages if page.url.startswith(url)))

        yield endpoint, person_at
        await own.close()
