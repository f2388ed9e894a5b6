"""Finds the way out of a cookie banner."""

from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.policy.purpose import consent_rank, mentions_cookies

_LONGEST_BANNER = 2500
_MOST_CONTROLS = 15


def consent_button(page: PageState) -> Control | None:
    """The button that agrees to the least."""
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
    """The smallest parts of the page that speak of cookies and have a button."""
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
