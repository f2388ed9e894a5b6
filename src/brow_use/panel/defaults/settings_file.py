"""A CLI's settings file. It may hold credentials, so no message quotes from it."""

import codecs
import json
import re
import shutil
import stat
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import tomlkit

from brow_use.model.errors import DamagedFileError, RefusedError
from brow_use.panel.defaults import jsonc
from brow_use.workspace.files import replacing

Key = tuple[str, ...]
Syntax = Literal["JSON", "JSONC", "TOML"]
_PARSERS: dict[Syntax, Callable[[str], Any]] = {"JSON": json.loads, "JSONC": jsonc.loads, "TOML": tomllib.loads}


class SettingsFile:
    def __init__(self, path: Path, syntax: Syntax) -> None:
        self.path, self.syntax = path, syntax
        self.content = path.read_bytes() if path.exists() else None
        """The bytes as they were read, or None if there is no file."""
        try:
            text = (self.content or b"").decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self._damaged("it is not saved as UTF-8") from None
        self._newline = "\r\n" if text.count("\r\n") == text.count("\n") > 0 else "\n"
        self.text = text.replace(self._newline, "\n")
        if syntax != "TOML" and not self.text.strip():
            self.text = "{}\n"
        self.values = self._parse()

    def get(self, *key: str) -> str | None:
        found: Any = self.values
        for depth, name in enumerate(key):
            if not isinstance(found, dict):
                raise self._damaged(f"{'.'.join(key[:depth]) or 'its content'} is not an object")
            if name not in found:
                return None
            found = found[name]
        if not isinstance(found, str | None):
            raise self._damaged(f"{'.'.join(key)} is not a string")
        return found

    def set(self, key: Key, value: str | None) -> None:
        """Changes a value in memory. None removes it."""
        if self.get(*key) == value:
            return
        if self.syntax == "TOML":
            self.text = _changed_toml(self.text, key[0], value)
        else:
            self.text = jsonc.changed(self.text, key, value)
        self.values = self._parse()

    def save(self, *, keep_empty: bool = True) -> None:
        """Writes the file that a symbolic link leads to, with its mode, its line endings and its byte order mark."""
        real = self.path.resolve()
        if real.exists() and not real.stat().st_mode & stat.S_IWUSR:
            raise RefusedError(f"{real} is read-only. Make it writable, or change it where it is generated.")
        if not keep_empty and self.text.strip() in ("", "{}"):
            real.unlink(missing_ok=True)
            return
        has_mark = (self.content or b"").startswith(codecs.BOM_UTF8)
        with replacing(real, private=True) as draft:
            draft.write_bytes(self.text.replace("\n", self._newline).encode("utf-8-sig" if has_mark else "utf-8"))
            if real.exists():
                shutil.copymode(real, draft)

    def _parse(self) -> Any:
        try:
            return _PARSERS[self.syntax](self.text)
        except (ValueError, RecursionError) as error:
            # The parser's own words may quote the file. Before Python 3.14, tomllib has the place only in them.
            place = re.findall(r"line (\d+),? column (\d+)", str(error))
            where = " at line {}, column {}".format(*place[-1]) if place else ""
            raise self._damaged(f"it is not valid {self.syntax}{where}") from None

    def _damaged(self, cause: str) -> DamagedFileError:
        return DamagedFileError(f"Cannot read {self.path}: {cause}. It was left as it is; fix it and try again.")


def _changed_toml(text: str, name: str, value: str | None) -> str:
    document = tomlkit.parse(text)
    if value is None:
        del document[name]
    elif name in document:
        document[name] = value
    else:  # It goes first. As the last key, it could come between a table and the comment above that.
        return tomlkit.dumps({name: value}) + text
    return document.as_string()
