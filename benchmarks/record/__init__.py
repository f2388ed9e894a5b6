"""Tasks that a person shows with raw input in a real window, replayed unedited on fresh data. Needs Xvfb, xdotool."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.apps.catalog import APPS
from benchmarks.apps.catalog.app import PASSWORD, RealApp
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.serve import served
from benchmarks.apps.shell import CommandError, brow_use
from benchmarks.record.person import PersonError, display
from benchmarks.record.showing import show
from benchmarks.record.tasks import TASKS, Task
from benchmarks.serving import throwaway_home
from brow_use.extract.extraction import load_trace
from brow_use.workspace.paths import Workspace
from tests.support.leaks import find_secret


@dataclass
class Result:
    task: Task
    session_id: str = ""
    playbook: str = ""
    steps: int = 0
    pictured: int = 0
    """The steps on a control, and those of them that have a screenshot from before."""
    problem: str = ""


def run(arguments: Sequence[str] = ()) -> list[str]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks record", description=__doc__)
    parser.add_argument("apps", nargs="*", metavar="NAME", help=f"{', '.join(TASKS)}; or refresh, for that part")
    parser.add_argument("--only", default="", metavar="A,B", help="the tasks with one of these texts in their title")
    parser.add_argument("--port", type=int, default=8380, help="the first of three")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy each app's workspace there")
    options = parser.parse_args(arguments)
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit("This benchmark needs Xvfb and xdotool.")
    if options.apps == ["refresh"]:
        from benchmarks.record.refreshing import measure

        return measure(options.port, options.keep)
    lines = ["| App | Tasks | Through the extension | Replay unedited | Steps with a screenshot |", "|---" * 5 + "|"]
    problems = []
    for name in options.apps or TASKS:
        tasks = [task for task in TASKS[name] if any(text in task.title for text in options.only.split(","))]
        results = _measure(APPS[name](options.port), tasks, options.keep) if tasks else []
        passed, extension = sum(not r.problem for r in results), sum(task.through_extension for task in tasks)
        pictured = f"{sum(r.pictured for r in results)} of {sum(r.steps for r in results)}"
        lines += [f"| {name} | {len(tasks)} | {extension} | {passed} | {pictured} |"] if tasks else []
        problems += [f"- {name}, {result.task.title}: {result.problem}" for result in results if result.problem]
    return [*lines, "", *problems]


def record_all(app: RealApp, tasks: Sequence[Task], home: Path) -> list[Result]:
    ensure_installed(app)
    with served(app), display() as screen:
        return [_record(task, app, home, screen) for task in tasks]


def is_done(task: Task, app: RealApp, home: Path, session_id: str) -> bool:
    if task.row:
        return bool(app.query(task.row))
    pages = [step.page.tree.text() for step in load_trace(Workspace(home), session_id).steps() if step.page]
    return task.text in pages[-1] and task.text not in pages[0]


def _measure(app: RealApp, tasks: Sequence[Task], keep: Path | None) -> list[Result]:
    with throwaway_home() as home:
        results = record_all(app, tasks, home)
        if leaks := find_secret(home / "output", PASSWORD):
            results[0].problem += f" The password is in {leaks[0]}."
        with served(app):
            for result in (result for result in results if not result.problem):
                result.problem = _replay(result, app, home)
                print(f"{result.task.title}: {result.problem or 'replays'}", file=sys.stderr)
        if keep:
            shutil.copytree(home, keep / app.name, dirs_exist_ok=True)
    return results


def _record(task: Task, app: RealApp, home: Path, screen: str) -> Result:
    try:
        recorded = show(task, app, home, screen)
    except (PersonError, CommandError) as error:
        problem = f"{'the person got stuck' if isinstance(error, PersonError) else 'record failed'}: {error}"
        print(f"{task.title}: {problem}", file=sys.stderr)
        return Result(task, problem=problem)
    print("\n  ".join([task.title, *recorded["steps"], *recorded["remarks"]]), file=sys.stderr)
    if not is_done(task, app, home, recorded["sessionId"]):
        return Result(task, problem="the person did not get it done")
    steps = {step.step_id: step for step in load_trace(Workspace(home), recorded["sessionId"]).steps()}
    before = [steps.get(step.from_step_id or 0) for step in steps.values() if step.action.control]
    pictured = sum(bool(step and step.screenshot) for step in before)
    return Result(task, recorded["sessionId"], recorded["artifacts"]["playbook"], len(before), pictured)


def _replay(result: Result, app: RealApp, home: Path) -> str:
    if result.task.row and app.query(result.task.row):
        return "fresh data has it done already"
    try:
        replayed = brow_use(home, "replay", result.playbook, seconds=180)
    except CommandError as error:
        return str(error)
    if failed := next((step for step in replayed["steps"] if not step["ok"]), None):
        return f"step {failed['step']}: {failed['error']}"
    return "" if is_done(result.task, app, home, replayed["sessionId"]) else "replay passed, but the task is not done"
