"""Registers the plugin that ships with this package with Claude Code."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.workspace.files import write_atomic

_MARKETPLACE = "brow-use"
_PLUGIN = f"bu@{_MARKETPLACE}"
_SERVER = "plugin:bu:bu"
_TIMEOUT_SECONDS = 120


def install_plugin() -> list[str]:
    """Installs the plugin afresh, whatever was there before. Returns the lines to show."""
    server, source = _server_command(), _marketplace_folder()
    _claude("marketplace", "add", str(source))
    # `update` would keep its stored copy while the version is unchanged. This fails when nothing is installed.
    _claude("uninstall", _PLUGIN, check=False)
    _claude("install", _PLUGIN)
    lines = [f"Registered the plugin bu with Claude Code, from {source}.", f"Its server is {server}."]
    if (venv := os.environ.get("VIRTUAL_ENV")) and server.is_relative_to(venv):
        lines.append("That is on PATH only while its virtual environment is active: start Claude Code from there.")
    if _forget_start_failure():
        lines.append("Cleared Claude Code's memory of a failed start of the server.")
    return [*lines, "Start Claude Code anew, and try /bu:health."]


def uninstall_plugin() -> list[str]:
    """Removes the plugin, if it is there. Returns the lines to show."""
    if _MARKETPLACE not in _marketplaces():
        return ["The plugin bu is not registered with Claude Code."]
    _claude("marketplace", "remove", _MARKETPLACE)  # This uninstalls its plugins too.
    _forget_start_failure()
    return ["Removed the plugin bu from Claude Code."]


def _server_command() -> Path:
    """Returns the path of `brow-use`. It must be on PATH, since the plugin starts it by name."""
    if found := shutil.which("brow-use"):
        return Path(found).absolute()
    started_as = Path(sys.argv[0])
    folder = started_as.absolute().parent if started_as.stem == "brow-use" else sysconfig.get_path("scripts")
    raise NotFoundError(
        f"brow-use is not on PATH, so Claude Code could not start it. Add {folder} to PATH, "
        "then run `brow-use install-plugin`."
    )


def _marketplace_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # A wheel carries the files inside the package. An editable install runs from the checkout's src/.
    for folder in (package / "marketplace", package.parent.parent):
        if (folder / ".claude-plugin" / "marketplace.json").is_file():
            return folder
    raise NotFoundError(f"The plugin's files are missing from {package}. Install brow-use again.")


def _marketplaces() -> list[str]:
    listed = _claude("marketplace", "list", "--json")
    try:
        return [entry["name"] for entry in json.loads(listed)]
    except (ValueError, TypeError, KeyError):
        raise BrowUseError("Cannot read Claude Code's list of marketplaces. Update it and try again.") from None


def _claude(*arguments: str, check: bool = True) -> str:
    program = shutil.which("claude")
    if program is None:
        raise NotFoundError(
            "Claude Code's command, claude, is not on PATH. Install it, then run `brow-use install-plugin`."
        )
    shown = f"`claude plugin {' '.join(arguments)}`"
    try:
        done = subprocess.run(
            [program, "plugin", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BrowUseError(f"{shown} did not end in {_TIMEOUT_SECONDS} s. Run it yourself to see why.") from None
    except OSError as error:
        raise BrowUseError(f"Cannot start {program}: {error.strerror}. Install Claude Code again.") from None
    if check and done.returncode:
        cause = " ".join((done.stderr or done.stdout).split()) or f"exit status {done.returncode}"
        raise BrowUseError(f"{shown} failed: {cause}")
    return done.stdout


def _forget_start_failure() -> bool:
    """Clears Claude Code's record of a failed start, which blocks retries for 15 minutes even after a reinstall."""
    path = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "mcp-needs-auth-cache.json"
    try:
        remembered = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return False
    if not isinstance(remembered, dict) or _SERVER not in remembered:
        return False
    del remembered[_SERVER]
    write_atomic(path, json.dumps(remembered), private=True)
    return True
