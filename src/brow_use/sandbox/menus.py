"""Opens the menus in which an app keeps the actions of a record or of a list."""

from brow_use.model.control import Control
from brow_use.model.trial import Move
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.sandbox.tab import SandboxTab

_MOST_MENUS = 3
_DOTS = Lexicon(en="ellipsis, dots, three dots, kebab, more vert, more vertical, more horiz, more horizontal")


def shut_menus(controls: list[Control]) -> list[Control]:
    """Returns the first few buttons that may open a menu of actions."""
    marked = [c for c in controls if c.role == "button" and (c.popup or "collapsed" in c.states) and not c.submits]
    menus = marked or [c for c in controls if _is_dots(c)]
    return sorted((c for c in menus if "expanded" not in c.states), key=lambda c: not c.popup)[:_MOST_MENUS]


def _is_dots(control: Control) -> bool:
    is_bare = not (control.name or control.submits) and (control.scripted or not control.url)
    return is_bare and bool(_DOTS.starts(words_of(control.hint)))


async def open_menu(tab: SandboxTab, menu: Control) -> tuple[Move, list[Control]]:
    """Returns the click, and the controls that it has brought up."""
    shown = {control.ref for control in tab.page.controls}
    move = await tab.click(menu)
    return move, [control for control in tab.page.controls if control.ref not in shown]
