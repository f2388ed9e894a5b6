"""Brings the changes between two generated texts into a copy of the first that someone has edited."""

import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher

_HEADING = re.compile(r"(#{1,2}) +(.*?)\s*$")
_FENCE = re.compile(r" {0,3}(```|~~~)")

_Key = tuple[str, int]
_Change = tuple[int, int, list[str]]


@dataclass
class MergedText:
    text: str
    to_check: list[str] = field(default_factory=list)
    """The headings under which the app changed but the edited text was kept."""


def merge(base: str, edited: str, fresh: str) -> MergedText:
    """Merges section by section, then line by line. Where both changed the same lines, the edit stays."""
    old, ours, new = _sections(base), _sections(edited), _sections(fresh)
    _follow_renamed(old, ours)
    order = list(ours)
    previous = None
    for key in new:
        if key not in old and key not in ours:
            order.insert(order.index(previous) + 1 if previous else len(order), key)
        previous = key if key in order else previous
    to_check = [key[0] for key in old if key not in ours and key in new and _filled(new[key]) != _filled(old[key])]
    parts = []
    for key in order:
        if key not in ours or key not in old:
            lines = ours.get(key) or new[key]
        elif key not in new:
            lines = [] if _filled(ours[key]) == _filled(old[key]) else ours[key]
            to_check += [key[0]] * bool(lines)
        else:
            lines, clashed = _merge_lines(old[key], ours[key], new[key])
            to_check += [key[0]] * clashed
        parts.append("\n".join(lines).strip("\n"))
    return MergedText("\n\n".join(filter(None, parts)) + "\n", [title or "the top" for title in to_check])


def _sections(text: str) -> dict[_Key, list[str]]:
    """Splits the text into sections. The first has no name, so that the title may be reworded freely."""
    sections: dict[_Key, list[str]] = {("", 0): []}
    lines, counts, fenced = sections["", 0], Counter[str](), False
    for line in text.replace("\r\n", "\n").rstrip("\n").split("\n"):
        fenced ^= bool(_FENCE.match(line))
        if not fenced and (heading := _HEADING.match(line)) and heading[1] == "##":
            counts[heading[2]] += 1
            lines = sections[heading[2], counts[heading[2]]] = []
        lines.append(line)
    for lines in sections.values():
        while lines and not lines[-1].strip():
            lines.pop()
    return sections


def _follow_renamed(old: dict[_Key, list[str]], ours: dict[_Key, list[str]]) -> None:
    """Recognises a section whose heading was reworded by its picture, or by most of its lines."""
    renamed = {}
    for key in (key for key in old if key not in ours):
        body = set(_filled(old[key][1:]))
        for other in (other for other in ours if other not in old and other not in renamed):
            common = body & set(ours[other])
            if len(common) > len(body) / 2 or any(line.startswith("![") for line in common):
                renamed[other] = key
                break
    entries = [(renamed.get(key, key), lines) for key, lines in ours.items()]
    ours.clear()
    ours.update(entries)


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def _merge_lines(old: list[str], ours: list[str], new: list[str]) -> tuple[list[str], bool]:
    edits = _changes(old, ours)
    updates = [change for change in _changes(old, new) if change not in edits]
    taken = [update for update in updates if not any(_overlap(update, edit) for edit in edits)]
    lines = list(old)
    # From the end, so that positions hold. Of two insertions at one place, the update comes first: it may be a
    # table's next row.
    for start, end, replacement in sorted([*edits, *taken], key=lambda change: change[:2], reverse=True):
        lines[start:end] = replacement
    return lines, len(taken) < len(updates)


def _changes(old: list[str], new: list[str]) -> list[_Change]:
    changes: list[_Change] = []
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "replace" and i2 - i1 == j2 - j1:  # Line for line, so that one edited row holds up no other.
            changes += [(i1 + n, i1 + n + 1, [new[j1 + n]]) for n in range(i2 - i1)]
        elif kind != "equal":
            changes.append((i1, i2, new[j1:j2]))
    return changes


def _overlap(update: _Change, edit: _Change) -> bool:
    if update[0] == update[1]:  # A new row needs the table before it.
        return edit[0] < update[0] < edit[1] or (edit[1] == update[0] and edit[1] - edit[0] > 1)
    return update[0] < edit[1] and edit[0] < update[1]
