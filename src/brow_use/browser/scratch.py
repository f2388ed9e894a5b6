"""A private folder for each live browser's raw traces and downloads."""

import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from brow_use.workspace import settings
from brow_use.workspace.files import private_folder


class ScratchFolder:
    def __init__(self) -> None:
        self.path = private_folder(settings.home() / "scratch") / secrets.token_hex(6)
        self._lock = _lock(self.path)
        self._lock.acquire(timeout=30)  # Another process's `sweep` may hold it for a moment.
        private_folder(self.path)
        self.needed_by: set[str] = set()
        """Runs whose trace is not packed yet. The folder outlives the browser for them."""

    def release(self) -> None:
        if not self.needed_by:
            _remove(self.path)
        self._lock.release(force=True)


def sweep(needed: Collection[Path]) -> None:
    """Removes the folders of browsers that died, except those that a run still needs."""
    root = settings.home() / "scratch"
    # A lock with no folder is that of a process that died between making the two.
    for path in {path.with_suffix("") for path in root.glob("[!.]*")} - set(needed):
        with suppress(Timeout), _lock(path):
            _remove(path)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(path: Path) -> None:
    """Removes a folder and its lock file. The caller holds the lock, or another process could take it meanwhile."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.with_suffix(".lock").unlink()
