"""Exports an app's known lists through the MCP tools, and again by replay, and compares them with the app's data."""

import asyncio
import json
import re
from collections.abc import Awaitable
from pathlib import Path

from mcp import Client

from benchmarks.apps.catalog.app import USER, RealApp, Rows
from benchmarks.apps.list_data import LIST_DATA
from benchmarks.apps.shell import settings_in
from benchmarks.serving import BROW_USE, ToolFailedError, call, mcp_server, throwaway_home

_CACHE_SECONDS = 5
"""Datasette lets the browser keep a page for so long."""


async def export_lists(app: RealApp, urls: list[str], seconds: float) -> dict[str, str]:
    """Returns what is wrong with each list that did not come out exactly, by its URL."""
    faults = dict.fromkeys(urls, f"was not exported within {seconds:.0f} s")
    with throwaway_home() as home:
        async with mcp_server(BROW_USE, home, settings_in(home)) as client:
            try:
                async with asyncio.timeout(seconds):
                    # No other tool signs in by itself.
                    login = {"username": USER} if app.login else {}
                    await call(client, "explore", url=app.origin + app.path, maxSteps=1, **login)
                    await call(client, "record_run")
                    for url in urls:
                        faults[url] = await _export_twice(client, home, app, url)
            except TimeoutError:
                pass
            except ToolFailedError as error:
                faults = dict.fromkeys(urls, f"was not reached: {_first_line(error)}")
    return {url: fault for url, fault in faults.items() if fault}


def fault_in(rows: list[dict[str, str]], true: Rows, *, is_flagged: bool) -> str:
    """Returns nothing for the true columns and rows, in any order of rows, unless they are flagged as partial."""
    flag = "and was flagged as partial" if is_flagged else "and was NOT FLAGGED"
    names = [name for name in rows[0] if name != "URL" and not name.endswith(" URL")] if rows else []
    if names != list(true[0]):
        return f"has the columns {names} for {list(true[0])}, {flag}"
    unmatched = list(rows)
    for wanted in true:
        known = {name: str(value) for name, value in wanted.items() if value is not None}
        match = next((row for row in unmatched if known.items() <= row.items()), None)
        if match is None:
            return f"has {len(rows)} rows for {len(true)}, lacks {known}, {flag}"
        unmatched.remove(match)
    if unmatched:
        return f"has {len(unmatched)} rows too many, {flag}"
    return "was whole, but was reported as partial" if is_flagged else ""


async def _export_twice(client: Client, home: Path, app: RealApp, url: str) -> str:
    data = LIST_DATA[app.name, url]
    await call(client, "start_run", command="run-instruction", intent=f"Export {url}")
    await _open(client, app.origin + url)
    first = await _fault(call(client, "extract_data", format="json"), home, app.query(data.query))
    playbook = re.search(r"output/playbook/\S+\.yaml", await call(client, "record_run"))
    if first or not playbook:
        return first or "left no playbook"
    before = len(app.query(data.query))
    app.add_record(data.copies)
    true = app.query(data.query)
    assert len(true) == before + 1, f"No record was added to {url}."
    await _open(client, "about:blank")
    await asyncio.sleep(_CACHE_SECONDS)
    second = await _fault(call(client, "replay", playbook=playbook[0]), home, true)
    return second and f"on replay {second}"


async def _open(client: Client, url: str) -> None:
    """Tryton asks before any of its pages is left."""
    if "beforeunload" in await call(client, "navigate", url=url):
        await call(client, "handle_dialog", accept=True)


async def _fault(export: Awaitable[str], home: Path, true: Rows) -> str:
    earlier = set(home.glob("output/**/result.json"))
    try:
        is_flagged = (await export).startswith("PARTIAL")
    except ToolFailedError as error:
        if not set(home.glob("output/**/result.json")) - earlier:
            return f"was not exported: {_first_line(error)}"
        is_flagged = True
    [result] = set(home.glob("output/**/result.json")) - earlier
    return fault_in(json.loads(result.read_bytes()), true, is_flagged=is_flagged)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]
