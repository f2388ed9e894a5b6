"""Finishes the runs of processes that died."""

import json
from contextlib import suppress

from brow_use.browser.scratch import sweep
from brow_use.model.record import now
from brow_use.model.run import Run
from brow_use.model.step import STEPS_ENTRY
from brow_use.record.raw import RawRun, needed_scratch, raw_root
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


def recover(workspace: Workspace) -> list[Run]:
    """Packs their finished steps into traces, and returns those that are now marked as interrupted."""
    runs, root, interrupted = Runs(workspace), raw_root(workspace), []
    for listed in runs.all():
        if listed.status != "running" and not (root / listed.session_id).exists():
            continue
        raw = RawRun(workspace, listed.session_id)
        if not raw.claim():
            continue
        try:
            run = runs.get(listed.session_id)  # Its process may have ended it just now.
            if raw.has_steps():
                raw.pack(raw.saved_masker())
                run.artifacts = run.artifacts | {"trace": workspace.relative(workspace.trace(run.session_id))}
                run.pages_visited = _count_screens(raw)
            if run.status == "running":
                run.status, run.termination_reason, run.ended_at = "interrupted", "interrupted", now()
                interrupted.append(run)
            runs.save(run)
            raw.remove()
        finally:
            raw.release()
    sweep(needed_scratch())
    return interrupted


def _count_screens(raw: RawRun) -> int:
    screens = set()
    with (raw.path / STEPS_ENTRY).open("rb") as lines:
        for line in lines:
            with suppress(ValueError):
                screens.add(json.loads(line).get("screenId"))
    return len(screens - {None})
