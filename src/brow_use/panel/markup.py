"""A model's Markdown as a tree of known tags, which the panel builds element by element. No HTML is ever made."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from brow_use.panel.records import Json

Markup = str | Json

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_WEB = re.compile(r"https?://", re.IGNORECASE)


def markup(text: str) -> list[Markup]:
    """Parses Markdown into strings and `{tag, children}` nodes, with `href` on a link and `start` on a list."""
    return _children(SyntaxTreeNode(_PARSER.parse(text)))


def _children(node: SyntaxTreeNode) -> list[Markup]:
    return [part for child in node.children for part in _nodes(child)]


def _nodes(node: SyntaxTreeNode) -> list[Markup]:
    match node.type:
        case "text":
            return [node.content] if node.content else []
        case "softbreak":
            return [" "]
        case "code_inline":
            return [{"tag": "code", "children": [node.content]}]
        case "fence" | "code_block":
            return [{"tag": "pre", "children": [node.content.removesuffix("\n")]}]
        case "link" | "image":
            # An image becomes a link: loading it would send its URL, and what a page had the model put there.
            address = str(node.attrs.get("href") or node.attrs.get("src") or "")
            words = _children(node) or [address]
            return [{"tag": "a", "href": address, "children": words}] if _WEB.match(address) else words
        case "ordered_list":
            return [{"tag": "ol", "start": int(node.attrs.get("start", 1)), "children": _children(node)}]
    return _children(node) if node.hidden or not node.tag else [{"tag": node.tag, "children": _children(node)}]
