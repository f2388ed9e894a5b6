"""Notices that opening a link created a record, and excludes that link from this run and all later ones."""

from brow_use.drive.outcome import Outcome
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.step import Created, PageState
from brow_use.policy.new_records import KnownRecords, twins_pattern
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace


class Creations:
    def __init__(self, workspace: Workspace, app: App) -> None:
        """`app` must be the object that the run's rules read, since new exclusions are added to it."""
        self._apps, self._app = Apps(workspace), app
        self._known = KnownRecords()
        self.made: list[Created] = []
        """The records that were created, including those by a worker whose step was then discarded."""

    def note(self, page: PageState | None) -> None:
        """Remembers the records that a page shows or links to, as having existed before."""
        if page:
            self._known.note([page.url, *(c.url for c in page.controls if c.url), *(h.url for h in page.hidden_links)])

    def check(self, used: Control, outcome: Outcome) -> Created | None:
        """Reports a new record if using the link or button was redirected to one, and excludes the URL."""
        opened = [request.url for request in outcome.requests if request.resource_type == "document"]
        asked = outcome.action.url or next(iter(opened), "")
        landed = outcome.page.url if outcome.page else asked
        if not self._app.owns(asked) or not self._known.is_new(used.name, asked, landed):
            return None
        pattern = twins_pattern(asked)
        self._app.exclude.append(pattern)
        stored = self._apps.get(self._app.id).exclude
        self._apps.update(self._app.id, {"exclude": list(dict.fromkeys([*stored, pattern]))})
        self.made.append(Created(link_url=asked, record_url=landed, excluded=pattern))
        return self.made[-1]
