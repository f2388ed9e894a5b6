"""Makes sure that brow-use finds a browser, and installs one where there is none. Runs in the project's venv."""

import os
import platform
import shutil
import subprocess
import sys
from contextlib import suppress

from brow_use.browser.executable import find_browser
from brow_use.model.errors import BrowserError
from brow_use.workspace import settings


def main() -> None:
    try:
        _find()
    except BrowserError as error:
        if settings.browser_executable():  # The user named one, so installing another would not help.
            sys.exit(str(error))
        _install()


def _install() -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        for command in _install_commands():
            print("No browser yet. Running:", *command, file=sys.stderr)
            subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
        _find()
    except (subprocess.CalledProcessError, BrowserError):
        sys.exit("Could not install a browser. Install Chrome, Chromium or Edge, or set BROW_USE_BROWSER.")


def _find() -> str:
    with suppress(BrowserError):
        return find_browser()  # Spares the second that Playwright takes to start.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return find_browser(playwright.chromium.executable_path)


def _install_commands() -> list[list[str]]:
    may_use_apt = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get")
    # Debian itself only: Ubuntu's package of that name is a stub for a snap.
    if may_use_apt and platform.freedesktop_os_release()["ID"] == "debian":
        packages = ["chromium", "fonts-liberation"]
        return [["apt-get", "update", "-qq"], ["apt-get", "install", "-qqy", "--no-install-recommends", *packages]]
    return [[sys.executable, "-m", "playwright", "install", *(["--with-deps"] if may_use_apt else []), "chromium"]]


if __name__ == "__main__":
    main()
