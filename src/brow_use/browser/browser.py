"""One live browser and its tabs."""

import asyncio
import itertools
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, AsyncExitStack, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import BrowserContext, Error, Page

from brow_use.browser import scripts, shelter
from brow_use.browser.interceptor import RequestInterceptor
from brow_use.browser.launch import Options
from brow_use.browser.logs import Logs
from brow_use.browser.profiles import Profile
from brow_use.browser.refs import Refs
from brow_use.browser.scratch import ScratchFolder
from brow_use.browser.tab import Tab
from brow_use.browser.window import context_id, own_window, roll_up
from brow_use.model.errors import BrowserError, NotFoundError
from brow_use.model.run import Mode
from brow_use.model.step import Action
from brow_use.policy.addresses import routes_of
from brow_use.policy.outgoing import Cause, Outgoing, Trigger
from brow_use.workspace.secrets import reveal

_CLOSE_SECONDS = 10
_ATTRIBUTION_SECONDS = 0.5


@dataclass(frozen=True)
class ListedTab:
    """A tab as the `tabs` tool shows it."""

    id: int
    title: str
    url: str
    is_current: bool = False
    remark: str = ""


class Browser:
    mode: Mode = "playwright"

    def __init__(
        self, number: int, context: BrowserContext, options: Options, scratch: ScratchFolder, refs: Iterator[int]
    ) -> None:
        assert context.browser
        self.id = number
        self.context = context
        self.options = options
        self.scratch = scratch
        self.profile: Profile | None = None
        self.logs = Logs()
        self.interceptor = RequestInterceptor(context.browser, self._trigger_of)
        self.notices: list[str] = []
        """What the next reply must mention."""
        self._tabs: dict[Page, Tab] = {}
        self._current: Tab | None = None
        self._tab_numbers = itertools.count(1)
        self._ref_numbers = refs
        self._closed = False
        self._context_id: str | None = None
        self._shelter: AsyncExitStack | None = None
        """Holds the init script that isolates pages during a read-only run."""

    async def prepare(self) -> None:
        self.context.on("page", self._on_page)
        self.context.on("close", self._on_close)
        with suppress(AttributeError):  # No public event tells that Playwright's own process died, as on a full disk.
            connection: Any = self.context._impl_obj._connection
            connection.on("close", self._on_close)
            self.context.once("close", lambda _: connection.remove_listener("close", self._on_close))
        await self.context.add_init_script(scripts.source())
        if self.mode == "playwright":
            await self.context.add_init_script(scripts.script("session-storage"))
        for page in self.context.pages:
            self._adopt(page)
            if self.options.is_unseen():  # A profile's browser starts with a tab.
                await roll_up(page)
        app = self.options.app
        if app and app.browser.headers:
            headers = {name: reveal(value) for name, value in app.browser.headers.items()}
            await self.interceptor.open(lambda url: headers if app.owns(url) else {})
        else:
            await self.interceptor.open()

    async def get_ready(self, *, read_only: bool) -> None:
        """Prepares for a tool call. In a read-only run, each page that loads from now on gets its own storage."""
        if not read_only:
            await self.end_read_only()
        elif self._shelter is None:
            for tab in self.all_tabs:
                tab.has_acted = False
            self._shelter, self.interceptor.is_read_only = AsyncExitStack(), True
            script = await self.context.add_init_script(shelter.source(in_users_chrome=False))
            await self._shelter.enter_async_context(script)

    async def end_read_only(self) -> None:
        """Closes the tabs that a read-only run worked in, which drops whatever their pages still meant to send."""
        if self._shelter is None or not self.is_alive:
            return
        used = [tab for tab in self.tabs if tab.has_acted]
        with suppress(Error):
            if used and len(used) == len(self.tabs):  # A browser with a window ends with its last tab.
                await self.new_tab()
            for tab in used:
                await self.close_tab(tab)
            await self._shelter.aclose()
        self._shelter, self.interceptor.is_read_only = None, False
        if used:
            self.notices.append("The read-only run's tabs are closed, so that their pages send nothing after it.")

    async def share_login(self, tab: Tab) -> None:
        """Gives all tabs what signing in has stored in this one."""
        if self._shelter:
            await shelter.share_storage(tab.page)
        await shelter.share_session_storage(tab.page)

    def acting(self, action: Action) -> AbstractContextManager[None]:
        """Returns a context to wrap each action in. Session mode uses it to tell our requests from the user's."""
        return nullcontext()

    @property
    def is_alive(self) -> bool:
        return not self._closed and bool(self.context.browser and self.context.browser.is_connected())

    @property
    def tabs(self) -> list[Tab]:
        """Returns the open tabs that the tools may use."""
        return [tab for tab in self._tabs.values() if not tab.is_private and not tab.page.is_closed()]

    @property
    def all_tabs(self) -> list[Tab]:
        return list(self._tabs.values())

    @property
    def tab_in_use(self) -> Tab | None:
        """The current tab, without opening one."""
        return self._current if self._current and not self._current.is_gone else None

    async def current_tab(self) -> Tab:
        """Returns the current tab. If it crashed or was closed, another takes its place and a notice says so."""
        lost = self._current
        if lost and not lost.is_gone:
            return lost
        if lost and lost.crashed:
            await self.close_tab(lost)
        self._current = self.tabs[-1] if self.tabs and not (lost and lost.crashed) else await self.new_tab()
        if lost:
            what = "crashed" if lost.crashed else "was closed"
            self.notices.append(f"Tab {lost.id} {what}. Now in tab {self._current.id}.")
        return self._current

    def take_notices(self) -> list[str]:
        taken, self.notices = self.notices, []
        return taken

    def tab(self, number: int) -> Tab:
        found = next((tab for tab in self.tabs if tab.id == number), None)
        if found is None:
            raise NotFoundError(
                f"There is no tab {number}. Open tabs: {', '.join(str(t.id) for t in self.tabs) or 'none'}."
            )
        return found

    async def listing(self) -> list[ListedTab]:
        current = await self.current_tab()
        return [ListedTab(tab.id, await tab.title(), tab.page.url, tab is current) for tab in self.tabs]

    async def reach(self, number: int) -> Tab:
        """Returns the tab with this number in the listing, ready for use."""
        return self.tab(number)

    def may_close(self, tab: Tab) -> bool:
        """Tells whether `close_tab` closes the tab, or only detaches from it."""
        return True

    async def select(self, tab: Tab) -> None:
        self._current = tab
        if self.mode == "playwright":
            await tab.page.bring_to_front()

    async def show(self, tab: Tab) -> None:
        """Brings the tab before the eyes of a person who is to work in it."""
        await tab.page.bring_to_front()

    async def new_tab(self, *, private: bool = False) -> Tab:
        has_company = private and any(tab.is_private and not tab.is_gone for tab in self._tabs.values())
        try:
            page = await own_window(self.context, self._context_id) if has_company and self._context_id else None
            tab = self._adopt(page or await self.context.new_page())
        except Error as error:
            if self.mode == "session" or error.name != "TargetClosedError":
                raise
            # Playwright tells of a killed browser's tabs at once, but of the browser only when it has cleaned up.
            self._closed = True
            raise BrowserError("The browser crashed or was closed. The next call starts it again.") from None
        tab.is_private = tab.declines_dialogs = private
        if self.options.is_unseen():
            await roll_up(tab.page)
            if private and not self._context_id:
                self._context_id = await context_id(tab.page)
        return tab

    async def close_tab(self, tab: Tab) -> None:
        if self._current is tab and not tab.crashed:
            self._current = None
        if self.interceptor.is_read_only and not tab.is_gone and not tab.dialog:
            await self._clear_up(tab)
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(tab.page.close(), _CLOSE_SECONDS)

    async def save_profile(self) -> None:
        if self.profile and self.is_alive:
            with suppress(Error):
                self.profile.save_cookies(list(await self.context.cookies()))

    async def close(self) -> None:
        try:
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await self.save_profile()
                    await self._disconnect()
        finally:
            self._closed = True
            self.scratch.release()
            if self.profile:
                self.profile.release()

    async def _disconnect(self) -> None:
        assert self.context.browser
        # The context first: its pages' parting beacons must still meet the guard.
        with suppress(Error):
            await self.context.close()
        await self.context.browser.close()

    async def _clear_up(self, tab: Tab) -> None:
        """Deletes a read-only run's copies of storage and silences the page, before its tab closes."""
        is_last = not any(other.has_acted and other is not tab and not other.is_gone for other in self.all_tabs)
        if is_last and (self.profile or self.mode == "session"):
            await shelter.drop_copies(tab.page)
        if self.mode == "playwright" and not tab.is_private:  # The guard is about to end.
            await shelter.silence(tab.page)

    async def _trigger_of(self, request: Outgoing, _chrome_id: int | None) -> Trigger:
        """Returns what caused a request. It waits briefly, as Playwright may report a paused request late."""
        if routes_of(request.url)[0].is_asset and request.method == "GET":
            return Trigger(Cause.LOADING)
        deadline = time.monotonic() + (_ATTRIBUTION_SECONDS if self.interceptor.is_read_only else 0)
        while True:
            if found := [each for tab in self.all_tabs for each in tab.triggers_of(request.method, request.url)]:
                return max(found, key=lambda trigger: trigger.cause is Cause.PRESS)
            if time.monotonic() >= deadline:
                return self._current.trigger_now() if self._current and not self.interceptor.is_read_only else Trigger()
            await asyncio.sleep(0.002)

    def _adopt(self, page: Page) -> Tab:
        if page not in self._tabs:
            tab = self._tabs[page] = self._make_tab(page)
            page.on("close", self._forget)
            page.on("popup", lambda popup: self._on_popup(tab, popup))
        return self._tabs[page]

    def _make_tab(self, page: Page) -> Tab:
        return Tab(next(self._tab_numbers), page, self.logs, Refs(self._ref_numbers))

    def _on_page(self, page: Page) -> None:
        self._adopt(page)

    def _forget(self, page: Page) -> None:
        self._tabs.pop(page, None)

    def _on_popup(self, opener: Tab, page: Page) -> None:
        popup = self._adopt(page)
        popup.is_private, popup.declines_dialogs = opener.is_private, opener.declines_dialogs
        popup.has_acted = opener.has_acted
        self._announce_popup(opener, popup)

    def _announce_popup(self, opener: Tab, popup: Tab) -> None:
        opener.events.popups.append(popup)
        opener.wake()

    def _on_close(self, *_: object) -> None:
        self._closed = True
