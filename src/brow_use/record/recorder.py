"""Records one run: its steps, its screens, its Playwright trace and its row in runs.json."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Error

from brow_use.browser.browser import Browser
from brow_use.identity.identifier import ScreenIdentifier
from brow_use.identity.screen_index import SCREENS_VERSION, KnownScreen, ScreenIndex, ScreensFile
from brow_use.locators.stored import read_step
from brow_use.model.app import App
from brow_use.model.errors import BrowUseError, UsageError
from brow_use.model.record import now
from brow_use.model.run import ReasoningKind, Run, Status
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY, TRACE_VERSION, AppInfo, Manifest, Step
from brow_use.policy.masking import Masker
from brow_use.record.pack import Mask
from brow_use.record.raw import RawRun, picture_entry
from brow_use.record.tracing import Tracing
from brow_use.workspace.files import locked, read_model, write_atomic
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_CLAIM_SECONDS = 1
"""How long to wait for the run's lock, which another process may hold briefly to see if its owner is dead."""


class Recorder:
    def __init__(self, workspace: Workspace, browser: Browser, masker: Masker, run: Run, app: App | None) -> None:
        self.run = run
        self.browser = browser
        self.step_count = 0
        self.manifest = Manifest(
            session_id=run.session_id, command=run.command, intent=run.intent, started_at=run.started_at
        )
        self._workspace, self._masker = workspace, masker
        self._runs = Runs(workspace)
        self._explored_patterns: dict[str, str] = {}
        self._raw = RawRun(workspace, run.session_id)
        self._tracing = Tracing(browser, run.session_id)
        self.use_app(app)

    def use_app(self, app: App | None) -> None:
        """Sets the run's app. Call it before the first step."""
        self.app = app
        self.run.app_id = app.id if app else None
        self.manifest.app = AppInfo.model_validate(app.model_dump(include=set(AppInfo.model_fields))) if app else None
        self._screens_path = self._workspace.state_file("screens", f"{app.id}.json") if app else None
        self.identifier = ScreenIdentifier(
            app, lambda entry: (self._raw.path / entry).read_bytes(), self._earlier_screens()
        )

    @property
    def screen_index(self) -> ScreenIndex:
        return self.identifier.screen_index

    async def start(self, *, resume: bool = False, is_filmed: bool = True) -> None:
        """Unless it `is_filmed`, Playwright keeps no page and no request. It would keep those of every tab."""
        if not self._raw.claim(_CLAIM_SECONDS):
            raise UsageError(f"The run {self.run.session_id} is still going on in another process. Wait for it.")
        try:
            self._raw.begin(self.browser.scratch.path)
            if resume:
                self._raw.take_over()
                earlier = read_model(self._raw.path / MANIFEST_ENTRY, Manifest, TRACE_VERSION)
                self.manifest.trials, self.manifest.admissions = earlier.trials, earlier.admissions
            self._raw.write_manifest(self.manifest)
            self._raw.save_secrets(self._masker)
            # A film of a crawl shows nothing that its DOM snapshots lack, and slows it. Nor is a film blurred.
            crawls = self.run.command == "explore"
            has_film = is_filmed and not crawls and not (self.app and self.app.blur)
            await self._tracing.start(filmed=has_film, lean=crawls, snapshots=is_filmed)
        except BaseException:
            self._raw.remove()
            raise
        self.run.status, self.run.ended_at, self.run.termination_reason = "running", None, None
        self._runs.save(self.run)

    def reason(self, kind: ReasoningKind, text: str) -> None:
        self._runs.log_reasoning(self.run.session_id, kind, self._masker.text(text))

    @asynccontextmanager
    async def group(self, title: str) -> AsyncIterator[None]:
        """Makes the block one entry in the trace viewer's list. Groups cannot overlap."""
        tracing = self.browser.context.tracing
        with suppress(Error):
            await tracing.group(self._masker.text(title))
        try:
            yield
        finally:
            with suppress(Error):
                await tracing.group_end()

    def add(self, step: Step, picture: bytes | None, *, keep_picture: bool = True) -> bool:
        """Numbers the step, finds its screen and stores it. Returns whether the screen is new.

        Without `keep_picture`, the screenshot is stored only for a new screen.
        """
        if not self.step_count:
            self._raw.write_manifest(self.manifest)
        self.step_count += 1
        step.step_id = self.step_count
        self._keep_patterns_before(step)
        is_new = self.identifier.identify(step, picture)
        if picture and (is_new or keep_picture):
            step.screenshot = picture_entry(step)
            self.identifier.note_screenshot(step)
        self._raw.save_secrets(self._masker)
        self._raw.append(step, picture)
        return is_new

    async def replace_steps(self, steps: Sequence[tuple[Step, bytes | None]]) -> None:
        """Stores these numbered steps and screenshots in the place of all so far. A kill leaves the old or the new."""

        def store() -> None:
            self.use_app(self.app)
            for step, picture in steps:
                step.screenshot = picture_entry(step) if picture else None
            self._raw.write_pictures({step.screenshot or "": picture for step, picture in steps if picture})
            for step, picture in steps:
                self.identifier.identify(step, picture)
            self._raw.write_steps([step for step, _ in steps])

        self.note_secrets()
        self.step_count = len(steps)
        await asyncio.to_thread(store)

    def save_manifest(self) -> None:
        """Stores the manifest as it is now, for the command that packs the run after a kill."""
        self._raw.write_manifest(self.manifest)

    def note_secrets(self) -> None:
        """Stores the known secrets. Call it before typing one, so that it is scrubbed even after a crash."""
        self._raw.save_secrets(self._masker)

    def earlier_steps(self) -> Iterator[Step]:
        """Yields the steps of a resumed run. Pass each to `place_again`."""
        with (self._raw.path / STEPS_ENTRY).open("rb") as lines:
            yield from map(read_step, lines)

    def place_again(self, step: Step) -> bool:
        """Identifies a resumed run's step as `add` did, without storing anything. Returns whether its screen is new."""
        self.step_count = step.step_id
        if step.screenshot != picture_entry(step):  # A trace from elsewhere must not make us read another file.
            step.screenshot = None
        self._keep_patterns_before(step)
        return step.screen_id is not None and self.identifier.identify(step)

    def _keep_patterns_before(self, step: Step) -> None:
        """A sandbox pass's own organisation must not turn the pages of the only real one into those of any."""
        if step.in_sandbox and not self._explored_patterns:
            self._explored_patterns = self.identifier.url_patterns()

    def conclude(self, reason: str, status: Status) -> None:
        self.manifest.termination_reason = self.run.termination_reason = reason
        self.run.status = status

    async def checkpoint(self) -> None:
        """Writes the trace and the row as they are now. The run may go on."""
        run = self.run
        self.manifest.url_patterns = self.identifier.url_patterns() | self._explored_patterns
        self.manifest.link_targets = self.identifier.link_targets()
        self.manifest.intent = self.manifest.intent and self._masker.prose(self.manifest.intent)
        self._raw.write_manifest(self.manifest)
        run.ended_at, run.pages_visited = now(), len(self.screen_index.screens)
        # What was written earlier may hold a value that has since turned out to be a secret.
        mask: Mask = self._masker.url
        if self.step_count:
            mask = await asyncio.to_thread(self._raw.pack, self._masker)
            run.artifacts = run.artifacts | {"trace": self._workspace.relative(self._workspace.trace(run.session_id))}
        if (reasoning := self._workspace.reasoning(run.session_id)).exists():
            write_atomic(reasoning, mask(self._masker.prose(reasoning.read_text("utf-8", "replace"))))
            run.artifacts = run.artifacts | {"reasoning": self._workspace.relative(reasoning)}
        run.intent = run.intent and mask(self._masker.prose(run.intent))
        self._runs.save(run)
        self._remember_screens(mask)

    def warnings(self) -> list[str]:
        """Returns what the run's zip will lack. Call it before `finish`."""
        if not self._raw.has_foreign_trace():
            return []
        return [
            f"The zip of {self.run.session_id} has its steps, but not Playwright's trace: this Playwright writes a "
            "format from which brow-use cannot remove secrets. Install brow-use again, with the version that it names."
        ]

    async def finish(self, reason: str, status: Status = "completed") -> None:
        await self._tracing.stop()
        try:
            self.conclude(reason, status)
            await self.checkpoint()
        except BaseException:
            self._raw.release()  # The raw files stay, for the next command to pack.
            raise
        self._raw.remove()
        self._tracing.remove()

    def _earlier_screens(self) -> list[KnownScreen]:
        if self._screens_path and self._screens_path.exists():
            return read_model(self._screens_path, ScreensFile, SCREENS_VERSION).screens
        return []

    def _remember_screens(self, mask: Mask) -> None:
        if self._screens_path and self.screen_index.screens:
            with locked(self._screens_path), suppress(BrowUseError):
                merged = {screen.id: screen for screen in self._earlier_screens()} | self.screen_index.screens
                text = ScreensFile(screens=list(merged.values())).model_dump_json(indent=1)
                write_atomic(self._screens_path, mask(text))
