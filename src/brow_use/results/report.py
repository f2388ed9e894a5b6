"""The folder of one run's results: the files, and how.md, which tells in plain words how they came about."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import get_args
from urllib.parse import parse_qsl, urlsplit

from brow_use.aria.quoting import counted, plain
from brow_use.drive.action_log import LoggedAction
from brow_use.generate.manual import markdown
from brow_use.generate.manual.privacy import BLURRED_FOLDER, BLURRED_VALUES
from brow_use.generate.manual.wording import word_action
from brow_use.model.result import RESULTS_FILE, ResultFacts, ResultsFile
from brow_use.results.blurred import without_blurred
from brow_use.results.formats import is_too_long_for_xlsx, render, with_warning
from brow_use.results.request import Format
from brow_use.results.table import Table
from brow_use.templating import templates
from brow_use.workspace.files import replacing, write_atomic, write_model
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_MOST_STEPS_TOLD = 60


@dataclass(frozen=True)
class ExtractedList:
    """The records of one list, and how they were read."""

    table: Table
    name: str = ""
    url: str = ""
    pages: int = 1
    ways: list[str] = field(default_factory=list)
    detail_pages: int = 0
    evidence: str = ""
    """A sentence on what shows that the list is whole, or that nothing does."""
    confirmed_by: str = ""
    """The page's own total, where it agrees."""
    stopped: str = ""
    """Why records are missing, if some are."""
    reached_limit: bool = False
    """That is why."""
    doubts: list[str] = field(default_factory=list)
    blurred_values: set[str] = field(default_factory=set)
    """What the app's `blur` selectors covered on all these pages, in columns that were left out too."""

    def summary(self, max_pages: int | None = None, most_doubts: int | None = None) -> list[str]:
        """Returns the count with its evidence, then what is missing and what is in doubt."""
        limit = f" (limit {max_pages})" if max_pages else ""
        how = f" on {self.pages} pages{limit}" if self.pages > 1 else ""
        how += f", with {self.detail_pages} detail pages" if self.detail_pages else ""
        head = f"{'PARTIAL: ' if self.stopped else ''}{counted(len(self.table.rows), 'record')}{how}. {self.evidence}"
        return [head.strip(), *(plain(text)[:300] for text in (self.stopped, *self.doubts[:most_doubts]) if text)]

    @property
    def filters(self) -> list[tuple[str, str]]:
        parts = urlsplit(self.url)
        return parse_qsl(parts.query) + parse_qsl(parts.fragment.partition("?")[2])


@dataclass(frozen=True)
class DownloadedFile:
    """A file that the app itself made, as its Export button does."""

    path: Path
    is_private: bool
    """The app has `blur` selectors, and nothing tells which of the file's values they would cover."""


@dataclass
class SavedResult:
    path: Path
    format: Format
    content: Table | str | DownloadedFile
    lists: list[ExtractedList] = field(default_factory=list)
    stopped: str = ""
    replaced: Path | None = None
    """Where the file that had this name went."""


class Report:
    def __init__(self, workspace: Workspace, session_id: str, intent: str | None = None) -> None:
        self.workspace, self.session_id, self.intent = workspace, session_id, intent
        self.folder = workspace.results(session_id)
        self.actions: list[LoggedAction] = []
        self.saved: list[SavedResult] = []
        self.summary = ""
        """In the model's words."""
        self.stopped = ""
        """Why the whole run fell short, if it did."""
        self.refusal = ""
        self.playbook = ""

    @property
    def shortfall(self) -> str:
        latest = self.saved[-1].stopped if self.saved else ""
        return " ".join(dict.fromkeys(filter(None, (self.stopped, latest))))

    @property
    def artifacts(self) -> dict[str, str]:
        files = {"how": self._path("how.md")} | ({"result": self.saved[-1].path} if self.saved else {})
        found = {kind: self.workspace.relative(path) for kind, path in files.items()}
        return found | ({"playbook": self.playbook} if self.playbook else {})

    def add(self, extracted: ExtractedList, kind: Format, *, append: bool = False) -> SavedResult:
        if kind == "xlsx" and is_too_long_for_xlsx(extracted.table):
            extracted.doubts.append("A cell is cut to the 32,767 characters that xlsx allows. CSV has no such limit.")
        return self.save(extracted.table, kind, append=append, stopped=extracted.stopped, extracted=extracted)

    def save(
        self,
        content: Table | str,
        kind: Format,
        *,
        append: bool = False,
        stopped: str = "",
        extracted: ExtractedList | None = None,
    ) -> SavedResult:
        """An earlier file of that format is kept under another name, unless this is appended to it."""
        new = SavedResult(self._path(f"result.{kind}"), kind, content, [extracted] if extracted else [], stopped)
        old = next((saved for saved in reversed(self.saved) if saved.path.suffix == new.path.suffix), None)
        if append and old and (joined := _joined(old.content, content)) is not None:
            new = SavedResult(old.path, kind, joined, old.lists + new.lists, old.stopped or stopped)
            self.saved.remove(old)
        return self._store(new)

    def add_download(self, file: DownloadedFile) -> SavedResult:
        suffix = file.path.suffix.lower() or ".txt"
        kind: Format = next((kind for kind in get_args(Format) if suffix == f".{kind}"), "txt")
        stopped = "" if file.path.stat().st_size else "The file that the app exported is empty."
        return self._store(SavedResult(self._path(f"result{suffix}"), kind, file, stopped=stopped))

    def _store(self, new: SavedResult) -> SavedResult:
        """Writes the new file before the old is touched. If that is open elsewhere, the new keeps another name."""
        wanted = new.path
        holder = next((saved for saved in self.saved if saved.path == wanted), None)
        numbered = (self._path(f"result-{number}{wanted.suffix}") for number in count(1))
        spare, staged = islice((path for path in numbered if not path.exists()), 2)
        new.path = staged if wanted.exists() else wanted
        self._write_file(new)
        self.saved.append(new)
        with suppress(OSError):  # Windows refuses to rename or replace a file that a spreadsheet has open.
            if holder and new.path != wanted:
                holder.path = new.replaced = wanted.replace(spare)
            new.path = new.path.replace(wanted)
        for saved in filter(None, (holder, new)):
            self._write_for_viewer(saved)
        self.write_account()
        return new

    def mark_partial(self, reason: str) -> None:
        self.stopped = reason
        for saved in self.saved:
            self._write_for_viewer(saved)
            self._write_file(saved)
        self.write_account()

    def write_account(self) -> None:
        steps = [step for step in map(_worded, self.actions) if step]
        environment = templates(
            "results", text=markdown.escape, bold=markdown.bold, address=markdown.address, series=markdown.series
        )
        text = environment.get_template("how.md.j2").render(
            report=self, steps=steps[:_MOST_STEPS_TOLD], untold=max(len(steps) - _MOST_STEPS_TOLD, 0)
        )
        write_atomic(self._path("how.md"), text.rstrip() + "\n")
        if self.saved:
            files = {saved.path.name: self._facts(saved) for saved in self.saved}
            write_model(self._path(RESULTS_FILE), ResultsFile(files=files))
        self.workspace.keep_private_data_out_of_git()
        Runs(self.workspace).note_artifacts(self.session_id, **self.artifacts)

    def _write_file(self, saved: SavedResult) -> None:
        warning, content = self._warning(saved), saved.content
        if isinstance(content, DownloadedFile):
            with replacing(saved.path) as draft:
                shutil.copyfile(content.path, draft)
        elif isinstance(content, Table):
            write_atomic(saved.path, render(content, saved.format, warning))
        else:
            write_atomic(saved.path, with_warning(content, saved.format, warning))

    def _facts(self, saved: SavedResult) -> ResultFacts:
        rows = len(saved.content.rows) if isinstance(saved.content, Table) else None
        return ResultFacts(rows=rows, partial=self._warning(saved))

    def _warning(self, saved: SavedResult) -> str:
        return " ".join(dict.fromkeys(filter(None, (self.stopped, saved.stopped))))

    def _write_for_viewer(self, saved: SavedResult) -> None:
        """The run's steps show only a list's first page, so the viewer cannot tell what is blurred on the others."""
        copy, content = self._path(f"{BLURRED_FOLDER}/{saved.path.name}"), saved.content
        if isinstance(content, Table) and any(extracted.blurred_values for extracted in saved.lists):
            write_atomic(copy, render(without_blurred(content), saved.format, self._warning(saved)))
        elif isinstance(content, DownloadedFile) and content.is_private:
            write_atomic(copy, render(Table(["Not shown"], [["It may hold values that are blurred."]]), saved.format))
        else:
            copy.unlink(missing_ok=True)
        if values := {value for each in self.saved for one in each.lists for value in one.blurred_values}:
            write_atomic(self._path(f"{BLURRED_FOLDER}/{BLURRED_VALUES}"), json.dumps(sorted(values)))

    def _path(self, name: str) -> Path:
        return self.workspace.inside(self.folder / name)


def _joined(old: Table | str | DownloadedFile, new: Table | str) -> Table | str | None:
    if isinstance(old, Table) and isinstance(new, Table):
        return old.followed_by(new)
    return f"{old}\n{new}" if isinstance(old, str) and isinstance(new, str) else None


def _worded(logged: LoggedAction) -> str:
    action = logged.action
    if action.kind == "fetch":
        return f"Ask the app for {markdown.address(action.url)}."
    if action.kind == "extract":
        return f"Copy the list ({action.value})."
    if action.kind == "evaluate":
        return "Run a script in the page."
    words = word_action(action)
    has_moved = logged.title and logged.url != logged.url_before
    return words and markdown.sentence(words) + "." + f" This shows {markdown.bold(logged.title)}." * bool(has_moved)
