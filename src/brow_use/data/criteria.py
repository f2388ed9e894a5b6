"""Matches what a user asks for against an app's filters and values, and against the rows that were read. No I/O."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from brow_use.model.errors import UsageError
from brow_use.model.resource import Filter
from brow_use.results.table import Table, cited
from brow_use.text.inflection import singular
from brow_use.text.numbers import without_outer_numbers

_MOST_TOLD = 30
_FILTER_BY = re.compile(r"^(filter )?by ", re.IGNORECASE)


def filter_named(name: str, filters: Sequence[Filter], columns: Sequence[str]) -> Filter | None:
    """Returns the app's filter of that name: "Status" finds "By status". None stands for a column with no filter."""
    is_column = Table(list(columns)).has(name)
    alike = [one for one in filters if _folded(one.name) == _folded(name)]
    alike = alike or [one for one in filters if is_called(one.name, name)]
    # Beside the column Price, "Max price" is another question.
    if not (alike or is_column):
        alike = [one for one in filters if _words(name) and set(_words(name)) <= set(_words(one.name))]
    if len(alike) == 1:
        return alike[0]
    if is_column or not (alike or columns):  # The columns of cards are known only once they are read.
        return None
    problem = f"Several filters fit {cited(name)}" if alike else f"There is no filter or column {cited(name)}"
    known = [one.name for one in alike] or [*(one.name for one in filters), *columns]
    raise UsageError(f"{problem}. Name one of: {told(known)}.")


def is_called(label: str, name: str) -> bool:
    """Tells whether a label is the name, apart from its case, a plural and a leading "Filter by"."""
    return bool(_words(name)) and _words(name) in (_words(label), _words(_FILTER_BY.sub("", label)))


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", text.casefold())]


def value_named(wanted: str, values: Sequence[str]) -> int | None:
    """Returns the index of the value, in any case and with or without its count: "open" finds "Open (12)"."""
    if wanted in values:
        return values.index(wanted)
    for forms in (values, [without_outer_numbers(value) for value in values]):
        if found := [index for index, form in enumerate(forms) if _folded(form) == _folded(wanted)]:
            return found[0] if len({values[index] for index in found}) == 1 else None
    return None


def told(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(map(cited, distinct[:_MOST_TOLD])) + (", …" if len(distinct) > _MOST_TOLD else "")


@dataclass
class RowTest:
    """What the app's own search and filters could not do, and is done to the rows instead."""

    values: dict[str, str] = field(default_factory=dict)
    """For a column's name, the value that its cell must have."""
    text: str = ""
    """What some cell must contain."""

    def __bool__(self) -> bool:
        return bool(self.values or self.text)

    def passing(self, table: Table, searched: Sequence[str], is_whole: bool = True) -> list[int]:
        """Returns the indexes of the rows that pass. A value that no row of a whole list has may be mistyped."""
        kept = list(range(len(table.rows)))
        for name, value in self.values.items() if kept else ():
            cells = [row[table.index_of(name)] for row in table.rows]
            having = {index for index, cell in enumerate(cells) if _folded(value) in _values_in(cell)}
            if is_whole and not having:
                raise UsageError(f"No row of the list has {cited(value)} as {cited(name)}. They have: {told(cells)}.")
            kept = [index for index in kept if index in having]
        columns, text = [table.columns.index(name) for name in searched], _folded(self.text)
        return [index for index in kept if not text or any(text in _folded(table.rows[index][c]) for c in columns)]


def _values_in(cell: str) -> set[str]:
    """A cell may hold several, such as tags."""
    return {_folded(cell), *map(_folded, re.split(r"\n|, ", cell))}


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
