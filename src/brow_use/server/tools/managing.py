"""Tools that manage browsers and tabs."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from brow_use.model.errors import UsageError
from brow_use.server.call import Call
from brow_use.server.registry import tool


@tool("browser", reads_only=True)
async def health_check(call: Call) -> str:
    """Test the server, the workspace, the browser and the current app, and name what is broken with its remedy."""
    from brow_use.drive.health import check_health

    return "\n".join(map(str, await check_health(call.driver)))


@tool("browser")
async def tabs(
    call: Call,
    action: Literal["list", "select", "new", "close"] = "list",
    id: Annotated[int | None, Field(description="close: the current tab by default")] = None,
    url: Annotated[str | None, Field(description="new: open this")] = None,
) -> str:
    """List the tabs, go to one (returns its snapshot), open one or close one."""
    from brow_use.aria.quoting import fenced, plain
    from brow_use.drive import looking, navigation

    driver = call.driver
    browser = await driver.browser()
    if action == "select":
        await browser.select(browser.tab(_required(id, "tab")))
        return call.replies.after(
            await looking.look(await driver.pilot(), settle=True), f"Now in tab {id}.", whole=True
        )
    if action == "new":
        tab = await browser.new_tab()
        await browser.select(tab)
        if url is None:
            return f"Now in the new tab {tab.id}."
        outcome = await driver.act(f"navigate {url}", lambda pilot: navigation.navigate(pilot, url))
        return call.replies.after(outcome, f"Now in the new tab {tab.id}.", whole=True)
    done = []
    if action == "close":
        tab = await browser.current_tab() if id is None else browser.tab(id)
        await browser.close_tab(tab)
        done = [f"Closed tab {tab.id}."]
    current = await browser.current_tab()
    lines = [
        f"{'*' if tab is current else ' '} {tab.id}: {plain(await tab.title())[:100]} — {plain(driver.masker.url(tab.page.url))[:200]}"
        for tab in browser.tabs
    ]
    return "\n".join([*browser.take_notices(), *done, fenced("\n".join(lines))])


@tool("browser")
async def browsers(
    call: Call,
    action: Literal["list", "new", "use", "close"] = "list",
    id: int | None = None,
    profile: Annotated[str | None, Field(description="new: keep cookies and storage under this name")] = None,
) -> str:
    """Several browsers at once, each with its own logins. new starts one and uses it: fresh, unless it has a profile."""
    from brow_use.workspace.apps import Apps

    driver, pool = call.driver, call.driver.pool
    if action != "list" and driver.recorder:
        if driver.recorder.run.status == "running":
            raise UsageError(
                f"The run {driver.recorder.run.session_id} stays in one browser. End it with record_run first."
            )
        await driver.end_run()
    done = []
    if action == "new":
        opened = await pool.open(replace(pool.defaults, profile=profile, app=Apps(call.workspace).current()))
        done = [f"Started browser {opened.id}."]
    elif action == "use":
        pool.use(_required(id, "browser"))
    elif action == "close":
        number = _required(id or (pool.in_use.id if pool.in_use else None), "browser")
        await pool.close(number)
        done = [f"Closed browser {number}."]
    lines = [
        f"{'*' if browser is pool.in_use else ' '} {browser.id}: "
        + (
            f"profile {browser.profile.name}"
            if browser.profile
            else "the user's Chrome"
            if browser.mode == "session"
            else "fresh"
        )
        + (f", {len(browser.tabs)} tabs" if browser.is_alive else ", closed")
        for browser in pool.all
    ]
    return "\n".join([*done, *(lines or ["No browser is open. The next action starts one."])])


def _required(number: int | None, what: str) -> int:
    if number is None:
        raise UsageError(f"Say which {what}, with id.")
    return number
