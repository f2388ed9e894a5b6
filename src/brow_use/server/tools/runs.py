"""Tools that record runs and read what they left."""

import itertools
from typing import Annotated, Literal

from pydantic import Field

from brow_use.model.errors import UsageError
from brow_use.server.arguments import MaxChars, Offset, RunKey
from brow_use.server.call import REPLY_LIMIT, Call
from brow_use.server.registry import tool

_RESOURCES_SHOWN = 10
_SCREENS_SHOWN = 30


@tool("browser")
async def explore(
    call: Call,
    url: Annotated[str | None, Field(description="Default: the current app")] = None,
    username: Annotated[str | None, Field(description="Signs in with the secret PASSWORD")] = None,
    max_steps: Annotated[int, Field(ge=1, description="The most screens to capture")] = 100,
    max_actions: Annotated[int | None, Field(ge=1)] = None,
    max_loop_hits: Annotated[int, Field(ge=1, description="How often like actions may land on known screens")] = 3,
    phash_threshold: Annotated[int, Field(ge=0, le=64, description="Screenshot distance that breaks ties")] = 10,
    max_minutes: Annotated[float | None, Field(gt=0, description="If calls time out at 60 s: 0.5, then resume")] = None,
    workers: Annotated[int, Field(ge=1, le=16)] = 1,
    resume: Annotated[str | None, Field(description="A run to go on with")] = None,
    include: list[str] | None = None,
    exclude: Annotated[list[str] | None, Field(description="URL patterns such as /admin/*")] = None,
) -> str:
    """Map a whole app without changing it, record the run, and return a summary. The run stays open, read-only,
    for steps by hand, until record_run."""
    import asyncio

    from brow_use.aria.quoting import fenced
    from brow_use.explore import exploration
    from brow_use.explore.crawler import Budget
    from brow_use.extract import queries
    from brow_use.extract.extraction import extract

    budget = Budget(max_steps, max_loop_hits, phash_threshold, max_minutes, workers, max_actions)
    plan = exploration.ExplorationPlan(
        url, username, include=include or (), exclude=exclude or (), resume=resume, budget=budget
    )
    explored = await exploration.explore(call.driver, plan, lambda count, news: call.progress(count, max_steps, news))
    app_map = await asyncio.to_thread(extract, call.workspace, explored.run.session_id)
    leading = sorted(app_map.screens, key=lambda screen: not screen.is_module)[:_SCREENS_SHOWN]
    more = [f"and {len(app_map.screens) - len(leading)} more: see read_app_map"] * (len(leading) < len(app_map.screens))
    overview = queries.overview(app_map, most=_RESOURCES_SHOWN)
    lines = [
        queries.headline(app_map),
        explored.problem or "",
        "The app asks for a login: call explore again with username." * explored.asks_for_login,
        fenced("\n".join([*map(queries.screen_line, leading), *more, *overview, *queries.account(app_map)])),
        f"Trace: {explored.run.artifacts.get('trace')}",
        "The run is still open and changes nothing. Go on by hand with navigate, or end it with record_run.",
    ]
    return "\n".join(filter(None, lines))


@tool("browser", needs_user=True)
async def sandbox(
    call: Call, host: Annotated[str | None, Field(description="As the user named it, unless it is local")] = None
) -> str:
    """After explore: make, edit and delete a record of each kind. Only if the user says that this copy may be
    changed."""
    import asyncio

    from brow_use.aria.quoting import fenced
    from brow_use.extract import queries
    from brow_use.extract.extraction import extract
    from brow_use.sandbox.run import require_consent, try_forms

    recorder = call.driver.recorder
    if recorder is None or recorder.run.command != "explore" or recorder.app is None or not recorder.step_count:
        raise UsageError("No exploration is open. Call explore first, with resume for one that has ended.")
    allowed = require_consent(recorder.app.url, host, 'host="{}", once the user has named it')
    told = itertools.count(1)
    try:
        await try_forms(call.driver, allowed, lambda news: call.progress(next(told), None, news))
    finally:
        await asyncio.shield(recorder.checkpoint())
    app_map = await asyncio.to_thread(extract, call.workspace, recorder.run.session_id)
    tried = queries.trials(app_map) or ["No resource has a form that makes a record."]
    return fenced("\n".join(tried)) + "\nThe run is read-only again. End it with record_run."


@tool("browser")
async def start_run(
    call: Call,
    command: Literal["explore", "explore-guided", "run-instruction", "record"],
    intent: Annotated[str | None, Field(description="What the user wants, in their words")] = None,
) -> str:
    """Start recording: each action until record_run is a step. explore changes nothing; explore-guided may save and
    submit; run-instruction may too, but never destroys, and has 50 actions; in record, only the user acts."""
    from functools import partial

    from brow_use.aria.quoting import plain
    from brow_use.playbook.library import keep_instruction
    from brow_use.results.instruction import Reporting, refuse_destructive

    if command == "record":
        return await _start_recording(call, intent or "")
    is_instruction = command == "run-instruction"
    if is_instruction and intent:
        refuse_destructive(call.driver, intent)
    recorder = await call.driver.start_run(command, intent)
    app = recorder.app
    Reporting(call.driver, recorder.run, partial(keep_instruction, app) if is_instruction else None)
    if intent:
        recorder.reason("plan", intent)
    if app is None:
        return f"Started the run {recorder.run.session_id}. There is no current app."
    about = f" Its user is {app.username}, with the password {{secret:PASSWORD}}." * bool(app.username)
    place = f"{plain(app.name)}, at {app.url}.{about} {plain(app.description)}"
    grounds = _grounds(call, app.id) if is_instruction else []
    return "\n".join([f"Started the run {recorder.run.session_id} in {place.strip()}", *grounds])


async def _start_recording(call: Call, title: str) -> str:
    """Opens the current app for the user, unless a tab shows it already or they have pinned one."""
    from dataclasses import replace

    from brow_use.demonstration.recording import Demonstration, require_window
    from brow_use.workspace.apps import Apps

    driver, apps = call.driver, Apps(call.workspace)
    browser = driver.pool.in_use
    require_window(replace(browser.options if browser else driver.pool.defaults, session=driver.pool.mode == "session"))
    tab = browser.tab_in_use if browser and browser.is_alive else None
    shown = tab.page.url if tab and tab.page.url.startswith("http") else ""
    app = apps.for_url(shown) if shown and driver.pool.mode == "session" else apps.require_current()
    demonstration = Demonstration(driver)
    await demonstration.start(title, app, None if shown and app.owns(shown) else app.url)
    call.state.demonstration = demonstration
    return f"Recording, as the run {call.open_run}. The user does the task now. Call record_run when they are done."


def _grounds(call: Call, app_id: str) -> list[str]:
    """Lists the app's explorations and other files that an instruction can rely on."""
    from brow_use.aria.quoting import plain
    from brow_use.playbook.library import listing
    from brow_use.workspace.runs import Runs

    workspace = call.workspace
    runs = [
        r for r in Runs(workspace).all() if r.app_id == app_id and r.command == "explore" and "trace" in r.artifacts
    ]
    lines = [
        f"Explore run {run.session_id}, {run.pages_visited} screens: "
        + ", ".join(f"{kind} {path}" for kind, path in run.artifacts.items() if kind not in ("trace", "reasoning"))
        for run in runs[::-1][:3]
    ]
    workflows = sorted(workspace.output("workflow").glob("*-workflow.ts"))[:_SCREENS_SHOWN]
    lines += [f"Workflow {workspace.relative(path)}" for path in workflows]
    return lines + [f"Playbook {plain(line)}" for line in listing(workspace)[:_SCREENS_SHOWN]]


@tool("browser")
async def record_run(
    call: Call,
    termination_reason: Annotated[str | None, Field(max_length=200, description="Why it ends, if unfinished")] = None,
) -> str:
    """End the open run, and write its trace, its map and its row."""
    import asyncio

    from brow_use.aria.quoting import defuse, fenced
    from brow_use.extract import queries
    from brow_use.extract.extraction import extract
    from brow_use.playbook.trial import try_playbook
    from brow_use.results.instruction import report_of

    demonstration, call.state.demonstration = call.state.demonstration, None
    # The user may have ended it by closing the window, and another run may be open by now.
    if demonstration and (call.driver.recorder is None or call.driver.supervisor is demonstration):
        demonstration.ask_to_stop()
        return fenced("\n".join((await demonstration.wait()).lines()))
    report = report_of(call.driver)
    run = await call.driver.end_run(termination_reason)
    if "trace" not in run.artifacts:
        return f"Ended the run {run.session_id}. It has no steps, and so no trace."
    app_map = await asyncio.to_thread(extract, call.workspace, run.session_id)
    map_path = call.workspace.relative(call.workspace.app_map(run.session_id))
    left = [f"{kind.title()}: {run.artifacts[kind]}" for kind in ("result", "how", "playbook") if kind in run.artifacts]
    if report and report.playbook:
        left.append(
            defuse(await try_playbook(call.driver, call.workspace.inside(report.playbook), report.actions, report))
        )
    return "\n".join([queries.headline(app_map), f"Trace: {run.artifacts['trace']}", f"Map: {map_path}", *left])


@tool("file")
def log_reasoning(
    call: Call,
    kind: Literal["plan", "decision", "observation", "error"],
    text: str,
    session_id: Annotated[str | None, Field(description="Default: the open run")] = None,
) -> str:
    """Note in a run's reasoning log why you do something. The viewer shows it beside the steps."""
    from brow_use.workspace.runs import Runs

    key, runs = session_id or call.open_run, Runs(call.workspace)
    if key is None:
        raise UsageError("No run is open. Give sessionId, or call start_run first.")
    runs.log_reasoning(runs.get(key).session_id, kind, call.state.masker.text(text))
    return "Noted."


@tool("file", reads_only=True)
def list_runs(
    call: Call, app_id: str | None = None, command: str | None = None, limit: Annotated[int, Field(ge=1)] = 20
) -> str:
    """The workspace's runs, the newest first, and what each has produced."""
    from brow_use.workspace.runs import Runs, listing

    runs = [
        r for r in reversed(Runs(call.workspace).all()) if app_id in (None, r.app_id) and command in (None, r.command)
    ]
    return "\n".join(listing(runs[:limit]) + [f"and {len(runs) - limit} older; raise limit"] * (len(runs) > limit))


@tool("file")
def extract_trace(call: Call, session_id: RunKey = "latest") -> str:
    """Make a run's aria log, screenshots and map.json anew from its trace."""
    from brow_use.extract import queries
    from brow_use.extract.extraction import extract

    workspace = call.workspace
    app_map = extract(workspace, session_id)
    files = (workspace.aria_log(app_map.session_id), workspace.app_map(app_map.session_id))
    return "\n".join([queries.headline(app_map), *map(workspace.relative, files)])


@tool("file", reads_only=True)
def read_app_map(
    call: Call,
    session_id: RunKey = "latest",
    search: Annotated[str | None, Field(description="Screens with this in a name, URL or control")] = None,
    screen: Annotated[str | None, Field(description="One screen's controls and ways out")] = None,
    to: Annotated[str | None, Field(description="The way to this screen, from `screen` or from the start")] = None,
    account: Annotated[bool, Field(description="What was skipped, blocked, left and found broken")] = False,
    offset: Offset = 0,
    max_chars: MaxChars = REPLY_LIMIT,
) -> str:
    """Ask a run's map what is there and how to get there. With no question, lists screens, menu and resources."""
    from brow_use.aria.excerpts import paged
    from brow_use.extract import queries
    from brow_use.extract.extraction import load_map

    app_map = load_map(call.workspace, session_id)
    if to:
        lines = queries.directions(app_map, screen, to)
    elif screen:
        lines = queries.screen_details(app_map, queries.find_screen(app_map, screen))
    elif account:
        lines = queries.account(app_map, most=1000) or ["Nothing was skipped, blocked, left or found."]
    elif search:
        lines = queries.search(app_map, search)
    else:
        lines = [*map(queries.screen_line, app_map.screens), *queries.overview(app_map)]
    head = queries.headline(app_map)
    return f"{head}\n" + paged("\n".join(lines), offset, max_chars, taken=len(head))
