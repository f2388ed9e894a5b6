"""Finishes the runs of processes that died."""

import json
from contextlib import suppress

from brow_use.browser.scratch import sweep
from brow_use.model.errors import RefusedError
from brow_use.model.record import now
from brow_use.model.run import Run
from brow_use.model.step import STEPS_ENTRY
from brow_use.record.raw import RawRun, needed_scratch, unfinished
from brow_use.workspace.files import remove_dead_drafts
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_WRITTEN_BY_A_RUN = (".brow-use", ".brow-use/screens", "output", "output/trace", "output/exploration")


def recover(workspace: Workspace) -> list[Run]:
    """Packs their finished steps into traces, and returns those that are now marked as interrupted."""
    interrupted = []
    for session_id in sorted(Runs(workspace).running() | unfinished(workspace)):
        raw = RawRun(workspace, session_id)
        if raw.claim():
            try:
                interrupted.append(_finish(workspace, session_id, raw))
                raw.remove()
            finally:
                raw.release()
    sweep(needed_scratch())
    for folder in _WRITTEN_BY_A_RUN:
        with suppress(RefusedError):
            remove_dead_drafts(workspace.inside(folder))
    return list(filter(None, interrupted))


def _finish(workspace: Workspace, session_id: str, raw: RawRun) -> Run | None:
    """Packs a dead run's trace, and returns the run if it had not ended. It has no row if it died at its start."""
    runs = Runs(workspace)
    # Read anew: its process may have ended it just now.
    run = next((run for run in runs.all() if run.session_id == session_id), None)
    if raw.has_steps():
        raw.pack(raw.saved_masker())
    if run is None:
        return None
    if raw.has_steps():
        run.artifacts = run.artifacts | {"trace": workspace.relative(workspace.trace(session_id))}
        run.pages_visited = _count_screens(raw)
    if was_running := run.status == "running":
        run.status, run.termination_reason, run.ended_at = "interrupted", "interrupted", now()
    runs.save(run)
    return run if was_running else None


def _count_screens(raw: RawRun) -> int:
    screens = set()
    with (raw.path / STEPS_ENTRY).open("rb") as lines:
        for line in lines:
            with suppress(ValueError):
                screens.add(json.loads(line).get("screenId"))
    return len(screens - {None})
