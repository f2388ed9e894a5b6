"""The evidence from which the navigation, the resources and the names are concluded."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from brow_use.aria.panes import all_columns
from brow_use.aria.render import cells_of, is_header, rows_of
from brow_use.aria.rows import RowGroup, data_groups
from brow_use.aria.summary import main_heading_node, own_nodes
from brow_use.extract.url_words import is_below
from brow_use.extract.visible import first_line, visible_label
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.model.resource import NavigationEntry
from brow_use.model.step import PageState
from brow_use.model.tree import TABLE_ROLES, Node
from brow_use.text.labels import is_label, label, may_hold_data

_FIGURE = re.compile(r"\W*(\d[\d.,\s]*\S{0,3})?")


@dataclass
class Evidence:
    """What a screen's pages showed, beyond what the map keeps of them."""

    heading: str = ""
    """The painted words of its main heading, or of a dialog's title."""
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
    hidden_entries: list[Control] = field(default_factory=list)
    """The links of its closed menus."""

    @classmethod
    def of(cls, page: PageState) -> "Evidence":
        root = screen_root(page.tree)
        nodes, is_dialog = list(own_nodes(root)), root is not page.tree
        tabs = {node.ref or node.name for node in nodes if node.role == "tab" and "selected" in node.states}
        found = cls(
            heading=_dialog_title(root) if is_dialog else _painted(_page_heading(root, nodes)),
            headline=""
            if is_dialog or may_hold_data(page.headline) or page.headline.islower()
            else first_line(page.headline),
            tabs=[visible_label(c) for c in page.controls if c.role == "tab" and (c.ref or c.name) in tabs],
            values={node.value for node in nodes if node.role == "textbox" and node.value},
            remarks=[
                text
                for node in nodes
                if not node.is_control
                for text in node.children
                if isinstance(text, str) and len(text) < 80
            ][:10],
            captions=_choice_captions(root),
            hidden_entries=[link.as_control() for link in page.hidden_links if link.in_menu],
        )
        found.note_tables(page)
        return found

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
                self.columns, self.selects = columns, any(node.role == "checkbox" for node in group.parent.walk())
                self.has_totals = is_plain and bool(texts) and all(_FIGURE.fullmatch(text) for text in texts)


@dataclass(frozen=True)
class Move:
    """A way from one screen to another."""

    control: Control
    source: Screen
    target: Screen
    edge: Edge


class Survey:
    def __init__(self, app_map: AppMap, evidence: dict[str, Evidence]) -> None:
        screens, edges = app_map.screens, app_map.edges
        self.screens = {screen.id: screen for screen in screens}
        self.pages = [screen for screen in screens if screen.kind == "page"]
        self.start = self.screens.get(app_map.start_screen_id or "")
        self.app_name = app_map.app.name
        self.user = app_map.app.username or ""
        self.entries: dict[str, list[NavigationEntry]] = {}
        """For each screen in the menu, its first entry and those above that."""
        self._entry_paths = {_path_pattern(self.start)} if self.start else set()
        self._roots: set[str] = set()
        self._listed: set[str] = set()
        self.evidence = evidence
        self.moves_from: dict[str, list[Move]] = defaultdict(list)
        self.moves_to: dict[str, list[Move]] = defaultdict(list)
        controls = {(screen.id, control.id): control for screen in screens for control in screen.controls}
        for edge in edges:
            control = controls.get((edge.source, edge.control_id))
            first = evidence[edge.target]
            if first.opener and first.source_id == edge.source and first.opener.id == edge.control_id:
                # The map's control may be another row's, or a namesake in another branch of a tree.
                kept = {"shared": control.shared, "via": control.via} if control else {}
                control = first.opener.model_copy(update=kept)
            elif control is None or (edge.row and edge.name != control.name and control.name):
                control = (control or Control(id="", role=edge.role)).model_copy(
                    update={"name": edge.name, "painted": None, "row": edge.row}
                )
            move = Move(control, self.screens[edge.source], self.screens[edge.target], edge)
            self.moves_from[edge.source].append(move)
            self.moves_to[edge.target].append(move)
        self.data: dict[str, set[str]] = {}
        """For each screen, the texts that are known to be its record's data."""
        for screen in screens:
            self.data[screen.id] = self._data_of(screen)

    def _data_of(self, screen: Screen) -> set[str]:
        """Takes the data from the URL, the fields, the row that led here, and the record from which that was."""
        own, source = self.evidence[screen.id], self.screens.get(self.evidence[screen.id].source_id)
        data = {part for part in parse_url(screen.url).segments if f"/{part}" not in screen.url_pattern} - {"#"}
        data |= {value for value in own.values if 1 < len(value) < 100}
        if source and (source.shows_record or source.kind != "page"):
            data |= self.data.get(source.id, set())
        if source and screen.kind == "dialog":  # A toolbar acts on the row that is selected.
            data |= {control.row.key for control in source.controls if control.row and control.row.column}
        if own.opener and (row := own.opener.row):
            data |= {row.key, *([own.opener.name] if row.varies and not row.is_action else [])}
        return data - {""}

    def note_navigation(self, navigation: list[NavigationEntry]) -> None:
        ways = [[entry] for entry in reversed(navigation)]
        while ways:
            way = ways.pop()
            if key := way[-1].screen_id:
                self.entries.setdefault(key, way)
            ways += [[*way, child] for child in reversed(way[-1].children)]
        # The user's own record may be in the menu, and is a row of its list all the same.
        rows = (
            move for moves in self.moves_to.values() for move in moves if move.control.row and not move.control.shared
        )
        self._listed = {
            m.target.id
            for m in rows
            if m.control.row and m.control.row.column and m.control.row.varies and m.target is not self.start
        }
        places = [
            self.screens[key] for key in self.entries if not (key in self._listed and self.screens[key].shows_record)
        ]
        self._entry_paths |= {
            _path_pattern(screen) for screen in places if "{" not in screen.url_pattern.partition("?")[2]
        }
        self._roots = {
            s.id for s in (*places, self.start) if s and sum(is_below(p, s) for p in places) > max(2, len(places) / 2)
        }

    def is_entry(self, screen: Screen) -> bool:
        """Tells whether the menu leads to the screen, or the user starts there."""
        return screen.id in self.entries or screen is self.start

    def is_record(self, screen: Screen) -> bool:
        """Tells whether the screen shows a record that the user chose. An entry of the menu leads to none."""
        is_in_query = "{" in screen.url_pattern.partition("?")[2]
        is_entry = (screen.id in self.entries and screen.id not in self._listed) or (
            _path_pattern(screen) in self._entry_paths and not is_in_query
        )
        return screen.shows_record and not is_entry

    def is_within(self, screen: Screen, other: Screen) -> bool:
        """Tells whether the screen's URL is below the other's, unless most of the app is."""
        return other.id not in self._roots and is_below(screen, other)

    def own_moves(self, screen: Screen) -> list[Move]:
        """Returns the moves from the screen's content, without those of the header and the sidebar."""
        moves = self.moves_from[screen.id]
        return [m for m in moves if m.control.row or not (m.control.shared or m.control.in_breadcrumb)]

    def tabs_of(self, screen: Screen) -> list[Screen]:
        return [tab for tab in self.screens.values() if tab.kind == "tab" and tab.parent_id == screen.id]


def _path_pattern(screen: Screen) -> str:
    return screen.url_pattern.partition("?")[0]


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
