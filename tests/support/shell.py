"""Runs the real `brow-use` command."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

COMMAND = [sys.executable, "-m", "brow_use"]


def environment(home, **extra):
    """Without the developer's own settings, except for which browser to use."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("BROW_USE_") or k == "BROW_USE_BROWSER"}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Each of some 200 processes would compile the package anew.
    return kept | {"BROW_USE_HOME": str(home), "BROW_USE_HEADLESS": "1", **extra}


@dataclass
class Shell:
    cwd: Path
    home: Path

    def __call__(self, *arguments, status=0, **env):
        """Asserts the exit status. Keywords are environment variables."""
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.cwd,
            env=environment(self.home, **env),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **env):
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=self.cwd,
            env=environment(self.home, **env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
