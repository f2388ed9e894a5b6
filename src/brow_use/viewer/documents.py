"""A run's manual and results, for the viewer."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from brow_use.generate.manual.html import HtmlUrls, read_text, render_folder, render_page
from brow_use.generate.manual.privacy import BLURRED_FOLDER, BLURRED_VALUES, Redactor, is_distinctive
from brow_use.model.errors import DamagedFileError
from brow_use.model.record import Record
from brow_use.model.result import RESULTS_FILE, RESULTS_VERSION, ResultFacts, ResultsFile
from brow_use.workspace.files import read_model

_ROWS_SHOWN = 500
_CHARACTERS_SHOWN = 200_000
_FORMATS = ("md", "csv", "xlsx", "json", "txt")
_RESULT = re.compile(rf"result(?:-([0-9]+))?\.({'|'.join(_FORMATS)})")


class ViewerDocument(Record):
    """A file as the viewer shows it. Exactly one of `html`, `rows` and `text` is set."""

    name: str
    title: str
    address: str = ""
    """The URL of the file itself."""
    html: str | None = None
    rows: list[list[str]] | None = None
    text: str | None = None
    is_cut: bool = False
    row_count: int | None = None
    partial: str = ""
    """Why records are missing, if some are."""


def manual_pages(folder: Path, session_id: str, address_of: Callable[[Path], str]) -> list[ViewerDocument]:
    addresses = HtmlUrls(lambda name, anchor: _route(session_id, "manual", name, anchor), address_of, folder)
    return [
        ViewerDocument(name=page.name, title=page.title, html=page.html) for page in render_folder(folder, addresses)
    ]


def results(
    folder: Path, session_id: str, address_of: Callable[[Path], str], private: set[str]
) -> list[ViewerDocument]:
    """Returns a run's result files, redacted. `private` are the texts that were blurred in the run's steps."""
    private = private | _blurred_values(folder)
    everywhere, in_any_place = Redactor(filter(is_distinctive, private)), Redactor(private)
    output, names = folder.parent.parent, _result_files(folder)
    addresses = HtmlUrls(lambda name, anchor: _route(session_id, "results", name, anchor), address_of, output, names)
    documents, known = [], folder / RESULTS_FILE
    facts = read_model(known, ResultsFile, RESULTS_VERSION).files if known.exists() else {}
    for path in (folder / name for name in names):
        title = "How it was done" if path.stem == "how" else path.name
        document = ViewerDocument(name=path.name, title=title, address=address_of(path))
        copy = folder / BLURRED_FOLDER / path.name
        # What an agent or a playbook put together has no known columns, so even a short value is hidden all over it.
        shown, redactor = (copy, everywhere) if copy.is_file() else (path, in_any_place)
        if rows := _rows(shown):
            document.rows, document.is_cut = redactor.over(rows[: _ROWS_SHOWN + 1]), len(rows) > _ROWS_SHOWN + 1
        elif path.suffix == ".xlsx":
            document.text = "This workbook is empty or cannot be read."
        else:
            whole = read_text(shown)
            text, document.is_cut = redactor.text(whole[:_CHARACTERS_SHOWN]), len(whole) > _CHARACTERS_SHOWN
            if path.suffix == ".md":
                document.html = render_page(path, text, addresses).html
            else:
                document.text = text
        own = facts.get(path.name, ResultFacts())
        counted = len(rows) - 1 if rows and not document.is_cut else None
        document.row_count, document.partial = counted if own.rows is None else own.rows, in_any_place.text(own.partial)
        documents.append(document)
    return documents


def _blurred_values(folder: Path) -> set[str]:
    path = folder / BLURRED_FOLDER / BLURRED_VALUES
    try:
        return set(map(str, json.loads(path.read_bytes()))) if path.exists() else set()
    except (ValueError, TypeError):
        raise DamagedFileError(f"{path} is damaged, so private data would show. Remove its folder.") from None


def _result_files(folder: Path) -> list[str]:
    """Returns the names of the latest results, those that they replaced, a replay's outputs, and `how.md`."""
    found = filter(None, (_RESULT.fullmatch(path.name) for path in folder.glob("result*")))
    ordered = sorted(found, key=lambda match: (int(match[1] or 0), _FORMATS.index(match[2])))
    names = (*(match[0] for match in ordered), "outputs.json", "how.md")
    return [name for name in names if (folder / name).is_file()]


def _route(*parts: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in parts if part)


def _rows(path: Path) -> list[list[str]]:
    """Returns the header and one row more than is shown, or nothing if the file is no table."""
    try:
        if path.suffix == ".csv":
            return list(islice(csv.reader(io.StringIO(read_text(path), newline="")), _ROWS_SHOWN + 2))
        if path.suffix == ".xlsx":
            from openpyxl import load_workbook  # type: ignore[import-untyped,unused-ignore]

            sheet = load_workbook(io.BytesIO(path.read_bytes()), read_only=True).worksheets[0]
            rows = islice(sheet.iter_rows(values_only=True), _ROWS_SHOWN + 2)
            return [["" if cell is None else str(cell) for cell in row] for row in rows]
    except (csv.Error, zipfile.BadZipFile, KeyError, ValueError, IndexError, OSError):
        pass
    return []
