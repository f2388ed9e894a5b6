"""Writes a tree in the YAML notation of Playwright's aria snapshots, and hashes it."""

import hashlib
import json
import re

from brow_use.model.tree import Node

_STATES = ("checked", "disabled", "expanded", "pressed", "selected")
_PLAIN = re.compile(r"[^\W\d_][^:#{}\[\]`'\x00-\x1f\x7f-\x9f\u2028\u2029]*")
_KEYWORDS = frozenset({"y", "n", "yes", "no", "true", "false", "on", "off", "null"})


def outline(tree: Node) -> str:
    lines: list[str] = []
    _add(tree.children, "", lines)
    return "\n".join(lines)


def aria_hash(title: str, tree: Node) -> str:
    """Returns a hash that is equal for pages with the same title, roles, names, values, states and text."""
    parts = [title]
    for node in tree.walk():
        parts += (node.role, node.name, node.value or "", *node.states)
        parts += (child for child in node.children if isinstance(child, str))
    return hashlib.sha256("\n".join(parts).encode("utf-8", "replace")).hexdigest()[:16]


def _add(children: list[Node | str], indent: str, lines: list[str]) -> None:
    for child in children:
        if isinstance(child, str):
            lines.append(f"{indent}- text: {_scalar(child)}")
            continue
        if child.role == "generic" and not child.is_control:
            _add(child.children, indent, lines)
            continue
        key = child.role + (f" {json.dumps(child.name, ensure_ascii=False)}" if child.name else "")
        key += "".join(f" [{state}]" for state in _STATES if state in child.states)
        key += f" [level={child.level}]" if child.level else ""
        if re.search(r": | #|[{}`\x7f-\x9f]", key):
            key = "'" + key.replace("'", "''") + "'"
        content = [child.value] if child.value and not child.options else child.children
        if len(content) == 1 and isinstance(content[0], str) and not child.url:
            lines.append(f"{indent}- {key}: {_scalar(content[0])}")
            continue
        lines.append(f"{indent}- {key}" + (":" if content or child.url or child.options else ""))
        if child.url:
            lines.append(f"{indent}  - /url: {_scalar(child.url)}")
        options = [Node(role="option", name=o, states=("selected",) if o == child.value else ()) for o in child.options]
        _add([*options, *content], indent + "  ", lines)


def _scalar(text: str) -> str:
    is_plain = _PLAIN.fullmatch(text) and text == text.strip() and text.lower() not in _KEYWORDS
    return text if is_plain else json.dumps(text, ensure_ascii=False)
