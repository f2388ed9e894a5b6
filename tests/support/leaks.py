"""Looks for a secret in files. It decodes what it finds, where the product encodes what it looks for."""

import base64
import html
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, unquote_plus

_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|["\\/nrt])')
_LAYERS = 3


def find_secret(path_or_folder: Path | str, value: str) -> list[str]:
    """The files and zip entries that hold `value`: plain, escaped for JSON, HTML or a URL, or in base64."""
    root = Path(path_or_folder)
    if not root.exists():
        raise FileNotFoundError(root)
    files = sorted(path for path in root.rglob("*") if path.is_file()) if root.is_dir() else [root]
    contents = (entry for path in files for entry in _contents(str(path), path.read_bytes()))
    return [name for name, data in contents if _holds(name, value) or _holds(data.decode("utf-8", "replace"), value)]


def _contents(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    if not data.startswith(b"PK\x03\x04"):
        yield name, data
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.namelist():
            yield from _contents(f"{name}!{entry}", archive.read(entry))


def _holds(text: str, value: str) -> bool:
    seen, layer = {text}, {text}
    for _ in range(_LAYERS):
        layer = {decode(t) for t in layer for decode in (_unescape, html.unescape, unquote, unquote_plus)} - seen
        seen |= layer
    if any(value in variant for variant in seen):
        return True
    wanted = value.encode()
    long_enough = re.compile(f"[A-Za-z0-9+/_-]{{{len(wanted) * 4 // 3},}}")
    runs = {run for variant in seen for run in long_enough.findall(variant)}
    return any(wanted in _from_base64(run[start:]) for run in runs for start in range(4))


def _unescape(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)

    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _from_base64(run: str) -> bytes:
    return base64.urlsafe_b64decode(run + "A" * (-len(run) % 4))
