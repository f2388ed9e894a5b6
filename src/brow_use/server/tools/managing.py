"""Tools that manage browsers and tabs."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from brow_use.model.errors import BrowserError, UsageError
from brow_use.server.call import Call
from brow_use.server.registry import tool

if TYPE_CHECKING:
    from brow_use.browser.browser import Browser


@tool("browser", reads_only=True)
async def health_check(call: Call) -> str:
    """Test the server, the workspace, the browser and the current app, and name what is broken and how to fix it."""
    from brow_use.drive.health import check_health

    return "\n".join(filter(None, [*map(str, await check_health(call.driver)), call.workspace.warning]))


@tool("browser")
async def tabs(
    call: Call,
    action: Literal["list", "select", "new", "close"] = "list",
    id: Annotated[int | None, Field(description="close: the current tab by default")] = None,
    url: Annotated[str | None, Field(description="new: open this")] = None,
) -> str:
    """List the tabs, go to one (returns its snapshot), open one or close one.
    A tab of the user's is pinned by select, and only let go by close."""
    from brow_use.drive import actions, looking

    driver = call.driver
    browser = await driver.browser()
    if action == "select":
        await browser.select(await browser.reach(_required(id, "tab")))
        actor = await driver.actor()
        return call.replies.after(await looking.look(actor, settle=True), f"Now in tab {actor.tab.id}.", whole=True)
    if action == "new":
        tab = await browser.new_tab()
        await browser.select(tab)
        if url is None:
            return f"Now in the new tab {tab.id}."
        outcome = await driver.act(actions.Navigate(url))
        return call.replies.after(outcome, f"Now in the new tab {tab.id}.", whole=True)
    done = []
    if action == "close":
        tab = await browser.current_tab() if id is None else browser.tab(id)
        done = [f"Closed tab {tab.id}." if browser.may_close(tab) else f"Let go of tab {tab.id}; it stays open."]
        await browser.close_tab(tab)
    listing = await _tab_listing(call, browser)
    return "\n".join([*browser.take_notices(), *done, listing])


@tool("browser")
async def set_mode(call: Call, mode: Literal["playwright", "session"]) -> str:
    """session: work in the user's own signed-in Chrome, only if they ask; lists its tabs. playwright: back to ours."""
    driver = call.driver
    await driver.set_mode(mode)
    if mode == "playwright":
        return "Mode playwright: brow-use works in a browser of its own, and holds no tab of the user's Chrome."
    try:
        listing = await _tab_listing(call, await driver.browser())
    except BrowserError as error:
        raise BrowserError(f"The mode is session, but Chrome is not reached yet. {error}") from None
    return f"Mode session. Pin one of the user's tabs with tabs(select), or navigate in a new one.\n{listing}"


@tool("browser")
async def browsers(
    call: Call,
    action: Literal["list", "new", "use", "close"] = "list",
    id: int | None = None,
    profile: Annotated[str | None, Field(description="new: keep cookies and storage under this name")] = None,
) -> str:
    """Several browsers at once, each with its own logins. new starts and uses one: fresh, unless it has a profile."""
    from brow_use.workspace.apps import Apps

    driver, pool = call.driver, call.driver.pool
    if action != "list":
        await driver.leave_run()
    done = []
    if action == "new":
        opened = await pool.open(
            replace(pool.defaults, session=False, profile=profile, app=Apps(call.workspace).current())
        )
        done = [f"Started browser {opened.id}."]
    elif action == "use":
        pool.use(_required(id, "browser"))
    elif action == "close":
        number = _required(id or (pool.in_use.id if pool.in_use else None), "browser")
        await pool.close(number)
        done = [f"Closed browser {number}."]
    lines = [f"{'*' if browser is pool.in_use else ' '} {browser.id}: {_about(browser)}" for browser in pool.all]
    return "\n".join([*done, *(lines or ["No browser is open. The next action starts one."])])


def _about(browser: "Browser") -> str:
    state = f"{len(browser.tabs)} tabs" if browser.is_alive else "closed"
    if browser.profile:
        return f"profile {browser.profile.name}, {state}"
    return f"the user's Chrome, {state}" if browser.mode == "session" else f"fresh, {state}"


async def _tab_listing(call: Call, browser: "Browser") -> str:
    from brow_use.aria.quoting import fenced, plain

    lines = [
        f"{'*' if tab.is_current else ' '} {tab.id}: {plain(tab.title)[:100]} — "
        + plain(call.driver.masker.url(tab.url))[:200]
        + f" ({plain(tab.remark)})" * bool(tab.remark)
        for tab in await browser.listing()
    ]
    return fenced("\n".join(lines)) if lines else "No tab shows a web page."


def _required(number: int | None, what: str) -> int:
    if number is None:
        raise UsageError(f"Say which {what}, with id.")
    return number
