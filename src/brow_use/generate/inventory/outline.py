"""Reads what a screen shows besides its controls from the aria log: its heading, its tables and its labels."""

import json
import re
from dataclasses import dataclass

from brow_use.model.appmap import AppMap
from brow_use.workspace.paths import Workspace

_H1 = re.compile(r"""(?m)^ *- '?heading (?:"(.*)" )?\[level=1\]""")
_LABEL = re.compile(
    r"""(?m)^( *)- (?:term: ([^"'\n]+)\n\1- definition|rowheader: ([^"'\n]+)\n\1- cell\b.*\n(?:\1 .*\n)*+(?!\1-))"""
)
_TEXT = re.compile(r'- \'?\w+ "((?:[^"\\]|\\.)+)"|- (?:text|columnheader|paragraph): "?([^"\n]+)')


@dataclass(frozen=True)
class Table:
    role: str
    columns: list[str]
    """The texts of each header, one on a line."""
    rows: int
    is_menu: bool


@dataclass(frozen=True)
class Outline:
    heading: str | None
    """The text of the h1, if the screen has exactly one."""
    tables: list[Table]
    labels: list[str]
    """The terms and the row headers that each have one value after them."""


def outlines_of(workspace: Workspace, app_map: AppMap) -> dict[str, Outline]:
    """Returns the outline of each screen by its id, as it was first seen."""
    trees: dict[str, str] = {}
    runs = (part for screen in app_map.screens if screen.screenshot for part in screen.screenshot.split("/")[-2:-1])
    for run in dict.fromkeys([app_map.session_id, *runs]):
        path = workspace.aria_log(run)
        for entry in map(json.loads, path.read_bytes().splitlines() if path.exists() else []):
            trees.setdefault(entry["screenId"], entry["ariaTree"] + "\n")
    return {s.id: _outline(trees.get(s.id, ""), is_dialog=s.kind == "dialog") for s in app_map.screens}


def _blocks(roles: str) -> re.Pattern[str]:
    return re.compile(rf"(?m)^( *)- '?({roles})\b.*\n(?:\1 .*\n)*")


def _outline(tree: str, *, is_dialog: bool) -> Outline:
    tree = _blocks("iframe").sub("", tree)
    headings = _H1.findall(tree)
    if is_dialog:
        tree = "".join(found[0] for found in _blocks("dialog|alertdialog").finditer(tree))
    menus = "".join(found[0] for found in _blocks("navigation|complementary|banner|contentinfo").finditer(tree))
    blocks = _blocks("table|grid|treegrid").finditer(tree)
    tables = [_table(found[2], found[0], is_menu=found[0] in menus) for found in blocks]
    labels = [found[2] or found[3] for found in _LABEL.finditer(tree) if found[0] not in menus]
    return Outline(headings[0] if len(headings) == 1 else None, tables, labels)


def _table(role: str, block: str, *, is_menu: bool) -> Table:
    rows = [found[0] for found in _blocks("row").finditer(block)]
    header = next((row for row in rows if "- columnheader" in row), "")
    texts = (_TEXT.findall(found[0]) for found in _blocks("columnheader").finditer(header))
    columns = ["\n".join(map("".join, text)) for text in texts if text]
    return Table(role, columns, sum("- columnheader" not in row for row in rows), is_menu)
