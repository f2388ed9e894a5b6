"""Writes files atomically, and reads JSON files that people may have edited."""

import json
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from brow_use.model.errors import BrowUseError, DamagedFileError

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

_LOCK_SECONDS = 30
_BUSY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1) if os.name == "nt" else ()
_DRAFT = re.compile(r"\..+\.(\d{1,9})-[0-9a-f]{8}\.tmp")
_DRAFT_SECONDS = 24 * 3600


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a file to fill, which takes the place of `path` if the block succeeds."""
    draft = path.with_name(f".{path.name}.{os.getpid()}-{secrets.token_hex(4)}.tmp")
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600 if private else 0o666)
        try:
            yield draft
            _when_free(lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)


def _when_free(use: Callable[[], T]) -> T:
    """Windows refuses to replace a file that a reader or a virus scanner has open, and to open one in mid-replace."""
    for pause in _BUSY_PAUSES:
        try:
            return use()
        except PermissionError:
            time.sleep(pause)
    return use()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BrowUseError(f"Cannot write {path}: {error.strerror or error}. Fix that and try again.") from error


def remove_dead_drafts(folder: Path) -> None:
    """Deletes the temporary files that `replacing` left behind when its process was killed."""
    for draft in folder.glob(".*.tmp"):
        with suppress(OSError):
            named = _DRAFT.fullmatch(draft.name)
            if named and (_is_dead(int(named[1])) or time.time() - draft.stat().st_mtime > _DRAFT_SECONDS):
                draft.unlink()


def _is_dead(pid: int) -> bool:
    """Tells whether the process has certainly ended. On Windows it says no, since asking would end the process."""
    try:
        if os.name == "posix":
            os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def write_atomic(path: Path, content: str | bytes, *, private: bool = False) -> None:
    with replacing(path, private=private) as draft:
        draft.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def append_line(path: Path, line: str) -> None:
    """Appends a whole line or nothing, since half a line, as a full disk leaves it, would spoil the next one too."""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        size = path.stat().st_size if path.exists() else 0
        try:
            with path.open("ab") as file:
                file.write(line.encode("utf-8", "replace") + b"\n")
        except OSError:
            with suppress(OSError):
                os.truncate(path, size)
            raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from changing `path` meanwhile."""
    from filelock import FileLock, Timeout  # Slow to import, and the server needs it only after its start.

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise BrowUseError(f"Another process has held {path} for {_LOCK_SECONDS} s. End it and try again.") from None
    try:
        yield
    finally:
        lock.release()


def private_folder(path: Path) -> Path:
    path.mkdir(parents=True, exist_ok=True)
    if os.name == "posix":
        path.chmod(0o700)
    return path


def parse_json(data: bytes) -> Any:
    """Parses JSON, or raises a `ValueError` whose message can follow "Cannot read FILE: "."""
    try:
        return json.loads(data, object_pairs_hook=_unique_keys)
    except UnicodeDecodeError:
        cause = "it is not saved as UTF-8"
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON at line {error.lineno}, column {error.colno} ({_json_cause(error)})"
    except RecursionError:
        cause = "it is nested too deeply"
    raise ValueError(cause)


def read_model(path: Path, model: type[M], version: int) -> M:
    """Reads a JSON file whose format this release knows up to `version`."""
    try:
        data = parse_json(_when_free(path.read_bytes))
        found = data.get("version") if isinstance(data, dict) else None
        if isinstance(found, int) and found > version:
            raise DamagedFileError(f"{path} has format version {found}, from a later brow-use. Upgrade brow-use.")
        return model.model_validate(data)
    except ValidationError as error:
        cause = explain(error)
    except (ValueError, OSError) as error:
        cause = str(error)
    raise DamagedFileError(f"Cannot read {path}: {cause}. It was left as it is; fix it or move it away.")


def write_model(path: Path, model: BaseModel) -> None:
    write_atomic(path, model.model_dump_json(indent=2) + "\n")


def explain(error: ValidationError) -> str:
    """Returns the first few problems of a validation error, on one line."""
    problems = (
        (".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ").rstrip("."))
        for problem in error.errors()[:3]
    )
    return "; ".join(f"{place}: {message}" if place else message for place, message in problems)


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'"{key}" stands twice in one object')
        found[key] = value
    return found


def _json_cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "the file is empty"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest.startswith("```"):
        return "JSON has no Markdown fence"
    if rest.startswith(("'", "“", "”", "‘")):
        return "JSON needs straight double quotes"
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "a comma too many"
    return error.msg
