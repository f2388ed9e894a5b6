"""Cuts parts out of a snapshot: what changed, what matches a search, and what fits in a reply."""

import re
from difflib import SequenceMatcher

from brow_use.aria.quoting import fenced

ROOM_FOR_ADVICE = 220

_REF = re.compile(r" @e\d+")
_HEADING = re.compile(r"h[1-6] ")
_REMOVED_SHOWN = 3


def changes(before: list[str], after: list[str]) -> list[str]:
    """Returns a diff: new lines after `+`, and removed lines after `-`, shortened and without their stale refs."""
    start = first_change(before, after)
    before, after = before[start:], after[start:]
    if same_end := first_change(before[::-1], after[::-1]):
        before, after = before[:-same_end], after[:-same_end]
    found: list[str] = []
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            continue
        gone, new = before[i1:i2], after[j1:j2]
        shown = gone if len(gone) <= _REMOVED_SHOWN else gone[: _REMOVED_SHOWN - 1]
        found += [f"- {_brief(line)}" for line in shown]
        if len(shown) < len(gone):
            found.append(f"- … and {len(gone) - len(shown)} more lines")
        margin = min((_depth(line) for line in new), default=0)
        found += [f"+ {line[margin:]}" for line in new]
    return found


def first_change(before: list[str], after: list[str]) -> int:
    """Returns the index of the first line that differs."""
    pairs = enumerate(zip(before, after, strict=False))
    return next((index for index, (old, new) in pairs if old != new), min(len(before), len(after)))


def matching(lines: list[str], search: str) -> tuple[list[str], int]:
    """Returns the lines that contain `search`, each with its heading and its ancestors, and the number of matches."""
    wanted = " ".join(search.casefold().split())
    kept: set[int] = set()
    around: list[int] = []
    heading = None
    count = 0
    for index, line in enumerate(lines):
        while around and _depth(lines[around[-1]]) >= _depth(line):
            around.pop()
        if _HEADING.match(line.lstrip()):
            heading = index
        elif heading is not None and _depth(line) < _depth(lines[heading]):
            heading = None
        if wanted in line.casefold():
            count += 1
            kept.update(around, [index], [] if heading is None else [heading])
            if around and lines[around[-1]].endswith((" rows)", " row)")):
                kept.add(around[-1] + 1)
        around.append(index)
    return [lines[index] for index in sorted(kept)], count


def paged(text: str, offset: int, max_chars: int, how: str = "", *, taken: int = 0) -> str:
    """Returns one fenced page of the text, within `max_chars` less `taken`, with a note on how to get the rest."""
    if offset and offset >= len(text):
        return f"There is nothing at offset {offset}: the text has {len(text)} characters."
    part, rest = _window(text, offset, max_chars and max(max_chars - taken - ROOM_FOR_ADVICE, max_chars // 2, 1))
    more = (
        ""
        if rest is None
        else f"\nCut: {len(text) - rest} of {len(text)} characters left. Go on with offset={rest}{how}."
    )
    return fenced(part) + more


def _window(text: str, offset: int, size: int) -> tuple[str, int | None]:
    """Returns up to `size` characters from `offset` (0 means all), cut at a line's end, and the next offset."""
    if not size or len(text) - offset <= size:
        return text[offset:], None
    end = text.rfind("\n", offset + size // 2, offset + size + 1)
    if end < 0:
        end = text.rfind(" ", offset + size // 2, offset + size + 1)
    return (text[offset:end], end + 1) if end > offset else (text[offset : offset + size], offset + size)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _brief(line: str) -> str:
    text = _REF.sub("", line.strip())
    return text if len(text) <= 100 else text[:100] + "…"
