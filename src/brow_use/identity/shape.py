"""The shape of a page: what stays when its rows are folded and its data is ignored."""

import re

from pydantic import field_serializer

from brow_use.aria.rows import column_names
from brow_use.aria.summary import main_heading, open_dialog, own_nodes
from brow_use.identity.urls import parse_url
from brow_use.model.record import Record
from brow_use.model.tree import FIELD_ROLES, TABLE_ROLES, Node
from brow_use.policy.purpose import mentions_cookies
from brow_use.text.dates import without_date_parts

_POPOVER = re.compile(r"(?i)(popover|popup|tooltip)( content)?|")
_LABELLED = frozenset({"button", "tab", "heading", "term"})


class PageShape(Record):
    heading: str = ""
    dialog: bool = False
    """Whether a dialog is open. The other fields then describe the dialog."""
    tabs: tuple[str, ...] = ()
    """The names of the selected tabs, the outermost first."""
    features: frozenset[str] = frozenset()
    """The page's fields, buttons, columns and subheadings."""

    @field_serializer("features")
    def _in_order(self, features: frozenset[str]) -> list[str]:
        return sorted(features)


def screen_root(tree: Node) -> Node:
    """Returns the open dialog, or else the whole page. A popover counts as part of its page, as a menu does."""
    front = front_layer(tree)
    is_bare = "modal" not in front.states and front.role == "dialog" and _POPOVER.fullmatch(front.name)
    return tree if is_bare and not any(n.role == "heading" or n.role in FIELD_ROLES for n in front.walk()) else front


def front_layer(tree: Node) -> Node:
    """Returns the open dialog or popover, or else the whole page. A cookie notice beside the page is neither."""
    dialog = open_dialog(tree)
    return tree if dialog is None or ("modal" not in dialog.states and mentions_cookies(dialog.text())) else dialog


def shape_of(url: str, tree: Node) -> PageShape:
    root = screen_root(tree)
    heading = main_heading(root)
    own_names = {heading.casefold(), *(segment.casefold() for segment in parse_url(url).segments)}
    features: set[str] = set()
    tabs = []
    for node in own_nodes(root):
        if node.role in TABLE_ROLES:
            features.update(f"column {general(name)}" for name in column_names(node) if name)
        elif node.role in FIELD_ROLES:
            features.add(f"field {general(node.name or node.placeholder or node.hint)}")
        elif node.role in _LABELLED and (name := node.name or node.text()) and name.casefold() not in own_names:
            features.add(f"{node.role} {general(name.replace(heading, '') if len(heading) > 3 else name)}")
        if node.role == "tab" and "selected" in node.states:
            tabs.append(general(node.name))
    return PageShape(heading=general(heading), dialog=root is not tree, tabs=tuple(tabs), features=frozenset(features))


def overlap(one: PageShape, other: PageShape) -> float:
    """Returns the share of the smaller shape's features that the larger has: 1 for an empty list and a full one."""
    smaller = min(len(one.features), len(other.features))
    return len(one.features & other.features) / smaller if smaller else 1.0


def likeness(one: PageShape, other: PageShape) -> float:
    """Returns the share of all features of both shapes that they have in common."""
    both = len(one.features | other.features)
    return len(one.features & other.features) / both if both else 1.0


def same_layer(one: PageShape, other: PageShape) -> bool:
    """Tells whether both shapes are dialogs or both are pages, with the same tabs selected."""
    return one.dialog == other.dialog and all(a == b for a, b in zip(one.tabs, other.tabs, strict=False))


def general(text: str) -> str:
    """Returns a name without its numbers, its dates and its case."""
    return re.sub(r"[\s(]*#[\s)#,]*", " ", without_date_parts(text)).strip(" :*").casefold()[:60]
