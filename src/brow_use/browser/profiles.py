"""Named profiles: a browser's cookies and storage, kept between uses, with one holder at a time."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from brow_use.model.errors import BrowserError, NotFoundError
from brow_use.workspace import settings
from brow_use.workspace.files import private_folder, write_atomic
from brow_use.workspace.paths import safe_name


def profile_names() -> list[str]:
    folder = settings.home() / "profiles"
    return sorted(path.name for path in folder.iterdir() if path.is_dir()) if folder.is_dir() else []


class Profile:
    def __init__(self, name: str) -> None:
        self.name = safe_name(name, "a profile's name")
        profiles = private_folder(settings.home() / "profiles")
        self.folder = profiles / name
        self._holder = profiles / f".{name}.holder"
        self._cookies = self.folder / "session-cookies.json"
        self._saved: list[Any] | None = None
        # The system frees such a lock when its process dies.
        self._lock = FileLock(profiles / f".{name}.lock", timeout=0, thread_local=False)

    def hold(self, browser_id: int) -> Path:
        """Locks the profile for a browser, and returns the browser's data folder."""
        self._acquire()
        write_atomic(self._holder, f"{browser_id} {os.getpid()}")
        return private_folder(self.folder) / "chromium"

    def release(self) -> None:
        self._lock.release(force=True)

    def delete(self) -> None:
        if not self.folder.is_dir():
            known = ", ".join(profile_names()) or "none"
            raise NotFoundError(f"There is no profile {self.name!r}. Known profiles: {known}.")
        self._acquire()
        try:
            shutil.rmtree(self.folder)
        finally:
            self.release()

    def cookies(self) -> list[Any]:
        """Returns the cookies that we saved. Chromium drops session cookies, such as logins, when it closes."""
        with suppress(OSError, ValueError):
            return list(json.loads(self._cookies.read_bytes()))
        return []

    def save_cookies(self, cookies: list[Any]) -> None:
        if cookies != self._saved:
            write_atomic(self._cookies, json.dumps(cookies), private=True)
            self._saved = cookies

    def _acquire(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            holder = "another browser"
            with suppress(OSError, ValueError):
                browser_id, pid = self._holder.read_text().split()
                holder = f"browser {browser_id}" + ("" if int(pid) == os.getpid() else f" of process {pid}")
            raise BrowserError(
                f"Profile '{self.name}' already in use by {holder}. Close that, or use another profile."
            ) from None
