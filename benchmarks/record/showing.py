"""Runs `brow-use record` with a real window, while a person does a task in it."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Error, sync_playwright

from benchmarks.apps.catalog.app import RealApp
from benchmarks.apps.serve import stop_group
from benchmarks.apps.shell import CommandError, settings_in
from benchmarks.record.person import Person, PersonError
from benchmarks.record.tasks import Task
from brow_use.bridge.pairing import pair
from brow_use.browser.switches import switches


def show(task: Task, app: RealApp, home: Path, screen: str) -> dict[str, Any]:
    """Returns the command's JSON. It takes the two ports after the app's, for DevTools and the extension."""
    eyes = f"--remote-debugging-port={app.port + 1}"
    window = home / "window"
    window.write_text(f'#!/bin/sh\nexec {shlex.quote(str(home / "chromium"))} {eyes} "$@"\n')
    window.chmod(0o700)
    # No password is given: the person types it.
    env = os.environ | settings_in(home) | {"DISPLAY": screen, "BROW_USE_BROWSER": str(window)}
    del env["BROW_USE_SECRET_PASSWORD"]
    argv = [sys.executable, "-m", "brow_use", "record", app.origin + app.path, "--title", task.title, "--json"]
    with ExitStack() as stack:
        files = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="files-")))
        (files / "minutes.txt").write_text("Minutes of the meeting.\n")
        if task.through_extension:
            stack.enter_context(_own_chrome(window, env, app.port + 2))
            argv.append("--session")
        log = home / "record.log"
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": stack.enter_context(log.open("w"))}
        child = stack.enter_context(subprocess.Popen(argv, cwd=home, env=env, start_new_session=True, **pipes))
        stack.callback(lambda: child.poll() is None and stop_group(child))
        while "Recording." not in log.read_text():
            if child.poll() is not None:
                raise CommandError(log.read_text().strip())
            time.sleep(0.1)
        with sync_playwright() as playwright:
            browser = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{app.port + 1}", no_defaults=True)
            person = Person(browser, screen, app.origin, files)
            try:
                task.perform(person, app)
            except (PersonError, Error) as error:
                with suppress(Exception):
                    from PIL import ImageGrab

                    ImageGrab.grab(xdisplay=screen).save(home / f"stuck {task.title}.png")
                raise PersonError(str(error)) from None
            if len(task.title) % 2:  # Both ends get their share.
                os.killpg(child.pid, signal.SIGINT)
            else:
                person.key("ctrl+w")
        output, _ = child.communicate(timeout=60)
        if child.returncode:
            raise CommandError(log.read_text().strip()[-1500:])
    return json.loads(output)


@contextmanager
def _own_chrome(executable: Path, env: dict[str, str], port: int) -> Iterator[None]:
    with patch.dict(os.environ, env):
        extension = pair(ports=[port], retry_seconds=0.3)
    with tempfile.TemporaryDirectory(prefix="chrome-", ignore_cleanup_errors=True) as profile:
        (preferences := Path(profile, "Default", "Preferences")).parent.mkdir()
        preferences.write_text('{"credentials_enable_service": false}')
        flags = [f"--user-data-dir={profile}", f"--load-extension={extension}", "--window-size=1300,950"]
        flags += ["--no-first-run", "--password-store=basic", *switches(has_display=False), "about:blank"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([executable, *flags], env=env, start_new_session=True, **quiet) as chrome:
            try:
                yield
            finally:
                stop_group(chrome)
