"""The crawl loop: takes tasks from the frontier, records each result, and adds the tasks that it leads to."""

import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace

from brow_use.aria.summary import main_heading
from brow_use.drive.driver import Driver
from brow_use.explore.creations import Creations
from brow_use.explore.entrance import Entrance
from brow_use.explore.frontier import Frontier
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.tasks import CrawlState, CrawlTask, ReplayPath, exclusion_of, tasks_on
from brow_use.explore.worker import CrawlContext, Visit
from brow_use.explore.worker_pool import WorkerPool
from brow_use.identity.arrival import arrival_by
from brow_use.identity.shape import front_layer
from brow_use.identity.urls import without_anchor
from brow_use.model.app import App
from brow_use.model.errors import BrowserError, UnreachableError
from brow_use.model.step import IS_A_FILE, START, PageState, Skipped, Step
from brow_use.policy.login_forms import login_form
from brow_use.record.recorder import Recorder

_LONGEST_ECHO = 2
_LONGEST_ROUTE = 8
_FAILURES_IN_A_ROW = 5
_AHEAD = 6


@dataclass(frozen=True)
class Budget:
    max_steps: int = 100
    max_loop_hits: int = 3
    phash_threshold: int = 10
    max_minutes: float | None = None
    workers: int = 1
    max_actions: int | None = None
    """The limit on actions. Like `max_steps`, it includes those from before the run was resumed."""


Progress = Callable[[int, str], None]
"""A callback that gets the number of screens so far and a line of progress."""


class Crawler:
    def __init__(self, driver: Driver, recorder: Recorder, app: App, budget: Budget, progress: Progress) -> None:
        self.got_in = False
        self._recorder, self._app, self._budget, self._progress = recorder, app, budget, progress
        self._screen_index = recorder.screen_index
        self._frontier = Frontier(self._screen_index, app.description, budget.max_loop_hits)
        self._creations = Creations(driver.workspace, app)
        self._login = LoginKeeper(app.username, self._report)
        context = CrawlContext(driver, self._login, self._is_new, self._report, self._creations)
        self._pool = WorkerPool(context, budget.workers)
        self.entrance = Entrance(
            recorder, self._pool, self._login, self._report, lambda visit: self._commit(None, visit), budget.max_steps
        )
        self._current: CrawlTask | None = None
        self._actions_left = budget.max_actions or sys.maxsize
        self._skipped_at_start: dict[tuple[str, str, str], Skipped] = {}
        recorder.identifier.phash_threshold = budget.phash_threshold

    async def run(self, url: str, on_entry: Callable[[], None], *, resume: bool = False) -> str:
        """Crawls the app and returns why it stopped. The manifest is completed even after an error."""
        reason = "interrupted"
        try:
            if resume:
                self._retrace()
            await self.entrance.enter(url, record=not self._screen_index.screens or self._login.home_url is None)
            self.got_in = True
            on_entry()
            await self._pool.opened()
            reason = await self._walk()
        finally:
            if self._current:
                self._frontier.put_back(self._current)
            self._recorder.manifest.skipped = self._frontier.skips.entries()
            self._recorder.manifest.skipped_at_start = list(self._skipped_at_start.values())
            self._recorder.manifest.frontier = self._frontier.remaining(f"not reached: {reason}")
            self._recorder.manifest.created = self._creations.made
            await self._pool.close()
        return reason

    async def _walk(self) -> str:
        budget = self._budget
        deadline = time.monotonic() + budget.max_minutes * 60 if budget.max_minutes else None
        failures: list[CrawlTask] = []
        while task := self._frontier.pop():
            self._current = task
            if len(self._screen_index.screens) >= budget.max_steps:
                return "max-steps"
            if self._actions_left <= 0:
                return "max-actions"
            if deadline and time.monotonic() > deadline:
                return "max-minutes"
            if task.url and (excluded := exclusion_of(self._app, task.url)):  # It may be so only since it was found.
                self._skip(task.skipped("excluded", excluded), task.source)
                self._current = None
                continue
            visit = await self._visit(task)
            if not self._recorder.browser.is_alive:
                raise BrowserError("The browser crashed or was closed.")
            failures = [*failures, task] if visit.step.unreachable else []
            if len(failures) >= _FAILURES_IN_A_ROW:
                raise self._gone(failures[:-1], visit.step.error or "")
            self._commit(task, visit)
            self._current = None
        if failures and self._login.home_url:  # Too few to tell whether they or the whole app are at fault.
            try:
                await self._pool.workers[0].open(self._login.home_url)
            except UnreachableError as error:
                raise self._gone(failures, str(error)) from None
        return "frontier-empty"

    def _gone(self, failures: list[CrawlTask], cause: str) -> UnreachableError:
        for failed in failures:
            self._frontier.put_back(failed)
        return UnreachableError(f"The app stopped answering. {cause}")

    async def _visit(self, task: CrawlTask) -> Visit:
        workers = self._budget.workers
        async with AsyncExitStack() as stack:
            if workers == 1:
                await stack.enter_async_context(self._recorder.group(str(task)))
            left = min(self._budget.max_steps - len(self._screen_index.screens), self._actions_left)
            room = min(workers * _AHEAD, left - 1)
            visit = await self._pool.visit(task, self._frontier.likely_next(task, room) if workers > 1 else ())
            if visit.picture is None and visit.step.page and workers > 1 and self._is_new(visit.step.page, task):
                visit = await self._pool.visit(task, picture=True)  # It looked known when a worker worked ahead.
        return visit

    def _commit(self, task: CrawlTask | None, visit: Visit) -> None:
        step = visit.step
        step.reason = self._why(task)
        if task:
            self._frontier.policy.begin(task)
        is_new = self._recorder.add(step, visit.picture, keep_picture=False)
        self._actions_left -= step.is_action
        self._digest(task, step, is_new)
        what = str(task) if task else "Start"
        if is_new and step.page:
            self._recorder.reason(
                "decision", f"Step {step.step_id}. {what}: {step.reason}. New screen {step.screen_id}."
            )
            # Many apps give all their pages one title.
            called = main_heading(front_layer(step.page.tree)) or step.page.title or step.screen_id
            self._progress(len(self._screen_index.screens), f"{called}  {step.url_pattern}")
        elif step.screen_id:
            self._recorder.reason(
                "observation", f"Step {step.step_id}. {what} led to the known screen {step.screen_id}."
            )
        else:
            self._recorder.reason("error", f"Step {step.step_id}. {what}: {_failure(step)}")

    def _retrace(self) -> None:
        """Rebuilds the frontier from a resumed run's steps."""
        for step in self._recorder.earlier_steps():
            task = self._frontier.take(step.task) if step.task and not step.unreachable else None
            if task:
                self._frontier.policy.begin(task)
            is_new = self._recorder.place_again(step)
            self._actions_left -= step.is_action
            self._creations.note(step.page)
            is_inside = step.task == START and step.page and not login_form(step.page, expected=True)
            if task or is_inside:
                self._digest(task, step, is_new)
            if is_inside and step.page:
                self._login.home_url = self._login.home_url or step.page.url

    def _digest(self, task: CrawlTask | None, step: Step, is_new: bool) -> None:
        """Updates the frontier with the result of a step, and adds the tasks that its page offers."""
        page, frontier = step.page, self._frontier
        if page is None or step.screen_id is None:
            if task:
                kind = (
                    "file"
                    if step.error == IS_A_FILE
                    or (page and page.content_type != "text/html" and (page.status or 200) < 400)
                    else "failed"
                )
                self._skip(task.skipped("unsafe" if step.created else kind, _failure(step)), task.source)
                frontier.policy.note_failure(task)
            return
        source = self._source(task, step, page, is_new)
        screen = self._screen_index.screens[step.screen_id]
        if not screen.shape.dialog:
            frontier.settle(without_anchor(page.url))
        offers = []
        for found in tasks_on(page, source, self._app) if source.echo <= _LONGEST_ECHO else ():
            if isinstance(found, Skipped):
                self._skip(found, source)
            elif found.kind == "open":
                # A known screen's links to more of the same would never end.
                is_known = task and not is_new and self._screen_index.at_pattern(found.url)
                if not is_known or (source.trail and found.control.is_menu_entry):
                    offers.append(found)
            elif found.control.frame and found.control.url and frontier.has_met(found.control.url):
                continue  # A frame may show the app's own menu once more.
            elif len(source.ways[0].actions) < _LONGEST_ROUTE:
                # A toggle that offers itself again, the other way round, has shown nothing.
                is_itself = task and found.control.id == task.control.id and found.kind == task.kind == "click"
                offers += [] if is_itself and not found.control.trail else [found]
        stayed = task is not None and source.screen_id == task.source.screen_id
        frontier.take_in(task, offers, is_new=is_new and not self._screen_index.has_twin(screen), stayed=stayed)

    def _skip(self, skipped: Skipped, source: CrawlState) -> None:
        if source.is_start:  # The frontier counts like controls in the first of them, so this is a copy.
            self._skipped_at_start.setdefault((skipped.role, skipped.name, skipped.url), skipped.model_copy())
        self._frontier.skips.add(skipped)

    def _source(self, task: CrawlTask | None, step: Step, page: PageState, is_new: bool) -> CrawlState:
        assert step.screen_id
        screen = self._screen_index.screens[step.screen_id]
        scope = f"{self._screen_index.patterns.text(screen.url)} {screen.shape.heading}"
        # Where signing in ends, a bare fragment may be all that keeps the app from asking again.
        direct = ReplayPath(without_anchor(page.url) if task else page.url)
        source = CrawlState(step.step_id, screen.id, page.url, page.aria_hash, (direct,), scope, depth=0, is_start=True)
        shown = frozenset(control.id for control in page.controls if "disabled" not in control.states)
        source = replace(source, shown=shown, shown_at_start=shown)
        if task is None:
            return source
        before = task.source
        ways: tuple[ReplayPath, ...] = (direct,)
        if step.action.kind != "navigate":
            ways = tuple(ReplayPath(way.url, (*way.actions, step.action)) for way in before.ways)
            if without_anchor(page.url) != without_anchor(before.url) and step.addressable:
                ways = (direct, ways[0])
        stayed = screen.id == before.screen_id and task.kind != "open"
        return replace(
            source,
            ways=ways,
            depth=before.depth + (not stayed),
            is_start=before.is_start and stayed,
            # A tree's levels, and the steps before a form's button or a selection's, show a known screen by need.
            echo=0 if is_new else before.echo + (not task.control.trail and task.kind not in ("tick", "fill")),
            scope=before.scope if task.control.role == "tab" or stayed else scope,
            score=task.score,
            trail=(*before.trail, task) if stayed else (),
            shown_before=before.shown,
            shown_at_start=before.shown_at_start | shown if before.is_start and stayed else before.shown_at_start,
        )

    def _why(self, task: CrawlTask | None) -> str:
        if task is None:
            return "the app's URL"
        if task.source.is_start and (task.control.in_menu or task.control.region not in ("", "main")):
            return "it is in the top-level navigation"
        if task.score:
            return "it bears on the app's description"
        return f"it is next, breadth first, on {task.source.screen_id} at depth {task.source.depth}"

    def _is_new(self, page: PageState, task: CrawlTask | None) -> bool:
        arrival = arrival_by(task.control, task.source.screen_id) if task else None
        return self._recorder.identifier.is_screen(page) and not self._screen_index.knows(page, arrival)

    def _report(self, text: str) -> None:
        self._recorder.reason("observation", text)
        self._progress(len(self._screen_index.screens), text)


def _failure(step: Step) -> str:
    if step.error or step.page is None:
        return step.error or "opens no page"
    if (step.page.status or 200) >= 400:
        return f"answers with HTTP {step.page.status}"
    if not step.page.tree.children:
        return "shows a blank page"
    return IS_A_FILE if step.page.content_type != "text/html" else "leads out of the app"
