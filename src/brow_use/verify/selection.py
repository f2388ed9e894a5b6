"""Narrows a verification to the checks that `--only` names."""

from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import PurePath

from brow_use.generate.source.files import SourceFile
from brow_use.model.errors import UsageError
from brow_use.verify.checks import Check


def selected(checks: Sequence[Check], patterns: Sequence[str], files: Sequence[SourceFile]) -> list[Check]:
    """Returns the checks that a pattern names by class, `Class.member` or file, or all where there is no pattern."""
    classes = [source_class.name for file in files if file.source for source_class in file.source.classes]
    for pattern in patterns:
        is_there = any(_is_file(file, pattern) for file in files) or any(fnmatchcase(c, pattern) for c in classes)
        if not is_there and not any(_is_named(check, pattern) for check in checks):
            near = get_close_matches(pattern, {name for check in checks for name in (check.class_name, check.title)})
            hint = f"Did you mean {', '.join(near)}?" if near else "Give a class, Class.member or a file's name."
            raise UsageError(f"--only {pattern} names no locator or method. {hint}")
    return [check for check in checks if not patterns or any(_is_named(check, pattern) for pattern in patterns)]


def _is_named(check: Check, pattern: str) -> bool:
    return _is_file(check.file, pattern) or any(fnmatchcase(name, pattern) for name in (check.class_name, check.title))


def _is_file(file: SourceFile, pattern: str) -> bool:
    return bool(PurePath(pattern).parts) and file.path.match(pattern)
