"""Extracts the aria log, the screenshots and map.json from a trace zip. The same zip gives the same bytes."""

import shutil
from pathlib import Path

from pydantic_core import to_json

from brow_use.aria.outline import outline
from brow_use.aria.summary import summarize
from brow_use.extract.mapper import Mapper
from brow_use.extract.trace import Trace, collector_paused
from brow_use.extract.upgrade import upgrade
from brow_use.identity.shape import screen_root
from brow_use.model.appmap import MAP_VERSION, AppMap, AriaLogLine
from brow_use.model.errors import NotFoundError
from brow_use.model.run import Run
from brow_use.workspace.files import read_model, remove_dead_drafts, replacing, write_atomic
from brow_use.workspace.paths import BASELINE, Workspace, safe_name
from brow_use.workspace.runs import Runs


@collector_paused()
def extract(workspace: Workspace, run_key: str, trace_path: Path | None = None) -> AppMap:
    """Extracts a run and returns its map. With `trace_path`, a zip from elsewhere becomes that run's trace."""
    if trace_path is None:
        session_id = _session_id(workspace, run_key)
        trace = Trace(workspace.trace(session_id))
    else:
        trace = Trace(trace_path)
        session_id = safe_name(trace.manifest.session_id if run_key == "latest" else run_key, "a run's id")
    folder = workspace.exploration(session_id)
    mapper = Mapper(trace.manifest.model_copy(update={"session_id": session_id}))
    pictures: dict[str, Path] = {}
    with replacing(workspace.aria_log(session_id)) as draft, draft.open("wb") as log:
        for step in trace.steps():
            if step.screenshot:
                pictures[step.screenshot] = folder / f"page-{step.step_id}.jpg"
            is_new = mapper.read(step, workspace.relative(pictures[step.screenshot]) if step.screenshot else None)
            if step.page and (is_new or trace.manifest.command != "explore"):
                line = AriaLogLine(
                    step_id=step.step_id,
                    screen_id=step.screen_id,
                    url=step.page.url,
                    title=step.page.title,
                    aria_summary=summarize(screen_root(step.page.tree)),
                    aria_tree=outline(step.page.tree),
                    timestamp=step.timestamp,
                )
                log.write(line.model_dump_json().encode() + b"\n")
        for path, picture in zip(pictures.values(), trace.pictures(list(pictures)), strict=True):
            write_atomic(path, picture)
    for stale in set(folder.glob("page-*.jpg")) - set(pictures.values()):
        stale.unlink()
    remove_dead_drafts(folder)
    app_map = mapper.finish()
    _register(workspace, app_map, trace.path)
    write_atomic(workspace.app_map(session_id), _as_json(app_map))
    return app_map


def load_map(workspace: Workspace, run_key: str) -> AppMap:
    """Returns a run's map, and extracts it first if it is missing or older than the trace."""
    session_id = _session_id(workspace, run_key)
    path, trace = workspace.app_map(session_id), workspace.trace(session_id)
    if path.exists() and (not trace.exists() or path.stat().st_mtime_ns >= trace.stat().st_mtime_ns):
        return upgrade(read_model(path, AppMap, MAP_VERSION))
    return extract(workspace, session_id)


def load_trace(workspace: Workspace, run_key: str) -> Trace:
    return Trace(workspace.trace(_session_id(workspace, run_key)))


def _session_id(workspace: Workspace, key: str) -> str:
    """Returns the id of the run that `key` names. A zip in output/trace/ counts, even if runs.json does not list it."""
    try:
        run = Runs(workspace).get(key)
    except NotFoundError:
        if key.replace("-", "").isalnum() and workspace.trace(key).exists():
            return key
        if key == "latest" and workspace.trace(BASELINE).exists():  # A clean clone has no other.
            return BASELINE
        raise
    if "trace" not in run.artifacts and not workspace.trace(run.session_id).exists():
        why = (
            "it is still open. End it with record_run first"
            if run.status == "running"
            else f"it has no steps ({run.termination_reason})"
        )
        raise NotFoundError(f"The run {run.session_id} has no trace: {why}.")
    return run.session_id


def _register(workspace: Workspace, app_map: AppMap, source: Path) -> None:
    session_id, runs = app_map.session_id, Runs(workspace)
    trace = workspace.trace(session_id)
    if not trace.exists():
        with replacing(trace, private=True) as draft:
            shutil.copyfile(source, draft)
    if all(run.session_id != session_id for run in runs.all()):
        runs.save(
            Run(
                session_id=session_id,
                command=app_map.command,
                app_id=app_map.app.id,
                status="interrupted" if app_map.termination_reason == "interrupted" else "completed",
                started_at=app_map.started_at,
                pages_visited=len(app_map.screens),
                termination_reason=app_map.termination_reason,
                intent=app_map.intent,
            )
        )
    files = {"trace": trace, "ariaLog": workspace.aria_log(session_id), "map": workspace.app_map(session_id)}
    runs.note_artifacts(session_id, **{kind: workspace.relative(path) for kind, path in files.items()})


def _as_json(app_map: AppMap) -> str:
    """Serializes the map without the empty fields of its controls, which would be most of the file."""
    data = app_map.model_dump(mode="json", exclude={"screens": {"__all__": {"controls", "route"}}, "trials": True})
    data["trials"] = [trial.model_dump(mode="json", exclude_defaults=True) for trial in app_map.trials]
    for entry, screen in zip(data["screens"], app_map.screens, strict=True):
        entry["route"] = [action.model_dump(mode="json", exclude_defaults=True) for action in screen.route]
        entry["controls"] = [control.model_dump(mode="json", exclude_defaults=True) for control in screen.controls]
    return to_json(data, indent=1).decode() + "\n"
