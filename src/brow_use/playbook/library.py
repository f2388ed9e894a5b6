"""The playbooks of a workspace, in output/playbook/."""

from collections.abc import Callable
from pathlib import Path

from brow_use.generate.manual.markdown import slug
from brow_use.model.app import App
from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.model.run import Run
from brow_use.playbook.reading import read_playbook
from brow_use.playbook.recording import Recording, record
from brow_use.playbook.writing import yaml_of
from brow_use.results.report import Report
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace, safe_name

_NAME_WORDS = 6


def path_for(workspace: Workspace, name: str) -> Path:
    stem = safe_name(name.removesuffix(".yaml").removesuffix(".yml"), "a playbook's name")
    return workspace.output("playbook", f"{stem}.yaml")


def find(workspace: Workspace, key: str) -> Path:
    """Finds a playbook by its name, or by its path in the workspace."""
    if (path := workspace.inside(key)).is_file():
        return path
    if listed := next((other for other in workspace.playbooks() if key in (other.name, other.stem)), None):
        return workspace.inside(listed)
    if not any(mark in key for mark in "/\\ ") and (path := path_for(workspace, key)).is_file():
        return path
    known = ", ".join(other.stem for other in workspace.playbooks()) or "none yet"
    raise NotFoundError(f"There is no playbook {key}. The workspace has: {known}.")


def listing(workspace: Workspace) -> list[str]:
    lines = []
    for path in workspace.playbooks():
        try:
            playbook = read_playbook(workspace.inside(path)).playbook
        except BrowUseError:
            continue
        variables = f" (vars: {', '.join(playbook.vars)})" * bool(playbook.vars)
        lines.append(f"{path.stem}{variables}: {' '.join(playbook.description.split())[:100]}".rstrip(": "))
    return lines


def keep_instruction(app: App | None, run: Run, report: Report) -> None:
    """Writes the playbook of a finished instruction."""
    if report.actions:
        stem = slug(" ".join((run.intent or "").split()[:_NAME_WORDS]), "instruction")
        path, _ = keep(report.workspace, stem, lambda name: record(report.actions, app, name, run.intent or ""))
        report.playbook = report.workspace.relative(path)


def keep(workspace: Workspace, stem: str, named: Callable[[str], Recording]) -> tuple[Path, Recording]:
    """Writes a playbook under the first free name like `stem`. One that is there already is never overwritten."""
    for number in range(1, 10_000):
        name = stem if number == 1 else f"{stem}-{number}"
        recording, path = named(name), path_for(workspace, name)
        text = yaml_of(recording.playbook, "\n".join(recording.remarks))
        if not path.exists() or path.read_bytes() == text.encode():
            break
    write_atomic(path, text)
    return path, recording
