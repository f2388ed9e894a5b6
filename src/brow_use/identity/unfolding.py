"""Recognises accordions that write their open section into the URL, which then looks like another screen's."""

from brow_use.model.step import Step
from brow_use.model.tree import CHROME_ROLES, Node


def only_unfolds(step: Step, url_before: str) -> bool:
    """Tells whether the step opened a section of the page's content, and changed only the URL's fragment."""
    used, page = step.action.control, step.page
    if step.action.kind not in ("click", "navigate") or used is None or page is None or page.url == url_before:
        return False
    is_menu = used.in_menu or used.region in CHROME_ROLES
    if is_menu or "expanded" in used.states or page.url.partition("#")[0] != url_before.partition("#")[0]:
        return False
    headers, selectors = open_headers(page.tree), used.selectors(unique=True)
    # A toggle may change its name as it opens, from Show to Hide, and with that its id.
    return any(c.id == used.id or c.selectors(unique=True) & selectors for c in page.controls if c.ref in headers)


def open_headers(tree: Node) -> set[str]:
    """Returns the refs of the open sections' headers: each toggle, a heading around it, and what is inside either."""
    found = set()
    for node in tree.walk():
        is_heading = node.role == "heading" and any("expanded" in inner.states for inner in node.walk())
        if is_heading or "expanded" in node.states:
            found |= {inner.ref for inner in node.walk()} if is_heading or node.role == "button" else {node.ref}
    return found - {""}
