"""Reads the texts of a page's main table."""

from brow_use.aria.panes import columns_by_row
from brow_use.aria.render import cells_of
from brow_use.aria.rows import data_groups
from brow_use.model.tree import Node
from brow_use.model.trial import MARKED


def columns_of(tree: Node, *, icons: bool = False) -> dict[str, list[str]]:
    """Returns the texts under each header of the widest table, without the rows that tests have made.

    With `icons`, a cell that has only a picture gives its name.
    """
    tables = (group for group in data_groups(tree) if group.columns)
    main = max(tables, key=lambda group: (len(group.columns), len(group.rows)), default=None)
    if main is None:
        return {}
    found: dict[str, list[str]] = {column: [] for column in main.columns if column}
    for row, columns in zip(main.rows, columns_by_row(main), strict=True):
        for column, text in _cells(row, columns, icons=icons).items() if not MARKED.search(row.text()) else ():
            found.setdefault(column, []).append(text)
    return found


def cells_by_column(tree: Node, row: Node) -> dict[str, str]:
    for group in data_groups(tree):
        for other, columns in zip(group.rows, columns_by_row(group), strict=True):
            if other is row:
                return _cells(row, columns)
    return {}


def _cells(row: Node, columns: list[str], *, icons: bool = False) -> dict[str, str]:
    cells = cells_of(row)
    if len(cells) != len(columns):  # "No results" has one cell for all.
        return {}
    return {
        column: _first_text(cell) or _icon(cell) * icons for column, cell in zip(columns, cells, strict=True) if column
    }


def _icon(cell: Node) -> str:
    return next((node.name for node in cell.walk() if node.role == "img"), "")


def _first_text(node: Node | str) -> str:
    """Returns a cell's first text. What follows is a subtitle or the row's actions, and an icon has no text."""
    if isinstance(node, str):
        return node.strip()
    if not node.children:
        return "" if node.role in ("img", "checkbox") or (node.facts and node.facts.unwritten) else node.name
    return next(filter(None, map(_first_text, node.children)), "")
