"""Ten guides that are recorded on an old release of Django, edited, and refreshed on that release and on a new one."""

import shutil
from pathlib import Path

from benchmarks.apps.catalog.app import RealApp
from benchmarks.apps.install import ensure_installed
from benchmarks.apps.serve import served
from benchmarks.apps.shell import brow_use
from benchmarks.record import record_all
from benchmarks.record.tasks import MORE_DJANGO, TASKS, Task
from benchmarks.repair.releases import UPGRADES
from benchmarks.serving import throwaway_home

_EDIT = "A writer's own sentence."


def measure(port: int, keep: Path | None) -> list[str]:
    old, new = (UPGRADES["django"].app(old=is_old, port=port) for is_old in (True, False))
    ensure_installed(new)
    tasks = [*TASKS["django"], *MORE_DJANGO]
    lines = ["| Guide | Same release | New release | Done in the app | Edit kept |", "|---" * 5 + "|"]
    with throwaway_home() as home:
        results = record_all(old, tasks, home)
        manuals = {r.task.title: _edited_manual(home, r.session_id) for r in results if not r.problem}
        try:
            same, later = [_refresh(app, tasks, home, manuals) for app in (old, new)]
        finally:
            if keep:
                shutil.copytree(home, keep / "refresh", dirs_exist_ok=True)
        for result in results:
            if result.problem:
                lines.append(f"| {result.task.title} | not recorded: {result.problem} | | | |")
                continue
            title = result.task.title
            is_kept = _EDIT in (manuals[title] / "how-to.md").read_text()
            lines.append(f"| {title} | {same[title][0]} | {' | '.join(later[title])} | {'yes' if is_kept else 'no'} |")
    return lines


def _edited_manual(home: Path, session_id: str) -> Path:
    folder = home / brow_use(home, "document", session_id, seconds=60)["docs"]
    guide = folder / "how-to.md"
    guide.write_text(guide.read_text().replace("\n## The result", f"\n{_EDIT}\n\n## The result"))
    return folder


def _refresh(app: RealApp, tasks: list[Task], home: Path, manuals: dict[str, Path]) -> dict[str, tuple[str, str]]:
    """Returns what became of each guide, and whether the app's data has the task done."""
    before, found = {title: _pictures(folder) for title, folder in manuals.items()}, {}
    with served(app):
        refreshed = {task["title"]: task for task in brow_use(home, "refresh", "--sandbox", seconds=900)["tasks"]}
        for task in (task for task in tasks if task.title in manuals):
            told, after = refreshed[task.title], _pictures(manuals[task.title])
            kept = sum(after.get(name) == picture for name, picture in before[task.title].items())
            status = f"broken at step {told['step']}" if told["status"] == "broken" else told["status"]
            is_done = ("yes" if app.query(task.row) else "no") if task.row else "only reads"
            found[task.title] = f"{status}; {kept} of {len(before[task.title])} screenshots kept", is_done
    return found


def _pictures(manual: Path) -> dict[str, bytes]:
    return {
        path.name: path.read_bytes() for path in manual.glob("images/*") if path.name.startswith(("step", "result"))
    }
