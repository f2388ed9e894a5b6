"""The layout of a workspace."""

import re
from dataclasses import dataclass
from pathlib import Path

from brow_use.model.errors import RefusedError, UsageError
from brow_use.workspace.files import write_atomic
from brow_use.workspace.location import HOW_TO_NAME, find_root, is_general_folder

BASELINE = "baseline"
"""The id of the one run whose trace is meant to be committed."""
_NAME = re.compile(r"\w[\w.-]{0,119}")
_PRIVATE_OUTPUT = ("trace", "reasoning", "exploration", "results", "downloads", "screenshots", "viewer")


def safe_name(name: str, what: str) -> str:
    """Returns `name` if it is safe as one segment of a path, and otherwise raises a UsageError."""
    if not _NAME.fullmatch(name) or name.endswith("."):
        raise UsageError(f"{name!r} cannot be {what}. Use letters, digits, dots, dashes and underscores.")
    return name


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def here(cls) -> "Workspace":
        return cls(find_root())

    @property
    def warning(self) -> str:
        """Says how to name a workspace if this one is no project's folder, and is empty otherwise."""
        if not is_general_folder(self.root):
            return ""
        return f"The workspace is {self.root}, which is no project's folder. {HOW_TO_NAME}"

    @property
    def state(self) -> Path:
        return self.state_file()

    def state_file(self, *parts: str) -> Path:
        """Returns a path below .brow-use/, and refuses one that a symlink leads out of the workspace."""
        return self.inside(Path(".brow-use", *parts))

    def output(self, *parts: str) -> Path:
        """Returns a path below output/, and refuses one that a name or a symlink leads out of the workspace."""
        return self.inside(Path("output", *parts))

    def trace(self, session_id: str) -> Path:
        if session_id == BASELINE:
            return self.output(f"{BASELINE}.zip")
        return self.output("trace", f"{_run(session_id)}.zip")

    def reasoning(self, session_id: str) -> Path:
        return self.output("reasoning", f"{_run(session_id)}.jsonl")

    def aria_log(self, session_id: str) -> Path:
        return self.output("exploration", f"{_run(session_id)}.jsonl")

    def exploration(self, session_id: str) -> Path:
        return self.output("exploration", _run(session_id))

    def app_map(self, session_id: str) -> Path:
        return self.inside(self.exploration(session_id) / "map.json")

    def docs(self, session_id: str) -> Path:
        return self.output("docs", _run(session_id))

    def results(self, session_id: str) -> Path:
        return self.output("results", _run(session_id))

    def playbooks(self) -> list[Path]:
        return sorted(self.output("playbook").glob("*.y*ml"))

    def inside(self, path: str | Path) -> Path:
        try:
            resolved = (self.root / path).resolve()
        except (ValueError, RuntimeError):
            raise UsageError(f"{str(path)!r} is no path, or its symlinks go in a circle. Use another.") from None
        if not resolved.is_relative_to(self.root.resolve()):
            raise RefusedError(f"{path} lies outside the workspace {self.root}. Use a path inside it.")
        return resolved

    def relative(self, path: Path) -> str:
        """Returns a path as stored files and replies give it: relative to the workspace, if it is inside that."""
        resolved, root = path.resolve(), self.root.resolve()
        return resolved.relative_to(root).as_posix() if resolved.is_relative_to(root) else str(path)

    def keep_private_data_out_of_git(self) -> None:
        ignored = {
            self.output(".gitignore"): [f"/{folder}/" for folder in _PRIVATE_OUTPUT],
            self.state / ".gitignore": ["*", "!.gitignore", "!apps.json", "!screens/", "!screens/*.json"],
        }
        for path, lines in ignored.items():
            if not path.exists():
                write_atomic(path, "\n".join(["# These may hold an app's private data.", *lines, ""]))


def _run(session_id: str) -> str:
    return safe_name(session_id, "a run's id")
