"""runs.json and the reasoning logs."""

import secrets
import string
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.model.run import RUNS_VERSION, Reasoning, ReasoningKind, Run, RunsFile
from brow_use.workspace.files import append_line, locked, read_model, write_model
from brow_use.workspace.paths import Workspace

_LISTED = 10


def new_session_id(command: str) -> str:
    tail = "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(3))
    return f"{command}-{datetime.now():%Y%m%d-%H%M%S}-{tail}"


def listing(runs: list[Run]) -> list[str]:
    lines = [
        f"{run.session_id}  app {run.app_id or 'none'}  {run.status}"
        + (f" ({run.termination_reason})" if run.termination_reason not in (None, run.status) else "")
        + f"  {run.pages_visited} screens"
        + (f"  has: {', '.join(run.artifacts)}" if run.artifacts else "")
        + (f"  intent: {' '.join(run.intent.split())[:100]}" if run.intent else "")
        for run in runs
    ]
    return lines or ["No runs yet."]


class Runs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._path = workspace.state_file("runs.json")

    def all(self) -> list[Run]:
        """Returns the runs, the oldest first, without artifacts whose relative path leads outside the workspace."""
        runs = self._read().runs
        for run in runs:
            run.artifacts = {kind: path for kind, path in run.artifacts.items() if not self._strays(path)}
        return runs

    def running(self) -> set[str]:
        """Returns the ids of the runs that are marked as running, even if their process has died."""
        return {run.session_id for run in self._read().runs if run.status == "running"}

    def get(self, key: str) -> Run:
        """Returns the run with this id. `latest` is the newest run that has a trace."""
        runs = self.all()
        named = [run for run in runs if run.session_id == key or (key == "latest" and "trace" in run.artifacts)]
        if named:
            return named[-1]
        if not runs:
            raise NotFoundError(f"There is no run {key!r}: this workspace has none yet. Explore an app first.")
        if key == "latest":
            raise NotFoundError("No run has left a trace yet. Explore the app again.")
        known = ", ".join(run.session_id for run in reversed(runs[-_LISTED:]))
        more = f" and {len(runs) - _LISTED} older" if len(runs) > _LISTED else ""
        raise NotFoundError(f"There is no run {key!r}. Known runs: {known}{more}.")

    def hint_at_exploration(self, app_id: str) -> str:
        """Returns the advice for a user who named a task's run where an exploration is needed."""
        runs = [
            run for run in self.all() if (run.command, run.app_id) == ("explore", app_id) and "trace" in run.artifacts
        ]
        return f"Name an exploration: the latest is {runs[-1].session_id}." if runs else "Explore the app first."

    def save(self, run: Run) -> None:
        """Adds the row or replaces it, keeping the artifacts that others noted meanwhile."""
        with self._editing() as runs:
            for index, old in enumerate(runs):
                if old.session_id == run.session_id:
                    runs[index] = run.model_copy(update={"artifacts": old.artifacts | run.artifacts})
                    break
            else:
                runs.append(run)

    def note_artifacts(self, session_id: str, **artifacts: str) -> None:
        with self._editing() as runs:
            for run in runs:
                if run.session_id == session_id:
                    run.artifacts = run.artifacts | artifacts

    def log_reasoning(self, session_id: str, kind: ReasoningKind, text: str) -> None:
        append_line(self._workspace.reasoning(session_id), Reasoning(kind=kind, text=text).model_dump_json())

    def reasoning(self, session_id: str) -> list[Reasoning]:
        path = self._workspace.reasoning(session_id)
        entries = []
        for line in path.read_bytes().splitlines() if path.exists() else []:
            with suppress(ValidationError):  # A killed process may leave half a line.
                entries.append(Reasoning.model_validate_json(line))
        return entries

    def _strays(self, path: str) -> bool:
        """Tells whether a relative path leads outside the workspace. An absolute one was named by the user, and may."""
        with suppress(BrowUseError):
            return not (Path(path).is_absolute() or self._workspace.inside(path))
        return True

    def _read(self) -> RunsFile:
        return read_model(self._path, RunsFile, RUNS_VERSION) if self._path.exists() else RunsFile()

    @contextmanager
    def _editing(self) -> Iterator[list[Run]]:
        with locked(self._path):
            stored = self._read()
            yield stored.runs
            write_model(self._path, stored)
            self._workspace.keep_private_data_out_of_git()
