"""One table or list in a live page, followed as its pages turn."""

import asyncio
import json
import time
from contextlib import suppress
from functools import cache
from typing import Any, Literal, Self

from playwright.async_api import Error, Frame

from brow_use.browser import scripts
from brow_use.browser.logs import Exchange
from brow_use.browser.reader import Reader, SettleTimeouts
from brow_use.drive import pointer
from brow_use.drive.actor import TabActor
from brow_use.drive.targets import Element
from brow_use.model.address import origin_of
from brow_use.model.errors import ActionError, NotFoundError
from brow_use.results.collector import FAULT_STATUSES
from brow_use.results.feed import MOST_RESPONSES, JsonResponse
from brow_use.results.page_scripts import list_scripts
from brow_use.results.readings import FoundList, ListSurroundings, NearbyControl, Window
from brow_use.results.totals import claims_in

_BEFORE_FINDING = SettleTimeouts(seconds=15, timer_ms=400, request_ms=1500)
_AFTER_TURNING = SettleTimeouts(seconds=30, timer_ms=1500, request_ms=8000)
_AFTER_SCROLLING = SettleTimeouts(seconds=30, timer_ms=800, request_ms=8000)


@cache
def _installer() -> str:
    """These scripts go only into pages that are extracted from."""
    return f"() => {{ {scripts.source()}\n{list_scripts()} }}"


async def install(frame: Frame) -> bool:
    """Whether the document is one that did not have the scripts yet."""
    if await scripts.untraced(frame, lambda: frame.evaluate('!!globalThis[Symbol.for("brow-use")]?.data')):
        return False
    await scripts.untraced(frame, lambda: frame.evaluate(_installer()))
    return True


def blur_of(actor: TabActor) -> list[str]:
    return actor.rules.app.blur if actor.rules.app else []


class LiveList:
    def __init__(self, actor: TabActor, frame: Frame, held: FoundList) -> None:
        self._actor, self.frame, self._held = actor, frame, held
        self.name = held.name
        self.is_loading = False
        self.has_left_document = False
        self.failure = ""
        self._is_counted = False
        """Whether a range such as "1-20 of 130" shows the list's Next to be a pager's. A wizard has "1 of 3"."""

    @property
    def url(self) -> str:
        return self._actor.masker.url(self.frame.url)

    @property
    def status(self) -> int:
        return self._actor.tab.status or 200

    @classmethod
    async def find(cls, actor: TabActor, target: Element | None) -> Self:
        """With no target, the main one of the page and its frames."""
        found: list[tuple[FoundList, Frame]] = []
        if under_way := [e.at for e in actor.tab.in_flight.values() if not target]:
            await Reader(actor.tab, actor.masker, detail=False, blind=True).read(min(under_way), _BEFORE_FINDING)
        inner = await target.handle.content_frame() if target and target.control.role == "iframe" else None
        for frame in [inner or target.frame] if target else actor.tab.page.frames:
            with suppress(*[Error] * (frame.parent_frame is not None)):
                if frame.url and (frame.parent_frame is None or await (await frame.frame_element()).is_visible()):
                    await install(frame)
                    raw = await scripts.call_raw(frame, "holdList", target.handle if target and not inner else None)
                    found += [(FoundList(**json.loads(actor.masker.text(raw))), frame)] if raw != "null" else []
        if not found:
            where = f"in {target}" if target else "on this page"
            raise NotFoundError(
                f"There is no table or list {where}. If there is one, give it or one of its rows as the target; "
                "for anything else, read the page and use write_result."
            )
        held, frame = max(found, key=lambda entry: entry[0].score)
        live = cls(actor, frame, held)
        await live._move_pointer_away()
        return live

    async def is_there(self) -> bool:
        if self.frame.is_detached():
            return False
        self.has_left_document |= await install(self.frame)
        return bool(await self._ask("holdListAgain", self._held.mark))

    async def read(self, *, only_new: bool) -> Window:
        return Window.parse(await self._raw("readList", only_new, blur_of(self._actor)))

    async def surroundings(self) -> ListSurroundings:
        around = ListSurroundings.parse(await self._raw("aroundList"))
        self._is_counted = any(claim.rank == 0 for claim in claims_in(around, self.name))
        return around

    async def scroll(self, where: Literal["top", "last", "on"]) -> bool:
        since = time.time()
        moved = bool(await self._ask("scrollList", where))
        if moved:
            await self._settle(since, _AFTER_SCROLLING)
        return moved

    async def wait(self, seconds: float) -> None:
        since = time.time()
        await asyncio.sleep(seconds)
        await self._settle(since, _AFTER_TURNING)

    async def press(self, control: NearbyControl) -> None:
        """The click passes the same rules as any other."""
        actor = self._actor
        handle = (await scripts.call_for_handle(self.frame, "controlAroundList", control.number)).as_element()
        assert handle
        since = time.time()
        if control.is_option:
            work = self._ask("choosePage", handle)
        else:
            element = await actor.finder.inspect(self.frame, handle, pointer=True)
            actor.check_press(element, turns_page=self._is_counted)
            if self._is_counted:
                await actor.tab.hold_messages(False)
            try:
                element.require_reachable()
            except ActionError:  # A banner over the pager need not end the list.
                work = self._ask("pressUnseen", handle)
            else:
                work = scripts.untraced(self.frame, lambda: pointer.press(element))
        await actor.tab.unless_dialog(work, 30)
        await self._move_pointer_away()
        await self._settle(since, _AFTER_TURNING)
        actor.finder.release()

    async def go_back(self) -> None:
        since = time.time()
        await scripts.untraced(self.frame, lambda: self._actor.tab.page.go_back(wait_until="commit"))
        await self._settle(since, _AFTER_TURNING)

    async def responses(self) -> list[JsonResponse]:
        exchanges: list[Exchange] = []
        for exchange in reversed(self._actor.browser.logs.requests):
            with suppress(Error):  # A worker's request has no frame.
                if exchange.request.frame == self.frame and exchange.resource_type == "document":
                    break
                is_answered = exchange.ended_at and exchange.status == 200
                if exchange.request.frame == self.frame and exchange.resource_type in ("fetch", "xhr") and is_answered:
                    exchanges.append(exchange)
        found = await asyncio.gather(*map(self._json_of, exchanges[:MOST_RESPONSES]))
        return list(filter(None, found))

    async def _json_of(self, exchange: Exchange) -> JsonResponse | None:
        with suppress(Error, ValueError, RecursionError, TimeoutError):
            async with asyncio.timeout(5):
                if response := await scripts.untraced(self.frame, exchange.request.response):
                    return JsonResponse(json.loads(await scripts.untraced(self.frame, response.body)), response.headers)
        return None

    async def _move_pointer_away(self) -> None:
        """A row under the pointer paints its actions, which would be read as its text."""
        tab = self._actor.tab
        with suppress(Error):
            await tab.unless_dialog(scripts.untraced(self.frame, lambda: tab.page.mouse.move(-1, -1)), 30)

    async def _settle(self, since: float, timeouts: SettleTimeouts) -> None:
        """Without reading the page, which would cost more with each row."""
        tab = self._actor.tab
        reading = await Reader(tab, self._actor.masker, detail=False, blind=True).read(since, timeouts)
        self.is_loading = bool(reading.pending)
        app = origin_of(self.frame.url)
        failures = (
            f"HTTP {e.status}" if e.status else e.failure
            for e in reversed(tab.events.exchanges)
            if e.at >= since and e.resource_type in ("fetch", "xhr", "document")
            # An ad blocker stops requests to other sites.
            if e.status in FAULT_STATUSES or (e.failure and "ABORTED" not in e.failure and origin_of(e.url) == app)
        )
        self.failure = next(failures, "")

    async def _raw(self, name: str, *arguments: object) -> str:
        asking = scripts.call_raw(self.frame, name, *arguments)
        return self._actor.masker.reading(await self._actor.tab.unless_dialog(asking, 120))

    async def _ask(self, name: str, *arguments: object) -> Any:
        return await self._actor.tab.unless_dialog(scripts.call(self.frame, name, *arguments), 120)
