"""Reads Playwright's trace files, from a folder that it may still write to or from a zip packed earlier."""

import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

OWN_FOLDER = "brow-use"
PLAYWRIGHT_FOLDER = "playwright"
TRACES_POINTER = "traces-dir.txt"
FORMAT_VERSION = 10
"""The version of Playwright's trace format in which the scrubber knows where secrets may be."""

_RESOURCE_NAME = re.compile(r"(resources|screencast)/[\w@-][\w@.+-]*")
_LARGEST_RESOURCE = 16 * 1024 * 1024


class TraceFiles:
    """Named files in a folder or a zip."""

    def __init__(self, place: Path | zipfile.ZipFile) -> None:
        self._place = place

    def size(self, name: str) -> int | None:
        """Returns a file's size, or None if there is no such file."""
        try:
            if isinstance(self._place, Path):
                return (self._place / name).stat().st_size
            return self._place.getinfo(name).file_size
        except (FileNotFoundError, KeyError):
            return None

    def open(self, name: str) -> IO[bytes]:
        return (self._place / name).open("rb") if isinstance(self._place, Path) else self._place.open(name)

    def resource(self, name: str) -> bytes | None:
        """Returns a resource, or None if it was never written, is too large to scrub, or has an unsafe name."""
        size = self.size(name) if _RESOURCE_NAME.fullmatch(name) and not name.endswith(".trace") else None
        if size is None or size > _LARGEST_RESOURCE:
            return None
        with self.open(name) as file:
            return file.read(size)


class Log:
    """The lines that a file had when this was made, so that each pass over it sees the same ones."""

    def __init__(self, store: TraceFiles, name: str) -> None:
        self._store, self._name = store, name
        self._size = store.size(name) or 0

    def __iter__(self) -> Iterator[str]:
        left = self._size
        if not left:
            return
        with self._store.open(self._name) as file:
            # A line with no end was cut short, or is still being written.
            while (line := file.readline(left)).endswith(b"\n"):
                left -= len(line)
                yield line.decode("utf-8", "replace").rstrip("\r\n")


@dataclass(frozen=True)
class RawTrace:
    store: TraceFiles
    events: Log
    network: Log

    @property
    def header(self) -> str:
        """Returns the trace's first line, whose start time tells it from any other trace."""
        return next(iter(self.events), "")

    @property
    def can_be_scrubbed(self) -> bool:
        with suppress(ValueError, KeyError, TypeError):
            return bool(json.loads(self.header)["version"] == FORMAT_VERSION)
        return False


def live_traces(raw: Path) -> list[RawTrace]:
    """Returns the traces of the run whose private folder is `raw`."""
    folder, pointer = raw / PLAYWRIGHT_FOLDER, raw / TRACES_POINTER
    own_name = re.compile(".*")
    if not folder.is_dir() and pointer.is_file():
        folder = raw / pointer.read_text(encoding="utf-8").strip()
        # Other runs of the same browser write here too.
        own_name = re.compile(re.escape(raw.name) + r"([-_.].*)?")
    stems = [path.stem for path in folder.glob("*.trace") if own_name.fullmatch(path.stem)]
    return _traces(TraceFiles(folder), stems)


def packed_traces(archive: zipfile.ZipFile) -> list[RawTrace]:
    stems = [name.removesuffix(".trace") for name in archive.namelist() if name.endswith(".trace")]
    return _traces(TraceFiles(archive), stems)


def _traces(store: TraceFiles, stems: list[str]) -> list[RawTrace]:
    traces = (RawTrace(store, Log(store, f"{stem}.trace"), Log(store, f"{stem}.network")) for stem in sorted(stems))
    return [trace for trace in traces if trace.header]
