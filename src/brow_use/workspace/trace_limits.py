"""Limits the size of a run's record in its trace zip, since a zip from elsewhere may expand a thousandfold."""

import zipfile
from collections.abc import Iterator

from brow_use.model.errors import DamagedFileError
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY

MOST_STEPS = 100_000
LARGEST_PART = 128 * 2**20
"""The limit in bytes for one step, one screenshot or the manifest."""
LARGEST_RECORD = 4 * 2**30


def check_sizes(archive: zipfile.ZipFile) -> None:
    """Refuses a zip whose listing declares too much data. `zipfile` reads nothing beyond the declared sizes."""
    entries = [entry for entry in archive.infolist() if entry.filename.startswith("brow-use/")]
    if sum(entry.file_size for entry in entries) > LARGEST_RECORD:
        raise _too_large(archive, f"its steps and screenshots take more than {LARGEST_RECORD // 2**30} GB")
    for entry in entries:
        if entry.filename != STEPS_ENTRY and entry.file_size > LARGEST_PART:
            what = "its manifest" if entry.filename == MANIFEST_ENTRY else "one of its screenshots"
            raise _too_large(archive, f"{what} takes more than {LARGEST_PART // 2**20} MB")


def step_lines(archive: zipfile.ZipFile) -> Iterator[bytes]:
    with archive.open(STEPS_ENTRY) as lines:
        for _ in range(MOST_STEPS):
            if not (line := lines.readline(LARGEST_PART + 1)):
                return
            if len(line) > LARGEST_PART:
                raise _too_large(archive, f"one of its steps takes more than {LARGEST_PART // 2**20} MB")
            if line.strip():
                yield line
        if lines.read(1):
            raise _too_large(archive, f"it has more than {MOST_STEPS:,} steps")


def _too_large(archive: zipfile.ZipFile, cause: str) -> DamagedFileError:
    return DamagedFileError(f"The trace {archive.filename} is too large: {cause}. Record the app in several runs.")
