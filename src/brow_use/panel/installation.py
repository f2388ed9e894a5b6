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
from brow_use.panel import variables
from brow_use.panel.agents import AGENTS
from brow_use.workspace import settings
from brow_use.workspace.files import private_folder, read_model, write_atomic

HOST_NAME = "dev.brow_use.panel"
_VERSION = 1
_BRAVE = "BraveSoftware/Brave-Browser"
_LINUX = ("google-chrome", "chromium", "microsoft-edge", "google-chrome-beta", _BRAVE)
_MAC = ("Google/Chrome", "Chromium", "Microsoft Edge", "Google/Chrome Beta", _BRAVE)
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


def find_agents() -> dict[str, str]:
    found = {name: shutil.which(agent.about.command) for name, agent in AGENTS.items()}
    return {name: str(Path(path).absolute()) for name, path in found.items() if path}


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
    installation = Installation(
        workspace=workspace,
        agents=find_agents(),
        environment=variables.to_record(os.environ),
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
        # cmd reads each line in the console's code page, and this file is UTF-8. chcp would swallow Chrome's input.
        home, python = home.replace("%", "%%"), sys.executable.replace("%", "%%")
        utf8 = r'"%SystemRoot%\System32\chcp.com" 65001 <nul >nul'
        script = f'@echo off\r\n{utf8}\r\nset "BROW_USE_HOME={home}"\r\n"{python}" {start}\r\n'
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
    found = [folder for folder in folders if folder.is_dir()]
    if sys.platform == "darwin":  # There Brave reads Chrome's manifests, and not its own.
        found = [folders[0] if folder.match(_BRAVE) else folder for folder in found]
    return list(dict.fromkeys(found)) or folders[:1]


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
