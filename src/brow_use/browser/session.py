"""The user's own Chrome as a browser: the tabs that they pinned, and tabs of our own beside them."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass

from playwright.async_api import BrowserContext, Dialog, Error, Page

from brow_use.bridge import tabs as chrome
from brow_use.bridge.bridge import Bridge
from brow_use.bridge.tabs import DetachReason
from brow_use.browser import shelter
from brow_use.browser.action_times import ActionTimes
from brow_use.browser.browser import Browser, ListedTab
from brow_use.browser.downloads import ChromeDownload
from brow_use.browser.launch import Options, first_line
from brow_use.browser.refs import Refs
from brow_use.browser.scratch import ScratchFolder
from brow_use.browser.tab import Tab
from brow_use.model.errors import BrowserError, BrowUseError, NotFoundError
from brow_use.model.run import Mode
from brow_use.model.step import Action
from brow_use.policy.outgoing import Outgoing, Trigger
from brow_use.policy.requests import judge_request
from brow_use.policy.verdict import Effect

_ARRIVAL_SECONDS = 10
_LOAD_MS = 20_000
_ORDINARY_ENDS = (DetachReason.CLOSED, DetachReason.RELEASED)


@dataclass
class _Held:
    tab: Tab
    chrome_id: int
    is_ours: bool
    """Whether we or an action of ours opened it. Any other tab may hold the user's work, and is never closed."""


class SessionBrowser(Browser):
    """The user's Chrome. A tab keeps its number when it is pinned, released, or attached again after a drop."""

    mode: Mode = "session"

    def __init__(
        self,
        number: int,
        context: BrowserContext,
        options: Options,
        scratch: ScratchFolder,
        refs: Iterator[int],
        bridge: Bridge,
    ) -> None:
        super().__init__(number, context, options, scratch, refs)
        self.bridge = bridge
        self._action_times = ActionTimes()
        self._numbers: dict[int, int] = {}
        """Our tab number for each of Chrome's tab ids, which run to ten digits."""
        self._held: dict[int, _Held] = {}
        self._arriving: dict[Tab, asyncio.Task[None]] = {}
        self._arrived = asyncio.Event()
        self._home: int | None = None
        """The tab to fall back on: the user's last choice."""
        self._sheltered: set[Tab] | None = None
        """The tabs that were opened in the current read-only run, or None outside such a run."""
        self._before_run: Tab | None = None

    async def prepare(self) -> None:
        bridge = self.bridge
        bridge.on_detach(self._on_detach)
        bridge.on_download(self._on_download)
        bridge.guard_pinned, bridge.shelter = True, ""
        self.interceptor.is_users = self._is_users
        # Playwright dismisses a dialog that nobody listens for, and this one may be the user's.
        self.context.on("dialog", self._on_dialog)
        await super().prepare()

    async def get_ready(self, *, read_only: bool) -> None:
        """Prepares for a tool call. A read-only run avoids the user's tabs, so that their saves go through."""
        await self.bridge.wait_for_extension()
        if read_only == (self._sheltered is not None):
            return
        await self.end_read_only()
        self.bridge.guard_pinned = not read_only
        self.bridge.shelter = shelter.source(in_users_chrome=True) if read_only else ""
        try:
            await self.interceptor.open()
        except Error as error:
            raise BrowserError(first_line(error)) from None
        self._sheltered, self.interceptor.is_read_only = set() if read_only else None, read_only

    async def end_read_only(self) -> None:
        while self._sheltered:
            await self.close_tab(self._sheltered.pop())
        if self._before_run:
            self._current, self._before_run = self._before_run, None
            self.notices.append(f"The read-only run's tabs are closed. Back in tab {self._current.id}.")

    def acting(self, action: Action) -> AbstractContextManager[None]:
        # What we wait for may well be something that the user is to do.
        return nullcontext() if action.kind == "wait_for" else self._action_times.acting()

    @property
    def tabs(self) -> list[Tab]:
        return sorted((tab for tab in super().tabs if tab.id and not tab.cut_off), key=lambda tab: tab.id)

    async def current_tab(self) -> Tab:
        self.bridge.require_consent()
        tab = self._current if self._current and not self._current.is_gone else await self._successor()
        if self._sheltered is not None and tab not in self._sheltered:
            tab = await self._copy(tab)
        self._current = tab
        return tab

    async def listing(self) -> list[ListedTab]:
        """Lists our tabs and the user's other tabs, whose queries are left out since they may hold a token."""
        current = self._current
        in_use = {tab.id: tab for tab in self.tabs}
        listed = []
        for each in await self.bridge.list_tabs():
            if each.id in self._held:
                if tab := in_use.get(self._held[each.id].tab.id):
                    listed.append(ListedTab(tab.id, each.title, tab.page.url, bool(current and current.id == tab.id)))
            elif each.url.startswith("http") and each.kind in (None, "pinned") and each.id not in self.bridge.targets:
                remark = f"held by {each.held_by}" if each.held_by else "not pinned" + ", in front" * each.active
                address = each.url.partition("?")[0].partition("#")[0]
                title = "" if "?" in each.title and each.title in each.url else each.title
                listed.append(ListedTab(self._number(each.id), title, address, remark=remark))
        return sorted(listed, key=lambda each: each.id)

    async def reach(self, number: int) -> Tab:
        """Returns the tab with this number, and pins it unless we hold it already."""
        chrome_id = next((key for key, value in self._numbers.items() if value == number), None)
        if chrome_id is None:
            raise NotFoundError(f"There is no tab {number}. List the tabs first.")
        if chrome_id not in self._held or not self._held[chrome_id].is_ours:
            try:
                await self.bridge.pin(chrome_id)
            except NotFoundError:
                raise NotFoundError(f"There is no tab {number} any more. List the tabs again.") from None
            except BrowUseError as error:
                raise BrowserError(self.in_our_numbers(str(error))) from None
            self._home = chrome_id
        return await self._arrival(chrome_id)

    async def reach_by_chrome_id(self, chrome_id: int) -> Tab:
        return await self.reach(self._number(chrome_id))

    def in_our_numbers(self, message: str) -> str:
        """Replaces Chrome's tab ids in a message of the bridge by our tab numbers."""
        return re.sub(r"(?<=[Tt]ab )\d+", lambda found: str(self._numbers.get(int(found[0]), found[0])), message)

    async def new_tab(self, *, private: bool = False) -> Tab:
        self.bridge.require_consent()
        try:
            tab = await super().new_tab(private=private)
        except Error as error:
            raise BrowserError(f"Chrome opened no tab: {first_line(error)}") from None
        if arriving := self._arriving.get(tab):
            await asyncio.shield(arriving)
        return tab

    async def show(self, tab: Tab) -> None:
        await self.bridge.show(await self.bridge.tab_id(tab.page))

    def may_close(self, tab: Tab) -> bool:
        return all(held.is_ours for held in self._held.values() if held.tab is tab)

    async def close_tab(self, tab: Tab) -> None:
        held = next((held for held in self._held.values() if held.tab is tab), None)
        if held is None or held.is_ours:
            await super().close_tab(tab)
            return
        if self._current is tab:
            self._current = None
        if self._before_run is tab:
            self._before_run = None
        await self.bridge.release(held.chrome_id)

    async def _disconnect(self) -> None:
        assert self.context.browser
        await self.bridge.release_all()
        self.bridge.forget_callbacks()
        await self.context.browser.close()

    async def _successor(self) -> Tab:
        """Chooses or opens a tab to be the current one, when that is gone or there is none yet."""
        lost, self._current = self._current, None
        if lost and lost.crashed:
            await self.close_tab(lost)
        if lost and lost.cut_off == DetachReason.FORBIDDEN.message:
            raise BrowserError(f"Tab {lost.id} is out of reach. {lost.cut_off}")
        same = next((key for key in self.bridge.pinned if lost and self._numbers.get(key) == lost.id), None)
        if (pinned := same or self._home) and pinned in self.bridge.pinned:
            tab = await self._arrival(pinned)
        else:
            tab = self.tabs[-1] if self.tabs else await self.new_tab()
        if lost and lost.id == tab.id:
            self.notices.append(f"The connection to Chrome was lost, and is back. Tab {tab.id} has new refs.")
        elif lost:
            what = "crashed" if lost.crashed else "was lost with the connection" if lost.cut_off else "was closed"
            self.notices.append(f"Tab {lost.id} {what}. Now in tab {tab.id}.")
        return tab

    async def _copy(self, original: Tab) -> Tab:
        """Opens a new tab at the URL of `original`, for the steps of a read-only run."""
        self._before_run, url = original, original.page.url
        tab = await self.new_tab()
        if url.startswith("http"):
            with suppress(Error):
                await tab.page.goto(url, timeout=_LOAD_MS)
            tab.take_events()
            self.notices.append(
                f"A read-only run leaves tab {original.id} alone. Now in its copy, tab {tab.id}, with new refs."
            )
        return tab

    async def _arrival(self, chrome_id: int) -> Tab:
        """Waits until Playwright reports a tab that the extension has attached to, and returns it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ARRIVAL_SECONDS):
                while chrome_id not in self._held and chrome_id in self.bridge.targets:
                    self._arrived.clear()
                    await self._arrived.wait()
        if chrome_id not in self._held:
            raise BrowserError(f"Tab {self._number(chrome_id)} does not answer. Close any dialog in it, or reload it.")
        return self._held[chrome_id].tab

    def _number(self, chrome_id: int) -> int:
        if chrome_id not in self._numbers:
            self._numbers[chrome_id] = next(self._tab_numbers)
        return self._numbers[chrome_id]

    def _make_tab(self, page: Page) -> Tab:
        tab = Tab(0, page, self.logs, Refs(self._ref_numbers))
        self._arriving[tab] = task = asyncio.create_task(self._identify(tab, self._action_times.is_acting))
        task.add_done_callback(lambda _: self._arriving.pop(tab))
        return tab

    async def _identify(self, tab: Tab, during_action: bool) -> None:
        with suppress(Error):  # It is gone again.
            chrome_id = await self.bridge.tab_id(tab.page)
            if target := self.bridge.targets.get(chrome_id):
                tab.id = self._number(chrome_id)
                is_ours = target.kind == "own" or (target.kind == "opened" and during_action)
                self._held[chrome_id] = _Held(tab, chrome_id, is_ours)
                if self._sheltered is not None and target.kind == "own":
                    self._sheltered.add(tab)
        self._arrived.set()

    def _announce_popup(self, opener: Tab, popup: Tab) -> None:
        """Reports a popup once it has its number."""
        announce = super()._announce_popup
        if arriving := self._arriving.get(popup):
            arriving.add_done_callback(lambda _: announce(opener, popup))
        else:
            announce(opener, popup)

    async def _trigger_of(self, request: Outgoing, chrome_id: int | None) -> Trigger:
        held = self._held.get(chrome_id or 0)
        if held is None:
            return Trigger()
        if held.tab.is_private:
            held.tab.events.asked.add(request.url)
        return next(iter(held.tab.triggers_of(request.method, request.url)), held.tab.trigger_now())

    async def _is_users(self, chrome_id: int, kind: str, request: Outgoing) -> bool:
        if kind == "own":
            return False
        # In the user's tabs only destroying is ever blocked, so the page need not be asked about the rest.
        if judge_request(request).effect is not Effect.DESTROY:
            return not self._action_times.is_acting
        held = self._held.get(chrome_id)
        return not await self._action_times.is_ours(held.tab.page if held else None, request)

    def _on_dialog(self, dialog: Dialog) -> None:
        tab = self._tabs.get(dialog.page) if dialog.page else None
        if tab and not self.may_close(tab) and not self._action_times.is_acting:
            self.notices.append(
                f"A dialog opened in tab {tab.id} between calls. It may be the user's own: ask before answering it."
            )

    def _on_detach(self, chrome_id: int, reason: DetachReason) -> None:
        self._arrived.set()
        if held := self._held.pop(chrome_id, None):
            # The explorer passes over a page that is out of reach, as it does over one that crashes.
            if reason not in _ORDINARY_ENDS and not (reason is DetachReason.FORBIDDEN and held.tab.is_private):
                held.tab.cut_off = reason.message
            held.tab.wake()
        elif reason is DetachReason.UNAVAILABLE:
            self.notices.append(reason.message)

    def _on_download(self, begun: chrome.StartedDownload) -> None:
        if held := self._held.get(begun.tab_id):
            download = ChromeDownload(self.bridge, begun)
            if held.tab.is_private:  # At once: the explorer may have gone on, and the folder is the user's.
                held.tab.leave_running(download.cancel())
            held.tab.events.downloads.append(download)
            held.tab.wake()
