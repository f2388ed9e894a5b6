"""Finds a page's open dialog and main heading, and summarizes the page in a line."""

from collections.abc import Iterator

from brow_use.aria.rows import data_groups
from brow_use.model.tree import CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, Node

_LISTED = 8


def open_dialog(tree: Node) -> Node | None:
    """Returns the topmost open dialog, preferring a modal one. An empty frame for one is not open."""
    dialogs = [n for n in tree.walk() if n.role in DIALOG_ROLES and (n.children or "modal" in n.states)]
    return next((node for node in reversed(dialogs) if "modal" in node.states), dialogs[-1] if dialogs else None)


def own_nodes(root: Node) -> Iterator[Node]:
    """Yields the nodes of a screen, without its header, sidebar, footer and rows of data."""
    rows = {id(row) for group in data_groups(root) for row in group.rows}
    stack = [root]
    while stack:
        node = stack.pop()
        if node.role not in CHROME_ROLES and id(node) not in rows:
            yield node
            stack += node.elements()[::-1]


def main_heading(root: Node) -> str:
    """Returns a dialog's name, or else the text of the main heading."""
    if root.role in DIALOG_ROLES and root.name:
        return root.name
    return heading.name if (heading := main_heading_node(root)) else ""


def main_heading_node(root: Node) -> Node | None:
    """Returns the first heading of the highest level, from the main landmark if there is one.

    The app's logo gives way to a heading of its own level.
    """
    main = next((node for node in root.walk() if node.role == "main"), root)
    for scope in (main, root):
        if headings := [node for node in own_nodes(scope) if node.role == "heading" and node.name]:
            level = min(node.level for node in headings)
            first, *others = (node for node in headings if node.level == level)
            return others[0] if others and _is_logo(first, root) and not _link_in(others[0]) else first
    return None


def _is_logo(heading: Node, root: Node) -> bool:
    """Tells whether the heading is the page's first link, which names the app."""
    link = _link_in(heading)
    return link is not None and link is next(node for node in root.walk() if node.role == "link")


def _link_in(heading: Node) -> Node | None:
    return next((node for node in heading.walk() if node.role == "link" and node.name == heading.name), None)


def summarize(root: Node) -> str:
    """Returns a summary such as `Orders. Table: Order, Total (25 rows). Fields: Find. Buttons: Search.`"""
    nodes = list(own_nodes(root))
    parts = [("Dialog: " if root.role in DIALOG_ROLES else "") + main_heading(root)]

    def listed(title: str, names: list[str], suffix: str = "") -> None:
        unique = [name[:60] for name in dict.fromkeys(names) if name]
        if unique:
            parts.append(f"{title}: {', '.join(unique[:_LISTED])}{', …' if len(unique) > _LISTED else ''}{suffix}")

    listed("Tabs", [node.name for node in nodes if node.role == "tab"])
    for group in data_groups(root)[:3]:
        listed("Table", group.columns, f" ({len(group.rows)} rows)")
        if not group.columns:
            parts.append(f"List of {len(group.rows)}")
    listed("Fields", [node.name.rstrip(": *") for node in nodes if node.role in FIELD_ROLES])
    listed("Buttons", [node.name for node in nodes if node.role == "button"])
    return ". ".join(part.rstrip(".") for part in parts if part) + "."
