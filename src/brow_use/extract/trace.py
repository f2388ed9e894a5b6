"""Reads a run back from its trace zip."""

import gc
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from brow_use.locators.stored import read_step
from brow_use.model.errors import DamagedFileError, NotFoundError
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY, TRACE_VERSION, Manifest, Step
from brow_use.workspace.files import explain
from brow_use.workspace.trace_limits import check_sizes, step_lines

_REMEDY = "Use the zip that brow-use wrote to output/trace/, or record the run again."


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turns the garbage collector off, since steps are millions of small objects with no cycles to collect."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Trace:
    """A run's trace zip. Its steps are read one at a time, so a long run needs little memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise NotFoundError(f"There is no trace {path}. {_REMEDY}")
        with self._opened() as archive:
            if not {MANIFEST_ENTRY, STEPS_ENTRY} <= set(archive.namelist()):
                raise DamagedFileError(f"{path} was not recorded by brow-use: it has no {STEPS_ENTRY}. {_REMEDY}")
            check_sizes(archive)
            data = json.loads(archive.read(MANIFEST_ENTRY))
            version = data.get("version") if isinstance(data, dict) else None
            if isinstance(version, int) and version > TRACE_VERSION:
                raise DamagedFileError(f"{path} has format version {version}, from a later brow-use. Upgrade brow-use.")
            self.manifest = Manifest.model_validate(data)

    def steps(self) -> Iterator[Step]:
        with self._opened() as archive:
            yield from map(read_step, step_lines(archive))

    def pictures(self, entries: list[str]) -> Iterator[bytes]:
        with self._opened() as archive:
            for entry in entries:
                if not entry.startswith("brow-use/"):
                    raise DamagedFileError(f"A step in {self.path} names a file that is no screenshot. {_REMEDY}")
                yield archive.read(entry)

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as archive:
                yield archive
        except ValidationError as error:
            raise DamagedFileError(f"The record in {self.path} is damaged ({explain(error)}). {_REMEDY}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError):
            raise DamagedFileError(f"{self.path} is cut short, damaged or no zip at all. {_REMEDY}") from None
