"""Reads grids with pinned columns, which are drawn as panes side by side, each with its own header and rows."""

from collections.abc import Iterator

from brow_use.aria.render import cells_of, is_header
from brow_use.aria.rows import RowGroup, column_names
from brow_use.model.tree import TABLE_ROLES, Node


def columns_by_row(group: RowGroup) -> list[list[str]]:
    """Returns, for each row of the group, the names of the columns that it has cells for."""
    panes = list(_panes(group.parent)) if group.columns else []
    heads = [column_names(Node(role="table", children=[*rows])) for rows in panes if all(map(is_header, rows))]
    bodies = [rows for rows in panes if not any(map(is_header, rows))]
    widths = [sum(cell.colspan for cell in cells_of(rows[0])) for rows in bodies]
    is_split = len(heads) > 1 and widths == [len(names) for names in heads]
    own = {id(row): names for rows, names in zip(bodies, heads, strict=True) for row in rows} if is_split else {}
    return [own.get(id(row), group.columns) for row in group.rows]


def all_columns(group: RowGroup) -> list[str]:
    """Returns the columns of all panes, from left to right."""
    return [name for names in dict.fromkeys(map(tuple, columns_by_row(group))) for name in names] or group.columns


def _panes(node: Node) -> Iterator[list[Node]]:
    if rows := [child for child in node.elements() if child.role == "row"]:
        yield rows
    for child in node.elements():
        if child.role != "row" and child.role not in TABLE_ROLES:
            yield from _panes(child)
