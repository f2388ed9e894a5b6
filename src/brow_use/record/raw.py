"""The private folder that holds a run until it is packed, and lets another process finish it after a crash."""

import hashlib
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from brow_use.model.errors import DamagedFileError
from brow_use.model.step import MANIFEST_ENTRY, STEPS_ENTRY, Manifest, Step
from brow_use.policy.masking import Masker
from brow_use.record.pack import Mask, pack_trace
from brow_use.record.raw_trace import TRACES_POINTER, live_traces
from brow_use.workspace import settings
from brow_use.workspace.files import append_line, private_folder, replacing, write_atomic
from brow_use.workspace.paths import Workspace, safe_name
from brow_use.workspace.trace_limits import check_sizes, step_lines

_PICTURES = "brow-use/screenshots/"


def raw_root(workspace: Workspace) -> Path:
    return settings.home() / "raw" / hashlib.sha256(bytes(workspace.root.resolve())).hexdigest()[:16]


def picture_entry(step: Step) -> str:
    return f"{_PICTURES}page-{step.step_id}.jpg"


def unfinished(workspace: Workspace) -> set[str]:
    """Returns the ids of the runs that have a private folder, or at least its lock."""
    return {path.name.removesuffix(".lock") for path in raw_root(workspace).glob("[!.]*")}


def needed_scratch() -> set[Path]:
    """Returns the browsers' folders that hold traces of runs not yet packed, in any workspace."""
    needed = set()
    for pointer in (settings.home() / "raw").glob(f"*/*/{TRACES_POINTER}"):
        with suppress(OSError):
            needed.add(Path(pointer.read_text("utf-8")))
    return needed


class RawRun:
    def __init__(self, workspace: Workspace, session_id: str) -> None:
        private_folder(settings.home() / "raw")
        self.path = private_folder(raw_root(workspace)) / safe_name(session_id, "a run's id")
        self._target = workspace.trace(session_id)
        self._lock = FileLock(self.path.with_name(f"{session_id}.lock"), timeout=0, thread_local=False)
        self._secrets: dict[str, str | None] = {}

    def claim(self, seconds: float = 0) -> bool:
        """Takes the run's lock and returns whether that worked. It fails while the recording process is alive."""
        try:
            self._lock.acquire(timeout=seconds)
        except Timeout:
            return False
        return True

    def begin(self, traces: Path) -> None:
        write_atomic(private_folder(self.path) / TRACES_POINTER, str(traces))

    def take_over(self) -> None:
        """Unpacks the run's trace into the private folder, so that the run can be resumed."""
        with replacing(self.path / "earlier.zip") as draft:
            shutil.copyfile(self._target, draft)
        try:
            with zipfile.ZipFile(self._target) as trace:
                check_sizes(trace)
                own = [name for name in trace.namelist() if name.startswith(_PICTURES)]
                trace.extractall(self.path, [MANIFEST_ENTRY, *own])
                # Last, and whole or not at all: once there are steps, recovery packs them over the old trace.
                with replacing(self.path / STEPS_ENTRY) as draft, draft.open("wb") as steps:
                    steps.writelines(line.rstrip() + b"\n" for line in step_lines(trace))
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError):
            raise DamagedFileError(f"{self._target} is cut short or damaged. Start a new run.") from None

    def write_manifest(self, manifest: Manifest) -> None:
        write_atomic(self.path / MANIFEST_ENTRY, manifest.model_dump_json())

    def append(self, step: Step, picture: bytes | None) -> None:
        if picture and step.screenshot:
            write_atomic(self.path / step.screenshot, picture)
        append_line(self.path / STEPS_ENTRY, step.model_dump_json(exclude_defaults=True))

    def write_pictures(self, pictures: Mapping[str, bytes]) -> None:
        """Makes these the run's only screenshots."""
        for path in (self.path / _PICTURES).glob("*"):
            if f"{_PICTURES}{path.name}" not in pictures:
                path.unlink()
        for entry, picture in pictures.items():
            if not (path := self.path / entry).exists() or path.read_bytes() != picture:
                write_atomic(path, picture)

    def write_steps(self, steps: Iterable[Step]) -> None:
        write_atomic(self.path / STEPS_ENTRY, "".join(f"{s.model_dump_json(exclude_defaults=True)}\n" for s in steps))

    def has_steps(self) -> bool:
        with suppress(FileNotFoundError), (self.path / STEPS_ENTRY).open("rb") as steps:
            return steps.readline().endswith(b"\n")
        return False

    def save_secrets(self, masker: Masker) -> None:
        """Stores the known secrets for whoever packs the trace. Playwright's raw files hold these values anyway."""
        if (values := masker.values()) != self._secrets:
            write_atomic(self.path / "secrets.json", json.dumps(values), private=True)
            self._secrets = values

    def saved_masker(self) -> Masker:
        with suppress(OSError, ValueError):
            return Masker.from_values(json.loads((self.path / "secrets.json").read_bytes()))
        return Masker(settings.secrets())

    def pack(self, masker: Masker) -> Mask:
        earlier = self.path / "earlier.zip"
        return pack_trace(self.path, self._target, masker, earlier if earlier.exists() else None)

    def has_foreign_trace(self) -> bool:
        return not all(trace.can_be_scrubbed for trace in live_traces(self.path))

    def release(self) -> None:
        self._lock.release(force=True)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        with suppress(OSError):  # While it is held, or another process could take the file just before it goes.
            Path(self._lock.lock_file).unlink()
        self.release()
