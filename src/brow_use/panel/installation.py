"""Registers the host with Chrome, and records what the host cannot find out there: Chrome gives it no shell."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from brow_use.bridge.pairing import EXTENSION_ID
from brow_use.model.errors import NotFoundError
from brow_use.model.record import Record
from brow_use.panel.agents import AGENTS
from brow_use.workspace import settings
from brow_use.workspace.files import private_folder, read_model, write_atomic

HOST_NAME = "dev.brow_use.panel"
_VERSION = 1
# Where the CLIs and their interpreters keep things. No key is ever recorded.
_PLACES = (
    "PATH CLAUDE_CONFIG_DIR CODEX_HOME OPENCODE_CONFIG OPENCODE_CONFIG_DIR PI_CODING_AGENT_DIR XDG_CONFIG_HOME "
    "XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME NODE_EXTRA_CA_CERTS SSL_CERT_FILE"
).split()
_LINUX = ("google-chrome", "chromium", "microsoft-edge", "google-chrome-beta", "BraveSoftware/Brave-Browser")
_MAC = ("Google/Chrome", "Chromium", "Microsoft Edge", "Google/Chrome Beta", "BraveSoftware/Brave-Browser")
_WINDOWS = (r"Google\Chrome", "Chromium", r"Microsoft\Edge")


class Installation(Record):
    version: int = _VERSION
    workspace: Path
    agents: dict[str, str]
    """The full path of each CLI that was found."""
    environment: dict[str, str] = {}
    manifests: list[Path] = []


def panel_folder() -> Path:
    return settings.home() / "panel"


def read_installation() -> Installation:
    if not _record().exists():
        raise NotFoundError("The side panel is not installed. Run `brow-use panel install` in your project's folder.")
    return read_model(_record(), Installation, _VERSION)


def install(workspace: Path, user_data_dirs: Sequence[Path] = ()) -> Installation:
    """Registers the host with the browsers in `user_data_dirs`, or else with each browser that this user has."""
    private_folder(panel_folder())
    manifest = {
        "name": HOST_NAME,
        "description": "The host of brow-use's side panel",
        "path": str(_write_launcher()),
        "type": "stdio",
        "allowed_origins": [f"chrome-extension://{EXTENSION_ID}/"],
    }
    if sys.platform == "win32":
        manifests = [panel_folder() / f"{HOST_NAME}.json"]
    else:
        folders = [folder.absolute() for folder in user_data_dirs] or _browser_folders()
        manifests = [folder / "NativeMessagingHosts" / f"{HOST_NAME}.json" for folder in folders]
    earlier = read_installation().manifests if _record().exists() else []
    found = {name: shutil.which(agent.about.command) for name, agent in AGENTS.items()}
    installation = Installation(
        workspace=workspace,
        agents={name: str(Path(path).absolute()) for name, path in found.items() if path},
        environment={name: os.environ[name] for name in _PLACES if os.environ.get(name)},
        manifests=list(dict.fromkeys([*earlier, *manifests])),
    )
    write_atomic(_record(), installation.model_dump_json(indent=2) + "\n", private=True)
    for path in manifests:
        write_atomic(path, json.dumps(manifest, indent=2) + "\n")
    _register(manifests[0])
    return installation


def uninstall() -> list[Path]:
    """Unregisters the host and returns the removed files. Chats, skills and schedules stay."""
    manifests = read_installation().manifests if _record().exists() else []
    removed = [path for path in (*manifests, _launcher(), _record()) if path.exists()]
    for path in removed:
        path.unlink()
    _register(None)
    return removed


def _record() -> Path:
    return panel_folder() / "installation.json"


def _launcher() -> Path:
    return panel_folder() / ("host.bat" if sys.platform == "win32" else "host.sh")


def _write_launcher() -> Path:
    home, start = str(settings.home()), "-P -m brow_use panel host"
    if sys.platform == "win32":
        script = f'@echo off\r\nset "BROW_USE_HOME={home}"\r\n"{sys.executable}" {start}\r\n'
    else:
        script = f"#!/bin/sh\nexport BROW_USE_HOME={shlex.quote(home)}\nexec {shlex.quote(sys.executable)} {start}\n"
    write_atomic(_launcher(), script)
    _launcher().chmod(0o700)
    return _launcher()


def _browser_folders() -> list[Path]:
    if sys.platform == "darwin":
        folders = [Path.home() / "Library" / "Application Support" / name for name in _MAC]
    else:
        folders = [Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / name for name in _LINUX]
    return [folder for folder in folders if folder.is_dir()] or folders[:1]


def _register(manifest: Path | None) -> None:
    """Adds or removes the registry keys through which browsers on Windows find the manifest."""
    if sys.platform == "win32":
        import winreg

        for browser in _WINDOWS:
            key = rf"Software\{browser}\NativeMessagingHosts\{HOST_NAME}"
            if manifest:
                winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, str(manifest))
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)
