"""Finds the easiest routes through a map. The manual, the agent's directions and the smoke tests all search here."""

import heapq
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from brow_use.extract.names import names_record
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.text.labels import label

BACK = frozenset({"cancel", "back", "close", "go back", "×"})

Move = TypeVar("Move")


def cheapest_routes(
    starts: Iterable[str],
    moves_from: Callable[[str], Iterable[tuple[str, float, Move]]],
    rank: Callable[[str], int] = lambda key: 0,
) -> dict[str, list[Move]]:
    """Gives the moves that lead most cheaply to each screen that can be reached, and none for a start.

    `moves_from` gives each move with its target and its cost. Of routes that cost the same, the one through the screen
    of the lower `rank` wins, and then the one that was found first.
    """
    routes: dict[str, list[Move]] = {start: [] for start in starts}
    best, found = dict.fromkeys(routes, 0.0), count()
    queue = [(0.0, 0, next(found), start) for start in routes]
    while queue:
        spent, _, _, here = heapq.heappop(queue)
        for there, cost, move in moves_from(here) if spent <= best[here] else ():
            if spent + cost < best.get(there, float("inf")):
                best[there], routes[there] = spent + cost, [*routes[here], move]
                heapq.heappush(queue, (spent + cost, rank(there), next(found), there))
    return routes


def easiest_route(app_map: AppMap, source: str, target: str) -> list[Edge] | None:
    """Gives the edges to follow, or None where the run saw no way."""
    screens = {screen.id: screen for screen in app_map.screens}
    controls = {(screen.id, control.id): control for screen in app_map.screens for control in screen.controls}
    moves: dict[str, list[tuple[str, float, Edge]]] = {key: [] for key in screens}
    for edge in app_map.edges:
        cost = edge_cost(edge, controls.get((edge.source, edge.control_id)), screens[edge.target])
        moves[edge.source].append((edge.target, cost, edge))
    return cheapest_routes([source], moves.__getitem__, lambda key: screens[key].step_id).get(target)


def edge_cost(edge: Edge, control: Control | None, target: Screen) -> float:
    """Returns 1 for a visible, named menu entry, and more for a control that is hidden, unnamed or depends on data."""
    is_data = names_record(label(edge.name), target) or bool(control and control.volatile)
    return (
        1
        + 0.3 * len(edge.via)
        + 0.1 * (not is_menu_entry(control))
        + 0.2 * (edge.row is not None)
        + 0.4 * (bool(control and control.in_breadcrumb) or is_data)
        + 0.6 * (control is None)
        + 0.8 * target.shows_record  # A record's page is no way through: the reader may have none.
        + 3 * goes_back(edge)
        + 1.2 * bool(control and control.region == "contentinfo")
        + 1.5 * (control is not None and not control.name)
    )


def goes_back(edge: Edge) -> bool:
    return label(edge.name).casefold() in BACK


def is_menu_entry(control: Control | None) -> bool:
    """Tells whether the control is in a menu. None stands for a link that never showed, in a menu that stayed shut."""
    return control is None or control.in_menu or control.shared or control.region == "navigation"
