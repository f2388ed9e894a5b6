"""Replays a playbook as a recorded run, with no model."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from brow_use.drive.driver import Driver
from brow_use.drive.rules import AccessLevel
from brow_use.drive.sign_in import PASSWORD
from brow_use.model.address import web_url
from brow_use.model.app import App
from brow_use.model.errors import BrowserError, BrowUseError, RefusedError, UsageError
from brow_use.model.step import Action, ActionKind, Step
from brow_use.playbook import model
from brow_use.playbook.checking import check
from brow_use.playbook.outcome import ReplayResult, StepResult
from brow_use.playbook.performing import Observer, Performer
from brow_use.playbook.reading import PlaybookSource, read_playbook
from brow_use.playbook.template import Scope, list_slot
from brow_use.playbook.writing import save_repairs
from brow_use.results.instruction import Reporting, report_of
from brow_use.workspace.apps import Apps
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace
from brow_use.workspace.secrets import reveal


@dataclass(frozen=True)
class ReplayRequest:
    path: Path
    variables: Mapping[str, Any] = field(default_factory=dict)
    base_url: str | None = None
    username: str | None = None
    save_repairs: bool = False
    is_signed_in: bool = False
    """The browser starts from a profile, a storage state or the user's own Chrome."""
    is_the_users: bool = False
    """The user started it, from the shell: it may destroy, and its secrets may go to its own base_url."""
    follows_headings: bool = False
    """A page may have another heading than in the recording, if a later step's write shows that it is the same."""


@dataclass(frozen=True)
class ReplayPlan:
    request: ReplayRequest
    source: PlaybookSource
    base_url: str
    app: App | None


def prepare(workspace: Workspace, request: ReplayRequest) -> ReplayPlan:
    """Checks all that can be checked before a browser starts."""
    source, apps = read_playbook(request.path), Apps(workspace)
    playbook, current = source.playbook, apps.current()
    check(source, request.variables, has_base=bool(request.base_url or playbook.base_url or current))
    try:
        own = Scope(playbook.vars | dict(request.variables)).fill(playbook.base_url or "", "url")
    except ValueError as error:
        raise UsageError(f"{source.name}, line {source.line_of(None, 'base_url')}: {error}.") from None
    given = request.base_url or own
    base_url = web_url(given) if given else current.url if current else ""
    signs_in = any(isinstance(step, model.SignInStep) for step in model.all_steps(playbook.steps))
    if request.username or (signs_in and not request.is_signed_in):
        reveal(PASSWORD)
    if request.username and not base_url:
        raise UsageError("To sign in, it must know where the app is. Give --base-url.")
    known = sorted(apps.read().apps, key=lambda app: app != current)
    app = next((app for app in known if base_url and app.owns(base_url)), None)
    if app is None and request.is_the_users:
        first = next(
            (step.url for step in playbook.steps if isinstance(step, model.NavigateStep | model.FetchStep)), ""
        )
        url = base_url or (
            first if first.startswith(("http://", "https://")) and "{" not in first.split("/")[2] else ""
        )
        like = next((app for app in known if own and app.owns(web_url(own))), None)
        app = like.model_copy(update={"url": url}) if like else App(id="playbook", name=url, url=url) if url else None
    return ReplayPlan(request, source, base_url, app or current)


async def replay(
    driver: Driver, plan: ReplayPlan, progress: Callable[[str], None] = lambda _: None, observer: Observer | None = None
) -> ReplayResult:
    """Runs the playbook, within the open run and under its rules if there is one."""
    request, playbook = plan.request, plan.source.playbook
    is_own_run = driver.recorder is None or driver.recorder.run.status != "running"
    if is_own_run:
        await driver.start_run(
            "replay",
            playbook.description or playbook.name or request.path.stem,
            app=plan.app,
            access=AccessLevel.ANYTHING if request.is_the_users else None,
        )
    assert driver.recorder
    run = driver.recorder.run
    report = report_of(driver) or Reporting(driver, run).report
    scope = Scope(playbook.vars | dict(request.variables))
    performer = Performer(
        driver, playbook, scope, plan.base_url, report, request.username, request.is_signed_in, observer
    )
    performer.follows_headings = request.follows_headings
    replayed = ReplayResult(plan.source.name, run.session_id)
    steps = playbook.steps
    if request.username and not any(isinstance(step, model.SignInStep) for step in model.all_steps(steps)):
        first = steps[0].url if isinstance(steps[0], model.NavigateStep) else plan.base_url
        steps = [model.SignInStep(url=first, username="", number="0", line=steps[0].line), *steps]
    await _Runner(performer, replayed, progress).run(steps)

    replayed.repairs = list(performer.repairs.values())
    replayed.outputs = _outputs(driver, performer)
    files, text = [], json.dumps(replayed.outputs, ensure_ascii=False, indent=2) + "\n"
    if replayed.outputs and report.saved:
        write_atomic(path := driver.workspace.inside(report.folder / "outputs.json"), text)
        files.append(path)
    elif replayed.outputs:
        report.save(text, "json")
    replayed.results = [driver.workspace.relative(path) for path in (*(saved.path for saved in report.saved), *files)]
    failure = next((f"{done.step} failed" for done in replayed.steps if done.error), None)
    if is_own_run and driver.recorder:
        await driver.end_run(failure, "failed" if failure else None)
    # A repair is proven only by the steps after it.
    repairs: list[tuple[model.PlaybookStep, Sequence[str]]] = [
        (r.step.model_copy(update={"selector": r.selector, "was": r.traits}), ("selector", "was"))
        for r in replayed.repairs
        if r.selector
    ]
    repairs += [(step, ("then",)) for step in performer.retitled]
    if request.save_repairs and repairs and not failure:
        save_repairs(plan.source, request.path, repairs)
        replayed.has_saved_repairs = True
    return replayed


def _outputs(driver: Driver, performer: Performer) -> dict[str, Any]:
    """Returns the masked outputs. One that is set in a loop, or twice, is the list of its values."""
    looped = model.looped_outputs(performer.playbook)
    found = {name: v if name in looped or len(v) > 1 else v[0] for name, v in performer.outputs.items()}
    masked: dict[str, Any] = json.loads(driver.masker.body(json.dumps(found), "application/json"))
    return masked


class _Runner:
    def __init__(self, performer: Performer, replayed: ReplayResult, progress: Callable[[str], None]) -> None:
        self._performer, self._replayed, self._progress = performer, replayed, progress
        self._driver, self._scope = performer.driver, performer.scope

    async def run(self, steps: Sequence[model.PlaybookStep], within: str = "") -> bool:
        """Runs the steps, and returns whether the replay should go on."""
        for step in steps:
            done = StepResult(step, within)
            try:
                if isinstance(step, model.ForEachStep):
                    if not await self._loop(step):
                        return False
                    continue
                done.remark = await self._performer.perform(step)
                done.is_in_doubt = self._performer.is_in_doubt
            except (BrowUseError, ValueError) as error:
                await self._fail(done, error)
                if self._performer.playbook.stop_on_failure or isinstance(error, BrowserError):
                    return False
            else:
                self._replayed.steps.append(done)
                self._progress(done.line())
        return True

    async def _loop(self, step: model.ForEachStep) -> bool:
        scope = self._scope
        slot = list_slot(step.items) if isinstance(step.items, str) else None
        items = scope.value(slot) if slot else scope.fill_data(step.items)
        if not isinstance(items, list):
            keys = f" Its keys are {', '.join(list(items)[:10])}." if isinstance(items, dict) else ""
            raise UsageError(f"{slot} is not a list.{keys} Name the list inside it, as in {step.items}[results].")
        outer = (scope.values[step.var], scope.is_foreign(step.var)) if step.var in scope.values else None
        for position, item in enumerate(items, 1):
            scope.set(step.var, item, is_foreign=slot is not None and scope.is_foreign(slot.name))
            if not await self.run(step.steps, f"item {position} of {len(items)}"):
                return False
        if outer:
            scope.set(step.var, outer[0], is_foreign=outer[1])
        return True

    async def _fail(self, done: StepResult, error: Exception) -> None:
        driver = self._driver
        message = str(error) if isinstance(error, BrowUseError) else f"{str(error)[:1].upper()}{str(error)[1:]}."
        # The driver's advice is for a model that can look at the page.
        done.error = driver.masker.text(message.partition(" Take a ")[0])
        done.is_refused = isinstance(error, RefusedError)
        browser = driver.pool.in_use
        tab = await browser.current_tab() if browser and browser.is_alive else None
        is_wanted = sum(bool(other.screenshot) for other in self._replayed.steps) < 20
        picture = await (await driver.actor(tab)).screenshot() if tab and is_wanted and not tab.dialog else None
        if picture:
            name = f"{self._replayed.session_id}-step-{done.step.number}-{len(self._replayed.steps) + 1}.jpg"
            path = driver.workspace.output("screenshots", name)
            write_atomic(path, picture)
            done.screenshot = driver.workspace.relative(path)
        if driver.recorder:
            driver.recorder.reason("error", done.line())
            kind = done.step.action if done.step.action in get_args(ActionKind) else "wait_for"
            action = Action.model_validate({"kind": kind})
            driver.recorder.add(Step(step_id=0, action=action, reason=done.title, error=done.error), picture)
        self._replayed.steps.append(done)
