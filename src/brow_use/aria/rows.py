"""Tells rows of data from a page's menus, toolbars and other lists of controls."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from brow_use.aria.render import cells_of, is_header, rows_of
from brow_use.model.tree import CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, TABLE_ROLES, Node
from brow_use.text.labels import has_letters
from brow_use.text.numbers import has_lone_number, without_numbers
from brow_use.text.sort_marks import SORT_MARKS

_ENTRY_ROLES = FIELD_ROLES - {"checkbox", "switch"}
_MENUS = CHROME_ROLES | {"menu", "tablist", "toolbar"}


@dataclass(frozen=True)
class RowGroup:
    """The rows of a table's body, or the items of a list that are alike."""

    parent: Node
    rows: list[Node]
    columns: list[str]


def data_groups(tree: Node) -> list[RowGroup]:
    """Returns the outermost tables and lists of data, in document order."""
    if tree.role in _MENUS:
        return []
    group = _table(tree) if tree.role in TABLE_ROLES else _list(tree)
    if group and tree.role in TABLE_ROLES:
        return [group]
    inside = {id(row) for row in group.rows} if group else set()
    nested = [found for child in tree.elements() if id(child) not in inside for found in data_groups(child)]
    return [group, *nested] if group else nested


def column_names(table: Node) -> list[str]:
    """Returns the names in the lowest header row. A group's caption or a pager may be written as one too."""
    rows = rows_of(table)
    headers = list(takewhile(is_header, dropwhile(lambda row: not is_header(row), rows)))
    cells = max(map(cells_of, reversed(headers)), key=lambda cells: len(cells) > 1, default=[])
    return [_header_text(cell) for cell in cells for _ in range(min(cell.colspan, 50))]


def pieces(node: Node) -> list[str]:
    """Returns the separate texts and names below a node, in order."""
    if not node.children:
        return [node.name] if node.name and node.role not in FIELD_ROLES and node.role != "img" else []
    return [piece for child in node.children for piece in ([child] if isinstance(child, str) else pieces(child))]


def _header_text(cell: Node) -> str:
    painted = [line for line in (cell.painted or "").splitlines() if has_letters(line)]
    said = [piece for piece in pieces(cell) if has_letters(piece)]
    # A sort button beside the text has a label for screen readers: "Title: Activate to sort".
    labels = {node.name for node in cell.walk() if node is not cell and node.facts and node.facts.unwritten}
    worded = painted[:1] or [piece for piece in said if piece not in labels or piece == cell.name] or said
    worded = [piece for piece in worded if not has_lone_number(piece)] or worded  # A header may hold the pager's count.
    return worded[-1].strip(f" {SORT_MARKS}") if worded else ""


def _table(table: Node) -> RowGroup | None:
    rows = [row for row in rows_of(table) if not is_header(row) and "footer" not in row.states]
    columns = column_names(table)
    if not columns and (len(rows) < 2 or any(_is_furniture(row) for row in rows)):
        return None
    return RowGroup(table, rows, columns)


def _list(parent: Node) -> RowGroup | None:
    items = [child for child in parent.elements() if child.repeated]
    if len(items) < 2:
        return RowGroup(parent, items, []) if items == parent.children and items and _is_lone_record(items[0]) else None
    if all(item.role == "row" for item in items):
        return None
    makeups = [_makeup(item) for item in items]
    usual, count = Counter(makeups).most_common(1)[0]
    if count < 2 or count < len(items) / 2:
        return None
    items = [item for item, makeup in zip(items, makeups, strict=True) if makeup >= usual or item.role != "generic"]
    if any(_is_furniture(item) for item in items):
        return None
    controls = [[node for node in item.walk() if node.is_control] for item in items]
    if sum(bool(found and found[0].facts and found[0].facts.in_menu) for found in controls) > len(items) / 2:
        return None
    firsts = [found[0] for found in controls if found]
    if (
        sum(bool(node.facts and node.facts.shapes_view) and not has_letters(node.name) for node in firsts)
        > len(items) / 2
    ):
        return RowGroup(parent, items, []) if any(len(pieces(item)) > 2 for item in items) else None  # It is a pager.
    if len(firsts) < 2:
        return RowGroup(parent, items, []) if items[0].role != "generic" or len(items) > 2 else None
    alike = Counter(without_numbers(node.url or node.name) for node in firsts).most_common(1)[0][1] > len(firsts) / 2
    siblings = len({node.url.rstrip("/").rpartition("/")[0] for node in firsts}) == 1 and bool(firsts[0].url)
    if items[0].role == "link":  # Cards that are links: records have numbered URLs, and a dashboard's tiles have not.
        is_data = sum(_is_numbered(item.url) for item in items) > len(items) / 2
    elif all(len(pieces(item)) <= 1 for item in items):  # Bare links or buttons: a menu, unless they look like records.
        is_data = bool(firsts[0].url) and alike
    else:
        is_data = alike or siblings or len(items) > 2
    return RowGroup(parent, items, []) if is_data else None


def _is_lone_record(item: Node) -> bool:
    """Tells whether a list's only item is a record: it has a text, and a button or a link to a numbered URL."""
    controls = [node for node in item.walk() if node.is_control]
    if item.role != "listitem" or _is_furniture(item) or any(node.facts and node.facts.in_menu for node in controls):
        return False
    has_own_text = bool(set(pieces(item)) - {piece for node in controls for piece in pieces(node)})
    is_flat = not any(node.role == "list" for node in item.walk())
    return has_own_text and is_flat and any(node.role == "button" or _is_numbered(node.url) for node in controls)


def _is_numbered(url: str) -> bool:
    return any(character.isdigit() for character in url.rstrip("/").rpartition("/")[2])


def _makeup(item: Node) -> frozenset[str]:
    return frozenset(node.role for node in item.walk() if node.is_control or node.role == "heading")


def _is_furniture(item: Node) -> bool:
    """Tells whether a repeated item is part of a form or of the layout, and so is no row of data."""
    nodes = list(item.walk())
    if any(node.role in TABLE_ROLES or node.role in DIALOG_ROLES or node.role in ("main", "tablist") for node in nodes):
        return True
    if item.role == "generic" and [child.role for child in item.elements()] == ["term", "definition"]:
        return True  # One of a record's own facts, not a record.
    controls = [node for node in nodes if node.is_control]
    if item.role == "generic" and len(controls) > 12:
        return True
    is_choice = bool(controls) and all(node.role in FIELD_ROLES for node in controls)
    return is_choice or any(node.role in _ENTRY_ROLES for node in controls)
