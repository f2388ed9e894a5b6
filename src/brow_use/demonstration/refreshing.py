"""Replays the recorded tasks, and brings their guides up to the app as it is now."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from brow_use.demonstration.retaking import Pictured, Retake
from brow_use.drive.driver import Driver
from brow_use.drive.rules import AccessLevel
from brow_use.extract.extraction import extract, load_trace
from brow_use.generate.manual.folder import ManualFolder
from brow_use.generate.manual.guides import is_finished, latest_of_each_task, task_key
from brow_use.generate.manual.howto import how_to
from brow_use.generate.manual.pictures import MarkedScreenshot, draw
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.writer import Manual, require_manual, write_manual
from brow_use.model.address import origin_of, web_url
from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.model.run import Run
from brow_use.playbook import model
from brow_use.playbook.replay import ReplayPlan, ReplayRequest, prepare, replay
from brow_use.sandbox.run import require_consent
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_NEEDS_SANDBOX = "it writes, and so runs only with --sandbox."


@dataclass(frozen=True)
class RefreshRequest:
    sandbox: bool = False
    sandbox_host: str | None = None
    base_url: str | None = None
    username: str | None = None
    is_signed_in: bool = False


@dataclass
class RefreshedTask:
    title: str
    status: Literal["unchanged", "updated", "skipped", "broken"]
    reason: str = ""
    step: str = ""
    """The playbook's step at which it stopped."""
    playbook: str = ""
    repairs: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        head = f"{self.status:<10} {self.title}" + (f": {self.reason}" if self.reason else "")
        return [head.replace("\n", "\n" + " " * 11), *(f"{'':<10} {repair}" for repair in self.repairs)]


def recorded_tasks(workspace: Workspace, titles: Sequence[str] = ()) -> list[Run]:
    """Returns the run behind each guide, or behind those with these titles."""
    runs = [run for app in Apps(workspace).read().apps for run in latest_of_each_task(workspace, app.id)]
    runs = [run for run in runs if is_finished(run)]
    if not runs:
        raise NotFoundError('No task is recorded in this workspace. Record one: brow-use record URL --title "…"')
    wanted = {" ".join(title.casefold().split()): title for title in titles}
    if unknown := [title for key, title in wanted.items() if key not in map(task_key, runs)]:
        raise NotFoundError(f"No task is called {unknown[0]!r}. There are: {'; '.join(r.intent or '' for r in runs)}.")
    return [run for run in runs if not wanted or task_key(run) in wanted]


def check(workspace: Workspace, tasks: Sequence[Run], request: RefreshRequest, manuals: Sequence[Path]) -> None:
    """Refuses what is wrong with the request itself, before a browser starts."""
    for folder in manuals:
        require_manual(folder)
    for run in tasks if request.sandbox else ():
        url = web_url(request.base_url) if request.base_url else Apps(workspace).get(run.app_id or "").url
        require_consent(url, request.sandbox_host, "--sandbox-host {}")


async def refresh(driver: Driver, run: Run, request: RefreshRequest) -> RefreshedTask:
    """Replays one task in a new browser. If its guide would change, the replay becomes the task's run."""
    task = RefreshedTask(run.intent or run.session_id, "skipped", playbook=run.artifacts.get("playbook", ""))
    if not task.playbook:
        return replace(task, reason="it has no playbook. Record it with `brow-use record`.")
    try:
        old = _steps_of(driver.workspace, run)
        plan = _plan(driver.workspace, run, request, old)
        if not request.sandbox and _writes(plan.source.playbook):
            return replace(task, reason=_NEEDS_SANDBOX)
        await driver.start_run(
            "replay",
            run.intent,
            app=plan.app,
            access=AccessLevel.ANYTHING if request.sandbox else AccessLevel.READ_ONLY,
        )
        driver.rules.sandbox_host = urlsplit(plan.base_url).hostname if request.sandbox else None
        return await _replay(driver, plan, run, old, task)
    except BrowUseError as error:
        if driver.recorder:
            await driver.end_run(str(error)[:200], "failed")
        return replace(task, status="broken", reason=driver.masker.text(str(error)))
    finally:
        if (browser := driver.pool.in_use) and not driver.recorder:
            await driver.pool.close(browser.id)


def update_manuals(workspace: Workspace, tasks: Sequence[Run], also: Sequence[Path]) -> tuple[list[Manual], list[str]]:
    """Updates the latest manual of each task and of its app, and those in `also`. Returns what failed too."""
    runs, manuals, problems = Runs(workspace).all(), [], []
    current = {(run.app_id, task_key(run)): run for run in recorded_tasks(workspace)}
    wanted = {(run.app_id, task_key(run)) for run in tasks}
    latest = {
        (run.app_id, "" if run.command == "explore" else task_key(run)): workspace.root / run.artifacts["docs"]
        for run in runs
        if "docs" in run.artifacts and (workspace.root / run.artifacts["docs"]).is_dir()
    }
    own = [folder for (app, key), folder in latest.items() if (app, key) in wanted or (not key and app in dict(wanted))]
    for folder in {path.resolve(): path for path in (*own, *also)}.values():
        try:
            ledger = ManualFolder(folder).ledger
            source = Runs(workspace).get(ledger.session_id)
            newest = source if source.command == "explore" else current.get((source.app_id, task_key(source)), source)
            guides = {run.session_id for run in current.values() if run.app_id == source.app_id}
            is_behind = source.command == "explore" and not guides <= {each.session_id for each in ledger.how_tos}
            if is_behind or newest.session_id != source.session_id:
                manuals.append(write_manual(workspace, newest.session_id, update=folder))
        except BrowUseError as error:
            problems.append(f"The manual in {folder} is not updated. {error}")
    return manuals, problems


async def _replay(
    driver: Driver, plan: ReplayPlan, run: Run, old: list[Pictured], task: RefreshedTask
) -> RefreshedTask:
    retake, workspace = Retake(driver, plan.base_url, old), driver.workspace
    done = await replay(driver, plan, observer=retake)
    if failure := next((each for each in done.steps if each.error or each.is_in_doubt), None):
        if driver.recorder:
            await driver.end_run(f"{failure.step} failed", "failed")
        if failure.is_refused and not plan.request.is_the_users:
            return replace(task, step=failure.step.number, reason=f"{failure.step} may write, so it needs --sandbox.")
        return replace(task, status="broken", step=failure.step.number, reason=f"{task.playbook}: {failure.line()}")
    steps = await retake.steps()
    assert driver.recorder
    await driver.recorder.replace_steps(steps)
    new = await driver.end_run()
    extract(workspace, new.session_id)
    task = replace(task, status="unchanged", repairs=[str(repair) for repair in done.repairs])
    if any(picture for _, picture in old) and _guide(workspace, run) == _guide(workspace, new):
        return task
    promoted = {"command": run.command, "app_id": run.app_id, "artifacts": {"playbook": task.playbook}}
    Runs(workspace).save(Runs(workspace).get(new.session_id).model_copy(update=promoted))
    return replace(task, status="updated")


def _plan(workspace: Workspace, run: Run, request: RefreshRequest, old: Sequence[Pictured]) -> ReplayPlan:
    """The task runs where its app is now, in a window of the size that it was recorded in."""
    app = Apps(workspace).get(run.app_id or "")
    asked = ReplayRequest(
        workspace.inside(run.artifacts["playbook"]),
        base_url=request.base_url or origin_of(app.url),
        username=request.username,
        save_repairs=True,
        is_signed_in=request.is_signed_in,
        is_the_users=request.sandbox,
        follows_headings=True,
    )
    plan = prepare(workspace, asked)
    size = next((step.page.viewport for step, _ in old if step.page), app.browser.viewport)
    url = plan.base_url.rstrip("/") + app.url.removeprefix(origin_of(app.url)) if request.base_url else app.url
    app = app.model_copy(update={"url": url, "browser": app.browser.model_copy(update={"viewport": size})})
    return replace(plan, app=app)


def _writes(playbook: model.Playbook) -> bool:
    """Tells whether a step wrote when it was recorded. The explorer's guards stop what this does not foresee."""
    steps = (step for step in model.all_steps(playbook.steps) if isinstance(step, model.ActingStep))
    return any(step.then and step.then.sent for step in steps)


def _steps_of(workspace: Workspace, run: Run) -> list[Pictured]:
    """Returns the run's steps, with their screenshots unless the app's `blur` has changed since."""
    with suppress(BrowUseError):  # Old traces get cleared away.
        trace = load_trace(workspace, run.session_id)
        steps, then = list(trace.steps()), trace.manifest.app
        is_blurred_alike = then is not None and set(then.blur) == set(Apps(workspace).get(run.app_id or "").blur)
        entries = [step.screenshot for step in steps if step.screenshot and is_blurred_alike]
        pictures = dict(zip(entries, trace.pictures(entries), strict=True))
        return [(step, pictures.get(step.screenshot or "")) for step in steps]
    return []


def _guide(workspace: Workspace, run: Run) -> list[object]:
    """Returns all that the reader of a run's guide sees."""
    source = ManualSource.load(workspace, run.session_id)
    guide = how_to(source, {screen.id: screen for screen in source.app_map.screens}, tells_login=True)

    def drawn(shot: MarkedScreenshot | None) -> bytes | None:
        if shot is None:
            return None
        return draw(next(source.trace.pictures([shot.entry])), shot.marks, is_cropped=shot.is_cropped)

    return [*((each.text, drawn(each.picture)) for each in guide.instructions), guide.confirmation, drawn(guide.result)]
