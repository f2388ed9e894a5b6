"""Accordions that write their open section into the address, which then looks like a route to another screen."""

from brow_use.model.step import Step
from brow_use.model.tree import CHROME_ROLES


def only_unfolds(step: Step, url_before: str) -> bool:
    """Whether the step opened a section of the page's content, and changed no more of the address than its hash."""
    pressed, page = step.action.control, step.page
    if step.action.kind != "click" or pressed is None or page is None or page.url == url_before:
        return False
    is_menu = pressed.in_menu or pressed.region in CHROME_ROLES
    if is_menu or "expanded" in pressed.states or page.url.partition("#")[0] != url_before.partition("#")[0]:
        return False
    return any(control.id == pressed.id and "expanded" in control.states for control in page.controls)
