"""Tests each connection between the server and the app with a real round trip."""

import time
from collections.abc import Awaitable, Callable

from playwright.async_api import Error

from brow_use import __version__
from brow_use.browser.launch import first_line
from brow_use.browser.session import SessionBrowser
from brow_use.browser.tab import Tab
from brow_use.drive.driver import Driver
from brow_use.drive.fetching import plain_client
from brow_use.model.errors import BrowUseError
from brow_use.model.record import Record
from brow_use.workspace import settings
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_atomic
from brow_use.workspace.runs import Runs


class HealthCheck(Record):
    name: str
    ok: bool
    detail: str
    """For a broken link, with its remedy."""

    def __str__(self) -> str:
        return f"{'ok    ' if self.ok else 'BROKEN'} {self.name}: {self.detail}"


async def check_health(driver: Driver) -> list[HealthCheck]:
    names = ", ".join(sorted(settings.secrets())) or "none"
    checks = [HealthCheck(name="server", ok=True, detail=f"brow-use {__version__}; secrets set: {names}")]
    checks.append(await _tried("workspace", _workspace, driver))
    if driver.pool.mode == "playwright":
        checks.append(await _tried("browser", _browser, driver))
    else:
        server, *links = await driver.pool.bridge.check()
        checks[0] = HealthCheck(name="server", ok=server.ok, detail=f"{checks[0].detail}. {server}")
        checks += [HealthCheck(name=link.name, ok=link.ok, detail=_numbered(driver, str(link))) for link in links]
        if links and links[-1].ok:
            checks.append(await _tried("browser", _chrome, driver))
    return [*checks, await _tried("app", _app, driver)]


def _numbered(driver: Driver, text: str) -> str:
    browser = driver.pool.in_use
    return browser.in_our_numbers(text) if isinstance(browser, SessionBrowser) else text


async def _tried(name: str, test: Callable[[Driver], Awaitable[str]], driver: Driver) -> HealthCheck:
    try:
        return HealthCheck(name=name, ok=True, detail=await test(driver))
    except BrowUseError as error:
        return HealthCheck(name=name, ok=False, detail=str(error))
    except Error as error:
        return HealthCheck(name=name, ok=False, detail=first_line(error))


async def _workspace(driver: Driver) -> str:
    workspace = driver.workspace
    probe = workspace.root / ".brow-use-probe"
    write_atomic(probe, "")
    probe.unlink()
    open_run = f"; {driver.recorder.run.session_id} is open" if driver.recorder else ""
    apps, runs = len(Apps(workspace).read().apps), len(Runs(workspace).all())
    return f"{workspace.root}, with {apps} apps and {runs} runs{open_run}"


async def _chrome(driver: Driver) -> str:
    """Checks the connection to the user's Chrome, and leaves no tab behind in its window."""
    browser = await driver.browser()
    if browser.tabs:
        return await _browser(driver, browser.tabs[0])
    tab = await browser.new_tab(private=True)
    try:
        return await _browser(driver, tab)
    finally:
        await browser.close_tab(tab)


async def _browser(driver: Driver, tab: Tab | None = None) -> str:
    actor = await driver.actor(tab)
    browser, began = actor.browser, time.perf_counter()
    assert browser.context.browser
    if actor.tab.dialog is None:
        async with actor.failing_clearly("The test call"):
            await actor.tab.unless_dialog(actor.tab.page.evaluate("1"), 5)
    took = (time.perf_counter() - began) * 1000
    version = browser.context.browser.version
    return f"browser {browser.id} (version {version}) in mode {browser.mode} answers in {took:.0f} ms"


async def _app(driver: Driver) -> str:
    app = Apps(driver.workspace).current()
    if app is None:
        return "none is current yet"
    client = await plain_client(driver)
    try:
        response = await client.get(app.url, max_redirects=0, timeout=10_000)
    except Error as error:
        raise BrowUseError(
            f"{app.url} does not answer ({first_line(error)}). Start the app, or correct its URL."
        ) from None
    finally:
        await client.dispose()
    if response.status >= 500:
        raise BrowUseError(f"{app.url} answers with HTTP {response.status}. Look at the app's own log.")
    return f"{app.id} at {app.url} answers with HTTP {response.status}"
