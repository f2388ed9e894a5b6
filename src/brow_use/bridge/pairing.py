"""The key that brow-use shares with the extension, and the copy of the extension that holds it.

Pairing is loading that copy into Chrome. So the key is never shown, typed or sent.
"""

import hashlib
import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from brow_use.model.errors import NotFoundError
from brow_use.model.record import Record
from brow_use.workspace import settings
from brow_use.workspace.files import locked, private_folder, read_model, write_atomic

# Chrome derives this from the `key` in the manifest.
EXTENSION_ID = "loemhnpbbmdbnmaajpobppgaloloaeki"
_FILE = "pairing.json"
_VERSION = 1
_RUN_TIME_FILES = (".js", ".html", ".css", ".png")


class Pairing(Record):
    """The key and the ports. The server and the extension read the same values, so they cannot disagree."""

    version: int = _VERSION
    key: str = Field(default_factory=lambda: secrets.token_hex(32), min_length=32, repr=False)
    ports: list[int] = Field(default_factory=lambda: list(range(28417, 28425)), min_length=1)
    retry_seconds: float = Field(default=3, gt=0)
    revision: str = ""
    """A digest of the extension's files. The extension reloads itself when it changes."""


def pairing_file() -> Path:
    return settings.home() / _FILE


def load_pairing() -> Pairing:
    """Reads the pairing file, and creates it with a new key if there is none."""
    path = pairing_file()
    with locked(path):
        if not path.exists():
            _write(path, Pairing())
        elif os.name == "posix":
            path.chmod(0o600)
        return read_model(path, Pairing, _VERSION)


def bundled_extension() -> Path:
    """Returns the folder of the extension as it ships, without a key: in the wheel, or at the root of a checkout."""
    here = Path(__file__).resolve()
    for folder in (here.parents[1] / "extension", here.parents[3] / "extension"):
        if (folder / "manifest.json").is_file():
            return folder
    raise NotFoundError("This installation of brow-use lacks the extension's files. Install brow-use again.")


def extension_files() -> dict[Path, bytes]:
    """Returns the files of the bundled extension that Chrome needs, by relative path."""
    source = bundled_extension()
    paths = (path for path in source.rglob("*") if path.suffix in _RUN_TIME_FILES or path.name == "manifest.json")
    return {path.relative_to(source): path.read_bytes() for path in sorted(paths)}


def pair(
    folder: Path | None = None,
    *,
    new_key: bool = False,
    ports: Sequence[int] | None = None,
    retry_seconds: float | None = None,
) -> Path:
    """Writes the paired copy of the extension, or brings it up to date, and returns the folder for Chrome to load.

    The copy is `brow-use-extension` inside `folder`, or inside our home. What is not given stays as it was.
    """
    before, files = load_pairing(), extension_files()
    pairing = Pairing(
        key=Pairing().key if new_key else before.key,
        ports=list(ports or before.ports),
        retry_seconds=retry_seconds or before.retry_seconds,
        revision=hashlib.sha256(b"".join(files.values())).hexdigest(),
    )
    copy = private_folder((folder or settings.home()).absolute() / "brow-use-extension")
    for name, content in files.items():
        write_atomic(copy / name, content)
    _write(pairing_file(), pairing)
    _write(copy / _FILE, pairing)
    return copy


def pairing_steps(folder: Path) -> list[str]:
    """Returns the steps by which the user loads the folder that `pair` returned."""
    return [
        "Open chrome://extensions in the Chrome profile that is signed in to your app.",
        'Turn on "Developer mode".',
        f'Click "Load unpacked" and choose {folder}.',
    ]


def _write(path: Path, pairing: Pairing) -> None:
    write_atomic(path, pairing.model_dump_json(indent=2) + "\n", private=True)
