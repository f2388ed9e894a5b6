"""The run that is being recorded: it turns outcomes into steps, and tells its supervisor of them."""

from pathlib import Path
from typing import Protocol
from weakref import WeakKeyDictionary

from brow_use.browser.tab import Tab
from brow_use.drive.action_log import LoggedAction
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.model.effects import Effects
from brow_use.model.errors import BrowUseError
from brow_use.model.run import Run, Status
from brow_use.model.step import Action, Message, Step
from brow_use.record.recorder import Recorder


class Supervisor(Protocol):
    """Is told of each action of a run, and may refuse it."""

    def before_action(self) -> None:
        """Raises to refuse the action."""

    def after_action(self, logged: LoggedAction) -> None: ...

    def after_download(self, path: Path) -> None: ...

    def before_end(self, run: Run) -> None: ...


class OpenRun:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.supervisor: Supervisor | None = None
        self._last_steps: WeakKeyDictionary[Tab, int] = WeakKeyDictionary()

    @property
    def is_running(self) -> bool:
        """Whether the run goes on. An exploration stops by itself, and then stays open for further steps."""
        return self.recorder.run.status == "running"

    async def record_page(self, actor: TabActor) -> None:
        """Records the page that an action is about to be done on, if it is from before the run or has changed since."""
        tab, url = actor.tab, actor.masker.url(actor.tab.page.url)
        is_recorded = tab in self._last_steps and (tab.last_read is None or tab.last_read.url == url)
        if not is_recorded and not tab.dialog and url.startswith("http"):
            await self.record(actor, Outcome(Action(kind="navigate", url=url), tab, (await actor.read()).page))

    async def record(self, actor: TabActor, outcome: Outcome, effects: Effects | None = None) -> None:
        tab = outcome.tab
        is_fresh_start = outcome.action.kind == "navigate" and not outcome.action.control
        step = outcome.as_step(None if is_fresh_start else self._last_steps.get(tab))
        step.messages = new_messages(effects) if effects else []
        toasts = _left_over(step, effects) if effects else None
        self.recorder.add(step, await actor.screenshot(tab, toasts) if outcome.page else None)
        if outcome.action.kind != "fetch":
            self._last_steps[tab] = step.step_id

    async def finish(self, reason: str | None, status: Status | None, warnings: list[str]) -> None:
        """Ends the run. A stopped exploration keeps its reason and status. Lesser failures go to `warnings`."""
        run = self.recorder.run
        if self.supervisor:
            run.termination_reason = reason or run.termination_reason
            try:
                self.supervisor.before_end(run)
            except Exception as error:  # The trace matters more than a report that cannot be written.
                cause = error if isinstance(error, BrowUseError) else f"{type(error).__name__}: {error}"
                warnings.append(f"The run {run.session_id} lacks its how.md or its playbook. {cause}")
        warnings += self.recorder.warnings()
        ended = "completed" if self.is_running else run.status
        await self.recorder.finish(reason or run.termination_reason or "completed", status or ended)


def new_messages(effects: Effects) -> list[Message]:
    """Returns the messages that an action brought. After a write, one that was already there may be its answer."""
    shown = [Message(kind=each.kind, text=each.text) for each in effects.after.messages if each.is_prominent]
    old = {each.text for each in effects.before.messages}
    new = [message for message in shown if message.text not in old]
    return new or [message for message in shown if effects.may_write and message.kind == "success"]


def _left_over(step: Step, effects: Effects) -> list[str]:
    """Returns the texts of the messages that earlier actions left. In doubt, a message is this action's own."""
    before, after, action = effects.before, effects.after, step.action
    is_entry = action.kind in ("type", "select", "check") and not action.submit
    has_moved_on = not effects.may_write and (is_entry or (before.url, before.heading) != (after.url, after.heading))
    own = {message.text for message in step.messages}
    return [each.text for each in before.messages if each.text not in own] if has_moved_on or own else []
