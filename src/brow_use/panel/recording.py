"""The panel's Record button: records a task in the user's tab, with no agent."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from brow_use.model.errors import BrowUseError, UsageError
from brow_use.panel.records import AttachedPage, Json
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace

if TYPE_CHECKING:
    from brow_use.demonstration.recording import Demonstration
    from brow_use.drive.driver import Driver

_log = logging.getLogger(__name__)


class PanelRecording:
    """Holds one recording at a time. It goes on while the panel is closed."""

    def __init__(self, workspace: Workspace, emit: Callable[[Json], None]) -> None:
        self._workspace, self._emit = workspace, emit
        self._shown: Demonstration | None = None
        self._ending: asyncio.Task[None] | None = None
        self.summary: Json = {"status": "idle", "title": "", "steps": [], "notes": []}

    async def start(self, title: str, page: AttachedPage) -> None:
        from brow_use.browser.launch import Options
        from brow_use.browser.session import SessionBrowser
        from brow_use.demonstration.recording import Demonstration
        from brow_use.drive.driver import Driver

        if self.summary["status"] in ("starting", "recording"):
            raise UsageError("A recording is under way. Stop it first.")
        self._tell(status="starting", title=title, steps=[], notes=[])
        driver = Driver(self._workspace, Options(session=True))
        try:
            app = Apps(self._workspace).for_url(page.url)
            driver.pool.bridge.project = "Recording"
            await driver.pool.bridge.start()
            self._emit({"event": "dial"})
            browser = await driver.browser()
            assert isinstance(browser, SessionBrowser)
            await browser.select(await browser.reach_by_chrome_id(page.tab_id))
            shown = Demonstration(driver, lambda steps: self._tell(steps=steps))
            await shown.start(title, app, None)
        except BaseException:
            await driver.close()
            self._tell(status="idle")
            raise
        self._shown, self._ending = shown, asyncio.create_task(self._end(shown, driver))
        self._tell(status="recording")

    async def stop(self) -> None:
        if self._shown and self._ending:
            self._shown.ask_to_stop()
            await asyncio.shield(self._ending)

    async def _end(self, shown: "Demonstration", driver: "Driver") -> None:
        try:
            notes = (await shown.wait()).notes()
        except Exception as error:
            _log.exception("The recording could not be finished")
            notes = [str(error) if isinstance(error, BrowUseError) else f"The recording failed: {error}"]
        await driver.close()
        self._shown = None
        self._tell(status="done", notes=[*notes, *driver.take_warnings()])

    def _tell(self, **news: object) -> None:
        self.summary = self.summary | news
        self._emit({"event": "recording", "recording": self.summary})
