"""Turns rows and cards as they were read into a table with named columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from brow_use.model.errors import UsageError
from brow_use.policy.action_words import ACTIONS
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.results.cards import Series, series_of_cards
from brow_use.results.feed import Feed
from brow_use.results.readings import Cell, Column, RawRow
from brow_use.results.table import Table, unique
from brow_use.text.sort_marks import SORT_MARKS

_SELECT = Lexicon(en="select, select all, select row, selected")
_EMPTY = Cell()


@dataclass(frozen=True)
class ShapedTable:
    table: Table
    """With the columns that hold no data too."""
    data_columns: list[str]
    link_columns: list[str]
    """Those of URLs."""
    guessed_columns: list[str]
    hidden_columns: list[str]
    items: dict[str, dict[int, list[str]]]
    """For a column's name and a row's index, the values of a cell whose markup shows that it has several."""

    def require(self, wanted: Sequence[str]) -> None:
        """Raises a UsageError for an unknown column, and offers only those that hold data."""
        try:
            self.table.only(wanted)
        except UsageError:
            self.table.only([*self.data_columns, *self.hidden_columns]).only(wanted)
            raise


def shape(columns: Mapping[int, Column], rows: Sequence[RawRow], feed: Feed | None = None) -> ShapedTable:
    """Each column with links gets a second, "<name> URL", after all others."""
    series = series_of_cards(rows, feed) if any(row.fields for row in rows) else _of_table(columns, rows)
    # A column that is left out must not take the plain name from one that is kept.
    order = sorted(series, key=lambda one: not one.is_data)
    for one, name in zip(order, unique(one.name for one in order), strict=True):
        one.name = name
    links: list[Series] = []
    for one in [
        Series("URL", [Cell(text=row.link) for row in rows if not row.across]),
        *(Series(f"{s.name} URL", [Cell(text=c.link, blurred=c.blurred) for c in s.cells], s.is_data) for s in order),
    ]:
        addresses = [cell.text for cell in one.cells]
        if any(addresses) and not any(addresses == [cell.text for cell in other.cells] for other in (*series, *links)):
            links.append(one)
    series += links
    named = dict(zip(unique(one.name for one in series), series, strict=True))
    table = Table(
        list(named),
        [[cell.text for cell in cells] for cells in zip(*(one.cells for one in series), strict=True)],
        frozenset(name for name, one in named.items() if any(cell.blurred for cell in one.cells)),
    )
    return ShapedTable(
        table,
        [name for name, one in named.items() if one.is_data],
        list(named)[len(series) - len(links) :],
        [name for name, one in named.items() if one.is_data and one.is_guess],
        [name for name, one in named.items() if one.is_hidden],
        {name: {i: cell.items for i, cell in enumerate(one.cells) if cell.items} for name, one in named.items()},
    )


def _of_table(columns: Mapping[int, Column], rows: Sequence[RawRow]) -> list[Series]:
    # One wide row in a table is a group's heading where the table begins with one, else a note on the row above.
    has_groups = bool(rows) and bool(rows[0].across)
    records: list[RawRow] = []
    groups: list[Cell] = []
    notes: list[Cell] = []
    group = _EMPTY
    for row in rows:
        if not row.across:
            records.append(row)
            groups.append(group)
            notes.append(_EMPTY)
        elif row.across == "heading" or has_groups:
            group = row.cells[0]
        elif (note := row.cells[0]).kind != "action":
            text = f"{notes[-1].text}\n{note.text}".strip()
            notes[-1] = Cell(text, notes[-1].link or note.link, blurred=notes[-1].blurred or note.blurred)
    columns, records = _with_labels_as_names(columns, records)
    series = [Series("Group", groups)] if any(cell.text for cell in groups) else []
    for index in sorted({*columns, *(index for row in records for index in row.cells)}):
        column, cells = columns.get(index, Column()), _with_buttons([row.cells.get(index, _EMPTY) for row in records])
        name = " / ".join(filter(None, (part.strip(f" {SORT_MARKS}") for part in column.names)))
        is_data = _is_data(name, column, cells) and bool(name or not column.hidden)
        is_hidden = is_data and column.hidden == "hidden"
        series.append(Series(name or f"Column {index + 1}", cells, is_data and not is_hidden, not name, is_hidden))
    if any(cell.text for cell in notes):
        series.append(Series("Details", notes))
    return series


def _with_labels_as_names(
    columns: Mapping[int, Column], records: list[RawRow]
) -> tuple[Mapping[int, Column], list[RawRow]]:
    """A table that stacks its cells on a narrow screen may begin each with a line that names it."""
    texts: defaultdict[int, list[str]] = defaultdict(list)
    for row in records:
        for index, cell in row.cells.items():
            if cell.text and cell.kind != "tick":
                texts[index].append(cell.text)
    labels = {index: column[0].partition("\n")[0] for index, column in texts.items()}
    are_labelled = all(text.partition("\n")[0] == labels[index] for index in texts for text in texts[index])
    with_values = sum(any("\n" in text for text in column) for column in texts.values())
    # Under a header of its own, a first line that all rows share is a value.
    names = {index: "".join(column.names[-1:]) for index, column in columns.items()}
    has_other_header = len(set(filter(None, names.values()))) > 1 and any(names.get(i) != labels[i] for i in labels)
    if len(records) < 2 or with_values < 2 or not are_labelled or has_other_header:
        return columns, records

    def unlabelled(index: int, cell: Cell) -> Cell:
        return replace(cell, text=cell.text.partition("\n")[2]) if index in labels else cell

    rows = [replace(row, cells={i: unlabelled(i, cell) for i, cell in row.cells.items()}) for row in records]
    return {index: Column([label.rstrip(" :")]) for index, label in labels.items()}, rows


def _with_buttons(cells: list[Cell]) -> list[Cell]:
    """Adds to each text the buttons after it, but for commands such as Copy, which all of the cells have."""
    labels = [set(cell.buttons) for cell in cells if cell.buttons]
    commands = set.intersection(*labels) if len(labels) > 1 else set()
    return [
        replace(cell, text=" ".join([cell.text, *kept]), kind="")
        if (kept := [label for label in cell.buttons if label not in commands])
        else cell
        for cell in cells
    ]


def _is_data(name: str, column: Column, cells: list[Cell]) -> bool:
    """The boxes that select rows are not, nor is a column of Edit buttons."""
    words, filled = words_of(name), [cell for cell in cells if cell.text]
    if all(cell.kind == "tick" for cell in filled) and (column.selects or _SELECT.is_all_of(words)):
        return bool(name) and not _SELECT.starts(words)
    if name and not ACTIONS.is_all_of(words):
        return True
    if all(cell.kind == "tick" for cell in filled):
        return any(cell.text != "false" for cell in filled)
    texts = {cell.text for cell in filled}
    is_repeated = len(texts) <= max(len(filled) // 4, 1) and len(filled) > 1
    return not (all(cell.kind == "action" for cell in filled) and (is_repeated or bool(name)))
