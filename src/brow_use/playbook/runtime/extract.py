"""Reads a list through all its pages, by the same rules as replay."""

import json
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Error, Frame, Locator, Page, Response

from brow_use.model.errors import BrowUseError
from brow_use.playbook.runtime.pages import recent_responses, settle
from brow_use.playbook.runtime.result_file import Rows, set_aside, write_result
from brow_use.results.collector import FAULT_STATUSES, Collector, PageLimitError
from brow_use.results.completeness import check_list
from brow_use.results.feed import MOST_RESPONSES, JsonResponse
from brow_use.results.readings import FoundList, ListSurroundings, NearbyControl, Window


class ListExtractor:
    """`page_script` calls a function of the scripts that run in the page, by its name."""

    def __init__(self, page_script: str, most_pages: int) -> None:
        self._page_script, self._most_pages = page_script, most_pages
        self._written: dict[str, Rows] = {}

    def extract(
        self, page: Page, element: Locator | None, kind: str, columns: list[str], max_pages: int | None, append: bool
    ) -> Rows:
        """Writes result.<kind>. Of a list that is not whole it writes what was read, and then fails."""
        collector = Collector(ScriptedList(page, element, self._page_script), max_pages or self._most_pages)
        stopped = None
        try:
            with suppress(StopIteration):
                collector.collect().send(None)  # Nothing in ScriptedList is asynchronous, so this runs to the end.
        except (BrowUseError, Error) as error:
            stopped = error
        checked = check_list(collector, is_cut_short=stopped is not None)
        table = checked.shaped.table
        rows = table.only(columns or checked.shaped.data_columns).records() if table.rows else []
        path = Path(f"result.{kind}")
        if not (append and kind in self._written):
            set_aside(path)
            self._written[kind] = []
        self._written[kind] += rows
        write_result(path, self._written[kind])
        print(f"{path} has {len(self._written[kind])} records.", checked.evidence, *checked.doubts, file=sys.stderr)
        is_own_limit = max_pages and isinstance(stopped, PageLimitError)
        if reasons := [*([] if is_own_limit or not stopped else [str(stopped)]), *checked.missing]:
            raise RuntimeError(f"{path} is partial. {' '.join(reasons)}")
        return rows


class ScriptedList:
    """One list in a page that Playwright's synchronous API drives."""

    def __init__(self, page: Page, element: Locator | None, page_script: str) -> None:
        self._page, self._page_script = page, page_script
        target = element.element_handle() if element else None
        found: list[tuple[FoundList, Frame]] = []
        for self._frame in filter(None, [target.owner_frame()] if target else page.frames):
            if held := self._ask("holdList", target):
                found.append((FoundList(**held), self._frame))
        if not found:
            raise LookupError("the page has no table or list. Give the step a selector for it")
        self._held, self._frame = max(found, key=lambda entry: entry[0].score)
        self.name, self.failure, self.is_loading, self.status = self._held.name, "", False, 200
        page.mouse.move(-1, -1)  # A row under the pointer paints its actions.

    @property
    def url(self) -> str:
        return self._frame.url

    async def is_there(self) -> bool:
        return not self._frame.is_detached() and bool(self._ask("holdListAgain", self._held.mark))

    async def read(self, *, only_new: bool) -> Window:
        return Window.parse(json.dumps(self._ask("readList", only_new, [])))

    async def surroundings(self) -> ListSurroundings:
        return ListSurroundings.parse(json.dumps(self._ask("aroundList")))

    async def scroll(self, where: Literal["top", "last", "on"]) -> bool:
        earlier = set(recent_responses)
        if moved := bool(self._ask("scrollList", where)):
            self._settle(earlier)
        return moved

    async def press(self, control: NearbyControl) -> None:
        earlier = set(recent_responses)
        handle = self._frame.evaluate_handle(self._page_script, ["controlAroundList", control.number]).as_element()
        assert handle
        if control.is_option:
            self._ask("choosePage", handle)
        else:
            handle.click()
        self._page.mouse.move(-1, -1)
        self._settle(earlier)

    async def go_back(self) -> None:
        self._page.go_back()
        settle(self._page)

    async def wait(self, seconds: float) -> None:
        self._page.wait_for_timeout(seconds * 1000)
        settle(self._page)

    async def responses(self) -> list[JsonResponse]:
        latest: deque[Response] = deque(maxlen=MOST_RESPONSES)
        for response in recent_responses:
            if response.request.resource_type == "document":
                latest.clear()
            elif response.ok and "json" in response.headers.get("content-type", ""):
                latest.appendleft(response)
        found = []
        for response in latest:
            with suppress(Error, ValueError):
                found.append(JsonResponse(response.json(), response.headers))
        return found

    def _settle(self, earlier: set[Response]) -> None:
        settle(self._page)
        new = [response for response in recent_responses if response not in earlier]
        self.status = max((r.status for r in new if r.request.resource_type == "document"), default=200)
        self.failure = next((f"HTTP {r.status}" for r in new if r.status in FAULT_STATUSES), "")

    def _ask(self, name: str, *arguments: object) -> Any:
        return self._frame.evaluate(self._page_script, [name, *arguments])
