"""Signs in, opens a resource's list, narrows it and reads it, all under the read-only guards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from brow_use.aria.quoting import defuse
from brow_use.data.catalog import resource_named
from brow_use.data.closed_filters import hidden_by_panels
from brow_use.data.default_filter import DefaultFilterCheck
from brow_use.data.filter_dialogs import add_panel
from brow_use.data.filter_panels import read_panels
from brow_use.data.narrowing import Narrowing
from brow_use.data.other_views import other_views
from brow_use.data.own_list import list_of
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.login_evidence import offers_plain_sign_in
from brow_use.drive.page_secrets import learn_cookies
from brow_use.generate.inventory.login import is_login
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.errors import NotFoundError, SignInError, UsageError
from brow_use.model.step import PageState
from brow_use.results.collector import MOST_ROWS
from brow_use.results.extraction import ListJob
from brow_use.results.readings import RawRow
from brow_use.results.report import ExtractedList
from brow_use.results.request import ExtractRequest
from brow_use.results.table import Table
from brow_use.verify.landing import Landing
from brow_use.verify.live_app import live_app
from brow_use.verify.visitor import Visitor


@dataclass(frozen=True)
class RecordsRequest:
    resource: str
    search: str = ""
    filters: dict[str, str] = field(default_factory=dict)
    columns: Sequence[str] = ()
    details: bool = False
    limit: int | None = None
    username: str | None = None
    is_signed_in: bool = False
    """The browser brings its own login."""


async def read_records(
    driver: Driver, app_map: AppMap, request: RecordsRequest, progress: Callable[[str], None]
) -> ExtractedList:
    resource, screens = resource_named(app_map, request.resource), {screen.id: screen for screen in app_map.screens}
    resource, screen = resource.model_copy(), screens[resource.screens.list or ""].model_copy()  # Both gain filters.
    if empty := next((name for name, value in request.filters.items() if not value.strip()), None):
        raise UsageError(f"The filter {empty} has no value. Give one, or leave the filter out.")
    await driver.leave_run()
    visitor = Visitor(live_app(driver, app_map, None, request.username, request.is_signed_in))
    try:
        login = next(filter(is_login, app_map.screens), None)
        await visitor.enter(screens.get(app_map.start_screen_id or "", screen), login)
        _require_list_screen(visitor, screen, await visitor.open(screen))
        actor = await visitor.actor()
        await learn_cookies(actor.browser, actor.masker)
        async with actor.failing_clearly("Reading the list"):
            panels = await read_panels(visitor, screen)
            for panel in panels:
                add_panel(screen, resource, panel.button, panel.controls)
            held = {key: value for panel in panels for key, value in panel.values.items()}
            live, columns = await list_of(actor, resource, screen)
            views = other_views(screen, resource, await visitor.read(), columns, app_map, held)
            narrowing = Narrowing(visitor, screen, resource, live, columns)
            await narrowing.apply(request.search, request.filters)
        found, rows, whole = await _read(actor, narrowing, request, progress)
        unopened = []
        if rows is not None and not found.stopped and len(found.table.rows) != request.limit:
            async with actor.failing_clearly("Checking the list's filters"):
                check = DefaultFilterCheck(narrowing, request.search, request.filters, rows)
                shortfall = await check.shortfall(views, progress)
            if shortfall := shortfall or hidden_by_panels(panels, check, whole):
                found = replace(found, stopped=defuse(shortfall), evidence="", confirmed_by="")
            unopened = [
                defuse(f"A filter under {panel.name} may hide records. It did not open: {panel.fault}.")
                for panel in panels
                if panel.fault
            ]
    finally:
        await visitor.worker.tab.close()
        await driver.release_read_only()
    remarks = [*narrowing.remarks, *narrowing.rest.remarks.values(), *unopened]
    if screen.shows_record:
        remarks.append(f"This list belongs to one record, at {found.url}. Others may have their own.")
    return replace(found, name=resource.plural, doubts=[*remarks, *found.doubts])


async def _read(
    actor: TabActor, narrowing: Narrowing, request: RecordsRequest, progress: Callable[[str], None]
) -> tuple[ExtractedList, list[RawRow] | None, Callable[[], Table]]:
    """Returns the result, and all the rows of the list unless a limit ended the reading: as read, and as a table."""
    live, columns = narrowing.live, narrowing.columns
    async with actor.failing_clearly("Reading the list"):
        is_there = await live.is_there()
    if not is_there:
        table = Table(columns).only(request.columns) if request.columns and columns else Table(columns)
        evidence = "The page has its search or filters, no list and no error."
        return ExtractedList(table, url=live.url, evidence=evidence), [], Table
    order = ExtractRequest(columns=request.columns, max_pages=MOST_ROWS, details=request.details, limit=request.limit)
    job = ListJob(actor, order, live, progress, narrowing.rest.passing if narrowing.rest else None)
    await job.run()
    return job.extracted(), job.whole_rows, cache(job.whole_table)


def _require_list_screen(visitor: Visitor, screen: Screen, page: PageState) -> None:
    """A visitor who is signed out, or lacks the right, may well be shown another list."""
    app, user = visitor.app, visitor.app.app_map.app.username
    if user and app.context.login.username is None and offers_plain_sign_in(page):
        raise SignInError(
            f"The app was explored as {user}, and this browser is not signed in. Set BROW_USE_SECRET_PASSWORD, or sign "
            "it in again."
        )
    if not (app.recognizer.is_at(page.url, screen) or app.recognizer.shows(Landing.on(page), screen)):
        raise NotFoundError(
            f"The way to {screen.name} now leads to {page.url}. Check that this user may open it, or explore again."
        )
