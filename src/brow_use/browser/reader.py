"""Waits for a tab to settle, and reads it with all its frames."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import ElementHandle, Error, Frame

from brow_use.aria.outline import aria_hash
from brow_use.browser import scripts
from brow_use.browser.fields import conceal_secrets, plain_secrets
from brow_use.browser.logs import Exchange
from brow_use.browser.tab import Tab
from brow_use.locators.controls import controls_of
from brow_use.locators.stored import compact
from brow_use.model.app import Viewport
from brow_use.model.errors import StuckError
from brow_use.model.record import Record
from brow_use.model.step import HiddenLink, PageState
from brow_use.model.tree import Node
from brow_use.policy.masking import Masker

_READ_SECONDS = 15
_FRAME_SECONDS = 2
_FOLLOW_UP_SECONDS = 4
_NAVIGATED = ("context was destroyed", "navigat", "Cannot find context", "detached")


@dataclass(frozen=True)
class SettleTimeouts:
    """How long to wait for what an action set off."""

    seconds: float
    timer_ms: int
    """Longer timers are taken for time-outs and toasts, unless the page looks busy."""
    request_ms: int
    """A request that takes longer is taken for a long-poll, unless the page looks busy."""


AFTER_ACTION = SettleTimeouts(seconds=5, timer_ms=800, request_ms=5000)
AFTER_LOAD = SettleTimeouts(seconds=10, timer_ms=400, request_ms=1500)


@dataclass
class Reading:
    page: PageState | None
    """None while the next page has yet to arrive."""
    pending: list[str] = field(default_factory=list)
    signs: "BrowserSignals | None" = None


class BrowserSignals(Record):
    """What an action asked of the browser itself."""

    leaving_at: float = 0
    """When the page or one of its frames set out for another address, by the page's clock."""
    opened: bool = False
    download: bool = False
    chooser: bool = False
    objection: Node | None = None
    """The field that kept a form from being sent, with the browser's message for its value."""
    missed: Node | None = None
    """What came between the pointer and its target at the last moment."""

    def add(self, more: "BrowserSignals") -> None:
        for name in BrowserSignals.model_fields:
            setattr(self, name, getattr(self, name) or getattr(more, name))


class _Settled(BrowserSignals):
    at: float
    late: bool = False
    requests: list[str] = []
    workers: list[str] = []
    loading: bool = False
    timers: bool = False


class _Document(Record):
    settled: _Settled
    clock: float
    document: str
    url: str
    title: str
    headline: str
    lang: str
    content_type: str
    viewport: Viewport
    tree: Node
    hidden_links: list[HiddenLink]
    awaits_scrolling: bool
    cut: str
    """The limit that the page is past, if any."""


def _member(raw: str, name: str) -> Any:
    """Parses one of the last members of a reading, before the whole is masked."""
    key = f'"{name}":'
    return json.JSONDecoder().raw_decode(raw, raw.rindex(key) + len(key))[0]


class Reader:
    def __init__(self, tab: Tab, masker: Masker, *, detail: bool, blind: bool = False) -> None:
        """With `detail`, a reading has all that a run records about each control. With `blind` it only waits."""
        self._tab, self._masker, self._detail, self._blind = tab, masker, detail, blind

    async def read(self, since: float | None = None, timeouts: SettleTimeouts = AFTER_ACTION) -> Reading:
        """With `since`, the time at which an action began, first waits for what that set off."""
        tab, deadline = self._tab, time.time() + timeouts.seconds

        def awaited(kinds: tuple[str, ...]) -> list[Exchange]:
            began = time.time() if since is None else since
            return [e for e in tab.in_flight.values() if e.at >= began and e.resource_type in kinds]

        def navigating() -> list[Exchange]:
            return [e for e in awaited(("document",)) if e.status is None and tab.is_main(e)]

        announced = 0.0
        while True:
            if not await tab.until(lambda: tab.dialog or not navigating(), deadline - time.time()) and not tab.is_gone:
                return Reading(None, [f"{e.method} {e.url}" for e in navigating()])
            settle = None if since is None else self._options(since, timeouts, deadline)
            try:
                seconds = max(deadline - time.time(), 0) + _READ_SECONDS
                found = await tab.unless_dialog(self._read_page(settle, navigating), seconds)
            except TimeoutError:
                raise StuckError(
                    "The page does not answer: a script of its own keeps it busy. Close its tab."
                ) from None
            except Error as error:
                if tab.is_gone or not any(sign in error.message for sign in _NAVIGATED) or time.time() > deadline + 5:
                    raise
                continue
            if found is None:
                continue
            tab.in_flight = {r: e for r, e in tab.in_flight.items() if e.url not in found.settled.workers}
            if found.settled.leaving_at > announced:
                announced = found.settled.leaving_at
                await self._await_request(announced)
            # What the page cannot see for itself: scripts that it loads, and frames that navigate.
            kinds = ("document", "script", "stylesheet", *(("fetch", "xhr") if found.settled.late else ()))
            read_at = (found.settled.at - tab.clock_offset) / 1000

            def loading(kinds: tuple[str, ...] = kinds) -> list[Exchange]:
                young = time.time() - timeouts.request_ms / 1000
                return [
                    e
                    for e in awaited(kinds)
                    if e.at > young or (e.resource_type == "document" and not e.status and tab.is_main(e))
                ]

            missed = any(
                e.resource_type in kinds and (e.at < read_at or e.resource_type == "document")
                for e in tab.events.exchanges
                if (e.ended_at or 0) > read_at
            )
            if since is not None and (loading() or missed) and time.time() < deadline:
                await tab.until(
                    lambda: tab.dialog or not loading(), min(deadline - time.time(), timeouts.request_ms / 1000)
                )
                continue
            unannounced = await self._await_follow_ups(found.settled)
            pending = self._pending(found, awaited(kinds), timeouts) + unannounced
            return Reading(None if self._blind else self._state(found), pending, found.settled)

    async def read_part(self, frame: Frame, element: ElementHandle) -> Node:
        return (await self._read_frame(frame, None, set(), element)).tree

    def parse(self, frame: Frame, raw: str) -> PageState:
        """Takes in a reading that a frame has made by itself, which lacks the frames inside it."""
        for password in _member(raw, "passwords"):
            self._masker.learn(password)
        fields = _member(raw, "textFields")
        masks = {fields[index][0]: mask for index, mask in plain_secrets(fields, self._masker).items()}
        found = _Document.model_validate_json(self._masker.reading(raw))
        for node in found.tree.walk():
            if node.value in masks:
                node.value = masks[node.value]
            if node.local_id:
                self._tab.refs.give(frame, found.document, node)
        return self._state(found)

    def _options(self, since: float, timeouts: SettleTimeouts, deadline: float) -> dict[str, object]:
        return {
            "since": since * 1000 + self._tab.clock_offset - 2,
            "limit": max(deadline - time.time(), 0) * 1000,
            "timerMs": timeouts.timer_ms,
            "requestMs": timeouts.request_ms,
            "endless": sorted(self._tab.endless),
        }

    async def _read_page(self, settle: dict[str, object] | None, navigating: Callable[[], object]) -> _Document | None:
        """None if the page began to leave meanwhile: Chromium holds calls back until the next one arrives."""
        tab = self._tab
        reading = asyncio.ensure_future(self._read_frames(settle))
        reading.add_done_callback(lambda _: tab.wake())
        try:
            await tab.until(lambda: reading.done() or navigating(), 3600)
            return reading.result() if reading.done() else None
        finally:
            tab.leave_running(reading)
            reading.cancel()

    async def _read_frames(self, settle: dict[str, object] | None) -> _Document:
        page = self._tab.page
        inner = [frame for frame in page.frames if frame.parent_frame and frame.url]
        settled = await asyncio.gather(*(self._settle_frame(frame, settle) for frame in inner)) if settle else []
        documents: set[str] = set()
        found = await self._read_frame(page.main_frame, settle, documents)
        self._tab.refs.keep_only(documents)
        for more in filter(None, settled):
            found.settled.requests += more.requests
            found.settled.add(more)
        return found

    @staticmethod
    async def _settle_frame(frame: Frame, settle: dict[str, object]) -> _Settled | None:
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(AFTER_ACTION.seconds):
                return _Settled.model_validate_json(await scripts.call_raw(frame, "settle", settle))
        return None

    async def _read_frame(
        self, frame: Frame, settle: dict[str, object] | None, documents: set[str], part: ElementHandle | None = None
    ) -> _Document:
        options = {"settle": settle, "detail": self._detail, "part": part, "blind": self._blind}
        raw = await scripts.call_raw(frame, "look", options)
        received = time.time() * 1000
        for password in _member(raw, "passwords"):
            self._masker.learn(password)
        must_read_again = await conceal_secrets(frame, _member(raw, "textFields"), self._masker)
        found = _Document.model_validate_json(self._masker.reading(raw))
        if must_read_again:
            again = await scripts.call_raw(frame, "look", options | {"settle": None})
            found.tree = _Document.model_validate_json(self._masker.reading(again)).tree
        offset = found.clock - received
        self._tab.clock_offset = offset if abs(offset) > 1000 else 0
        documents.add(found.document)
        frames = {}
        for node in found.tree.walk():
            if node.local_id:
                self._tab.refs.give(frame, found.document, node)
                if node.role == "iframe":
                    frames[node.local_id] = node
        for child in frame.child_frames if frames else []:
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(_FRAME_SECONDS):
                    owner = await scripts.untraced(frame, child.frame_element)
                    holder = frames.get(await scripts.call(frame, "idOf", owner))
                    self._tab.leave_running(owner.dispose())
                if holder:
                    holder.states = ("unread",)
                    async with asyncio.timeout(_FRAME_SECONDS if child.url else 0.2):
                        # A frame that appeared while its parent settled has yet to do so itself.
                        inner = await self._read_frame(child, settle and {**settle, "limit": 1000}, documents)
                    holder.children, holder.url, holder.states = inner.tree.children, inner.url, ()
        return found

    async def _await_request(self, leaving_at: float) -> None:
        """The page knows that it is leaving before the browser tells us."""
        tab = self._tab
        began = (leaving_at - tab.clock_offset) / 1000 - 0.1

        def is_announced() -> bool:
            return any(e.resource_type == "document" and e.at >= began for e in tab.events.exchanges)

        await tab.until(lambda: tab.dialog or is_announced(), _FOLLOW_UP_SECONDS / 2)

    async def _await_follow_ups(self, signs: BrowserSignals) -> list[str]:
        """A new tab or a download is announced a moment after the page asked for it. Returns what was not."""
        tab = self._tab
        if signs.opened and not await tab.until(lambda: tab.events.popups or tab.events.downloads, _FOLLOW_UP_SECONDS):
            return ["a new tab"]
        is_file = signs.download or any(e.is_attachment and e.failure for e in tab.events.exchanges)
        if is_file and not await tab.until(lambda: tab.events.downloads, _FOLLOW_UP_SECONDS):
            return ["a download"]
        return []

    def _pending(self, found: _Document, loading: list[Exchange], timeouts: SettleTimeouts) -> list[str]:
        settled = found.settled
        requests = [request for request in settled.requests if request.partition("?")[0] not in self._tab.endless]
        if timeouts is not AFTER_ACTION:
            self._tab.endless.update(request.partition("?")[0] for request in requests)
        pending = [*requests, *(f"{e.method} {e.url}" for e in loading)]
        pending += ["the document itself"] * settled.loading + ["a timer"] * settled.timers
        return list(dict.fromkeys(pending))

    def _state(self, found: _Document) -> PageState:
        if found.cut:
            found.tree.children.append(
                Node(role="cut", name=f"The page goes on; only its first {found.cut} were read.")
            )
        controls = []
        if self._detail:
            controls = controls_of(found.tree)
            compact(found.tree, controls)
        self._tab.last_read = PageState(
            url=self._masker.url(found.url),
            title=found.title,
            headline=found.headline,
            lang=found.lang,
            tree=found.tree,
            status=self._tab.status,
            content_type=found.content_type,
            viewport=found.viewport,
            controls=controls,
            has_facts=self._detail,
            hidden_links=found.hidden_links,
            awaits_scrolling=found.awaits_scrolling,
            live=self._tab.is_live,
            aria_hash=aria_hash(found.title, found.tree) if self._detail else "",
        )
        return self._tab.last_read
