"""Words the edges of a map for a user, lists shared navigation once, and joins edges into routes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from brow_use.extract.copies import without_copies
from brow_use.extract.routes import cheapest_routes, edge_cost
from brow_use.extract.visible import visible_label
from brow_use.generate.manual.markdown import address, bold, sentence
from brow_use.generate.manual.wording import is_record_name, word_edge
from brow_use.model.appmap import AppMap, Edge
from brow_use.model.control import Control
from brow_use.model.resource import NavigationEntry
from brow_use.policy.meaning import judge_control
from brow_use.policy.words import SIGN_OUT


@dataclass(frozen=True, eq=False)
class Transition:
    edge: Edge
    phrase: str
    control: Control | None
    names_record: bool
    """Whether the control is a record's own name, which the reader's records will not have."""

    @property
    def shown_control(self) -> str:
        """The id of its control, or of the button of the closed menu that holds that."""
        return (self.control.via or [self.control.id])[0] if self.control else ""

    @property
    def is_shared(self) -> bool:
        return bool(self.control and self.control.shared)

    @property
    def is_breadcrumb(self) -> bool:
        return bool(self.control and self.control.in_breadcrumb)


class Transitions:
    def __init__(self, app_map: AppMap, *, with_copies: bool = False) -> None:
        """A screen that repeats another is taken for that one, unless `with_copies`."""
        self.app_map = app_map = app_map if with_copies else without_copies(app_map)
        self.screens = {screen.id: screen for screen in app_map.screens}
        self.start = app_map.start_screen_id or next(iter(self.screens), "")
        self.username, self._url = app_map.app.username, app_map.app.url
        self.navigation = app_map.navigation
        self.resources = {resource.id: resource for resource in app_map.resources}
        self.leaving: dict[str, list[Transition]] = defaultdict(list)
        self.arriving: dict[str, list[Transition]] = defaultdict(list)
        controls = {screen.id: {control.id: control for control in screen.controls} for screen in app_map.screens}
        self.menu_paths: dict[str, tuple[str, ...]] = {}
        """For each screen in the menu, the entries to go through. Links that only stand in for a menu are left out."""
        for top in app_map.navigation:
            shown = (controls.get(entry.source_id, {}).get(entry.control_id) for entry in top.walk())
            link = controls.get(top.source_id, {}).get(top.control_id)
            if link and not top.children and link.name.casefold() == (self.username or "\0").casefold():
                continue  # The entry is named after its screen, which is not what the reader sees.
            if any(control is None or control.is_menu_entry for control in shown):
                self.menu_paths = dict(reversed(list(_menu_paths([top], ())))) | self.menu_paths
        seen = set()
        for edge in app_map.edges:
            control = controls[edge.source].get(edge.control_id)
            if edge.evidence == "seen" and control and control.url and judge_control(control) == SIGN_OUT.verdict:
                continue  # Its URL may be a screen's with one more parameter.
            own = controls[edge.source]
            if control and (moved := _in_its_own_menu(control, self.menu_paths.get(edge.target, ()), own)):
                control, own = moved, own | {moved.id: moved}
            phrase = word_edge(edge, self.screens[edge.target], own)
            way = Transition(edge, phrase, control, is_record_name(edge, self.screens[edge.target]))
            if (key := (edge.source, edge.target, way.phrase, way.is_shared, way.is_breadcrumb)) not in seen:
                seen.add(key)
                self.leaving[edge.source].append(way)
                self.arriving[edge.target].append(way)
        self._phrases = Counter((source, phrase) for source, _, phrase in {key[:3] for key in seen})
        self._own_phrases = Counter((key[0], key[2]) for key in {key[:3] for key in seen if not key[3]})
        self._routes = self._routes_from([self.start])
        self.from_start = {key: route[-1] for key, route in self._routes.items() if route}
        """The last step of the easiest route to each screen."""

    def shared(self) -> list[Transition]:
        """Returns each entry of the shared navigation once, preferring the start screen's."""
        found: dict[tuple[str, str], Transition] = {}
        for screen_id in sorted(self.screens, key=lambda screen_id: screen_id != self.start):
            for way in self.leaving[screen_id]:
                known = found.get(key := (way.phrase, way.edge.target))
                if way.is_shared and (known is None or known.is_breadcrumb):
                    found[key] = way
        return list(found.values())

    def own(self, screen_id: str) -> list[Transition]:
        """Returns a screen's transitions other than shared navigation, each once even if a breadcrumb repeats it."""
        ways = sorted((w for w in self.leaving[screen_id] if not w.is_shared), key=lambda way: not way.is_breadcrumb)
        return list({(way.phrase, way.edge.target): way for way in ways}.values())

    def tree(self, roots: Collection[str], within: Collection[str]) -> dict[str, Transition]:
        """Returns the last step of the easiest route from one of `roots` to each screen that they lead to."""
        return {key: route[-1] for key, route in self._routes_from(roots, within).items() if route}

    def route_between(self, source: str, target: str, within: Collection[str]) -> list[Transition]:
        """Returns the easiest route that does without the shared navigation, sorting and paging."""

        def moves(here: str) -> list[tuple[str, float, Transition]]:
            ways = (way for way in self.own(here) if not (way.control and way.control.shapes_view))
            return [(way.edge.target, self.effort(way), way) for way in ways if way.edge.target in within]

        return cheapest_routes([source], moves).get(target, [])

    def directions(self, screen_id: str, link: Callable[[str], str]) -> str:
        """Returns one sentence of Markdown on how to open a screen. `link` gives the link to a screen."""
        if screen_id == self.start:
            return f"Open {address(self._url)} in your browser."
        path, way = self.menu_paths.get(screen_id), self.from_start.get(screen_id)
        if path and len(path) == 1 and way and way.is_shared and way.edge.via:  # Only an icon opens its menu.
            return f"{sentence(way.phrase)}."
        if path:
            return f"In the menu, go to {' > '.join(map(bold, path))}."
        if way:
            return f"On {link(way.edge.source)}, {way.phrase}."
        return f"Open {address(self.screens[screen_id].entry_url)} in your browser."

    def route(self, screen_id: str) -> list[Transition]:
        """Returns the route from the start screen, which is empty for the start and if no route is known."""
        return self._routes.get(screen_id, [])

    def effort(self, way: Transition) -> float:
        """Returns the edge's cost, plus more for unclear wording: an unnamed menu, or another link of that name."""
        edge = way.edge
        return (
            edge_cost(edge, way.control, self.screens[edge.target])
            + 0.6 * ("open the menu" in way.phrase)
            # A twin in the header is easier to tell from it than one beside it.
            + 0.4 * (self._phrases[edge.source, way.phrase] > 1)
            + 1.1 * (self._own_phrases[edge.source, way.phrase] > 1)
        )

    def _routes_from(
        self, roots: Collection[str], within: Collection[str] | None = None
    ) -> dict[str, list[Transition]]:
        def moves(here: str) -> list[tuple[str, float, Transition]]:
            allowed = (way for way in self.leaving[here] if within is None or way.edge.target in within)
            return [(way.edge.target, self.effort(way), way) for way in allowed]

        return cheapest_routes(roots, moves, lambda key: self.screens[key].step_id)


def _in_its_own_menu(control: Control, path: tuple[str, ...], controls: Mapping[str, Control]) -> Control | None:
    """Returns the entry under the opener that `path` names. Namesakes in two menus are one control in the map."""
    if len(path) != 2 or len(control.via) != 1 or visible_label(control) != path[1] or control.menu_parents == path[:1]:
        return None
    opener = next((c for c in controls.values() if c.shared and not c.url and visible_label(c) == path[0]), None)
    return control.model_copy(update={"via": [opener.id]}) if opener else None


def _menu_paths(entries: list[NavigationEntry], above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for entry in entries:
        if entry.screen_id:
            yield entry.screen_id, (*above, entry.name)
        yield from _menu_paths(entry.children, (*above, entry.name))
