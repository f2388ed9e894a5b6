"""Finds the browser program to launch."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from brow_use.model.errors import BrowserError
from brow_use.workspace import settings

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
)
_LINUX_PROGRAMS = (
    "/opt/google/chrome/chrome",
    "/usr/bin/chromium",
    "/usr/bin/chromium-browser",
    "/opt/microsoft/msedge/msedge",
)
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)


def find_browser(bundled: str | None = None) -> str:
    """Returns the path of BROW_USE_BROWSER, else of Playwright's Chromium, else of an installed Chrome or Edge.

    `bundled` is `playwright.chromium.executable_path`, which Playwright gives whether or not the file is there.
    """
    if chosen := settings.browser_executable():
        if found := _program(chosen):
            return found
        raise BrowserError(
            f"BROW_USE_BROWSER is {chosen!r}, which is neither an executable file nor a command on PATH. "
            "Correct it, or unset it."
        )
    for candidate in (bundled, *_COMMANDS, *_usual_places()):
        if candidate and (found := _program(candidate)):
            return found
    raise BrowserError(
        f"No browser was found. Install Chrome, Chromium or Edge, or run `{sys.executable} -m playwright install "
        "chromium`, or set BROW_USE_BROWSER to a browser's executable."
    )


def _program(name: str) -> str | None:
    found = shutil.which(os.path.expanduser(name))  # noqa: PTH111 - Path would turn ./chrome into a command's name.
    # Not resolved: a snap's launcher is a link that tells by its own name what to start.
    return str(Path(found).absolute()) if found else None


def _usual_places() -> Iterator[str]:
    if sys.platform == "darwin":
        for app in _MAC_APPS:
            for folder in ("/Applications", "~/Applications"):
                yield f"{folder}/{app}.app/Contents/MacOS/{app}"
    elif sys.platform == "win32":
        for program in _WINDOWS_PROGRAMS:
            for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
                if folder := os.environ.get(variable):
                    yield str(Path(folder, program))
    else:
        yield from _LINUX_PROGRAMS
