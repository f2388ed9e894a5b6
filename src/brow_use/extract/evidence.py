"""Reads from a screen's pages what the map does not keep, and what its resource and its name depend on."""

import re
from dataclasses import dataclass, field

from brow_use.aria.panes import all_columns
from brow_use.aria.render import cells_of, is_header, rows_of
from brow_use.aria.rows import RowGroup, data_groups
from brow_use.aria.summary import main_heading_node, own_nodes
from brow_use.extract.visible import first_line, visible_label
from brow_use.identity.articles import is_article
from brow_use.identity.shape import screen_root, shape_of
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.control import Control
from brow_use.model.step import PageState, Request
from brow_use.model.tree import TABLE_ROLES, Node
from brow_use.text.labels import is_label, label, may_hold_data

_REMARKS = 10
_LONGEST_REMARK = 80
_FIGURE = re.compile(r"\W*(\d[\d.,\s]*\S{0,3})?")


@dataclass
class Evidence:
    """What a screen's pages showed, beyond what the map keeps of them."""

    heading: str = ""
    """The painted words of its main heading, or of a dialog's title."""
    is_of_section: bool = False
    """Whether that heading is only the first of several of its rank, and so may name no more than a section."""
    subheading: str = ""
    """The second painted line of that heading."""
    headline: str = ""
    tabs: list[str] = field(default_factory=list)
    """The labels of its selected tabs. For a screen that a tab opens, that one comes last."""
    columns: list[str] = field(default_factory=list)
    """Those of its widest table."""
    has_totals: bool = False
    """Whether that table has nothing but figures beside its first column, as a report has."""
    selects: bool = False
    """Whether that table has checkboxes to select its rows."""
    rows: int = 0
    """The length of its longest table or list."""
    values: set[str] = field(default_factory=set)
    """The texts that its fields held at first."""
    remarks: list[str] = field(default_factory=list)
    """The first short texts of its content."""
    captions: dict[str, str] = field(default_factory=dict)
    """By the name of a radio button or a checkbox, the words above its group."""
    opener: Control | None = None
    """The control that first led here."""
    source_id: str = ""
    """The screen that has the opener."""
    fetched_as: str = ""
    """The word before its record's id in a request that it sent: the "message" of `/api/message/7`."""
    hidden_entries: list[Control] = field(default_factory=list)
    """The links of its closed menus."""
    is_article: bool = False

    @classmethod
    def of(cls, page: PageState) -> "Evidence":
        root = screen_root(page.tree)
        nodes, is_dialog = list(own_nodes(root)), root is not page.tree
        tabs = {node.ref or node.name for node in nodes if node.role == "tab" and "selected" in node.states}
        is_title = not (is_dialog or may_hold_data(page.headline) or page.headline.islower())
        texts = (child for node in nodes if not node.is_control for child in node.children)
        heading = None if is_dialog else _page_heading(root, nodes)
        found = cls(
            heading=_dialog_title(root) if is_dialog else _painted(heading),
            is_of_section=bool(heading and sum(n.role == "heading" and n.level == heading.level for n in nodes) > 1),
            subheading=first_line((heading.painted or "").partition("\n")[2]) if heading else "",
            headline=first_line(page.headline) if is_title else "",
            tabs=[visible_label(c) for c in page.controls if c.role == "tab" and (c.ref or c.name) in tabs],
            values={node.value for node in nodes if node.role == "textbox" and node.value},
            remarks=[text for text in texts if isinstance(text, str) and len(text) < _LONGEST_REMARK][:_REMARKS],
            captions=_choice_captions(root),
            hidden_entries=[link.as_control() for link in page.hidden_links if link.in_menu],
            is_article=is_article(page.tree, shape_of(page.url, page.tree)),
        )
        found.note_tables(page)
        return found

    def note_requests(self, url: str, requests: list[Request]) -> None:
        ids = [part for part in parse_url(url).segments[-1:] if is_id(part)]
        paths = (parse_url(request.url).segments for request in requests if request.resource_type in ("xhr", "fetch"))
        self.fetched_as = next((path[-2] for path in paths if len(path) > 1 and [path[-1]] == ids), "")

    @property
    def lacks_table(self) -> bool:
        return not self.columns or not self.rows

    def note_tables(self, page: PageState) -> None:
        """A list may be empty on the first visit, and have its table on a later one."""
        for group in data_groups(screen_root(page.tree)):
            if _is_form(group):
                continue
            self.rows = max(self.rows, len(group.rows))
            unseen = _tool_headers(group.parent) if group.parent.role in TABLE_ROLES else set()
            columns = list(dict.fromkeys(label(name) for name in all_columns(group) if name and name not in unseen))
            if len(columns) > len(self.columns):
                texts = [cell.text() for row in group.rows[:10] for cell in cells_of(row)[1:]]
                is_plain = not any(node.is_control for row in group.rows[:10] for node in row.walk())
                # A report's figures may each be a link to the records that it counts.
                counts = [cell for row in group.rows[:10] for cell in cells_of(row)[1:] if cell.text().strip(" -–")]
                is_plain |= len(columns) > 2 and bool(counts) and all(map(_has_link, counts))
                self.columns, self.selects = columns, any(node.role == "checkbox" for node in group.parent.walk())
                self.has_totals = is_plain and bool(texts) and all(_FIGURE.fullmatch(text) for text in texts)


def _has_link(cell: Node) -> bool:
    return any(node.role == "link" for node in cell.walk())


def _painted(node: Node | None) -> str:
    return "" if node is None else node.name if node.painted is None else first_line(node.painted)


def _page_heading(root: Node, nodes: list[Node]) -> Node | None:
    """Returns the main heading. That of a frame, which may be a preview, counts only if the page has none."""
    framed = {id(inner) for node in nodes if node.role == "iframe" for inner in node.walk()}
    own = [node for node in nodes if node.role == "heading" and node.name and id(node) not in framed]
    main = main_heading_node(root)
    return min(own, key=lambda node: node.level) if own and id(main) in framed else main


def _dialog_title(dialog: Node) -> str:
    """Returns the dialog's heading, or else its name, or else its first text if that stands out as a title would."""
    heading = next((node for node in dialog.walk() if node.role == "heading"), None)
    seen = _painted(heading)
    if seen and (not dialog.name or seen in dialog.name or (heading is not None and heading.painted is not None)):
        return seen
    headline = first_line(dialog.painted or "")
    if dialog.name:
        return headline if headline and dialog.name.startswith(headline) else dialog.name
    return headline if dialog.text().lstrip("×✕ ").startswith(headline) else ""


def _choice_captions(root: Node) -> dict[str, str]:
    """Returns for each choice the last short text or the legend that came between it and the control before."""
    captions: dict[str, str] = {}
    caption, stack = "", list[Node | str]([root])
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            caption = node if is_label(node) else caption
        elif node.is_control:
            if node.role in ("radio", "checkbox"):
                captions.setdefault(node.name, caption)
            caption = ""
        else:
            caption = node.name if node.role in ("group", "radiogroup") and node.name else caption
            stack += node.children[::-1]
    return captions


def _is_form(group: RowGroup) -> bool:
    """Tells whether a table only lays out fields, as a search form or a pager may."""

    def has_field(part: Node) -> bool:
        return any(node.input_type in ("text", "select", "radio") for node in part.walk())

    if not group.rows:
        return has_field(group.parent) and any(map(may_hold_data, group.columns))
    has_link = any(node.url.startswith("http") for node in group.rows[-1].walk())
    return not has_link and sum(map(has_field, group.rows)) > len(group.rows) / 2


def _tool_headers(table: Node) -> set[str]:
    """Returns the names of the headers that hold only a checkbox or an icon's button, and so name no column."""
    rows = (row for row in rows_of(table) if is_header(row))
    tools = [(cell, cell.elements()) for row in rows for cell in cells_of(row) if len(cell.children) == 1]
    return {
        cell.text()
        for cell, inner in tools
        if inner and (inner[0].role == "checkbox" or (inner[0].role == "button" and cell.painted == ""))
    }
