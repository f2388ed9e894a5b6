"""Finds the button that dismisses a cookie banner or an announcement."""

from brow_use.explore.surroundings import dismisses
from brow_use.identity.shape import front_layer
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import FIELD_ROLES, Node
from brow_use.policy.purpose import consent_rank, mentions_cookies

_LONGEST_BANNER = 2500
_MOST_CONTROLS = 15


def way_past(page: PageState) -> Control | None:
    """Returns the control that dismisses a banner or dialog. Call it only on a page that has just been loaded."""
    return _consent_button(page) or _close_button(page)


def _close_button(page: PageState) -> Control | None:
    """Returns the button that closes a dialog which only informs. A dialog with fields is a screen, and gives None."""
    root = front_layer(page.tree)
    refs = {node.ref for node in root.walk()} if root is not page.tree else set()
    controls = [control for control in page.controls if control.ref in refs]
    if any(control.role in FIELD_ROLES - {"checkbox"} for control in controls):
        return None
    buttons = [control for control in controls if control.role in ("button", "generic")]
    is_notice = len(buttons) == 1 and consent_rank(buttons[0].name) == 2  # "Got it"
    return buttons[0] if is_notice else next(filter(dismisses, buttons), None)


def _consent_button(page: PageState) -> Control | None:
    """Returns the cookie banner's button that agrees to the least."""
    ranked = {
        control.ref: (rank, control)
        for control in page.controls
        if (control.role in ("button", "generic") or control.scripted) and not control.row and len(control.name) < 50
        if (rank := consent_rank(control.name)) is not None
    }
    if not ranked:
        return None
    found = [ranked[node.ref] for banner in _banners(page.tree) for node in banner.walk() if node.ref in ranked]
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _banners(node: Node) -> list[Node]:
    """Returns the smallest parts of the page that mention cookies and have a button."""
    text = f"{node.name} {node.text()}"
    if not mentions_cookies(text):
        return []
    if inner := [banner for child in node.elements() for banner in _banners(child)]:
        return inner
    controls = [n for n in node.walk() if n.is_control and n is not node]
    has_button = any(consent_rank(n.name) is not None for n in controls)
    is_small = len(text) < _LONGEST_BANNER and len(controls) <= _MOST_CONTROLS
    is_content = node.role in ("document", "main") or any(n.role == "textbox" for n in controls)
    return [node] if has_button and is_small and not is_content else []
