"""Keeps the browsers under the rules in force, and passes each action on to the open run and the action log."""

import time
from collections import deque
from contextlib import AsyncExitStack
from dataclasses import replace

from brow_use.browser.browser import Browser
from brow_use.browser.launch import Options
from brow_use.browser.pool import Pool
from brow_use.browser.tab import Tab
from brow_use.drive.action_log import ACTIONS_KEPT, LoggedAction, log_entry
from brow_use.drive.actions import LiveAction, Navigate, perform, title_of
from brow_use.drive.actor import TabActor
from brow_use.drive.open_run import OpenRun, Supervisor
from brow_use.drive.outcome import Outcome
from brow_use.drive.rules import ACCESS_LEVELS, AccessLevel, Rules
from brow_use.drive.watching import EffectWatch
from brow_use.model.app import App, BrowserSettings
from brow_use.model.errors import BrowserError, UsageError
from brow_use.model.run import Command, Mode, Run, Status
from brow_use.policy.masking import Masker
from brow_use.record.recorder import Recorder
from brow_use.record.recovery import recover
from brow_use.workspace import settings
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import new_session_id


class Driver:
    def __init__(
        self, workspace: Workspace, options: Options, masker: Masker | None = None, *, guards_scripts: bool = False
    ) -> None:
        self.workspace, self._guards_scripts = workspace, guards_scripts
        self.masker = masker or Masker(settings.secrets())
        self.pool = Pool(options, str(workspace.root))
        self.actions: deque[LoggedAction] = deque(maxlen=ACTIONS_KEPT)
        self._rules = Rules(ACCESS_LEVELS[None], None)
        self._run: OpenRun | None = None
        self._warnings: list[str] = []
        self._is_held = False

    @property
    def rules(self) -> Rules:
        """The rules in force. Only starting a run, ending one and `hold_read_only` change them."""
        return self._rules

    @property
    def recorder(self) -> Recorder | None:
        return self._run.recorder if self._run else None

    @property
    def supervisor(self) -> Supervisor | None:
        return self._run.supervisor if self._run else None

    def supervise(self, supervisor: Supervisor) -> None:
        """Gives the open run a supervisor, which is told of each action until the run ends."""
        assert self._run
        self._run.supervisor = supervisor

    def hold_read_only(self, app: App) -> None:
        """Puts an exploration's rules in force without a run, whatever the current app is."""
        self._rules, self._is_held = Rules(AccessLevel.READ_ONLY, app), True

    async def release_read_only(self) -> None:
        """Undoes `hold_read_only`."""
        if browser := self.pool.in_use:
            await browser.end_read_only()
        self._rules, self._is_held = Rules(ACCESS_LEVELS[None], self._rules.app), False

    async def browser(self) -> Browser:
        """Returns the current browser, started if need be and guarded by the rules."""
        if self.recorder and not self.recorder.browser.is_alive:
            lost = await self._cut_run_short("browser-closed")
            browser = await self.browser()
            browser.notices.append(f"The run {lost.session_id} ended with that browser; its steps are saved.")
            return browser
        if self._run is None and not self._is_held:
            self._rules.app = Apps(self.workspace).current()
        app = self._rules.app
        browser = await self.pool.current(app)
        if self._run is None and _settings(browser.options.app) != _settings(app):
            browser.notices.append("The current app's browser settings apply to browsers opened from now on.")
            browser.options = replace(browser.options, app=app)
        self.guard(browser)
        await browser.get_ready(read_only=self._rules.access is AccessLevel.READ_ONLY)
        return browser

    def guard(self, browser: Browser) -> None:
        browser.interceptor.guard = lambda: self._rules

    async def set_mode(self, mode: Mode) -> None:
        if mode != self.pool.mode:
            await self.leave_run()
        await self.pool.set_mode(mode)

    async def actor(self, tab: Tab | None = None) -> TabActor:
        """Returns an actor for the current tab, unless another is given."""
        browser = await self.browser()
        try:
            tab = tab or await browser.current_tab()
        except BrowserError:
            if browser.is_alive or browser.mode == "session":
                raise
            browser = await self.browser()  # Its death showed only now, and nothing has been done yet.
            tab = await browser.current_tab()
        actor = TabActor(browser, tab, self._rules, self.masker, self.workspace, guards_scripts=self._guards_scripts)
        if self.supervisor:
            actor.after_download = self.supervisor.after_download
        if self.recorder:
            actor.detail, actor.before_secret = True, self.recorder.note_secrets
        return actor

    async def act(self, action: LiveAction, title: str | None = None) -> Outcome:
        """Does one action in the current tab, logs it, and records it as a step where a run is open."""
        if self.supervisor:
            self.supervisor.before_action()
        actor = await self.actor()
        async with AsyncExitStack() as stack:
            if run := self._run:
                if not isinstance(action, Navigate):
                    await run.record_page(actor)
                await stack.enter_async_context(run.recorder.group(title or title_of(action)))
            before, watch = actor.tab.last_read, EffectWatch(actor)
            await watch.begin(self.actions[-1].effects if self.actions else None)
            began = time.monotonic()
            outcome = await perform(actor, action)
            outcome.seconds = round(time.monotonic() - began, 3)
            outcome.watch, effects = watch, await watch.effects(has_download=bool(outcome.downloads))
            logged = log_entry(outcome, before, effects, self.masker, run.recorder.run.session_id if run else None)
            self.actions.append(logged)
            if self.supervisor:
                self.supervisor.after_action(logged)
            if self._run:
                await self._run.record(actor, outcome, effects)
        await actor.browser.save_profile()
        return outcome

    async def start_run(
        self,
        command: Command,
        intent: str | None = None,
        *,
        app: App | None = None,
        resume: Run | None = None,
        access: AccessLevel | None = None,
        is_filmed: bool = True,
    ) -> Recorder:
        """Starts a run of the current app, unless another is given. `access` overrides the command's own."""
        if self._run and self._run.is_running:
            raise UsageError(
                f"The run {self._run.recorder.run.session_id} is still open. End it with record_run first."
            )
        if self._run:
            await self.end_run()
        recover(self.workspace)
        app = app or Apps(self.workspace).current()
        old = self.pool.in_use
        if old and old.mode == "playwright" and _settings(old.options.app) != _settings(app):
            await self.pool.close(old.id)
            await self.pool.open(replace(old.options, app=app))
        browser = await self.pool.current(app)
        run = resume or Run(
            session_id=new_session_id(command),
            command=command,
            app_id=app and app.id,
            mode=browser.mode,
            intent=intent and self.masker.text(intent),
        )
        recorder = Recorder(self.workspace, browser, self.masker, run, app)
        await recorder.start(resume=resume is not None, is_filmed=is_filmed)
        self._run, self._rules = OpenRun(recorder), Rules(access or ACCESS_LEVELS[command], app)
        self.guard(browser)
        return recorder

    async def start_exploring(self, app: App, resume: Run | None) -> Recorder:
        """Starts an exploration, or takes over one that was opened for it and has no step yet."""
        recorder = self.recorder
        if recorder and recorder.run.command == "explore" and not recorder.step_count and not resume:
            recorder.use_app(app)
            self._rules.app = app
            return recorder
        return await self.start_run("explore", app=app, resume=resume)

    async def end_run(self, reason: str | None = None, status: Status | None = None) -> Run:
        run, self._run = self._run, None
        if run is None:
            raise UsageError("No run is open. Start one with start_run or explore.")
        try:
            await run.finish(reason, status, self._warnings)
        finally:
            await run.recorder.browser.end_read_only()  # While the run's rules still hold for those tabs.
            self._rules = Rules(ACCESS_LEVELS[None], self._rules.app)
        return run.recorder.run

    async def leave_run(self) -> None:
        """Ends a run that has stopped by itself, so that the browser can be changed. Raises if the run goes on."""
        if self._run and self._run.is_running:
            session_id = self._run.recorder.run.session_id
            raise UsageError(f"The run {session_id} stays in one browser. End it with record_run first.")
        if self._run:
            await self.end_run()

    def take_warnings(self) -> list[str]:
        """Returns what failed without failing its call, whichever browser was in use. The user must be told."""
        taken, self._warnings = self._warnings, []
        return [self.masker.text(warning) for warning in taken]

    async def close(self) -> None:
        try:
            if self._run:
                await self._cut_run_short("interrupted")
        finally:
            await self.pool.close_all()

    async def _cut_run_short(self, reason: str) -> Run:
        """Ends the run as interrupted, unless it is an exploration that had already stopped."""
        return await (self.end_run(reason, "interrupted") if self._run and self._run.is_running else self.end_run())


def _settings(app: App | None) -> tuple[BrowserSettings, str]:
    """Returns what a browser is started with. Headers and basic auth are bound to an origin."""
    chosen = app.browser if app else BrowserSettings()
    return chosen, app.url if app and (chosen.headers or chosen.basic_auth) else ""
