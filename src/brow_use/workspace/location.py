"""Finds the folder that is the workspace."""

import logging
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from brow_use.model.errors import UsageError
from brow_use.workspace import settings

HOW_TO_NAME = (
    f"Name the project's folder with --workspace DIR, or with {settings.WORKSPACE_VARIABLE} in the `env` of the MCP "
    "client's settings; for the side panel, run `brow-use panel install` there."
)

_MARK = Path(".brow-use", "apps.json")
_log = logging.getLogger(__name__)


def find_root() -> Path:
    """Returns the folder that the user named, else the nearest one upwards that has apps, else the current one."""
    if named := settings.workspace():
        if not named.is_dir():
            # A mistyped name must not start a second workspace, which lacks the app's `exclude`.
            raise UsageError(
                f"The workspace {named} is no folder. Create it, or correct --workspace or "
                f"{settings.WORKSPACE_VARIABLE}."
            )
        return named.resolve()
    current = Path.cwd().resolve()
    nearest = nearest_with_apps(current) or current
    if nearest == current:
        return current
    if is_general_folder(nearest):
        _say_once(f"{nearest / _MARK} is ignored, as {nearest} is no project's folder. To use it, give --workspace.")
        return current
    _say_once(f"The workspace is {nearest}, above the current folder. Printed paths are relative to it.")
    return nearest


def nearest_with_apps(start: Path) -> Path | None:
    return next((folder for folder in (start, *start.parents) if _has_apps(folder)), None)


def is_general_folder(folder: Path) -> bool:
    """Tells whether the folder holds much besides one project: the root, the home folder or one above it, /tmp."""
    folder = folder.resolve()
    with suppress(OSError, RuntimeError):  # A user may have no home folder.
        # The sticky bit marks a folder in which every user may leave files.
        if folder.stat().st_mode & stat.S_ISVTX or Path.home().resolve().is_relative_to(folder):
            return True
    return folder in (folder.parent, Path(tempfile.gettempdir()).resolve())


def _has_apps(folder: Path) -> bool:
    try:
        return (folder / _MARK).is_file()
    except OSError:
        return False


@cache
def _say_once(message: str) -> None:
    _log.warning(message)
