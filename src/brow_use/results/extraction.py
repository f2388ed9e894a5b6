"""Copies a page's table or list to a result file, as one action."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from brow_use.aria.quoting import defuse
from brow_use.drive.actions import Routine
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.navigation import navigate
from brow_use.drive.outcome import Outcome
from brow_use.drive.page_secrets import learn_cookies
from brow_use.drive.targets import Element
from brow_use.model.errors import BrowUseError, UsageError
from brow_use.model.step import Action
from brow_use.results.blurred import blurred_values, with_personal_columns
from brow_use.results.collector import Collector, PageLimitError
from brow_use.results.completeness import CheckedList, check_list
from brow_use.results.details import Details
from brow_use.results.live_list import LiveList, blur_of
from brow_use.results.readings import RawRow
from brow_use.results.report import ExtractedList, Report, SavedResult
from brow_use.results.request import MAX_PAGES, ExtractRequest
from brow_use.results.shaping import ShapedTable, shape
from brow_use.results.table import Table

_MOST_ROWS_RECORDED = 2000
"""A page with more is not read again for the run's step: that would take longer than the extraction."""


async def extract(
    driver: Driver, order: ExtractRequest, report: Report, progress: Callable[[str], None] = lambda _: None
) -> tuple[ExtractedList, SavedResult]:
    """What was read before a fault or a cancellation is saved too, as partial."""
    done: list[tuple[ExtractedList, SavedResult]] = []

    async def run(actor: TabActor) -> Outcome:
        actor.require_no_dialog()
        element = await actor.find(order.target) if order.target else None
        actor.rules.begin_action()
        await learn_cookies(actor.browser, actor.masker)
        async with actor.failing_clearly("Looking for the list"):
            job = ListJob(actor, order, await LiveList.find(actor, element), progress)
        try:
            await job.run()
        except asyncio.CancelledError:
            with suppress(BrowUseError):
                report.add(job.extracted("It was cancelled."), order.format, append=order.append)
            raise
        extracted = job.extracted()
        done.append((extracted, report.add(extracted, order.format, append=order.append)))
        return await job.outcome(element, extracted)

    await driver.act(Routine("extract data", run))
    return done[0]


class ListJob:
    """Reads one list, with its detail pages."""

    def __init__(
        self,
        actor: TabActor,
        order: ExtractRequest,
        live: LiveList,
        progress: Callable[[str], None],
        passing: Callable[[ShapedTable, bool], list[int]] | None = None,
    ) -> None:
        """`passing` gets the table and whether it is whole, and returns the rows to keep."""
        self._actor, self._order, self._live, self._passing = actor, order, live, passing
        self._collector = Collector(live, order.max_pages, progress)
        self._details: Details | None = None
        self._url = actor.tab.page.url
        self._stopped: BrowUseError | None = None

    @property
    def whole_rows(self) -> list[RawRow] | None:
        """All the rows that were read, wanted or not. It is None if the reading stopped at a limit."""
        return None if self._collector.has_enough else self._collector.buffer.rows()

    def whole_table(self) -> Table:
        """Returns all the rows that were read, with all their columns."""
        return shape(self._collector.buffer.columns, self._collector.buffer.rows()).table

    async def run(self) -> None:
        actor, order, collector = self._actor, self._order, self._collector
        async with actor.failing_clearly("Reading the list"):
            first = await self._live.read(only_new=False)
        # A wrong name is told at once, and not after 500 pages. Cards may show more fields later.
        if first.columns and first.rows and not order.details and not first.stated_columns:
            try:
                shape(first.columns, first.rows).require([c for c in order.columns if " url" not in c.casefold()])
            except UsageError as error:
                raise UsageError(defuse(str(error))) from None
        try:
            with actor.browser.acting(Action(kind="click")):
                async with actor.failing_clearly("Reading the list"):
                    await collector.collect(None if self._passing else order.limit)
                    if order.details:
                        checked = check_list(collector)
                        column = order.details if isinstance(order.details, str) else None
                        self._details = Details(actor, checked.shaped, column, self._url, self._kept(checked))
                        await self._details.read(collector.spend_page)
        except BrowUseError as error:
            if not len(collector.buffer) or (self._passing and isinstance(error, UsageError)):
                raise
            self._stopped = error

    def extracted(self, stopped: str = "") -> ExtractedList:
        collector, details = self._collector, self._details
        stopped = stopped or str(self._stopped or "")
        checked = check_list(collector, is_cut_short=bool(stopped) or collector.has_enough)
        missing, read = checked.missing, checked.shaped.table
        rows = [read.rows[index] for index in self._kept(checked)]
        shaped = replace(checked.shaped, table=replace(read, rows=rows))
        if len(rows) == self._order.limit and (collector.has_enough or len(rows) < len(read.rows)):
            checked.evidence, checked.confirmed_by = "The limit was reached, and the list may have more.", ""
        elif collector.has_enough:
            missing.append("Some rows were sums or came twice, so the limit was not reached. Raise it.")
        elif len(rows) < len(read.rows):
            checked.evidence = f"They are those that match, of {len(read.rows)} read. {checked.evidence}".strip()
        table = details.added_to(shaped.table) if details else shaped.table
        page = self._actor.tab.last_read
        table = with_personal_columns(table, blur_of(self._actor), page.lang if page else "")
        if details and details.unread:
            missing.append(f"{len(details.unread)} detail pages could not be read, such as {details.unread[0][:200]}.")
        if details and details.found_nothing:
            missing.append("No labelled field was found on the detail pages, so the records have only the list's.")
        added = table.columns[len(shaped.table.columns) :]
        chosen, mask = self._chosen(table, [*shaped.data_columns, *added], missing), self._actor.masker.url
        return ExtractedList(
            # Links were read with their tokens, so that they could be followed.
            replace(chosen, rows=json.loads(mask(json.dumps(chosen.rows, ensure_ascii=False)))),
            name=self._live.name,
            url=mask(self._url),
            pages=collector.pages - (len(details) + len(details.unread) if details else 0),
            ways=list(collector.ways),
            detail_pages=len(details) if details else 0,
            evidence="" if missing else checked.evidence,
            confirmed_by=checked.confirmed_by,
            stopped=defuse(mask(" ".join(dict.fromkeys(filter(None, [stopped, *missing]))))),
            reached_limit=isinstance(self._stopped, PageLimitError) and not missing,
            doubts=[defuse(doubt) for doubt in (*checked.doubts, *([] if self._order.columns else checked.naming))],
            blurred_values=set(map(mask, blurred_values(table))),
        )

    def _kept(self, checked: CheckedList) -> list[int]:
        """Returns the indexes of the rows that are wanted."""
        shaped, is_whole = checked.shaped, not (self._stopped or checked.missing)
        kept = self._passing(shaped, is_whole) if self._passing else range(len(shaped.table.rows))
        return list(kept[: self._order.limit])

    def _chosen(self, table: Table, default: list[str], missing: list[str]) -> Table:
        """A wrong name must not cost what has been read."""
        try:
            return table.only(self._order.columns or default) if table.rows or not self._order.columns else Table()
        except UsageError as error:
            missing.append(f"{error} All of them are kept.")
            return table.only(default)

    async def outcome(self, element: Element | None, extracted: ExtractedList) -> Outcome:
        """Goes back to where it began, where that is an address of its own."""
        actor, order = self._actor, self._order
        action = Action(
            kind="extract", control=element and element.control, value=f"{len(extracted.table.rows)} records"
        )
        outcome = Outcome(action, actor.tab)
        with suppress(BrowUseError):
            if actor.tab.page.url != self._url and (self._details or self._live.has_left_document):
                outcome = await navigate(actor, self._url)
            elif len(self._collector.buffer.page) <= _MOST_ROWS_RECORDED:
                outcome.page = (await actor.read()).page
        await actor.gather(outcome)
        outcome.action = action
        outcome.arguments = {
            "selector": order.target if isinstance(order.target, str) and not order.target.startswith("@") else None,
            "format": order.format,
            "columns": list(order.columns),
            "max_pages": order.max_pages if order.max_pages != MAX_PAGES else None,
            "details": order.details,
            "append": order.append,
        }
        return outcome
