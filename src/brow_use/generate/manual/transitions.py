"""Words the edges of a map for a user, lists shared navigation once, and joins edges into routes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from brow_use.extract.routes import cheapest_routes, edge_cost, goes_back, is_menu_entry
from brow_use.generate.manual.wording import word_edge
from brow_use.model.appmap import AppMap, Edge
from brow_use.model.control import Control


@dataclass(frozen=True, eq=False)
class Transition:
    edge: Edge
    phrase: str
    control: Control | None

    @property
    def is_shared(self) -> bool:
        return bool(self.control and self.control.shared)

    @property
    def in_footer(self) -> bool:
        return bool(self.control and self.control.region == "contentinfo")

    @property
    def is_breadcrumb(self) -> bool:
        return bool(self.control and self.control.in_breadcrumb)

    @property
    def goes_back(self) -> bool:
        return goes_back(self.edge)

    @property
    def in_menu(self) -> bool:
        return is_menu_entry(self.control)


class Transitions:
    def __init__(self, app_map: AppMap) -> None:
        self.screens = {screen.id: screen for screen in app_map.screens}
        self.start = app_map.start_screen_id or next(iter(self.screens), "")
        self.username = app_map.app.username
        self.leaving: dict[str, list[Transition]] = defaultdict(list)
        self.arriving: dict[str, list[Transition]] = defaultdict(list)
        controls = {screen.id: {control.id: control for control in screen.controls} for screen in app_map.screens}
        seen = set()
        for edge in app_map.edges:
            control = controls[edge.source].get(edge.control_id)
            phrase = word_edge(edge, self.screens[edge.target], controls[edge.source])
            way = Transition(edge, phrase, control)
            if (key := (edge.source, edge.target, way.phrase, way.is_shared, way.is_breadcrumb)) not in seen:
                seen.add(key)
                self.leaving[edge.source].append(way)
                self.arriving[edge.target].append(way)
        self._phrases = Counter((source, phrase) for source, _, phrase in {key[:3] for key in seen})
        self._own_phrases = Counter((key[0], key[2]) for key in {key[:3] for key in seen if not key[3]})
        self._routes = self._routes_from(self.start)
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

    def tree(self, root: str, within: Collection[str] | None = None) -> dict[str, Transition]:
        """Returns the last step of the easiest route from `root` to each screen that it leads to."""
        return {key: route[-1] for key, route in self._routes_from(root, within).items() if route}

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

    def _routes_from(self, root: str, within: Collection[str] | None = None) -> dict[str, list[Transition]]:
        def moves(here: str) -> list[tuple[str, float, Transition]]:
            allowed = (way for way in self.leaving[here] if within is None or way.edge.target in within)
            return [(way.edge.target, self.effort(way), way) for way in allowed]

        return cheapest_routes([root], moves, lambda key: self.screens[key].step_id)
