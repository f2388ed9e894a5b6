"""The two rules of a run that carries out an instruction, and the report that any run may leave."""

from collections.abc import Callable
from pathlib import Path

from brow_use.drive.action_log import LoggedAction
from brow_use.drive.driver import Driver
from brow_use.model.errors import RefusedError
from brow_use.model.record import now
from brow_use.model.run import Run
from brow_use.policy.intents import judge_intent
from brow_use.policy.verdict import Effect
from brow_use.results.report import DownloadedFile, Report
from brow_use.workspace.apps import Apps
from brow_use.workspace.runs import Runs, new_session_id

MAX_ACTIONS = 50


def refuse_destructive(driver: Driver, intent: str) -> None:
    """Leaves a row and a how.md for a refused intent. No browser starts."""
    verdict = judge_intent(intent)
    if verdict.effect < Effect.DESTROY:
        return
    workspace, app = driver.workspace, Apps(driver.workspace).current()
    run = Run(
        session_id=new_session_id("run-instruction"),
        command="run-instruction",
        app_id=app and app.id,
        mode=driver.pool.mode,
        status="refused",
        ended_at=now(),
        termination_reason="destructive-intent",
        intent=driver.masker.text(intent),
    )
    Runs(workspace).save(run)
    report = Report(workspace, run.session_id, run.intent)
    report.refusal = f"The request was refused because it {verdict.reason}, and an instruction never destroys anything."
    report.write_account()
    raise RefusedError(
        f"Refused: the intent {verdict.reason}, and an instruction never destroys anything. Nothing was done. "
        f"Do not try another way: tell the user, and point them to {workspace.relative(report.folder / 'how.md')}."
    )


class Reporting:
    """Supervises a run: keeps its report up to date and, for an instruction, counts its actions."""

    def __init__(self, driver: Driver, run: Run, finish: Callable[[Run, Report], None] | None = None) -> None:
        """`finish` is called for a run that ends with its work done."""
        self.report = Report(driver.workspace, run.session_id, run.intent)
        self._run, self._finish, self._masker = run, finish, driver.masker
        self._has_blur = bool(driver.recorder and driver.recorder.app and driver.recorder.app.blur)
        self._spent = 0
        driver.supervise(self)

    def before_action(self) -> None:
        """Failed actions count too: a model that is stuck makes many."""
        self._spent += 1
        if self._run.command != "run-instruction" or self._spent <= MAX_ACTIONS:
            return
        self._run.termination_reason = "max-actions"
        self.report.mark_partial(f"The run reached its limit of {MAX_ACTIONS} browser actions before it was done.")
        raise RefusedError(
            f"Refused: an instruction has {MAX_ACTIONS} browser actions, and they are spent. What was saved is marked "
            "as partial. Save anything else that you have with write_result, call record_run, and tell the user."
        )

    def after_action(self, logged: LoggedAction) -> None:
        self.report.actions.append(logged.masked(self._masker))
        self.report.intent = self.report.intent and self._masker.prose(self.report.intent)

    def after_download(self, path: Path) -> None:
        if self._run.command in ("run-instruction", "replay"):
            self.report.add_download(DownloadedFile(path, self._has_blur))

    def before_end(self, run: Run) -> None:
        report = self.report
        if run.command != "run-instruction" and not report.saved:
            return
        report.actions = [logged.masked(self._masker) for logged in report.actions]
        report.intent = run.intent = run.intent and self._masker.prose(run.intent)
        report.summary = self._masker.prose(report.summary)
        reason = run.termination_reason
        if reason not in (None, "completed") and not report.stopped:
            report.mark_partial(f"The run ended before it was done: {reason}.")
        try:
            if self._finish and not report.stopped:
                self._finish(run, report)
        finally:
            report.write_account()
            run.artifacts = run.artifacts | report.artifacts


def report_of(driver: Driver) -> Report | None:
    """The open run's."""
    return driver.supervisor.report if isinstance(driver.supervisor, Reporting) else None
