"""The BROW_USE_* environment variables. Each is read when it is needed."""

import os
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_data_path

from brow_use.model.errors import UsageError

WORKSPACE_VARIABLE = "BROW_USE_WORKSPACE"

_SECRET_PREFIX = "BROW_USE_SECRET_"


def workspace() -> Path | None:
    """Returns the workspace that the user named, if they did."""
    chosen = os.environ.get(WORKSPACE_VARIABLE)
    return Path(chosen).expanduser().absolute() if chosen else None


def name_workspace(folder: Path) -> None:
    """Makes the folder the workspace of this process, and of those that it starts."""
    os.environ[WORKSPACE_VARIABLE] = str(folder.expanduser().absolute())


def home() -> Path:
    """Returns the folder for what is private to the user: profiles, the pairing key and raw traces."""
    chosen = os.environ.get("BROW_USE_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("brow-use", appauthor=False)


def browser_executable() -> str | None:
    return os.environ.get("BROW_USE_BROWSER") or None


def cdp_endpoint() -> str | None:
    return os.environ.get("BROW_USE_CDP_ENDPOINT") or None


def headless() -> bool | None:
    return _switch("BROW_USE_HEADLESS")


def allow_local_urls() -> bool:
    """Tells whether `file:` and browser-internal URLs may be opened."""
    return bool(_switch("BROW_USE_ALLOW_LOCAL_URLS"))


def upload_folders() -> list[Path]:
    """Returns the folders, besides the workspace, from which files may be uploaded."""
    listed = os.environ.get("BROW_USE_UPLOAD_DIRS", "")
    return [Path(folder).expanduser().resolve() for folder in listed.split(os.pathsep) if folder]


def secrets() -> dict[str, str]:
    """Returns the values of the BROW_USE_SECRET_* variables, by their names."""
    return {k.removeprefix(_SECRET_PREFIX): v for k, v in os.environ.items() if k.startswith(_SECRET_PREFIX) and v}


def adopt_secrets(variables: Mapping[str, str]) -> None:
    """Takes over the secrets among another process's environment variables."""
    os.environ.update({name: value for name, value in variables.items() if name.startswith(_SECRET_PREFIX)})


def _switch(name: str) -> bool | None:
    value = os.environ.get(name, "").strip().lower()
    if not value:
        return None
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise UsageError(f"{name} is {value!r}. Set it to 1 or 0.")
    return value in ("1", "true", "yes", "on")
