"""The commands that explore an app and extract a run, and `map`, which builds on them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report
from brow_use.model.errors import BrowUseError

if TYPE_CHECKING:
    from brow_use.browser.launch import Options
    from brow_use.explore.exploration import ExplorationPlan

app = typer.Typer()


def _patterns(text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="PATTERN", help=f"{text} Repeatable.")
    return option


@app.command(
    "map",
    help="Explore an app, then write its map, manual, page objects and viewer.\n\n\b\n"
    "brow-use map localhost:8000 --username anna",
)
@app.command(
    "explore",
    help="Explore an app without changing it, and record a trace.\n\n\b\n"
    "brow-use explore localhost:8000 --max-steps 50",
)
@options.opens_browser
def explore(
    context: typer.Context,
    url: Annotated[str | None, typer.Argument(help="Where to start. Default: the current app.")] = None,
    max_steps: Annotated[int, typer.Option(min=1, metavar="N", help="The most screens to capture.")] = 100,
    max_actions: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most links to follow and controls to use.")
    ] = None,
    max_loop_hits: Annotated[
        int,
        typer.Option(
            min=1, metavar="N", help="How often like actions may land on known screens before the rest are skipped."
        ),
    ] = 3,
    phash_threshold: Annotated[
        int,
        typer.Option(min=0, max=64, metavar="N", help="The distance up to which screenshots count as alike, in a tie."),
    ] = 10,
    max_minutes: Annotated[float | None, typer.Option(min=0.001, metavar="N", help="Stop after this time.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="RUN", help="Go on with a run that stopped early.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=16, metavar="N", help="Tabs that work at once.")] = 1,
    include: Annotated[list[str] | None, _patterns("Follow only links like this.")] = None,
    exclude: Annotated[list[str] | None, _patterns("Never open URLs like this.")] = None,
    allow_request: Annotated[
        list[str] | None, _patterns("Let this request through, now and later: 'POST /graphql op=Orders'.")
    ] = None,
    description: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the app is for; it steers the order.")
    ] = None,
    username: options.Username = None,
    *,
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="This copy may be changed: also make, edit and delete records of its own.")
    ] = False,
    sandbox_host: options.SandboxHost = None,
    browser: "Options",
    as_json: options.AsJson = False,
) -> None:
    from brow_use.explore.crawler import Budget
    from brow_use.explore.exploration import ExplorationPlan

    budget = Budget(max_steps, max_loop_hits, phash_threshold, max_minutes, workers, max_actions)
    plan = ExplorationPlan(
        url, username, description, include or (), exclude or (), allow_request or (), resume, budget
    )
    options.require_sandbox(sandbox, sandbox_host)
    host = _sandbox_host(plan, sandbox_host) if sandbox else None
    _run(plan, browser, generate=context.info_name == "map", as_json=as_json, sandbox=host)


@app.command()
def demo(
    max_steps: Annotated[int, typer.Option(min=1, metavar="N", help="The most screens to capture.")] = 100,
    tests: Annotated[
        bool, typer.Option("--tests", help="Also try its forms, write tests, and run them. Needs pytest-playwright.")
    ] = False,
    headless: options.Headless = None,
    as_json: options.AsJson = False,
) -> None:
    """Run `map` on the bundled sample app, an equipment register."""
    from brow_use.browser.launch import Options
    from brow_use.cli.demo_tests import require_pytest, run_demo_tests
    from brow_use.explore.crawler import Budget
    from brow_use.explore.exploration import ExplorationPlan
    from brow_use.sample_app import DESCRIPTION, PASSWORD, USERNAME, SampleApp
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.paths import Workspace

    if tests:
        require_pytest()
    os.environ["BROW_USE_SECRET_PASSWORD"] = PASSWORD
    with SampleApp() as sample:
        apps, name = Apps(Workspace.here()), "Sample app"
        if any(known.name == name for known in apps.read().apps):
            apps.use(apps.update(name, {"url": sample.url}).id)
        else:
            apps.create(sample.url, name)
        note(f"The sample app runs at {sample.url} until this is done.")
        plan = ExplorationPlan(username=USERNAME, description=DESCRIPTION, budget=Budget(max_steps=max_steps))
        _run(plan, Options(headless=headless), generate=True, as_json=as_json, sandbox="127.0.0.1" if tests else None)
        if tests and not run_demo_tests(Workspace.here(), sample.url):
            raise typer.Exit(1)


@app.command()
def extract(
    run: options.RunKey,
    trace: Annotated[Path | None, typer.Option(metavar="ZIP", help="Read this trace instead of the run's own.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Make the aria log, the screenshots and map.json from a run's trace. Needs no browser.

    \b
    brow-use extract latest
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.extract import extraction

    workspace = workspace_here()
    app_map = extraction.extract(workspace, run, trace)
    session_id = app_map.session_id
    files = {
        "map": workspace.relative(workspace.app_map(session_id)),
        "ariaLog": workspace.relative(workspace.aria_log(session_id)),
    }
    counts = {"screens": len(app_map.screens), "edges": len(app_map.edges)}
    lines = [f"{counts['screens']} screens and {counts['edges']} edges.", *files.values()]
    report(as_json, {"sessionId": session_id, **counts, **files}, lines)


def _sandbox_host(plan: "ExplorationPlan", named: str | None) -> str:
    """Returns the host that may be changed. It refuses before a browser starts."""
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.model.address import web_url
    from brow_use.sandbox.run import require_consent
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.runs import Runs

    apps = Apps(workspace := workspace_here())
    if plan.resume:
        url = apps.get(Runs(workspace).get(plan.resume).app_id or "").url
    else:
        url = web_url(plan.url) if plan.url else apps.require_current().url
    return require_consent(url, named, "--sandbox-host {}")


def _run(
    plan: "ExplorationPlan", browser: "Options", *, generate: bool, as_json: bool, sandbox: str | None = None
) -> None:
    """`sandbox` is the host on which the forms are tried too."""
    import asyncio

    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.drive.driver import Driver
    from brow_use.explore.exploration import ExplorationResult, explore
    from brow_use.extract.extraction import extract
    from brow_use.extract.queries import account, headline
    from brow_use.workspace.runs import Runs

    async def try_forms(driver: Driver, explored: ExplorationResult, host: str) -> ExplorationResult:
        from brow_use.sandbox import run

        try:
            await run.try_forms(driver, host, note)
        except BrowUseError as error:  # The summary must still tell what the pass has left.
            return ExplorationResult(explored.run, f"The sandbox pass stopped. {error}")
        return explored

    async def work(driver: Driver) -> ExplorationResult:
        try:
            explored = await explore(
                driver, plan, lambda count, news: note(f"[{count}/{plan.budget.max_steps}] {news}"), last=True
            )
            return await try_forms(driver, explored, sandbox) if sandbox and not explored.problem else explored
        except asyncio.CancelledError:
            if driver.recorder is None or not driver.recorder.step_count:
                raise
            return ExplorationResult(driver.recorder.run, "Interrupted.")

    workspace = workspace_here()
    explored = with_driver(browser, work)
    app_map = extract(workspace, explored.run.session_id)
    if generate and not explored.problem:
        from brow_use.cli.main_job import generate_all

        generate_all(workspace, app_map)
    run = Runs(workspace).get(explored.run.session_id)
    data = run.model_dump(mode="json") | {
        "actions": app_map.actions,
        "edges": len(app_map.edges),
        "skipped": sum(skipped.count for skipped in app_map.skipped),
        "blocked": [blocked.model_dump() for blocked in app_map.blocked],
        "created": [created.model_dump() for created in app_map.created],
        "frontier": sum(left.count for left in app_map.frontier),
        "gaps": [gap.model_dump() for gap in app_map.gaps],
        "findings": len(app_map.findings),
        "leftovers": [{"resource": trial.noun, "name": name} for trial in app_map.trials for name in trial.leftovers],
    }
    lines = [headline(app_map), *account(app_map), "", *(f"{kind:<12} {path}" for kind, path in run.artifacts.items())]
    report(as_json, data, lines)
    if explored.asks_for_login:
        note("The app asks for a login. Give --username with BROW_USE_SECRET_PASSWORD, or --profile, or --session.")
    if run.status == "failed":
        note(explored.problem or "")
    elif explored.problem or app_map.frontier:
        more = " --max-steps N" if run.termination_reason == "max-steps" else ""
        again = f"brow-use {'map' if generate else 'explore'} --resume {run.session_id}{more}"
        note(f"{explored.problem or 'There is more to see.'} To go on: {again}")
    if explored.problem:
        raise typer.Exit(1)
