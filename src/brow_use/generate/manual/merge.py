"""Brings the changes between two generated texts into a copy of the first that someone has edited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from brow_use.generate.manual.sections import Key, Sections, filled, is_subsection, joined

_ALIKE = 0.6

_Change = tuple[int, int, list[str]]


@dataclass
class MergedText:
    text: str
    to_check: list[str] = field(default_factory=list)
    """The headings under which the app changed but the edited text was kept."""


def merge(old: Sections, ours: Sections, new: Sections) -> MergedText:
    """Merges section by section, then line by line. Where both changed the same lines, the edit stays."""
    to_check = [key[0] for key in old if key not in ours and key in new and filled(new[key]) != filled(old[key])]
    parts = []
    for key in _order(old, ours, new):
        if key not in ours or key not in old:
            lines = ours.get(key) or new[key]
        elif key not in new:
            lines = [] if filled(ours[key]) == filled(old[key]) else ours[key]
            to_check += [key[0]] * bool(lines)
        else:
            lines, clashed = _merge_lines(*(_with_gaps(sections[key]) for sections in (old, ours, new)))
            to_check += [key[0]] * clashed
        parts.append(lines)
    return MergedText(joined(parts), [title or "the top" for title in to_check])


def _order(old: Sections, ours: Sections, new: Sections) -> list[Key]:
    """Returns the new order, unless the writer has chosen one."""
    kept = [key for key in new if key in ours or key not in old]
    if [key for key in ours if key in old] != [key for key in old if key in ours]:
        order = list(ours)
        for index, key in enumerate(kept):
            if key not in order:
                order.insert(order.index(kept[index - 1]) + 1 if index else 0, key)
        return order
    order, following = kept, None
    for key in reversed(ours):
        if key not in new:
            order.insert(order.index(following) if following else len(order), key)
        # Before what has become a subsection, the writer's section would take that for a part of itself.
        if key not in new or is_subsection(ours[key]) or not is_subsection(new[key]):
            following = key
    return order


def _with_gaps(lines: list[str]) -> list[str]:
    """Joins each blank line to the next line, since a blank line alone says nothing about where it belongs."""
    return [found.removeprefix("\n") for found in re.findall(r"\s*\S[^\n]*", "\n".join(lines))]


def _merge_lines(old: list[str], ours: list[str], new: list[str]) -> tuple[list[str], bool]:
    edits = list(_changes(old, ours, is_edit=True))
    updates = [change for change in _changes(old, new, is_edit=False) if change not in edits]
    held = [*edits, *_held_tables(old, edits, updates)]
    taken = [update for update in updates if not any(_overlap(update, edit) for edit in held)]
    lines = list(old)
    # From the end, so that positions hold. Of two insertions at one place, the update comes first: it may be a
    # table's next row.
    for start, end, replacement in sorted([*edits, *taken], key=lambda change: change[:2], reverse=True):
        lines[start:end] = replacement
    known = {*pairwise(ours), *pairwise(new)}
    for index, (before, line) in enumerate(pairwise(list(lines)), 1):
        if (before, line) not in known and not line.startswith("\n") and _is_row(before) != _is_row(line):
            lines[index] = f"\n{line}"
    return lines, len(taken) < len(updates)


def _changes(old: list[str], new: list[str], *, is_edit: bool) -> Iterator[_Change]:
    """Yields the changes line for line where that is possible, so that one edited row holds up no other."""
    for kind, i1, i2, j1, j2 in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        for i in range(i1, i2):
            j = max(range(j1, j2), key=lambda j: _likeness(old[i], new[j]), default=None)
            if j is not None and _likeness(old[i], new[j]) >= _ALIKE:
                yield from _replacing(i1, i, new[j1:j], is_edit=is_edit)
                yield i, i + 1, [new[j]]
                i1, j1 = i + 1, j + 1
        yield from _replacing(i1, i2, new[j1:j2], is_edit=is_edit)


def _replacing(start: int, end: int, lines: list[str], *, is_edit: bool) -> list[_Change]:
    if end - start == len(lines):
        return [(start + n, start + n + 1, [line]) for n, line in enumerate(lines)]
    if is_edit or end - start <= 1:
        return [(start, end, lines)]
    return [*((n, n + 1, []) for n in range(start, end)), *([(end, end, lines)] if lines else [])]


def _likeness(old: str, new: str) -> float:
    if any(all(line.lstrip("\n").startswith(mark) for line in (old, new)) for mark in ("#", "![")):
        return 1
    if _is_row(old) and _is_row(new) and old.split("|")[1] == new.split("|")[1]:
        return 1
    return SequenceMatcher(None, old.split(), new.split(), autojunk=False).ratio()


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def _held_tables(old: list[str], edits: list[_Change], updates: list[_Change]) -> Iterator[_Change]:
    """Yields each edited table whose columns would change, since the edited rows fit only the old ones."""
    for is_table, group in groupby(range(len(old)), key=lambda index: _is_row(old[index])):
        start, end = (rows := list(group))[0], rows[-1] + 1
        is_edited = any((start < j and i < end) or (i == end and any(map(_is_row, new[:1]))) for i, j, new in edits)
        if is_table and is_edited and any(i <= start + 1 < j for i, j, _ in updates):
            yield start, end, []


def _overlap(update: _Change, edit: _Change) -> bool:
    if update[0] == update[1]:  # A new row needs the table before it.
        return edit[0] < update[0] < edit[1] or (edit[1] == update[0] and edit[1] - edit[0] > 1)
    return update[0] < edit[1] and edit[0] < update[1]
