"""Starts the background process of a name, and lists those that run."""

import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock

from brow_use.daemon.connection import SUFFIX, Connection, Message, folder
from brow_use.daemon.invocation import Launch
from brow_use.model.errors import BrowserError
from brow_use.workspace.files import private_folder

START_SECONDS = 60


def start(name: str, workspace: Path, launch: Launch) -> Connection:
    """Starts the process and connects to it. If another call has just started one, it connects to that."""
    place = private_folder(Path(folder()))
    log = place / f"{name}.log"
    with FileLock(place / f"{name}.starting"):
        if connection := Connection.to(name):
            return connection
        with log.open("wb") as errors:
            # With -P, no file of the workspace is taken for a module.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "brow_use.daemon.service", name, str(workspace), launch.model_dump_json()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                cwd=workspace,
                start_new_session=True,
                creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            )
        deadline = time.monotonic() + START_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if connection := Connection.to(name):
                return connection
            time.sleep(0.02)
        process.kill()
    raise BrowserError(f"The background process for the browser {name} did not start. The cause is in {log}.")


def running() -> list[Message]:
    """Returns the greeting of each process."""
    found = []
    for path in sorted(Path(folder()).glob(f"*{SUFFIX}")):
        if connection := Connection.to(path.name.removesuffix(SUFFIX)):
            found.append(connection.greeting)
            connection.close()
    return found
