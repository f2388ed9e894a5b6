"""Matches what a user asks for against an app's filters and values, and against the rows that were read. No I/O."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from brow_use.model.errors import UsageError
from brow_use.model.resource import Filter
from brow_use.results.shaping import ShapedTable
from brow_use.results.table import Table, all_cited, cited
from brow_use.text.inflection import singular
from brow_use.text.labels import folded
from brow_use.text.numbers import without_outer_numbers

_FILTER_BY = re.compile(r"^(filter )?by ", re.IGNORECASE)
_COMPARISONS = tuple("<>!~^$*")
ONLY_EQUAL = "A filter takes only NAME=VALUE. For a range or a sort order, export the rows and use a spreadsheet."


def filter_named(name: str, filters: Sequence[Filter], columns: Sequence[str]) -> Filter | None:
    """Returns the app's filter of that name: "Status" finds "By status". None stands for a column with no filter."""
    is_column = Table(list(columns)).has(name)
    is_known = is_column or any(folded(one.name) == folded(name) for one in filters)
    if name.rstrip().endswith(_COMPARISONS) and not is_known:
        raise UsageError(f"{cited(name + '=')} compares. {ONLY_EQUAL}")
    alike = [one for one in filters if folded(one.name) == folded(name)]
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
    raise UsageError(f"{problem}. Name one of: {all_cited(known)}.")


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
        if found := [index for index, form in enumerate(forms) if folded(form) == folded(wanted)]:
            return found[0] if len({values[index] for index in found}) == 1 else None
    return None


@dataclass
class RowTest:
    """What the app's own search and filters could not do, and is done to the rows instead."""

    values: dict[str, str] = field(default_factory=dict)
    """For a column's name, the value that its cell must have."""
    text: str = ""
    """What some cell must contain."""
    remarks: dict[str, str] = field(default_factory=dict, compare=False)
    """For a column's name, how its commas were read, where that decided on a row."""

    def __bool__(self) -> bool:
        return bool(self.values or self.text)

    def passing(self, shaped: ShapedTable, is_whole: bool = True) -> list[int]:
        """Returns the indexes of the rows that pass. A value that no row of a whole list has may be mistyped."""
        table, text = shaped.table, folded(self.text)
        kept = list(range(len(table.rows)))
        for name, value in self.values.items() if kept else ():
            having = self._having(shaped, name, value)
            if is_whole and not having:
                cells = all_cited(row[table.index_of(name)] for row in table.rows)
                raise UsageError(f"No row of the list has {cited(value)} as {cited(name)}. They have: {cells}.")
            kept = [index for index in kept if index in having]
        columns = [table.columns.index(name) for name in shaped.data_columns if name not in shaped.link_columns]
        return [index for index in kept if not text or any(text in folded(table.rows[index][c]) for c in columns)]

    def _having(self, shaped: ShapedTable, name: str, value: str) -> set[int]:
        """A cell has several values, such as tags, where the markup or the whole column shows that."""
        at, wanted = shaped.table.index_of(name), folded(value)
        cells, items = [row[at] for row in shaped.table.rows], shaped.items.get(shaped.table.columns[at], {})
        having = {
            index
            for index, cell in enumerate(cells)
            if wanted in map(folded, (cell, *cell.split("\n"), *items.get(index, ())))
        }
        parts = {index: [folded(part) for part in cell.split(", ")] for index, cell in enumerate(cells)}
        unsure = [index for index in parts if wanted in parts[index] and index not in having and index not in items]
        if not unsure:
            return having
        is_list = _are_lists(parts.values())
        verdict = "several values, and kept" if is_list else "one value, and left out"
        self.remarks[name] = f"In {cited(name)}, a cell such as {cited(cells[unsure[0]])} was taken for {verdict}."
        return having.union(unsure) if is_list else having


def _are_lists(cells: Collection[list[str]]) -> bool:
    """Tags take any place in their cells. In "Smith, John" and "Lyon, France", each place has its own values."""
    first, later = {parts[0] for parts in cells}, {part for parts in cells for part in parts[1:]}
    return 2 * len(first & later) >= len(later)
