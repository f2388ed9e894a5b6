"""The commands that record a task as a person shows it, and keep its guide current."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report

if TYPE_CHECKING:
    from brow_use.browser.launch import Options

app = typer.Typer()


@app.command()
@options.opens_browser
def record(
    url: Annotated[str | None, typer.Argument(help="Where to start. Default: the current app.")] = None,
    *,
    title: Annotated[str, typer.Option(metavar="TEXT", help="What the task is. It names the guide.")],
    browser: "Options",
    as_json: options.AsJson = False,
) -> None:
    """Record a task as you do it, for a guide, a playbook and a test. End with Ctrl-C, or close the window.

    \b
    brow-use record localhost:8000 --title "Add a user"
    """
    import asyncio
    from dataclasses import replace

    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.demonstration.recording import Demonstration, RecordedTask, require_window
    from brow_use.drive.driver import Driver
    from brow_use.model.address import web_url
    from brow_use.workspace.apps import Apps

    told: list[str] = []

    def tell(steps: list[str]) -> None:
        for number, text in enumerate(steps, 1):
            if told[number - 1 : number] != [text]:
                note(f"{number}. {text}")
        if len(steps) < len(told):
            note(f"Back at step {len(steps)}.")
        told[:] = steps

    async def work(driver: Driver) -> RecordedTask:
        shown = Demonstration(driver, tell)
        await shown.start(title, chosen, web_url(url) if url else chosen.url)
        note("Recording. Do the task in the browser, then close it or press Ctrl-C here.")
        try:
            return await shown.wait()
        except asyncio.CancelledError:
            shown.ask_to_stop()
            return await shown.wait()

    require_window(browser := replace(browser, headless=bool(browser.headless)))
    apps = Apps(workspace_here())
    chosen = apps.for_url(url) if url else apps.require_current()
    task = with_driver(browser, work)
    data = task.run.model_dump(mode="json") | {"steps": task.steps, "remarks": task.remarks}
    report(as_json, data, task.lines())
    if not task.is_whole:
        raise typer.Exit(1)
    if "playbook" in task.run.artifacts:
        note("To write its guide: brow-use document latest")


@app.command()
@options.opens_browser
def refresh(
    titles: Annotated[list[str] | None, typer.Argument(metavar="[TITLE]...", help="Default: every task.")] = None,
    *,
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="This copy may be changed: also replay the tasks that write.")
    ] = False,
    sandbox_host: options.SandboxHost = None,
    update: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Also bring this copy of a manual up to date.")
    ] = None,
    base_url: options.BaseUrl = None,
    username: options.Username = None,
    browser: "Options",
    as_json: options.AsJson = False,
) -> None:
    """Replay the recorded tasks, and bring their guides up to date. The status is 1 if one no longer works.

    \b
    brow-use refresh --sandbox
    """
    from dataclasses import asdict, replace

    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.demonstration import refreshing
    from brow_use.drive.driver import Driver

    async def work(driver: Driver) -> list[refreshing.RefreshedTask]:
        done = []
        for number, run in enumerate(runs, 1):
            note(f"[{number}/{len(runs)}] {run.intent or run.session_id}")
            done.append(await refreshing.refresh(driver, run, request))
        return done

    options.require_sandbox(sandbox, sandbox_host)
    workspace = workspace_here()
    request = refreshing.RefreshRequest(sandbox, sandbox_host, base_url, username, options.brings_login(browser))
    runs = refreshing.recorded_tasks(workspace, titles or ())
    refreshing.check(workspace, runs, request, update or ())
    tasks = with_driver(replace(browser, shows_scrollbars=True), work)
    manuals, problems = refreshing.update_manuals(workspace, runs, update or ())
    is_ok = not problems and all(task.status != "broken" for task in tasks)
    folders = [workspace.relative(manual.folder) for manual in manuals]
    notes = [*(text for manual in manuals for text in manual.notes), *problems]
    lines = [
        *(line for task in tasks for line in task.lines()),
        *(f"Updated the manual in {folder}" for folder in folders),
    ]
    report(as_json, {"ok": is_ok, "tasks": list(map(asdict, tasks)), "manuals": folders, "notes": notes}, lines)
    for text in notes:
        note(text)
    if not is_ok:
        raise typer.Exit(1)
