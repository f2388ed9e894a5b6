"""The edges of a map as a user meets them: worded, with shared navigation once, and joined into routes."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from brow_use.generate.manual.wording import label, names_record, word_edge
from brow_use.model.appmap import AppMap, Edge
from brow_use.model.control import Control


@dataclass(frozen=True, eq=False)
class Way:
    edge: Edge
    phrase: str
    control: Control | None

    @property
    def is_shared(self) -> bool:
        return bool(self.control and self.control.shared)

    @property
    def is_breadcrumb(self) -> bool:
        return bool(self.control and "breadcrumb" in self.control.region_name.casefold())

    @property
    def in_menu(self) -> bool:
        control = self.control
        return control is None or control.in_menu or control.shared or control.region == "navigation"


class Ways:
    def __init__(self, app_map: AppMap) -> None:
        self.screens = {screen.id: screen for screen in app_map.screens}
        self.start = app_map.start_screen_id or next(iter(self.screens), "")
        self.leaving: dict[str, list[Way]] = defaultdict(list)
        self.arriving: dict[str, list[Way]] = defaultdict(list)
        controls = {(screen.id, control.id): control for screen in app_map.screens for control in screen.controls}
        seen = set()
        for edge in app_map.edges:
            way = Way(edge, word_edge(edge, self.screens[edge.target]), controls.get((edge.source, edge.control_id)))
            if (key := (edge.source, edge.target, way.phrase, way.is_shared)) not in seen:
                seen.add(key)
                self.leaving[edge.source].append(way)
                self.arriving[edge.target].append(way)
        self._phrases = Counter((source, phrase) for source, _, phrase in {key[:3] for key in seen})
        self.from_start = self.tree(self.start)
        """The last step of the easiest route to each screen."""

    def shared(self) -> list[Way]:
        """The navigation that many screens have, each entry once, as the start screen has it."""
        found: dict[tuple[str, str], Way] = {}
        for screen_id in sorted(self.screens, key=lambda screen_id: screen_id != self.start):
            for way in self.leaving[screen_id]:
                if way.is_shared:
                    found.setdefault((way.phrase, way.edge.target), way)
        return list(found.values())

    def own(self, screen_id: str) -> list[Way]:
        return [way for way in self.leaving[screen_id] if not way.is_shared]

    def tree(self, root: str, within: Collection[str] | None = None) -> dict[str, Way]:
        """For each screen that `root` leads to, the last step of the route that is easiest to follow."""
        last: dict[str, Way] = {}
        best = {root: 0.0}
        queue = [(0.0, 0, root)]
        while queue:
            cost, _, here = heapq.heappop(queue)
            for way in self.leaving[here] if cost <= best[here] else ():
                there, total = way.edge.target, cost + self.effort(way)
                if (within is None or there in within) and total < best.get(there, float("inf")):
                    best[there], last[there] = total, way
                    heapq.heappush(queue, (total, self.screens[there].step_id, there))
        return last

    def route(self, screen_id: str) -> list[Way]:
        """From the start. Empty for the start itself, and for a screen that was only opened by its address."""
        route: list[Way] = []
        while way := self.from_start.get(screen_id):
            route.insert(0, way)
            screen_id = way.edge.source
        return route

    def effort(self, way: Way) -> float:
        """A plainly named control on show is best; one that depends on the data, or has a twin, is worst."""
        edge, target = way.edge, self.screens[way.edge.target]
        is_data = names_record(label(edge.name), target) or bool(way.control and way.control.volatile)
        return (
            1
            + 0.3 * len(edge.via)
            + 0.1 * (not way.in_menu)
            + 0.2 * (edge.row is not None)
            + 0.4 * (way.is_breadcrumb or is_data)
            + 0.6 * (way.control is None)
            + 1.5 * (not edge.name or self._phrases[edge.source, way.phrase] > 1)
        )
