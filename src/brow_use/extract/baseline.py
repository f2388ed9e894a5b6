"""Keeps a run as the baseline: a small copy of its trace that can be committed, for `verify` and `diff` in CI."""

import json
import zipfile
from pathlib import Path

from brow_use.extract.extraction import load_trace
from brow_use.model.errors import UsageError
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY
from brow_use.workspace.files import replacing
from brow_use.workspace.paths import BASELINE, Workspace
from brow_use.workspace.runs import Runs
from brow_use.workspace.trace_limits import step_lines


def write_baseline(workspace: Workspace, run_key: str) -> Path:
    """Writes the run's steps, without its screenshots and without Playwright's record of requests and pages."""
    trace, target = load_trace(workspace, run_key), workspace.trace(BASELINE)
    if trace.manifest.command != "explore":
        hint = Runs(workspace).hint_at_exploration(trace.manifest.app.id) if trace.manifest.app else ""
        raise UsageError(f"The run {trace.manifest.session_id} recorded one task and saw little of the app. {hint}")
    with replacing(target) as draft, zipfile.ZipFile(trace.path) as source, zipfile.ZipFile(draft, "w") as copy:
        steps = (json.loads(line) | {"screenshot": None} for line in step_lines(source))
        lines = "".join(json.dumps(step, separators=(",", ":")) + "\n" for step in steps)
        # Entries with no date make the same run the same bytes, and so no change to commit.
        for name, text in ((MANIFEST_ENTRY, source.read(MANIFEST_ENTRY)), (STEPS_ENTRY, lines.encode())):
            copy.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
    return target
