"""Runs brow-use's shell commands as a user does, in a throwaway workspace."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.apps.catalog.app import PASSWORD
from benchmarks.apps.serve import stop_group


class CommandError(Exception):
    pass


def settings_in(home: Path) -> dict[str, str]:
    """Returns the environment for a command or a server in a folder that `throwaway_home` made."""
    return {
        "BROW_USE_HOME": str(home / "state"),
        "BROW_USE_WORKSPACE": str(home),
        "BROW_USE_BROWSER": str(home / "chromium"),
        "BROW_USE_HEADLESS": "1",
        "BROW_USE_SECRET_PASSWORD": PASSWORD,
    }


def suite_environment(home: Path, origin: str, password: str = PASSWORD) -> dict[str, str]:
    """Returns the whole environment for a runner of generated tests."""
    own = {"BASE_URL": origin, "BROW_USE_SECRET_PASSWORD": password, "BROW_USE_BROWSER": str(home / "test-browser")}
    return os.environ | own


def brow_use(home: Path, *arguments: object, seconds: float, password: str = PASSWORD) -> dict[str, Any]:
    """Returns the command's JSON, whatever its exit status."""
    argv = [sys.executable, "-m", "brow_use", *map(str, arguments), "--json"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = os.environ | settings_in(home) | {"BROW_USE_SECRET_PASSWORD": password}
    with subprocess.Popen(argv, cwd=home, env=env, start_new_session=True, **pipes) as child:
        try:
            output, errors = child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise CommandError(f"brow-use {arguments[0]} took more than {seconds:.0f} s.") from None
        finally:
            if child.poll() is None:
                stop_group(child)
    answer: dict[str, Any] = json.loads(output or "{}")
    if not answer.keys() & {"sessionId", "notCompared", "tasks"} and child.returncode:
        last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise CommandError(last_line or str(answer))
    return answer
