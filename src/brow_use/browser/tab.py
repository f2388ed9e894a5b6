"""One tab: its page, and what has happened in it."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from playwright.async_api import ConsoleMessage, Dialog, Error, Frame, Page, Request, Response, WebSocket, Worker

from brow_use.browser import shelter
from brow_use.browser.downloads import Download
from brow_use.browser.entry import Entry
from brow_use.browser.logs import Exchange, LogMessage, Logs
from brow_use.browser.refs import Refs
from brow_use.browser.retry_after import BUSY_STATUSES, seconds_to_wait
from brow_use.model.errors import ActionError, BrowserError
from brow_use.model.step import PageState
from brow_use.policy.outgoing import Cause, Trigger

T = TypeVar("T")

_RELOADERS = re.compile(r"hmr|livereload|hot-?reload|sockjs-node|browser-sync", re.IGNORECASE)


class DialogOpenedError(ActionError):
    """The page now waits for an answer to a dialog, and can do nothing else."""


@dataclass
class TabEvents:
    """The events of a tab since they were last taken."""

    exchanges: deque[Exchange] = field(default_factory=lambda: deque(maxlen=500))
    errors: deque[str] = field(default_factory=lambda: deque(maxlen=20))
    dialogs: deque[str] = field(default_factory=lambda: deque(maxlen=20))
    downloads: deque[Download] = field(default_factory=lambda: deque(maxlen=50))
    popups: deque["Tab"] = field(default_factory=lambda: deque(maxlen=50))
    asked: set[str] = field(default_factory=set)
    """The URLs that the guard judged for this tab in the user's Chrome, where a blocked request is never made."""
    held_messages: set[str] = field(default_factory=set)
    """The URLs of the sockets whose messages a read-only run held back."""


class Tab:
    def __init__(self, number: int, page: Page, logs: Logs, refs: Refs) -> None:
        self.id = number
        self.page = page
        self.refs = refs
        self.events = TabEvents()
        self.dialog: Dialog | None = None
        self.declines_dialogs = False
        self.is_private = False
        """Whether the tab belongs to the explorer, and so is hidden from the tools."""
        self.crashed = False
        self.cut_off = ""
        """Why the user's Chrome no longer lets us reach the tab. It is empty while we can."""
        self.is_live = False
        self.status: int | None = None
        self.last_read: PageState | None = None
        self.open_entry: Entry | None = None
        """A field that was typed in and not yet left: a combobox with its suggestions, or one end of a range."""
        self.clock_offset = 0.0
        """The page's clock minus ours, in ms. The browser may run on another machine."""
        self.endless: set[str] = set()
        """The requests that were never answered on an earlier page (long polls), and the pages that never settled."""
        self.in_flight: dict[Request, Exchange] = {}
        self.has_acted = False
        """Whether an action was done in the tab since a read-only run began."""
        self._trigger = Trigger(Cause.LOADING)
        self._loaded_since: set[Frame] = set()
        """The frames that have gone to another page or route since the last action."""
        self._holds_messages = False
        self._logs = logs
        self._changed = asyncio.Event()
        self._background: set[asyncio.Future[object]] = set()
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_request_end)
        page.on("requestfailed", self._on_request_end)
        page.on("framenavigated", self._on_navigated)
        page.on("console", self._on_console)
        page.on("pageerror", self._on_page_error)
        page.on("websocket", self._on_socket)
        page.on("worker", self._on_worker)
        page.on("dialog", self._on_dialog)
        page.on("dialogclosed", self._on_dialog_closed)
        page.on("download", self._on_download)
        page.on("crash", self._on_crash)
        page.on("close", lambda _: self.wake())

    @property
    def is_gone(self) -> bool:
        return self.crashed or bool(self.cut_off) or self.page.is_closed()

    @property
    def is_leaving(self) -> bool:
        """Whether its next page is on its way. Chromium holds calls back until that arrives."""
        return any(e.status is None and self.is_page(e) for e in self.in_flight.values())

    def begin(self, trigger: Trigger) -> Trigger:
        """Notes the action that is about to be done, as the cause of the requests that follow."""
        self._trigger, self._loaded_since, self.has_acted = replace(trigger, page_url=self.page.url), set(), True
        return self._trigger

    def trigger_now(self, frame: Frame | None = None) -> Trigger:
        """Returns the cause of a request sent now. After a navigation that is loading, whatever the action was."""
        is_new = bool({frame, self.page.main_frame} & self._loaded_since) or self._trigger.cause is Cause.LOADING
        return Trigger(Cause.LOADING, self.page.url) if is_new else self._trigger

    def triggers_of(self, method: str, url: str) -> list[Trigger]:
        """Returns the cause of each of this tab's unanswered requests with this method and URL."""
        waiting = (e for e in self.in_flight.values() if e.status is None and (e.method, e.url) == (method, url))
        return [exchange.trigger for exchange in waiting]

    async def hold_messages(self, holding: bool) -> None:
        if holding or self._holds_messages:
            self._holds_messages = holding
            await shelter.hold_messages(self.page, holding)

    def take_events(self) -> TabEvents:
        taken, self.events = self.events, TabEvents()
        return taken

    async def title(self) -> str:
        with suppress(Error, ActionError, TimeoutError):
            return await self.unless_dialog(self.page.title(), 1)
        return self.last_read.title if self.last_read else ""

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Waits until the condition holds, checking it at each event of this tab, and returns whether it does."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition() and not self.is_gone:
                    await self._changed.wait()
        return bool(condition())

    async def unless_dialog(self, work: Awaitable[T], seconds: float) -> T:
        """Returns the result of `work`. Raises DialogOpenedError as soon as a dialog opens, or else TimeoutError."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self.wake())
        try:
            await self.until(lambda: task.done() or self.dialog, seconds)
        except asyncio.CancelledError:
            task.cancel()
            raise
        self.leave_running(task)
        if self.cut_off:
            task.cancel()
            raise BrowserError(self.cut_off)
        if task.done():
            return task.result()
        if self.dialog:
            raise DialogOpenedError("A dialog is open. Answer it with handle_dialog.")
        task.cancel()
        if self.is_gone:
            raise ActionError("The tab crashed." if self.crashed else "The tab was closed.")
        raise TimeoutError

    def leave_running(self, work: Awaitable[object]) -> None:
        """Lets `work` finish in the background, and ignores its result and its errors."""
        task = asyncio.ensure_future(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())

    def _on_request(self, request: Request) -> None:
        self.in_flight[request] = exchange = self._logs.begin(request)
        self.events.exchanges.append(exchange)
        exchange.trigger = self.trigger_now(_frame_of(request))
        self.wake()

    def _on_response(self, response: Response) -> None:
        if exchange := self.in_flight.get(response.request):
            exchange.status = response.status
            if response.status in BUSY_STATUSES:
                exchange.retry_after = seconds_to_wait(response.headers)
            if exchange.resource_type == "document":
                headers = response.headers
                shown = headers.get("content-type", "text/html").startswith(("text/html", "text/plain", "image/"))
                exchange.is_attachment = "attachment" in headers.get("content-disposition", "") or not shown
                if self.is_main(exchange):
                    self.status, self.is_live = response.status, False

    def _on_request_end(self, request: Request) -> None:
        if exchange := self.in_flight.pop(request, None):
            exchange.ended_at, exchange.failure = time.time(), request.failure or ""
            if exchange.status and exchange.ended_at - exchange.at < 5:
                self.endless.discard(f"{exchange.method} {exchange.url.partition('?')[0]}")
            self.wake()

    def _on_navigated(self, frame: Frame) -> None:
        # Playwright reports no end for the requests of a document that is gone.
        arrived = [e for e in self.in_flight.values() if e.resource_type == "document" and e.status and self.is_main(e)]
        if frame.parent_frame is None and arrived:
            self.in_flight = {r: e for r, e in self.in_flight.items() if e.number >= arrived[-1].number}
        if frame.parent_frame or arrived or frame.url != self._trigger.page_url:
            self._loaded_since.add(frame)
        self.wake()

    def is_main(self, exchange: Exchange) -> bool:
        return _frame_of(exchange.request) == self.page.main_frame

    def is_page(self, exchange: Exchange) -> bool:
        """Tells whether the request loads the tab's page, and not a frame or data."""
        return exchange.resource_type == "document" and self.is_main(exchange)

    def _on_console(self, message: ConsoleMessage) -> None:
        text = message.text
        if text.startswith(shelter.HELD_MESSAGE):
            if not _RELOADERS.search(text) and not text.startswith(f"{shelter.HELD_MESSAGE}channel:"):
                self.events.held_messages.add(text.removeprefix(shelter.HELD_MESSAGE))
            return
        self._logs.console.append(LogMessage(message.type, text, message.location.get("url", "")))
        if message.type == "error" and not text.startswith("Failed to load resource"):
            self.events.errors.append(text[:500])
        for argument in message.args:  # Each would be kept for as long as the page lives.
            self.leave_running(argument.dispose())

    def _on_page_error(self, error: Error) -> None:
        text = f"Uncaught {error.name or 'Error'}: {error.message}"
        self._logs.console.append(LogMessage("error", text))
        self.events.errors.append(text[:500])

    def _on_socket(self, socket: WebSocket) -> None:
        self.is_live = self.is_live or not _RELOADERS.search(socket.url)

        def note(direction: str, payload: str | bytes) -> None:
            text = payload if isinstance(payload, str) else f"({len(payload)} bytes)"
            self._logs.sockets.append(LogMessage(direction, text, socket.url))

        socket.on("framesent", lambda payload: note("sent", payload))
        socket.on("framereceived", lambda payload: note("received", payload))

    def _on_worker(self, worker: Worker) -> None:
        if self._holds_messages and self.trigger_now().cause is not Cause.LOADING:
            self.leave_running(shelter.hold_messages_of(self.page, worker, True))

    def _on_dialog(self, dialog: Dialog) -> None:
        self.events.dialogs.append(f"{dialog.type}: {dialog.message[:500]}")
        if self.declines_dialogs:
            # "Leave this page?" guards nothing here: the tab is our own.
            self.leave_running(dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())
        else:
            self.dialog = dialog
            self.wake()

    def _on_dialog_closed(self, dialog: Dialog) -> None:
        """Forgets a dialog that has closed, as it does when a person answers it in the window."""
        if self.dialog == dialog:
            self.dialog = None

    def _on_download(self, download: Download) -> None:
        self.events.downloads.append(download)
        self.wake()

    def _on_crash(self, _: Page) -> None:
        self.crashed = True
        self.wake()


def _frame_of(request: Request) -> Frame | None:
    with suppress(Error):  # A popup's first request has no frame yet.
        return request.frame
    return None
