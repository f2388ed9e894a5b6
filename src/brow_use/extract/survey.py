"""The screens, the ways between them and the menu's entries, indexed for the rules that conclude from them."""

from collections import defaultdict
from dataclasses import dataclass

from brow_use.extract.evidence import Evidence
from brow_use.extract.url_words import has_variable, is_below
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.model.resource import NavigationEntry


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

    @staticmethod
    def data_in_url(screen: Screen) -> set[str]:
        return {part for part in parse_url(screen.url).segments if f"/{part}" not in screen.url_pattern} - {"#"}

    def _data_of(self, screen: Screen) -> set[str]:
        """Takes the data from the URL, the fields, the row that led here, and the record from which that was."""
        own, source = self.evidence[screen.id], self.screens.get(self.evidence[screen.id].source_id)
        data = self.data_in_url(screen) | {value for value in own.values if 1 < len(value) < 100}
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
        self._listed = {key for key, moves in self.moves_to.items() if any(map(_is_from_table, moves))}
        self._listed |= {page.id for page in self.pages if self.is_any_article(page)}
        self._listed -= {self.start.id} if self.start else set()
        entries = (self.screens[key] for key in self.entries)
        places = [screen for screen in entries if not (screen.shows_record and screen.id in self._listed)]
        self._entry_paths |= {_path_pattern(screen) for screen in places if not _has_record_in_query(screen)}
        most = max(2, len(places) / 2)
        self._roots = {s.id for s in (*places, self.start) if s and sum(is_below(p, s) for p in places) > most}

    def is_any_article(self, screen: Screen) -> bool:
        """Tells whether the screen stands for the articles of a wiki or the like, and not for one in the menu."""
        own = self.evidence[screen.id]
        is_plain_link = own.opener is not None and not (own.opener.is_menu_entry or own.opener.row)
        return own.is_article and is_plain_link and screen.url_pattern.rstrip("/").endswith("/{name}")

    def is_entry(self, screen: Screen) -> bool:
        """Tells whether the menu leads to the screen, or the user starts there."""
        return screen.id in self.entries or screen is self.start

    def is_record(self, screen: Screen) -> bool:
        """Tells whether the screen shows a record that the user chose. An entry of the menu leads to none."""
        is_entry = screen.id in self.entries and screen.id not in self._listed
        if self.is_any_article(screen):
            return True
        is_view_of_entry = _path_pattern(screen) in self._entry_paths and not _has_record_in_query(screen)
        return screen.shows_record and not is_entry and not is_view_of_entry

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


def _has_record_in_query(screen: Screen) -> bool:
    return has_variable(screen.url_pattern.partition("?")[2])


def _is_from_table(move: Move) -> bool:
    row = move.control.row
    return bool(row and row.column and row.varies) and not move.control.shared
