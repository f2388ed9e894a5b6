"""Records what a person does as a guided run, and leaves its playbook."""

import asyncio
import base64
import itertools
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playwright.async_api import Error, Frame, Page

from brow_use.bridge.tabs import DetachReason
from brow_use.browser import scripts
from brow_use.browser.browser import Browser
from brow_use.browser.launch import Options
from brow_use.browser.reader import Reader, SettleTimeouts
from brow_use.browser.tab import Tab
from brow_use.demonstration import gestures
from brow_use.demonstration.gestures import UPLOADS, News, upload_name
from brow_use.demonstration.intent import intended
from brow_use.demonstration.interpreting import exchanges_of, is_lost, masked_value, move_of, standing
from brow_use.demonstration.moves import Move, steps_of
from brow_use.demonstration.tab_watch import Noted, TabWatch
from brow_use.drive.action_log import LoggedAction
from brow_use.drive.actor import free_path
from brow_use.drive.driver import Driver
from brow_use.drive.navigation import navigate
from brow_use.extract.extraction import extract
from brow_use.generate.manual.markdown import sentence, slug
from brow_use.generate.manual.wording import word_action
from brow_use.model.app import App
from brow_use.model.errors import BrowUseError, RefusedError, UsageError
from brow_use.model.run import Run
from brow_use.model.step import Action
from brow_use.playbook.essentials import with_sign_in
from brow_use.playbook.library import keep
from brow_use.playbook.recording import playbook_of
from brow_use.workspace.files import write_atomic
from brow_use.workspace.runs import Runs

_POLL_SECONDS = 0.2
_AT_ONCE = SettleTimeouts(seconds=0, timer_ms=0, request_ms=0)
_NOTHING_DONE = "nothing was done"


@dataclass
class RecordedTask:
    run: Run
    steps: list[str]
    """Each step in words."""
    remarks: list[str]

    @property
    def is_whole(self) -> bool:
        return self.run.termination_reason in ("completed", _NOTHING_DONE)

    def notes(self) -> list[str]:
        playbook = self.run.artifacts.get("playbook")
        return [*self.remarks, f"Playbook: {playbook}" if playbook else "Nothing was done, so there is no playbook."]

    def lines(self) -> list[str]:
        steps = (f"{number:>3}. {text}" for number, text in enumerate(self.steps, 1))
        return [f'Recorded "{self.run.intent}" as {self.run.session_id}.', *steps, *self.notes()]


class Demonstration:
    """Supervises the run: while the person works, no tool may act."""

    def __init__(self, driver: Driver, progress: Callable[[list[str]], None] = lambda _: None) -> None:
        """`progress` gets the steps in words whenever they have changed and are stored."""
        self._driver, self._progress = driver, progress
        self._watches: dict[Page, TabWatch] = {}
        self._order = itertools.count(1)
        self._undo = AsyncExitStack()
        self._changed, self._stopped = asyncio.Event(), asyncio.Event()
        self._cache: dict[Noted, tuple[object, Move]] = {}
        self._moves: list[Move] = []
        self._told: list[str] = []
        self._remarks: list[str] = []
        self._damage = ""
        """Why steps are missing, if any are. Such a run replaces no guide."""
        self._ended: asyncio.Task[RecordedTask] | None = None

    async def start(self, title: str, app: App, url: str | None) -> None:
        """Opens the URL. With none, it goes on from the page of the current tab."""
        driver = self._driver
        if not title.strip():
            raise UsageError('A recording needs a title, such as "Add a user".')
        self._recorder = await driver.start_run("explore-guided", title.strip(), app=app, is_filmed=False)
        driver.supervise(self)
        try:
            self._browser: Browser = await driver.browser()
            actor, context = await driver.actor(), self._browser.context
            await self._undo.enter_async_context(self._browser.interceptor.suspended())
            await self._undo.enter_async_context(await context.expose_binding(gestures.BINDING, self._hear))
            await self._undo.enter_async_context(await context.add_init_script(gestures.source()))
            self._actor = actor
            watch = self._watch(actor.tab)
            watch.opens(url or actor.tab.page.url, time.time() * 1000 + actor.tab.clock_offset)
            await self._browser.show(actor.tab)
            if url:
                await navigate(actor, url, timeouts=_AT_ONCE)
            await watch.install()
            await watch.look()
        except BaseException:
            await self._let_go()
            await driver.end_run("it did not start", "failed")
            raise
        self._ended = asyncio.create_task(self._run())

    async def wait(self) -> RecordedTask:
        """Returns once the last tab is closed, or after `ask_to_stop`. Cancelling it leaves the run open."""
        assert self._ended
        return await asyncio.shield(self._ended)

    def ask_to_stop(self) -> None:
        self._stopped.set()

    def before_action(self) -> None:
        raise RefusedError("Refused: the user is showing a task. Wait until they are done, then call record_run.")

    def after_action(self, logged: LoggedAction) -> None: ...

    def after_download(self, path: Path) -> None: ...

    def before_end(self, run: Run) -> None:
        self._stopped.set()
        if not _is_a_task(self._moves):
            return
        masker, app, title = self._driver.masker, self._recorder.app, run.intent or ""
        log = with_sign_in([move.logged().masked(masker) for move in self._moves], app)
        remarks = [*self._remarks, *self._missing()]
        path, recording = keep(
            self._driver.workspace, slug(title, "task"), lambda name: playbook_of(log, name, title, remarks)
        )
        run.artifacts = run.artifacts | {"playbook": self._driver.workspace.relative(path)}
        self._remarks = recording.remarks
        if path.stem != (stem := slug(title, "task")):
            self._remarks = [
                *recording.remarks,
                f"The playbook {stem} is kept as it was. Replay this one as {path.stem}.",
            ]

    def _missing(self) -> Iterator[str]:
        if self._damage:
            yield f"Steps are missing, since {self._damage}. Record the task again."
        for noted in (noted for watch in self._watches.values() for noted in watch.noted.values()):
            for name in (name for name in noted.uploads if name not in noted.files):
                yield f"{upload_name(name)} was not copied. To replay, put it in {UPLOADS}."

    async def _run(self) -> RecordedTask:
        driver, run = self._driver, self._recorder.run
        try:
            await self._follow()
        except Exception as error:
            if driver.recorder is self._recorder:
                await driver.end_run(f"the recording failed: {error}"[:200], "failed")
            raise
        if driver.recorder is self._recorder:
            await self._browser.save_profile()
            await driver.end_run(self._damage or (None if _is_a_task(self._moves) else _NOTHING_DONE))
        if "trace" in run.artifacts:
            await asyncio.to_thread(extract, driver.workspace, run.session_id)
        return RecordedTask(Runs(driver.workspace).get(run.session_id), self._told, self._remarks)

    async def _follow(self) -> None:
        try:
            while not self._stopped.is_set() and self._browser.is_alive and self._open:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), _POLL_SECONDS)
                    await self._store()
            for watch in self._open if self._browser.is_alive else ():
                await self._last_look(watch)
        finally:
            await self._let_go()
        await self._store()
        for tab in (watch.tab for watch in self._watches.values()):
            if tab.crashed or tab.cut_off == DetachReason.FORBIDDEN.message:
                self._damage = "a tab crashed" if tab.crashed else "Chrome kept the extension out of a tab"
            elif tab.cut_off == DetachReason.CONNECTION_LOST.message:
                self._remarks = ["It ended as Chrome quit or the connection was lost. Check the last step."]

    @property
    def _open(self) -> list[TabWatch]:
        return [watch for watch in self._watches.values() if not watch.tab.is_gone]

    async def _last_look(self, watch: TabWatch) -> None:
        """Waits for what the last gesture has set off."""
        if last := watch.last:
            since = (last.gesture.at - watch.tab.clock_offset) / 1000
            with suppress(Error, BrowUseError):
                await Reader(watch.tab, self._driver.masker, detail=False, blind=True).read(since)
        await watch.look()

    async def _let_go(self) -> None:
        for watch in list(self._watches.values()):
            await watch.stop()
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(10):
                await self._undo.aclose()

    def _watch(self, tab: Tab) -> TabWatch:
        watch = self._watches[tab.page] = TabWatch(replace(self._actor, tab=tab), self._order, self._changed.set)
        return watch

    async def _hear(self, source: dict[str, Any], text: str) -> None:
        page, frame = source["page"], source["frame"]
        with suppress(ValueError):  # Any script of the page can call the binding.
            news = News.model_validate_json(text)
            if watch := self._watches.get(page) or await self._adopt(page, frame):
                if news.gesture and news.gesture.is_password:  # Before the page sends it, for the sake of a kill.
                    masked_value(news.gesture, self._driver.masker)
                    self._recorder.note_secrets()
                if news.news == "file":
                    self._keep_file(watch.find(news.document, news.serial), news)
                watch.hear(frame, news)

    async def _adopt(self, page: Page, frame: Frame) -> TabWatch | None:
        """Watches a tab that one of ours has opened, and silences any other."""
        tab, app = next((tab for tab in self._browser.all_tabs if tab.page is page), None), self._recorder.app
        # A link that is opened with the middle button has no opener.
        is_beside = self._browser.mode == "playwright" and app is not None and app.owns(page.url)
        if tab and (is_beside or await page.opener() in self._watches):
            return self._watches.get(page) or self._watch(tab)
        with suppress(Error, BrowUseError):
            await scripts.call(frame, "stopRecording")
        return None

    def _keep_file(self, noted: Noted | None, news: News) -> None:
        """Copies an uploaded file to where a replay may take it from."""
        if noted is None:
            return
        workspace, content = self._driver.workspace, base64.b64decode(news.data)
        path = workspace.inside(f"{UPLOADS}/{upload_name(news.name)}")
        if not path.exists() or path.read_bytes() != content:
            write_atomic(path := free_path(path), content)
        noted.files[news.name] = workspace.relative(path)
        self._changed.set()

    async def _store(self) -> None:
        """Makes the run hold the steps as they are understood now. A later gesture may still take one back."""
        self._changed.clear()
        numbered = sorted(pair for watch in self._watches.values() for pair in watch.noted.items())
        for watch in self._watches.values():
            watch.collect()
        noted, moves = standing([each for _, each in numbered]), []
        for index, each in enumerate(noted):
            if is_lost(each):
                self._damage = "the page of a step could not be read"
            elif not each.gesture.is_held or each is not noted[-1] or not self._open:
                moves.append(await self._move(each, noted[:index], noted[index + 1 :]))
        self._moves = intended(moves)
        if self._driver.recorder is not self._recorder:
            return
        await self._recorder.replace_steps(steps_of(self._moves))
        words = [_in_words(move.action) for move in self._moves]
        if words != self._told:
            self._told = words
            self._progress(words)

    async def _move(self, noted: Noted, earlier: Sequence[Noted], later: Sequence[Noted]) -> Move:
        previous = next((other for other in reversed(earlier) if other.watch is noted.watch), None)
        following = next((other for other in later if other.watch is noted.watch), None)
        exchanges = exchanges_of(noted, previous, following)
        facts = (
            noted.gesture,
            following or noted.watch.looked_at,
            [(exchange.status, exchange.ended_at) for exchange in exchanges],
            [(sight, sight.picture is None) for sight in noted.sights],
            (len(noted.files), len(noted.dialogs), noted.has_download),
        )
        if noted not in self._cache or self._cache[noted][0] != facts:
            self._cache[noted] = facts, await move_of(noted, following, exchanges)
        return self._cache[noted][1]


def _in_words(action: Action) -> str:
    return sentence(re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", word_action(action)))


def _is_a_task(moves: Sequence[Move]) -> bool:
    return len(moves) > 1


def require_window(options: Options) -> None:
    if options.is_unseen():
        raise UsageError(
            "A recording needs a browser that you can see: a window, your own Chrome in session mode, or the one at "
            "BROW_USE_CDP_ENDPOINT."
        )
