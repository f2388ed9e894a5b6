"""Follows a list to its end: by Next, by Load more, and by scrolling."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, Protocol
from urllib.parse import urlsplit

from brow_use.model.errors import ActionError
from brow_use.results.feed import JsonResponse
from brow_use.results.paging import Pager, is_other_record, pager_of
from brow_use.results.readings import ListSurroundings, NearbyControl, RawRow, Window
from brow_use.results.row_buffer import RowBuffer
from brow_use.results.totals import StatedTotal, claims_in, counters_in, verdict

MOST_ROWS = 500_000
FAULT_STATUSES = frozenset({401, 403, 408, 429, *range(500, 600)})
"""Past the end of a list an API may answer 404, which is no fault."""
_SCREENFULS_TO_A_PAGE = 10
_LATE_SCROLL_SECONDS = 0.4
_STEPS_PAST_THE_END = 4
_LATE_SECONDS = 2


class PageLimitError(ActionError):
    """There are more pages than may be read."""


class _EnoughError(Exception):
    pass


class ListPage(Protocol):
    """One list in a live page. The server has one implementation, and generated scripts another."""

    name: str
    failure: str
    """How a request of the latest click or scroll failed, if one did."""
    is_loading: bool

    @property
    def url(self) -> str: ...

    @property
    def status(self) -> int: ...

    async def is_there(self) -> bool:
        """Takes hold of the list again after the page has changed."""

    async def read(self, *, only_new: bool) -> Window: ...

    async def surroundings(self) -> ListSurroundings: ...

    async def scroll(self, where: Literal["top", "last", "on"]) -> bool:
        """Returns whether anything moved."""

    async def press(self, control: NearbyControl) -> None:
        """Uses a control of the latest `surroundings`, and waits for the page."""

    async def go_back(self) -> None: ...

    async def wait(self, seconds: float) -> None: ...

    async def responses(self) -> list[JsonResponse]:
        """Returns the latest that the page has received, the newest first."""


class Collector:
    """What it has read stays in its fields, however `collect` ends."""

    def __init__(self, live: ListPage, max_pages: int, progress: Callable[[str], None] = lambda _: None) -> None:
        self.buffer = RowBuffer()
        self.pages = 1
        self.ways: dict[str, None] = {}
        """How it got on: "Next", "Load more", "scrolling"."""
        self.around = ListSurroundings()
        self.pager = Pager()
        self.window = Window({}, [])
        self.missing: list[str] = []
        """Why records are missing for certain."""
        self.loose_end = ""
        """Why the end that it found may not be the list's."""
        self.next_is_idle = False
        """The last Next showed no other rows."""
        self.has_enough = False
        """It stopped before the list's end, with as many records as were wanted."""
        self.responses: list[JsonResponse] = []
        self.foreign: set[tuple[str, str, int]] = set()
        """The controls that led to another record, by their text, name and distance."""
        self._live, self._max_pages, self._progress = live, max_pages, progress
        self._first_claims: list[StatedTotal] = []
        self._screenfuls = 0
        self._wanted: int | None = None

    async def collect(self, wanted: int | None = None) -> None:
        """With `wanted`, it turns no further page once it has that many records."""
        self._wanted = wanted
        try:
            with suppress(_EnoughError):
                await self._collect()
        finally:
            self._wanted = None

    async def _collect(self) -> None:
        await self._look_around()
        await self._rewind()
        self._first_claims = claims_in(self.around, self._live.name)
        seen: set[int] = set()
        while True:
            await self._read_page()
            # Two pages of equal rows differ in their number. A Next that leads nowhere, or round, changes neither.
            identity = hash((self._place(), *(row.content for row in self.buffer.page)))
            if identity in seen:
                self.buffer.drop_page()
                self.pages -= 1
                self.next_is_idle = True
                break
            seen.add(identity)
            if all(row.across for row in self.buffer.page) or not await self._turn():
                break
        total = self.total(len(self.buffer))
        if not (total and total.rank < 2 and total.count == len(self.buffer) and self.buffer.columns):
            self.responses = await self._live.responses()

    def spend_page(self) -> None:
        if self._wanted and len(self.buffer) >= self._wanted:
            self.has_enough = True
            raise _EnoughError
        if self.pages >= self._max_pages:
            raise PageLimitError(f"It reached the limit of {self._max_pages} pages. Raise maxPages for the rest.")
        self.pages += 1
        self._progress(f"page {self.pages}, {len(self.buffer)} records")

    def total(self, count: int) -> StatedTotal | None:
        """Returns what the page says, to hold `count` against."""
        # Where the total fell meanwhile, a record may have slid onto a page that had been read.
        claims = (verdict(claims_in(self.around, self._live.name), count), verdict(self._first_claims, count))
        claim = min(filter(None, claims), key=lambda one: (one.rank, -one.count), default=None)
        stated = self.window.stated_rows
        if (claim and claim.rank < 2) or not stated or "Next" in self.ways:
            return claim
        # A grid's own count takes in its header rows and its pinned ones, if it follows the standard.
        rows, pinned = self.buffer.rows(), self.buffer.pinned.values()
        above = max(rows[0].index - 1, 0) if rows else stated
        others = above + sum(row.pinned == "bottom" for row in pinned) + sum(bool(row.across) for row in rows)
        total = stated if stated == count else stated - others
        return StatedTotal(total, f"{total} rows", 1)

    def _place(self) -> int | None:
        return self.pager.page or next((c.current for c in counters_in(self.around) if c.is_sure), None)

    async def _rewind(self) -> None:
        """Goes back to the list's first page."""
        seen: set[int] = set()
        for _ in range(self._max_pages if self._max_pages > 1 else 0):
            way = self.pager.first or self.pager.previous
            if way is None or self._place() == 1:
                return
            rows = (await self._live.read(only_new=False)).rows
            identity = hash((self._place(), len(self.foreign), *(row.content for row in rows)))
            if identity in seen:  # Previous leads nowhere, or round.
                break
            seen.add(identity)
            if not await self._follow(way, -1):
                raise ActionError("The way back to the first page led to no such list.")
        if (self._place() or 1) > 1 or (self.pager.previous and not self._place() and not seen):
            self.missing.append("The first page that was read is not the list's first.")

    async def _turn(self) -> bool:
        earlier, page = self.buffer.page, self.pager.page
        while True:
            if not self.pager.next:
                return False
            self.spend_page()
            known = len(self.foreign)
            is_there = await self._follow(self.pager.next, 1)
            if is_there and len(self.foreign) == known:
                break
            self.pages -= 1
            if not is_there:
                return False
        rows = await self._unpinned_rows()
        if all(row.across for row in rows) or (len(rows) == len(earlier) and _goes_on_from(earlier, rows, 0)):
            self._require_no_failure()
            await self._live.wait(_LATE_SECONDS)  # The pager may have changed before the rows.
            if not await self._arrive(self._live.url):
                self.pages -= 1
                return False
            self._require_no_failure()
            rows = await self._unpinned_rows()
        if not (len(rows) == len(earlier) and _goes_on_from(earlier, rows, 0)) or self.pager.page != page:
            self.ways["Next"] = None
        if page and (self.pager.page or 0) > page + 1:
            self.missing.append(f"The pager went from page {page} straight to page {self.pager.page}.")
        if not _goes_on_from(earlier, rows):
            self.buffer.turn_page()
        return True

    async def _follow(self, control: NearbyControl, step: int) -> bool:
        """Uses a pager's control, and undoes that if it led to another record. Returns whether the list is there."""
        before, url = self.around, self._live.url
        await self._live.press(control)
        if not await self._arrive(url):
            return False
        await self._look_around()
        if not is_other_record(before, self.around, step):
            return True
        if self._live.url != url:
            await self._live.go_back()
        elif opposite := self.pager.previous if step > 0 else self.pager.next:
            await self._live.press(opposite)
        self.foreign.add(_key_of(control))
        if await self._live.is_there():
            await self._look_around()
        if (self.around.headings, self.around.values) != (before.headings, before.values):
            raise ActionError("A Next or a Previous led to another record, and there was no way back.")
        return True

    async def _read_page(self) -> None:
        await self._live.scroll("top")
        await self._take(only_new=False)
        while True:
            while await self._scroll_for_more():
                pass
            await self._look_around()
            if self.pager.more and await self._press_for_more():
                continue
            if self.pager.next or not await self._wait_for_late_rows():
                return

    async def _scroll_for_more(self) -> bool:
        before, may_wait = self.window, "scrolling" in self.ways
        # What loads more may sit below a tall footer, and wait for the very end of the page.
        for step in range(1 + _STEPS_PAST_THE_END):
            if not await self._live.scroll("on" if step else "last"):
                if not step:
                    continue
                if not may_wait:
                    break
                # A busy page learns of the last scroll late, and only then asks for more.
                may_wait = False
                await self._live.wait(_LATE_SCROLL_SECONDS)
            if not await self._live.is_there():
                raise ActionError("The list went away while it was scrolled.")
            window = await self._live.read(only_new=True)
            has_grown = window.has_grown and not all(row.across for row in window.rows)
            has_loaded = has_grown or window.height > before.height + before.viewport / 2
            if self._max_pages == self.pages and has_loaded:
                self.spend_page()
            if self._add(window):
                self.ways["scrolling"] = None
                self._screenfuls += 1
                if has_loaded or self._screenfuls % _SCREENFULS_TO_A_PAGE == 0:
                    self.spend_page()
                return True
            if self._live.failure and "scrolling" in self.ways:
                raise ActionError(f"The request for more rows failed: {self._live.failure}.")
        return False

    async def _press_for_more(self) -> bool:
        assert self.pager.more
        self.spend_page()
        earlier, url = [row for row in self.buffer.page if not row.across], self._live.url
        await self._live.press(self.pager.more)
        if await self._arrive(url):
            window = await self._live.read(only_new=True)
            # A "More" link may open the next page instead of adding to this one.
            records = [row for row in window.rows if not row.across]
            if not window.has_grown and url != self._live.url and not _goes_on_from(earlier, records, 0):
                self.buffer.turn_page()
            if self._add(window):
                self.ways["Load more"] = None
                return True
            self._require_no_failure()
            await self._look_around()
        self.pages -= 1
        return False

    async def _wait_for_late_rows(self) -> bool:
        """Waits only where the page says that there are more, or scrolling has brought rows and nothing counts them."""
        claim = self.total(len(self.buffer))
        may_have_more = claim.count > len(self.buffer) if claim else "scrolling" in self.ways
        if not (self._live.is_loading or may_have_more):
            return False
        await self._live.wait(_LATE_SECONDS)
        return await self._live.is_there() and await self._take(only_new=True) > 0

    async def _arrive(self, came_from: str) -> bool:
        """Returns False for a page past the end, which has no list."""
        if self._live.status >= 400:
            raise ActionError(f"Page {self.pages} answered with HTTP {self._live.status}.")
        if await self._live.is_there():
            return True
        self._require_no_failure()
        paths = {"".join(c for c in urlsplit(url).path if not c.isdigit()) for url in (self._live.url, came_from)}
        if len(paths) > 1:
            raise ActionError(f"Page {self.pages} is {self._live.url[:200]}, which has no such list.")
        self.loose_end = f"Page {self.pages} has no such list: it lies past the end, or the app refused it."
        return False

    def _require_no_failure(self) -> None:
        """Tells a fault from the list's end, when no rows came."""
        if self._live.failure:
            raise ActionError(f"The request for page {self.pages} failed: {self._live.failure}.")

    async def _unpinned_rows(self) -> list[RawRow]:
        return [row for row in (await self._live.read(only_new=False)).rows if not row.pinned]

    async def _take(self, *, only_new: bool) -> int:
        return self._add(await self._live.read(only_new=only_new))

    def _add(self, window: Window) -> int:
        self.window = window
        added = self.buffer.add(window)
        if len(self.buffer) > MOST_ROWS:
            raise ActionError(f"It reached the limit of {MOST_ROWS:,} rows. Filter the list, and take it in parts.")
        return added

    async def _look_around(self) -> None:
        around = await self._live.surroundings()
        foreign = {control.number for control in around.controls if _key_of(control) in self.foreign}
        self.around = replace(
            around,
            controls=[control for control in around.controls if control.number not in foreign],
            texts=[caption for caption in around.texts if not foreign & set(caption.beside)],
        )
        self.pager = pager_of(self.around)


def _key_of(control: NearbyControl) -> tuple[str, str, int]:
    return control.text, control.name, control.distance


def _goes_on_from(earlier: list[RawRow], rows: list[RawRow], at_least: int = 1) -> bool:
    """Tells whether the rows are the earlier ones and more: some Next buttons add to the page."""
    return len(rows) >= len(earlier) + at_least and all(
        a.content == b.content for a, b in zip(earlier, rows, strict=False)
    )
