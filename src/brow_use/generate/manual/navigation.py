"""Describes the app's menu once, for the index."""

from dataclasses import dataclass

from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import name_of, word_control
from brow_use.policy.meaning import judge_control
from brow_use.policy.words import SIGN_OUT


@dataclass
class Navigation:
    screen_id: str
    """The screen that shows the most of the menu."""
    ways: list[Transition]
    sign_out: str
    """How to sign out, in Markdown."""


def navigation_of(ways: Transitions) -> Navigation | None:
    """Returns the entries that open a chapter's worth of the app: the top ones, or those below a mere heading."""
    tops = [each for top in ways.navigation for each in ([top] if top.screen_id else top.children)]
    targets = {entry.screen_id: entry.control_id for entry in tops if entry.screen_id}

    def entries(key: str) -> list[Transition]:
        shared = sorted((w for w in ways.leaving[key] if w.is_shared and not w.is_breadcrumb), key=ways.effort)
        shared.sort(key=lambda way: way.edge.control_id != targets.get(way.edge.target))
        found = (next((way for way in shared if way.edge.target == target), None) for target in targets)
        return list(filter(None, found))

    pages = [key for key, screen in ways.screens.items() if screen.kind == "page"]
    key = max(pages, key=lambda key: len(entries(key)) + 2 * (key == ways.start), default=None)
    if key is None or not entries(key):
        return None
    screen = ways.screens[key]
    controls = (c for c in screen.controls if c.shared and not is_field(c) and name_of(c))
    leaving = next((control for control in controls if judge_control(control) == SIGN_OUT.verdict), None)
    return Navigation(key, entries(key), word_control(leaving, screen) if leaving else "")
