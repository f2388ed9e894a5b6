"""Describes the header, sidebar and footer that many screens share."""

from dataclasses import dataclass, field

from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.markdown import bold
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import name_of
from brow_use.model.appmap import Screen
from brow_use.text.labels import has_letters


@dataclass
class Navigation:
    screen: Screen
    """The screen that shows the most of the navigation."""
    ways: list[Transition] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The controls that were not seen to open a screen."""


def navigation_of(ways: Transitions) -> Navigation | None:
    def shown(screen: Screen) -> int:
        return sum(way.is_shared and not way.is_breadcrumb for way in ways.leaving[screen.id])

    shared = [way for way in ways.shared() if not way.is_breadcrumb]
    if not shared:
        return None
    screen = max(ways.screens.values(), key=lambda screen: shown(screen) + 2 * (screen.id == ways.start))
    shared += [way for way in ways.leaving[screen.id] if way.is_shared and not way.is_breadcrumb]
    position = {control.id: index for index, control in enumerate(screen.controls)}
    best: dict[str, Transition] = {}
    for way in sorted(
        shared,
        key=lambda way: (way.edge.source != screen.id, not (way.control and way.control.in_menu), ways.effort(way)),
    ):
        if not way.in_footer or has_letters(way.edge.name):
            best.setdefault(way.edge.target, way)
    # Where several entries read alike, the reader cannot tell from a name which is meant.
    phrases = [way.phrase for way in best.values()]
    clear = [way for way in best.values() if phrases.count(way.phrase) == 1]
    clear.sort(key=lambda way: position.get(way.edge.control_id, len(position)))
    leading = {key for way in shared if way.control for key in (way.control.id, *way.control.via)}
    others = [
        name_of(control)
        for control in screen.controls
        if control.shared and control.name and control.id not in leading and control.region != "contentinfo"
        if (control.scripted or not control.url or control.via) and not is_field(control)
        if set(control.via) <= leading
    ]
    return Navigation(screen, clear, [n for n in dict.fromkeys(others) if not any(bold(n) in p for p in phrases)])
