"""The columns of a result that the app's `blur` setting covers."""

from collections.abc import Sequence
from dataclasses import replace

from brow_use.results.table import Table
from brow_use.text.labels import HIDDEN
from brow_use.text.personal import kinds_in, personal_data


def without_blurred(table: Table) -> Table:
    """Returns the table with each value of its blurred columns hidden."""
    hidden = [name in table.blurred for name in table.columns]
    rows = [[HIDDEN if cell and hide else cell for cell, hide in zip(row, hidden, strict=True)] for row in table.rows]
    return Table(table.columns, rows)


def with_personal_columns(table: Table, blur: Sequence[str], locale: str) -> Table:
    """Marks each column as blurred that holds data of a kind which `blur` names."""
    kinds = kinds_in(blur)
    personal = (
        name
        for index, name in enumerate(table.columns if kinds else ())
        if any(personal_data([row[index]], kinds, locale) for row in table.rows)
    )
    return replace(table, blurred=table.blurred.union(personal))


def blurred_values(table: Table) -> set[str]:
    indexes = [index for index, name in enumerate(table.columns) if name in table.blurred]
    return {row[index] for row in table.rows for index in indexes if row[index]}
