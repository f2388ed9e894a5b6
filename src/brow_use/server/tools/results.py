"""Tools that write results."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from brow_use.model.errors import UsageError
from brow_use.results.request import MAX_PAGES, ExtractRequest, Format
from brow_use.server.call import Call
from brow_use.server.registry import tool

if TYPE_CHECKING:
    from brow_use.drive.action_log import LoggedAction
    from brow_use.results.report import Report, SavedResult
    from brow_use.results.table import Table

Append = Annotated[bool, Field(description="Add to the result so far")]

_PREVIEW_ROWS, _PREVIEW_LINE, _PREVIEW_CELL = 3, 240, 40
_RECORDS_SHOWN, _DOUBTS_TOLD = 10, 3


@tool("browser")
async def extract_data(
    call: Call,
    target: Annotated[str | None, Field(description="Default: the page's main table or list")] = None,
    format: Format = "md",
    columns: Annotated[list[str] | None, Field(description='Those to keep, in order; "Old as New" renames')] = None,
    max_pages: Annotated[int, Field(ge=1, description="Detail pages count too")] = MAX_PAGES,
    details: Annotated[
        bool | str, Field(description="Add the fields of each row's own page: true, or the column that links to it")
    ] = False,
    append: Append = False,
) -> str:
    """Copy a table, grid or list of cards to the result file, through all its pages (Next, Load more, scrolling), as
    one action. Returns only the count and a preview. Filter the list first."""
    from brow_use.results.extraction import extract

    order = ExtractRequest(target, format, columns or (), max_pages, details, append)
    report, steps = _report(call, append), iter(range(1, 10**9))
    extracted, saved = await extract(call.driver, order, report, lambda news: call.progress(next(steps), None, news))
    if not call.open_run:
        report.actions = _since_last_address(call)
        report.write_account()
    return "\n".join(
        [*extracted.summary(max_pages, _DOUBTS_TOLD), _where(call, saved), _preview(extracted.table, _PREVIEW_ROWS)]
    )


@tool("browser")
async def get_records(
    call: Call,
    resource: Annotated[str | None, Field(description="Leave out to list them, with columns and filters")] = None,
    search: str = "",
    filters: Annotated[dict[str, str] | None, Field(description="Filter or column: value")] = None,
    columns: list[str] | None = None,
    details: bool = False,
    limit: Annotated[int | None, Field(ge=1)] = None,
    format: Format = "md",
) -> str:
    """A list of the explored current app, whole, in one read-only call, outside a run: signs in, opens the
    list, uses its search and filters, and saves the result."""
    import asyncio
    from itertools import count

    from brow_use.aria.quoting import fenced, plain
    from brow_use.data import catalog
    from brow_use.data.records import RecordsRequest, read_records
    from brow_use.drive.sign_in import PASSWORD
    from brow_use.workspace.secrets import is_set

    app_map = await asyncio.to_thread(catalog.explored_map, call.workspace)
    if resource is None:
        return fenced("\n".join(line for one in catalog.listed(app_map) for line in catalog.describe(one)))
    pool, steps = call.driver.pool, count(1)
    has_login = pool.mode == "session" or (pool.in_use is not None and not is_set(PASSWORD))
    request = RecordsRequest(resource, search, filters or {}, columns or (), details, limit, is_signed_in=has_login)
    found = await read_records(call.driver, app_map, request, lambda news: call.progress(next(steps), None, news))
    saved = _report(call, False).add(found, format)
    source = f"From {plain(found.url)[:300]}"
    return "\n".join([*found.summary(), source, _where(call, saved), _preview(found.table, _RECORDS_SHOWN)])


@tool("file")
def write_result(
    call: Call,
    content: Annotated[str | None, Field(description="The whole text; or give rows")] = None,
    rows: Annotated[list[dict[str, Any]] | None, Field(description="Records, for any format")] = None,
    format: Format = "md",
    how: Annotated[str | None, Field(description="For how.md: what its list of steps cannot tell")] = None,
    partial: Annotated[str | None, Field(description="What is missing, and why")] = None,
    append: Append = False,
) -> str:
    """Save an answer that extract_data could not: a summary, or data from several places. With only `how` or `partial`,
    adds that to how.md."""
    import json

    from brow_use.results.formats import parse_csv
    from brow_use.results.table import Table

    if (content is not None and rows is not None) or not (content or rows is not None or how or partial):
        raise UsageError("Give either content or rows; or only how or partial.")
    mask, report = call.state.masker.url, _report(call, append or (content is None and rows is None))
    result: Table | str | None = None
    if rows is not None:
        result = Table.of(json.loads(mask(json.dumps(rows))))
    elif content and format in ("csv", "xlsx"):
        result = parse_csv(mask(content))
    elif content:
        result = mask(content).rstrip("\n") + "\n"
    if format == "json" and isinstance(result, str):
        _require_json(result, append)
    report.summary = mask(how) if how else report.summary
    if result is not None:
        return _where(call, report.save(result, format, append=append, stopped=mask(partial or "")))
    report.mark_partial(mask(partial or "") or report.stopped)
    return f"Wrote {call.workspace.relative(report.folder / 'how.md')}"


def _require_json(text: str, append: bool) -> None:
    import json

    if append:
        raise UsageError("JSON text cannot be appended to. Give rows instead.")
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The content is not JSON: {error}. Fix it, or give rows.") from None


def _report(call: Call, goes_on: bool) -> "Report":
    """The open run's. With no run, each result has a folder of its own, unless it goes on from the last."""
    from brow_use.results.instruction import Reporting, report_of
    from brow_use.results.report import Report
    from brow_use.workspace.runs import new_session_id

    driver, state = call.state.started_driver, call.state
    if driver and driver.recorder:
        state.report = report_of(driver) or Reporting(driver, driver.recorder.run).report
    elif not (goes_on and state.report):
        state.report = Report(call.workspace, new_session_id("result"))
    return state.report


def _since_last_address(call: Call) -> list["LoggedAction"]:
    actions = list(call.driver.actions)
    starts = [index for index, logged in enumerate(actions) if logged.action.kind == "navigate" and logged.action.url]
    return [logged.masked(call.state.masker) for logged in actions[starts[-1] if starts else 0 :]]


def _where(call: Call, saved: "SavedResult") -> str:
    from brow_use.results.table import Table

    relative = call.workspace.relative
    total = f" ({len(saved.content.rows)} in all)" if isinstance(saved.content, Table) else ""
    kept = f" The earlier one is now {saved.replaced.name}." if saved.replaced else ""
    return f"Saved to {relative(saved.path)}{total}, with how.md beside it.{kept}"


def _preview(table: "Table", rows: int) -> str:
    from brow_use.aria.quoting import fenced, plain

    def line(cells: list[str], limit: int) -> str:
        text = " | ".join(plain(c[:_PREVIEW_CELL] + "…" * (len(c) > _PREVIEW_CELL)) for c in cells)
        return text[:limit] + "…" * (len(text) > limit)

    lines = [line(table.columns, 2 * _PREVIEW_LINE), *(line(row, _PREVIEW_LINE) for row in table.rows[:rows])]
    return fenced("\n".join(lines))
