"""The context that each tool call receives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from brow_use.workspace import settings
from brow_use.workspace.paths import Workspace

if TYPE_CHECKING:
    from brow_use.demonstration.recording import Demonstration
    from brow_use.drive.driver import Driver
    from brow_use.policy.masking import Masker
    from brow_use.results.report import Report
    from brow_use.server.replies import Replies

REPLY_LIMIT = 12_000


class State:
    """The state that lasts from call to call. Playwright is imported only when a browser tool needs it."""

    def __init__(
        self, workspace: Workspace, make_driver: Callable[[], "Driver"] | None = None, *, shows_images: bool = True
    ) -> None:
        self.workspace, self.shows_images = workspace, shows_images
        self._make_driver = make_driver or self._plain_driver
        self.started_driver: Driver | None = None
        self.report: Report | None = None
        """Where the latest result went."""
        self.demonstration: Demonstration | None = None
        """The task that the user is showing, until `record_run` has told of it."""

    @property
    def driver(self) -> "Driver":
        if self.started_driver is None:
            self.started_driver = self._make_driver()
        return self.started_driver

    def _plain_driver(self) -> "Driver":
        from brow_use.browser.launch import Options
        from brow_use.drive.driver import Driver

        return Driver(self.workspace, Options(prefers_window=True), self.masker)

    @cached_property
    def masker(self) -> "Masker":
        from brow_use.policy.masking import Masker

        return Masker(settings.secrets())

    @cached_property
    def replies(self) -> "Replies":
        from brow_use.server.replies import Replies

        return Replies(self.driver)


@dataclass(frozen=True)
class Call:
    state: State
    progress: Callable[[int, int | None, str], None]
    """Reports progress to the user: how many are done, of how many, and a line of text."""

    @property
    def workspace(self) -> Workspace:
        return self.state.workspace

    @property
    def driver(self) -> "Driver":
        return self.state.driver

    @property
    def replies(self) -> "Replies":
        return self.state.replies

    @property
    def open_run(self) -> str | None:
        driver = self.state.started_driver
        return driver.recorder.run.session_id if driver and driver.recorder else None
