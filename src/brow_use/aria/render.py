"""A tree as the lines of a snapshot: one for each meaningful thing, indented by one space for each level."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from brow_use.aria.quoting import defuse, plain, quoted
from brow_use.model.address import local_part, origin_of
from brow_use.model.tree import CELL_ROLES, DIALOG_ROLES, FIELD_ROLES, TABLE_ROLES, Node

_TRANSPARENT = frozenset({"document", "generic", "paragraph", "list", "caption", "figure", "term", "definition"})
_PLAIN_INPUTS = frozenset({"", "text", "search", "select", "textarea", "checkbox", "radio", "number", "range"})
_QUIET_STATES = frozenset({"clickable", "password", "footer"})
_LOOSE_PUNCTUATION = re.compile(r"(@e\d+) (?=[.,;)](?: |$))")
_LINE = 200
_OPTIONS_SHOWN = 12


@dataclass(slots=True)
class _Line:
    text: str
    depth: int = 0
    joins: bool = False
    """It holds only links and buttons, and may share a line with others that do."""


def render(tree: Node, *, urls_from: str | None = None, all_options: bool = False) -> list[str]:
    """An open dialog comes first. With `urls_from`, links show their addresses, short where on that origin."""
    renderer = _Renderer(urls_from, all_options)
    lines = []
    if tree.role == "document":
        for dialog in reversed([node for node in tree.walk() if node.role in DIALOG_ROLES]):
            lines += renderer.lines_of(dialog)
            renderer.done.add(id(dialog))
    lines += renderer.content([tree])
    return [" " * line.depth + line.text for line in lines]


def label(node: Node) -> str:
    """How messages refer to an element: `button "Save"`."""
    role = node.role
    if role == "generic":
        role = next((state for state in ("clickable", "draggable") if state in node.states), "element")
    if node.name:
        return f"{role} {quoted(node.name, 80)}"
    return f"{role} ({plain(node.hint)})" if node.hint else role


class _Renderer:
    def __init__(self, urls_from: str | None, all_options: bool) -> None:
        self._origin = None if urls_from is None else origin_of(urls_from)
        self._all_options = all_options
        self.done: set[int] = set()

    def content(self, children: list[Node | str]) -> list[_Line]:
        if not any(map(_row_of, children)):
            return self._flow(children)
        runs = groupby(children, _row_of)
        return [line for row, run in runs for line in (self._placed if row else self._flow)(list(run))]

    def _placed(self, cells: list[Node | str]) -> list[_Line]:
        """Writes a row of a table that has no roles, with a gap for each cell that is empty."""
        texts: defaultdict[int, list[str]] = defaultdict(list)
        for cell in cells:
            assert isinstance(cell, Node) and cell.place
            texts[cell.place[1]] += [line.text.replace("|", "\\|") for line in self._flow([cell])]
        return [_Line(" | ".join(" ".join(texts[column]) for column in range(max(texts) + 1)).strip())]

    def _flow(self, children: list[Node | str]) -> list[_Line]:
        if len(children) == 1:  # Most cells and paragraphs.
            [only] = children
            if isinstance(only, str) or _is_inline(only):
                return [_Line(self._inline(only), joins=_joins(only))]
        lines: list[_Line] = []
        run: list[Node | str] = []

        def add(line: _Line) -> None:
            last = lines[-1] if lines else None
            if last and last.joins and line.joins and last.depth == line.depth and len(last.text + line.text) < _LINE:
                last.text += ", " + line.text
            else:
                lines.append(line)

        def end_run() -> None:
            if not run:
                return
            if all(_joins(item) for item in run):
                for item in run:
                    add(_Line(self._inline(item), joins=True))
            else:
                add(_Line(_sentence(map(self._inline, run))))
            run.clear()

        term = False
        for child in children:
            if isinstance(child, str) or _is_inline(child):
                run.append(child)
            elif id(child) not in self.done:
                end_run()
                found = self.lines_of(child)
                if term and child.role == "definition" and len(found) == 1 and lines:
                    lines[-1] = _Line(f"{lines[-1].text.rstrip(':')}: {found[0].text}")
                else:
                    for line in found:
                        add(line)
                term = child.role == "term"
        end_run()
        return lines

    def lines_of(self, node: Node) -> list[_Line]:
        if node.role in TABLE_ROLES:
            return self._table(node)
        if node.role == "row":
            return self._row(node)
        if node.role == "code":
            return [_Line(f"` {defuse(line)}".rstrip()) for line in node.text().splitlines()]
        inner = self.content(node.children)
        if node.role == "heading":
            text = " ".join(line.text for line in inner) or plain(node.name)
            return [_Line(" ".join(filter(None, [f"h{node.level}", text, node.ref])))]
        if (node.role == "listitem" or node.repeated) and not node.ref:
            return _item(inner, bullet=node.role == "listitem")
        if not node.ref and not node.name and (node.role in _TRANSPARENT or node.role in CELL_ROLES):
            return inner
        if node.role in ("generic", "listitem") and node.ref and node.children and _says_its_name(node):
            node = node.model_copy(update={"name": ""})
            inner = inner if "scrollable" in node.states else _item(inner, bullet=False)
        head = self._head(node)
        if len(inner) == 1 and len(head) + len(inner[0].text) < _LINE * 2:
            return [_Line(f"{head}: {inner[0].text}")]
        return [_Line(head), *_indented(inner)]

    def _table(self, table: Node) -> list[_Line]:
        count = sum(1 for row in rows_of(table) if not is_header(row) and "footer" not in row.states)
        children = [
            c
            for c in table.children
            if isinstance(c, str) or c.role != "caption" or c.text() != table.name or c.elements()
        ]
        head = f"{self._head(table)} ({count} row{'' if count == 1 else 's'})"
        return [_Line(head), *_indented(self.content(children))]

    def _row(self, row: Node) -> list[_Line]:
        cells = [self.content(_inside_cell(child)) for child in row.children]
        marks = " ".join(filter(None, [row.ref and f"row {row.ref}", *self._states(row)]))
        if any(line.depth for cell in cells for line in cell):  # A table that only lays the page out.
            return ([_Line(marks)] if marks else []) + [line for cell in cells for line in cell]
        texts = []
        for child, cell in zip(row.children, cells, strict=True):
            text = " ".join(line.text for line in cell).replace("|", "\\|")
            if not isinstance(child, str):
                if not child.ref and child.states:
                    text += f" ({' '.join(child.states)})"
                if child.rowspan > 1:
                    text += f" (spans {child.rowspan} rows)"
                text += " |" * (min(child.colspan, 50) - 1)
            texts.append(text)
        return [_Line((f"{marks}: " if marks else "") + " | ".join(texts).strip())]

    def _inline(self, item: Node | str) -> str:
        if isinstance(item, str):
            return plain(item)
        head = self._head(item)
        return f"{head} ({plain(item.text())})" if item.children else head

    def _head(self, node: Node) -> str:
        role = node.role
        if role == "generic":
            role = "clickable" if "clickable" in node.states else "draggable" if "draggable" in node.states else "panel"
        parts = [role]
        if node.name:
            parts.append(quoted(node.name))
        if node.hint and not any(character.isalnum() for character in node.name):
            parts.append(f"({plain(node.hint)})")
        if node.ref:
            parts.append(node.ref)
        if node.input_type not in _PLAIN_INPUTS and (node.role in FIELD_ROLES or node.input_type == "file"):
            parts.append(f"type={node.input_type}")
        if node.value:
            parts.append(f"={quoted(node.value)}")
        elif node.placeholder and node.placeholder != node.name:
            parts.append(f"placeholder={quoted(node.placeholder)}")
        parts += [state for state in self._states(node) if state != role]
        if node.role in CELL_ROLES or node.role == "listitem":
            parts.append("clickable" if "clickable" in node.states else "")
        if node.options:
            shown = node.options if self._all_options or node.role == "listbox" else node.options[:_OPTIONS_SHOWN]
            left_out = (node.option_count or len(node.options)) - len(shown)
            more = f", {left_out} more" if left_out else ""
            parts.append(f"options: [{', '.join(quoted(option) for option in shown)}{more}]")
        if node.url and self._origin is not None:
            parts.append("→ " + plain(local_part(node.url) if origin_of(node.url) == self._origin != "" else node.url))
        return " ".join(filter(None, parts))

    @staticmethod
    def _states(node: Node) -> list[str]:
        return [state for state in node.states if state not in _QUIET_STATES]


def rows_of(table: Node) -> list[Node]:
    """A table's own rows, not those of tables inside it."""
    rows = []
    for child in table.elements():
        if child.role == "row":
            rows.append(child)
        elif child.role not in TABLE_ROLES:
            rows += rows_of(child)
    return rows


def cells_of(row: Node) -> list[Node]:
    return [cell for child in row.elements() for cell in ([child] if child.role in CELL_ROLES else cells_of(child))]


def is_header(row: Node) -> bool:
    if all(isinstance(child, str) or child.role == "cell" for child in row.children):
        return False
    cells = cells_of(row)
    return any(cell.role == "columnheader" for cell in cells) and not any(
        cell.role != "columnheader" and cell.text() and not _only_selects(cell) for cell in cells
    )


def _only_selects(cell: Node) -> bool:
    """Tells whether the cell holds nothing but a checkbox, as the one that selects all rows does."""
    return [child if isinstance(child, str) else child.role for child in cell.children] == ["checkbox"]


def _row_of(child: Node | str) -> tuple[int, ...]:
    return () if isinstance(child, str) or not child.place else child.place[:1]


def _is_inline(node: Node) -> bool:
    if node.role == "img":
        return not node.children
    if node.role in ("row", "heading") or not (node.is_control or "draggable" in node.states):
        return False
    return not node.children or (
        bool(node.name) and not any(inner.ref for child in node.elements() for inner in child.walk())
    )


def _inside_cell(cell: Node | str) -> list[Node | str]:
    if isinstance(cell, str) or cell.role not in CELL_ROLES or cell.ref or cell.name:
        return [cell]
    return cell.children or ([f"({cell.hint} icon)"] if cell.hint else [])


def _says_its_name(node: Node) -> bool:
    """A card is named by its text, which need not be given twice."""
    return bool(node.name) and set(node.name.split()) <= set(node.text().split())


def _joins(item: Node | str) -> bool:
    return not isinstance(item, str) and item.role not in FIELD_ROLES


def _sentence(parts: Iterable[str]) -> str:
    """Punctuation after a link stays next to it, as on the page."""
    return _LOOSE_PUNCTUATION.sub(r"\1", " ".join(parts))


def _indented(lines: list[_Line]) -> list[_Line]:
    return [_Line(line.text, line.depth + 1) for line in lines]


def _item(lines: list[_Line], *, bullet: bool) -> list[_Line]:
    """An entry of a list, or a card: on one line where it is small."""
    if not lines or (len(lines) == 1 and lines[0].joins):
        return lines
    if (
        not any(line.depth or line.text.startswith(("- ", "`")) for line in lines)
        and sum(len(line.text) for line in lines) < _LINE
    ):
        lines = [_Line(" · ".join(line.text for line in lines))]
    return [_Line(f"- {lines[0].text}"), *_indented(lines[1:])] if bullet else lines
