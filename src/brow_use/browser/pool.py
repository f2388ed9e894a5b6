"""The browsers of one process, and which of them is in use."""

import itertools
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error, Playwright, async_playwright

from brow_use.bridge.bridge import Bridge
from brow_use.browser.browser import Browser
from brow_use.browser.launch import Options, first_line, open_context, restore_cookies
from brow_use.browser.profiles import Profile
from brow_use.browser.scratch import ScratchFolder
from brow_use.browser.session import SessionBrowser
from brow_use.model.app import App
from brow_use.model.errors import BrowserError, NotFoundError, UsageError
from brow_use.model.run import Mode


class Pool:
    def __init__(self, defaults: Options, project: str = "") -> None:
        """`project` is the name under which the extension shows us."""
        self.defaults = defaults
        self._project = project
        self._bridge: Bridge | None = None
        self._playwright: Playwright | None = None
        self._browsers: dict[int, Browser] = {}
        self._current: int | None = None
        self._last_id = 0
        self._refs = itertools.count(1)

    @property
    def all(self) -> list[Browser]:
        return list(self._browsers.values())

    @property
    def in_use(self) -> Browser | None:
        """Returns the current browser, without starting one."""
        return self._browsers.get(self._current or 0)

    @property
    def mode(self) -> Mode:
        return self.in_use.mode if self.in_use else "session" if self.defaults.session else "playwright"

    @property
    def bridge(self) -> Bridge:
        """Returns the bridge. It outlives a session's browser, so that closing that does not undo the user's Cancel."""
        self._bridge = self._bridge or Bridge(self._project)
        return self._bridge

    async def set_mode(self, mode: Mode) -> None:
        """Switches the mode. Our own browsers stay open, while leaving session mode detaches from the user's Chrome."""
        self.defaults = replace(self.defaults, session=mode == "session")
        if mode == "session":
            self.bridge.resume()
        else:
            await self._leave_chrome()
        if self.in_use is None or self.in_use.mode != mode:
            self._current = max((browser.id for browser in self.all if browser.mode == mode), default=None)

    async def current(self, app: App | None) -> Browser:
        """Returns the current browser, and starts one if there is none or if it crashed or was closed."""
        browser = self.in_use
        if browser is None:
            return await self.open(replace(self.defaults, app=app))
        if not browser.is_alive:
            await browser.close()
            again = await self._start(browser.id, replace(browser.options, app=app))
            again.notices.append(
                f"Browser {browser.id} had crashed or was closed, and was started again. Its tabs are gone."
            )
            return again
        return browser

    async def open(self, options: Options) -> Browser:
        browser = await self._start(self._last_id + 1, options)
        self._last_id = browser.id
        return browser

    def get(self, number: int) -> Browser:
        if number not in self._browsers:
            raise NotFoundError(
                f"There is no browser {number}. Open browsers: {', '.join(map(str, self._browsers)) or 'none'}."
            )
        return self._browsers[number]

    def use(self, number: int) -> None:
        self._current = self.get(number).id

    async def close(self, number: int) -> None:
        browser = self.get(number)
        del self._browsers[number]
        if self._current == number:
            # Work in the user's Chrome must not go on unnoticed in another browser.
            self._current = None if browser.mode == "session" else max(self._browsers, default=None)
        await browser.close()

    async def close_all(self) -> None:
        for number in list(self._browsers):
            await self.close(number)
        await self._leave_chrome()
        if self._playwright:
            with suppress(Exception):  # Ctrl-C in a terminal reaches Playwright's own process too.
                await self._playwright.stop()
            self._playwright = None

    async def playwright(self) -> Playwright:
        """Returns Playwright, and restarts it if its process has died, as it does on a full disk."""
        try:
            if self._playwright:
                await (await self._playwright.request.new_context()).dispose()
        except Error:
            self._playwright = None
        self._playwright = self._playwright or await async_playwright().start()
        return self._playwright

    async def _leave_chrome(self) -> None:
        for browser in self.all:
            if browser.mode == "session":
                await self.close(browser.id)
        bridge, self._bridge = self._bridge, None
        if bridge:
            await bridge.close()

    async def _join_chrome(self, number: int, options: Options, scratch: ScratchFolder) -> Browser:
        bridge = self.bridge
        await bridge.start()
        playwright = await self.playwright()
        await bridge.wait_for_extension()
        try:
            chrome = await playwright.chromium.connect_over_cdp(
                bridge.cdp_url, no_defaults=True, is_local=True, artifacts_dir=scratch.path
            )
        except Error as error:
            cause = first_line(error).replace(bridge.cdp_url, "the bridge")
            raise BrowserError(f"Chrome could not be reached ({cause}). Run `brow-use doctor --session`.") from None
        return SessionBrowser(number, chrome.contexts[0], options, scratch, self._refs, bridge)

    async def _start(self, number: int, options: Options) -> Browser:
        if options.session and (options.profile or options.storage_state):
            raise UsageError("--session uses the logins of your own Chrome. Leave out --profile and --storage-state.")
        profile = Profile(options.profile) if options.profile else None
        data = profile.hold(number) if profile else None
        scratch = ScratchFolder()
        browser = None
        try:
            if options.session:
                browser = await self._join_chrome(number, options, scratch)
            else:
                context = await open_context(await self.playwright(), options, scratch.path, data)
                browser = Browser(number, context, options, scratch, self._refs)
            if profile:
                await restore_cookies(browser.context, profile)
                browser.profile = profile
                browser.interceptor.blocked_writes.keep_in(profile.folder / "blocked-writes.json")
            await browser.prepare()
        except BaseException as error:
            if browser:
                await browser.close()
            scratch.release()
            if profile:
                profile.release()
            if isinstance(error, Error):
                raise BrowserError(
                    f"The browser could not be set up: {first_line(error)}. Check the app's browser settings."
                ) from None
            raise
        self._browsers[number], self._current = browser, number
        return browser
