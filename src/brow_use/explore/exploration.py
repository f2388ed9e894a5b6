"""Runs one exploration from start to end, for the shell and the server alike."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from brow_use.drive.driver import Driver
from brow_use.drive.sign_in import PASSWORD
from brow_use.explore.crawler import Budget, Crawler, Progress
from brow_use.model.address import web_url
from brow_use.model.app import App
from brow_use.model.errors import BrowserError, BrowUseError, SignInError, UnreachableError, UsageError
from brow_use.model.run import Run, Status
from brow_use.policy.patterns import check_pattern
from brow_use.record.recorder import Recorder
from brow_use.record.recovery import recover
from brow_use.text.inflection import load_dictionary
from brow_use.workspace.apps import Apps
from brow_use.workspace.runs import Runs
from brow_use.workspace.secrets import reveal

_STOPS: dict[type[BrowUseError], str] = {
    SignInError: "login-lost",
    UnreachableError: "app-unreachable",
    BrowserError: "browser-closed",
}


@dataclass(frozen=True)
class ExplorationPlan:
    url: str | None = None
    """The URL to start at, or None for that of the current app."""
    username: str | None = None
    description: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    allow_requests: Sequence[str] = ()
    resume: str | None = None
    budget: Budget = field(default_factory=Budget)


@dataclass(frozen=True)
class ExplorationResult:
    run: Run
    problem: str | None = None
    """Why it stopped before its budget or the app ran out. The run holds what was found until then."""
    asks_for_login: bool = False


async def explore(
    driver: Driver, plan: ExplorationPlan, progress: Progress, *, last: bool = False
) -> ExplorationResult:
    """Writes the trace and the row, and leaves the run open for steps by hand. A cancelled call does so too.

    With `last`, the caller is about to close the driver, which writes them then.
    """
    for pattern in (*plan.include, *plan.exclude, *plan.allow_requests):
        check_pattern(pattern)
    apps = Apps(driver.workspace)
    before = apps.read()
    resumed = _resumed(driver, plan.resume) if plan.resume else None
    if resumed:
        stored = apps.get(resumed.app_id or "")
    else:
        stored = apps.for_url(plan.url) if plan.url else apps.require_current()
    try:
        app = _for_this_run(stored, plan)
        # The guard needs the dictionary for the first link, and nothing else uses this core while the browser starts.
        asyncio.get_running_loop().run_in_executor(None, load_dictionary)
        recorder = await driver.start_exploring(app, resumed)
        return await _walk(driver, recorder, app, plan, progress, last)
    except BrowUseError:
        if all(known.id != stored.id for known in before.apps):  # A mistyped URL must not become the current app.
            apps.delete(stored.id)
            if any(known.id == before.current_app_id for known in before.apps):
                apps.use(before.current_app_id or "")
        raise


async def _walk(
    driver: Driver, recorder: Recorder, app: App, plan: ExplorationPlan, progress: Progress, last: bool
) -> ExplorationResult:
    budget, url = plan.budget, web_url(plan.url) if plan.url else app.url
    recorder.reason(
        "plan",
        f"Explore {url} breadth first, top-level navigation before any branch, for at most {budget.max_steps} screens. "
        f"Similar actions may lead to known screens {budget.max_loop_hits} times."
        + (f" Then prefer what bears on: {app.description}" if app.description else ""),
    )
    walk, known_providers = Crawler(driver, recorder, app, budget, progress), list(app.auth_origins)

    async def conclude(reason: str, status: Status) -> None:
        recorder.conclude(reason, status)
        if not last:
            await asyncio.shield(recorder.checkpoint())

    def remember() -> None:
        """Stores the app's settings as soon as they are known to work, so that a killed run can be resumed."""
        settings = {"username": app.username, "description": app.description, "allowRequests": app.allow_requests}
        Apps(driver.workspace).update(app.id, {**settings, "authOrigins": app.auth_origins})
        for origin in app.auth_origins[len(known_providers) :]:
            progress(len(recorder.screen_index.screens), f"The app signs in at {origin}, now one of its authOrigins.")

    try:
        reason = await walk.run(url, remember, resume=plan.resume is not None)
    except asyncio.CancelledError:
        recorder.reason("observation", "Interrupted.")
        await conclude("interrupted", "interrupted")
        raise
    except BrowUseError as error:
        recorder.reason("error", str(error))
        reason = _STOPS.get(type(error), "error")
        if not walk.got_in:
            await driver.end_run(
                "sign-in-failed" if isinstance(error, SignInError) else reason,
                "interrupted" if plan.resume else "failed",
            )
            raise
        await conclude(reason, "interrupted")
        return ExplorationResult(recorder.run, str(error))
    screens, entrance = len(recorder.screen_index.screens), walk.entrance
    recorder.reason("observation", f"Stopped with {screens} screens: {reason}.")
    if entrance.is_walled or (entrance.asks_for_login and screens <= 1):
        await conclude("sign-in-failed", "failed")
        return ExplorationResult(recorder.run, "The run did not get past the login page.", asks_for_login=True)
    if not screens:
        await conclude("no-screen", "failed")
        return ExplorationResult(recorder.run, f"{url} shows no screen: it is blank, a file, or not the app's page.")
    await conclude(reason, "completed")
    return ExplorationResult(recorder.run, asks_for_login=entrance.asks_for_login)


def _for_this_run(app: App, plan: ExplorationPlan) -> App:
    for pattern in (*app.include, *app.exclude, *app.allow_requests):
        check_pattern(pattern)
    if plan.username:
        reveal(PASSWORD)
    return app.model_copy(
        update={
            "username": plan.username or app.username,
            "description": plan.description or app.description,
            "include": list(plan.include) or app.include,
            "exclude": [*app.exclude, *plan.exclude],
            "allow_requests": list(dict.fromkeys([*app.allow_requests, *plan.allow_requests])),
        }
    )


def _resumed(driver: Driver, key: str) -> Run:
    recover(driver.workspace)
    run = Runs(driver.workspace).get(key)
    if run.command != "explore" or not driver.workspace.trace(run.session_id).exists():
        raise UsageError(
            f"The run {run.session_id} is no exploration with a trace, so it cannot be resumed. Start a new one."
        )
    return run
