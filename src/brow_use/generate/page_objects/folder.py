"""Reads the existing folder of one app's page objects in one language."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from brow_use.generate.code.printer import PRINTERS, Lang
from brow_use.generate.page_objects.ledger import PageObjectLedger
from brow_use.generate.source.files import SourceFile
from brow_use.generate.source.model import SourceClass, marker_in
from brow_use.generate.source.walking import source_files
from brow_use.model.appmap import AppMap
from brow_use.model.errors import UsageError
from brow_use.workspace.paths import Workspace, safe_name
from brow_use.workspace.runs import Runs

ARTIFACTS: dict[Lang, str] = {"ts": "pageObjects", "python": "pageObjectsPython"}

_DEFAULTS: dict[Lang, str] = {"ts": "page", "python": "page_py"}


@dataclass
class PlacedClass:
    file: SourceFile
    name: str

    @property
    def source_class(self) -> SourceClass | None:
        """Returns the parsed class, or None while its file has a syntax error."""
        return next((c for c in self.file.source.classes if c.name == self.name), None) if self.file.source else None


class PageObjectFolder:
    def __init__(self, path: Path, lang: Lang, app_id: str | None) -> None:
        self.path, self.lang = path, lang
        self.ledger = PageObjectLedger.read(path) or PageObjectLedger()
        self.ledger.app_id = self.ledger.app_id or app_id
        self.files = {self.relative(file): SourceFile.read(file, lang) for file in _sources(path, lang)}

    def relative(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def placed(self) -> dict[str, PlacedClass]:
        """Returns where each generated class is now, even if it or its file was renamed."""
        classes = [(n, file, c) for n, file in self.files.items() if file.source for c in file.source.classes]
        entries, found = self.ledger.classes, dict[str, PlacedClass]()
        claimed: set[int] = set()

        def claim(key: str, file: SourceFile, source_class: SourceClass) -> None:
            if key not in found and id(source_class) not in claimed:
                found[key] = PlacedClass(file, source_class.name)
                claimed.add(id(source_class))

        # A copy of a file has the same tag, so the place that the ledger knows comes first.
        for key, entry in entries.items():
            for name, file, source_class in classes:
                if (name, source_class.name) == (entry.file, entry.name) and source_class.marker in ("", key):
                    claim(key, file, source_class)
            if (known := self.files.get(entry.file)) and known.source is None:
                found[key] = PlacedClass(known, entry.name)
        homes = {(key, entry.file) for key, entry in entries.items()}
        for _, file, source_class in sorted(classes, key=lambda item: (item[2].marker, item[0]) not in homes):
            if source_class.marker:
                claim(source_class.marker, file, source_class)
        for file in self.files.values():
            key = marker_in(file.data.decode("utf-8", "replace")) if file.source is None else ""
            if key in entries:
                found.setdefault(key, PlacedClass(file, entries[key].name))
        for key, entry in entries.items():
            digests = {member.code for member in entry.members.values()} - {""}
            likeness = [
                (source_class.name == entry.name, name == entry.file, shared, index)
                for index, (name, _, source_class) in enumerate(classes)
                if key not in found and id(source_class) not in claimed and not source_class.marker
                for shared in [len(digests & {member.digest for member in source_class.members})]
                if source_class.name == entry.name or (shared and name == entry.file) or shared > 0.6 * len(digests)
            ]
            if likeness:
                claim(key, *classes[max(likeness)[-1]][1:])
        return found


def folder_for(workspace: Workspace, lang: Lang, app_id: str | None, out: Path | None = None) -> Path:
    """Returns the folder for an app's page objects. The first app has the top folder, and others get a subfolder."""
    top = (workspace.root / out).resolve() if out else workspace.output(_DEFAULTS[lang])
    if top.exists() and not top.is_dir():
        raise UsageError(f"{top} is a file. Give a folder for the page objects.")
    ledger = PageObjectLedger.read(top)
    if _has_other_language(top, lang):
        other = "python" if lang == "ts" else "ts"
        raise UsageError(f"{top} holds page objects in another language. Give --lang {other}, or another folder.")
    if ledger is None or app_id is None or ledger.app_id in (None, app_id):
        return top
    name = safe_name(app_id, "an app's id")
    name = name if lang == "ts" else name.replace("-", "_").replace(".", "_")
    return top / (name if lang == "ts" or name.isidentifier() else f"app_{name}")


def known_folder(workspace: Workspace, lang: Lang, app_id: str | None, session_id: str | None = None) -> Path | None:
    """Returns the folder that the app's page objects were written to for this run, or else most recently."""
    runs = sorted(Runs(workspace).all(), key=lambda run: (run.session_id == session_id, run.started_at), reverse=True)
    noted = [
        run.artifacts[ARTIFACTS[lang]] for run in runs if run.app_id == app_id and ARTIFACTS[lang] in run.artifacts
    ]
    paths = [*(workspace.root / path for path in noted), folder_for(workspace, lang, app_id)]
    return next((path for path in paths if any(_sources(path, lang))), None)


def folders_of(
    workspace: Workspace, app_map: AppMap, langs: list[Lang], out: Path | None = None
) -> list[PageObjectFolder]:
    """Returns the folders of the app's page objects, for each of the languages that has any."""
    app_id, found = app_map.app.id, []
    for lang in langs:
        path = (workspace.root / out).resolve() if out else known_folder(workspace, lang, app_id, app_map.session_id)
        if out and path and any(_sources(path, lang)) and not _has_other_language(path, lang):
            found.append(PageObjectFolder(folder_for(workspace, lang, app_id, out), lang, app_id))
        elif path and not out:
            found.append(PageObjectFolder(path, lang, app_id))
    return [folder for folder in found if folder.files]


def _has_other_language(folder: Path, lang: Lang) -> bool:
    ledger = PageObjectLedger.read(folder)
    return ledger is not None and any(
        not entry.file.endswith(PRINTERS[lang].suffix) for entry in ledger.classes.values()
    )


def _sources(folder: Path, lang: Lang) -> Iterator[Path]:
    return source_files(folder, PRINTERS[lang].suffix)
