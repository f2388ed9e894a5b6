"""Chooses the guided runs that join an app's manual as how-tos."""

from dataclasses import dataclass, field

from brow_use.generate.manual.folder import KnownHowTo, ManualFolder
from brow_use.generate.manual.howto import Guide, task_of
from brow_use.generate.manual.markdown import slug, unique
from brow_use.generate.manual.review import ReviewItem
from brow_use.generate.manual.source import ManualSource
from brow_use.model.errors import BrowUseError
from brow_use.model.run import Run
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs


@dataclass
class Guides:
    joined: list[Guide] = field(default_factory=list)
    known: list[KnownHowTo] = field(default_factory=list)
    """Those that have joined, and those whose page the writer has deleted."""
    left_out: list[ReviewItem] = field(default_factory=list)


def guides_for(workspace: Workspace, manual: ManualSource, folder: ManualFolder) -> Guides:
    """Returns the latest finished run of each task. A how-to whose run is not in this workspace stays as it is."""
    guides, app_map = Guides(), manual.app_map
    if app_map.command != "explore":
        return guides
    known = {how_to.title.casefold(): how_to for how_to in folder.ledger.how_tos}
    taken = {how_to.file.removesuffix(".md") for how_to in known.values()}
    sources: dict[str, ManualSource] = {}
    for run in latest_of_each_task(workspace, app_map.app.id):
        source = _load(workspace, run, manual)
        if isinstance(source, str):
            guides.left_out.append(ReviewItem("how-to", f"The guided run {run.session_id} is left out: {source}"))
            continue
        title = task_of(source.app_map)
        stem = slug(f"how to {title.casefold().removeprefix('how to ')}", "guide")
        file = known[key].file if (key := title.casefold()) in known else f"{unique(stem, taken)}.md"
        known[key], sources[file] = KnownHowTo(session_id=run.session_id, file=file, title=title), source
    guides.known = list(known.values())
    for how_to in guides.known:
        is_deleted = how_to in folder.ledger.how_tos and not (folder.path / how_to.file).exists()
        if not is_deleted and (shown := sources.get(how_to.file) or folder.ledger.generated.get(how_to.file)):
            guides.joined.append(Guide(how_to.file, how_to.title, shown))
    return guides


def latest_of_each_task(workspace: Workspace, app_id: str) -> list[Run]:
    latest: dict[str, Run] = {}
    for run in Runs(workspace).all():
        if (run.command, run.app_id) == ("explore-guided", app_id) and "trace" in run.artifacts:
            key = task_key(run)
            if is_finished(run) or key not in latest or not is_finished(latest[key]):
                latest[key] = run
    return list(latest.values())


def task_key(run: Run) -> str:
    """Returns what the runs of one task have in common."""
    return " ".join((run.intent or run.session_id).casefold().split())


def is_finished(run: Run) -> bool:
    return run.status == "completed" and run.termination_reason in (None, "completed")


def _load(workspace: Workspace, run: Run, manual: ManualSource) -> ManualSource | str:
    """Returns the run's data, or the reason why it cannot be shown."""
    if not is_finished(run):
        return f"it did not finish ({run.termination_reason or run.status}). Record it again."
    try:
        source = ManualSource.load(workspace, run.session_id, manual.private)
    except BrowUseError as error:
        return str(error)
    if not set(manual.app_map.app.blur) <= set(source.app_map.app.blur):
        return "its screenshots show what the app's blur setting now hides. Record it again."
    return source
