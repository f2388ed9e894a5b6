"""Tests each link from here to the app with a real round trip."""

import time
from collections.abc import Awaitable, Callable

from playwright.async_api import Error

from brow_use import __version__
from brow_use.browser.launch import first_line
from brow_use.drive.driver import Driver
from brow_use.model.errors import BrowUseError
from brow_use.model.record import Record
from brow_use.workspace import settings
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_atomic
from brow_use.workspace.runs import Runs


class Check(Record):
    name: str
    ok: bool
    detail: str
    """For a broken link, with its remedy."""

    def __str__(self) -> str:
        return f"{'ok    ' if self.ok else 'BROKEN'} {self.name}: {self.detail}"


async def check_health(driver: Driver) -> list[Check]:
    names = ", ".join(sorted(settings.secrets())) or "none"
    checks = [Check(name="server", ok=True, detail=f"brow-use {__version__}; secrets set: {names}")]
    for name, test in (("workspace", _workspace), ("browser", _browser), ("app", _app)):
        checks.append(await _tried(name, test, driver))
    return checks


async def _tried(name: str, test: Callable[[Driver], Awaitable[str]], driver: Driver) -> Check:
    try:
        return Check(name=name, ok=True, detail=await test(driver))
    except BrowUseError as error:
        return Check(name=name, ok=False, detail=str(error))
    except Error as error:
        return Check(name=name, ok=False, detail=first_line(error))


async def _workspace(driver: Driver) -> str:
    workspace = driver.workspace
    probe = workspace.root / ".brow-use-probe"
    write_atomic(probe, "")
    probe.unlink()
    open_run = f"; {driver.recorder.run.session_id} is open" if driver.recorder else ""
    return f"{workspace.root}, with {len(Apps(workspace).read().apps)} apps and {len(Runs(workspace).all())} runs{open_run}"


async def _browser(driver: Driver) -> str:
    pilot = await driver.pilot()
    browser, began = pilot.browser, time.perf_counter()
    assert browser.context.browser
    if pilot.tab.dialog is None:
        async with pilot.failing_clearly("The test call"):
            await pilot.tab.unless_dialog(pilot.tab.page.evaluate("1"), 5)
    took = (time.perf_counter() - began) * 1000
    return f"browser {browser.id} (version {browser.context.browser.version}) in mode {browser.mode} answers in {took:.0f} ms"


async def _app(driver: Driver) -> str:
    app = Apps(driver.workspace).current()
    if app is None:
        return "none is current yet"
    client = await driver.plain_client()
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
