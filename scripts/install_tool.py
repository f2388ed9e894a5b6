"""Installs this checkout as the user's `brow-use` command, and prints the command's path. Needs only Python.

Each run installs the checkout as it now stands, whether or not its version has changed.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[1]
_COMMAND = "brow-use.exe" if os.name == "nt" else "brow-use"


def main() -> None:
    install = _with_uv if shutil.which("uv") else _with_pipx if shutil.which("pipx") else _with_venv
    try:
        print(install())
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Could not install brow-use: {error}")


def _with_uv() -> Path:
    _run("uv", "tool", "install", "--force", "--reinstall-package", "brow-use", "--python", sys.executable, _CHECKOUT)
    return Path(_ask("uv", "--color", "never", "tool", "dir", "--bin"), _COMMAND)


def _with_pipx() -> Path:
    # With --force, pipx ignores --python and warns; the variable serves for a first installation too.
    os.environ.setdefault("PIPX_DEFAULT_PYTHON", sys.executable)
    _run("pipx", "install", "--force", _CHECKOUT)
    return Path(_ask("pipx", "environment", "--value", "PIPX_BIN_DIR"), _COMMAND)


def _with_venv() -> Path:
    venv = Path.home() / ".local" / "share" / "brow-use-venv"
    programs = venv / ("Scripts" if os.name == "nt" else "bin")
    link = Path.home() / ".local" / "bin" / _COMMAND
    if os.name != "nt" and link.exists() and not link.is_symlink():
        sys.exit(f"{link} was put there by something else. Move it away and try again.")
    print(f"Installing brow-use in {venv}", file=sys.stderr)
    if not shutil.which("pip", path=programs) or not shutil.which("python", path=programs):
        _run(sys.executable, "-m", "venv", "--clear", venv)
    _run(programs / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", _CHECKOUT)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    if os.name == "nt":  # A link needs special rights there, and the launcher works from anywhere.
        shutil.copy(programs / _COMMAND, link)
    else:
        link.symlink_to(programs / _COMMAND)
    return link


def _run(*command: str | Path) -> None:
    subprocess.run([str(part) for part in command], stdout=sys.stderr, check=True)


def _ask(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


if __name__ == "__main__":
    main()
