"""A private folder for each live browser's raw traces and downloads."""

import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from brow_use.workspace import settings
from brow_use.workspace.files import private_folder


class Scratch:
    def __init__(self) -> None:
        self.path = private_folder(settings.home() / "scratch") / secrets.token_hex(6)
        self._lock = _lock(self.path)
        self._lock.acquire()
        private_folder(self.path)
        self.needed_by: set[str] = set()
        """Runs whose trace is not packed yet. The folder outlives the browser for them."""

    def release(self) -> None:
        self._lock.release(force=True)
        if not self.needed_by:
            _remove(self.path)


def sweep(needed: Collection[Path]) -> None:
    """Removes the folders of browsers that died, except those that a run still needs."""
    root = settings.home() / "scratch"
    for path in root.iterdir() if root.is_dir() else []:
        if path.is_dir() and path not in needed:
            with suppress(Timeout):
                with _lock(path):
                    pass
                _remove(path)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.with_suffix(".lock").unlink()
