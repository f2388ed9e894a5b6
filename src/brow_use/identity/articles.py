"""Articles, such as the pages of a wiki or of a help section. Their subheadings and tables are data."""

from brow_use.aria.summary import own_nodes
from brow_use.identity.shape import PageShape
from brow_use.model.tree import Node

_SHORTEST_PARAGRAPH = 80
_SHORTEST_ARTICLE = 600
"""In characters. What a form says about itself is shorter, and comes with fields of its own."""


def is_article(tree: Node, shape: PageShape) -> bool:
    """Tells whether the page has running text under subheadings."""
    if shape.dialog or not any(feature.startswith("heading ") for feature in shape.features):
        return False
    lengths = (len(node.text()) for node in own_nodes(tree) if node.role == "paragraph")
    return sum(length for length in lengths if length >= _SHORTEST_PARAGRAPH) >= _SHORTEST_ARTICLE


def have_same_tools(one: PageShape, other: PageShape) -> bool:
    """Tells whether a reader can do the same on two articles. Only one may have a Copy button beside some code."""
    different = [f for f in one.features ^ other.features if f.startswith(("button ", "field ", "tab "))]
    return one.tabs == other.tabs and len(different) <= 1 and all(f.startswith("button ") for f in different)
