"""Writes output/viewer/. A browser may not fetch from disk, so the data is in scripts, each loaded when needed."""

import hashlib
import os
import shutil
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from pydantic_core import to_json

from brow_use import __version__
from brow_use.extract.trace import collector_paused
from brow_use.generate.manual.folder import ManualFolder
from brow_use.generate.manual.pages import app_title
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.writer import manual_folder
from brow_use.model.errors import BrowUseError
from brow_use.model.record import Record
from brow_use.model.run import ENDINGS, Reasoning, Run
from brow_use.templating import templates
from brow_use.viewer.documents import manual_pages, results
from brow_use.viewer.graph import Graph, graph_of, thumbnail
from brow_use.viewer.resources import ResourceCard, resource_cards
from brow_use.viewer.timeline import Detail, Entry, join_reasoning, read_steps
from brow_use.workspace.files import locked, read_model, write_atomic, write_model
from brow_use.workspace.paths import Workspace, safe_name
from brow_use.workspace.runs import Runs

_STEPS_PER_FILE = 25
_CARD_VERSION = 2


class Card(Record):
    """A run in the list of runs. It is kept beside the run's data, which is made again when `stamp` changes."""

    version: int = _CARD_VERSION
    stamp: str = ""
    id: str
    command: str
    status: str
    started_at: str
    ended_at: str | None
    ending: str | None
    intent: str | None
    app: str
    steps: int = 0
    screens: int = 0
    findings: int = 0
    thumbnail: str | None = None
    problem: str | None = None


class _Story(Graph):
    resources: list[ResourceCard] = []
    steps: list[Entry] = []
    steps_per_file: int = _STEPS_PER_FILE
    closing: list[Reasoning] = []
    trace_command: str | None = None
    lost_pictures: int = 0
    manual_pages: int = 0
    results: int = 0


@collector_paused()
def write_viewer(workspace: Workspace) -> list[Card]:
    """Writes the viewer and returns its runs, the newest first. An unreadable run is listed with its problem."""
    site, runs = workspace.output("viewer"), Runs(workspace)
    with locked(workspace.state / "viewer"):
        cards = [_RunWriter(workspace, run).card() for run in reversed(runs.all())]
        for folder in (site / "runs").glob("*/"):
            if all(card.id != folder.name for card in cards):
                shutil.rmtree(folder, ignore_errors=True)
        for file in (*files(__package__).joinpath("static").iterdir(), _prose_style()):
            write_atomic(site / file.name, file.read_bytes())
        _write_data(site, "runs", cards)
    for run in runs.all():
        if "viewer" not in run.artifacts:
            runs.note_artifacts(run.session_id, viewer=workspace.relative(site / "index.html"))
    return cards


def entrance(workspace: Workspace, session_id: str | None) -> Path:
    """Returns the file to open. Some systems drop the `#` part of a file URL, so each run has a page that redirects."""
    return workspace.output("viewer", *(("runs", session_id) if session_id else ()), "index.html")


def _prose_style() -> Path:
    return Path(str(files("brow_use.generate.manual") / "templates" / "prose.css"))


def _write_data(site: Path, key: str, value: object) -> None:
    # As one string, JSON is parsed faster than as a script, and a key named __proto__ stays a key.
    script = (
        templates("viewer")
        .get_template("data.js.j2")
        .render(key=to_json(key).decode(), data=to_json(to_json(value)).decode())
    )
    write_atomic(site / f"{key}.js", script)


class _RunWriter:
    def __init__(self, workspace: Workspace, run: Run) -> None:
        self._workspace, self._run = workspace, run
        self._id = safe_name(run.session_id, "a run's id")
        self._site = workspace.output("viewer")
        self._folder = self._site / "runs" / self._id
        self._manual = manual_folder(workspace, self._id)

    def card(self) -> Card:
        path, run = self._folder / "card.json", self._run
        with suppress(BrowUseError):
            if (card := read_model(path, Card, _CARD_VERSION)).stamp == self._stamp():
                return card
        shutil.rmtree(self._folder, ignore_errors=True)
        reason = run.termination_reason
        card = Card(
            id=self._id,
            command=run.command,
            status=run.status,
            started_at=run.started_at,
            ended_at=run.ended_at,
            ending=None if reason in (None, run.status) else ENDINGS.get(reason or "", reason),
            intent=run.intent,
            app=run.app_id or "No app",
        )
        story, private = _Story(closing=Runs(self._workspace).reasoning(self._id)), set[str]()
        if "trace" in run.artifacts or self._workspace.trace(self._id).exists():
            try:
                source = ManualSource.load(self._workspace, self._id)
                story, private = self._story(source, story.closing), source.private
                card.app, card.intent = app_title(source.app_map), source.app_map.intent
            except BrowUseError as error:
                card.problem = str(error)
        manual = manual_pages(self._manual, self._id, self._address)
        try:
            found = results(self._workspace.results(self._id), self._id, self._address, private)
        except BrowUseError as error:
            found, card.problem = [], str(error)
        story.manual_pages, story.results = len(manual), len(found)
        self._write("documents", {"manual": manual, "results": found})
        self._write("story", story)
        write_atomic(
            self._folder / "index.html", templates("viewer").get_template("entrance.html.j2").render(id=quote(self._id))
        )
        card.steps, card.screens, card.findings = len(story.steps), len(story.screens), len(story.findings)
        card.thumbnail = next((s.thumbnail for s in story.screens[1:] + story.screens if s.thumbnail), None)
        card.stamp = self._stamp()
        write_model(path, card)
        return card

    def _story(self, source: ManualSource, log: list[Reasoning]) -> _Story:
        pictures = self._workspace.exploration(self._id)
        pictures_address, thumbnails_address = self._address(pictures), self._address(self._folder)

        lost: set[int] = set()

        def picture_of(step_id: int) -> str | None:
            if not (pictures / f"page-{step_id}.jpg").exists():
                lost.add(step_id)
                return None
            return f"{pictures_address}/page-{step_id}.jpg"

        def thumbnail_of(step_id: int) -> str | None:
            try:
                small = thumbnail(pictures / f"page-{step_id}.jpg")
            except OSError:
                lost.add(step_id)
                return None
            write_atomic(self._folder / f"small-{step_id}.jpg", small)
            return f"{thumbnails_address}/small-{step_id}.jpg"

        entries: list[Entry] = []
        details: list[Detail] = []
        for entry, detail in read_steps(source, picture_of):
            if len(details) == _STEPS_PER_FILE:
                self._write(f"steps-{len(entries) // _STEPS_PER_FILE - 1}", details)
                details = []
            entries.append(entry)
            details.append(detail)
        self._write(f"steps-{max(len(entries) - 1, 0) // _STEPS_PER_FILE}", details)
        graph = graph_of(source.app_map, ManualFolder(self._manual).ledger.choices, picture_of, thumbnail_of)
        return _Story(
            **dict(graph),
            resources=resource_cards(source.app_map),
            steps=entries,
            closing=join_reasoning(source, entries, log),
            lost_pictures=len(lost),
            trace_command=f"playwright show-trace {self._workspace.relative(source.trace.path)}",
        )

    def _write(self, name: str, value: object) -> None:
        _write_data(self._site, f"runs/{self._id}/{name}", value)

    def _address(self, path: Path) -> str:
        """Returns a file's URL relative to the viewer, so that the workspace can be moved."""
        try:
            return quote(Path(os.path.relpath(path, self._site)).as_posix())
        except ValueError:  # On another drive.
            return path.resolve().as_uri()

    def _stamp(self) -> str:
        workspace = self._workspace
        paths = [workspace.trace(self._id), workspace.reasoning(self._id), workspace.exploration(self._id)]
        paths += sorted([*self._manual.glob("*"), *workspace.results(self._id).glob("*")])
        facts = [
            (path.name, stat.st_mtime_ns, stat.st_size) for path in paths if path.exists() and (stat := path.stat())
        ]
        row = self._run.model_dump_json(exclude={"artifacts"})
        return hashlib.sha256(to_json([__version__, _CARD_VERSION, row, facts])).hexdigest()[:16]
