"""The browsers of one process, and which of them is in use."""

import itertools
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error, Playwright, async_playwright

from brow_use.browser.browser import Browser
from brow_use.browser.launch import Options, first_line, open_context, restore_cookies
from brow_use.browser.profiles import Profile
from brow_use.browser.scratch import Scratch
from brow_use.model.app import App
from brow_use.model.errors import BrowserError, NotFoundError


class Pool:
    def __init__(self, defaults: Options) -> None:
        self.defaults = defaults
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
        """The current browser as it is, without starting one."""
        return self._browsers.get(self._current or 0)

    async def current(self, app: App | None) -> Browser:
        """Starts one where there is none, and again where it crashed or was closed."""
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
            self._current = max(self._browsers, default=None)
        await browser.close()

    async def close_all(self) -> None:
        for number in list(self._browsers):
            await self.close(number)
        if self._playwright:
            with suppress(Exception):  # Ctrl-C in a terminal reaches Playwright's own process too.
                await self._playwright.stop()
            self._playwright = None

    async def playwright(self) -> Playwright:
        self._playwright = self._playwright or await async_playwright().start()
        return self._playwright

    async def _start(self, number: int, options: Options) -> Browser:
        profile = Profile(options.profile) if options.profile else None
        data = profile.hold(number) if profile else None
        scratch = Scratch()
        browser = None
        try:
            context = await open_context(await self.playwright(), options, scratch.path, data)
            browser = Browser(number, context, options, scratch, self._refs)
            if profile:
                await restore_cookies(context, profile)
                browser.profile = profile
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
