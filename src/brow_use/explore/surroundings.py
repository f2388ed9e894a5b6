"""Finds a control's context on its page, such as a strip of tabs or a row's actions."""

import re
from collections import defaultdict
from dataclasses import dataclass

from brow_use.explore.gestures import row_body
from brow_use.identity.shape import front_layer
from brow_use.identity.unfolding import open_headers
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import CELL_ROLES, FIELD_ROLES, Node
from brow_use.policy.addresses import SWITCHES_LANGUAGE
from brow_use.policy.language_names import names_language
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import consent_rank, means_continue

_CANCELS = re.compile(
    r"cancel|abbrechen|annul|anul|отмен|скасув|iptal|avbryt|peruuta|zrušit|取消|キャンセル|취소|^\W*(x|no|back)?\W*$",
    re.I,
)
_LEADING_TABS = 6


@dataclass(frozen=True)
class ControlContext:
    """The refs of a page's controls, grouped by what their context means for the explorer."""

    out_of_reach: set[str]
    """The controls that are behind a dialog, in another site's frame, or mere wrappers around another control."""
    languages: set[str]
    answers: set[str]
    """The buttons that confirm a dialog."""
    editing: set[str]
    """The buttons of an editor's toolbar, which write into it as typing would."""
    minor: set[str]
    """The controls to try last: sort buttons, further cells of a row and strips of tabs, and a long strip's end."""
    has_dialog: bool


def surroundings_of(page: PageState, app: App) -> ControlContext:
    root, nodes = front_layer(page.tree), list(page.tree.walk())
    inside = _refs([root])
    foreign = _refs([n for n in nodes if n.role == "iframe" and n.url.startswith("http") and not app.owns(n.url)])
    wrappers = {n.ref for n in nodes if n.role != "row" and "clickable" in n.states and _wraps_a_control(n)}
    wrappers |= {n.ref for n in nodes if n.role == "heading"} & open_headers(page.tree)
    strips = [[tab for tab in node.walk() if tab.role == "tab"] for node in nodes if node.role == "tablist"]
    minor = {tab.ref for strip in strips[:1] for tab in strip[_LEADING_TABS:]} | {t.ref for s in strips[1:] for t in s}
    return ControlContext(
        out_of_reach={control.ref for control in page.controls if control.ref not in inside} | foreign | wrappers,
        languages=_language_menu(page),
        answers=_answers([c for c in page.controls if c.ref in inside]) if root is not page.tree else set(),
        editing=_editor_buttons(nodes),
        minor=minor | _further_cells(page.controls) | _refs([node for node in nodes if node.role == "columnheader"]),
        has_dialog=root is not page.tree,
    )


def dismisses(control: Control) -> bool:
    """Tells whether the control is a Close or Cancel button, or a cross."""
    return consent_rank(control.name) == 1 or bool(
        _CANCELS.search(control.name) and (control.name or re.search(r"close|times|\bx\b", control.hint))
    )


def _further_cells(controls: list[Control]) -> set[str]:
    """Returns the refs of the cells of a first row whose click the row itself, or an earlier cell, stands for."""
    rows: defaultdict[str, list[Control]] = defaultdict(list)
    for control in controls:
        if control.row and control.row.index == 0:
            rows[control.row.group].append(control)
    return {c.ref for row in rows.values() for c in row if c.role in CELL_ROLES and c is not row_body(row)}


def _refs(roots: list[Node]) -> set[str]:
    return {node.ref for root in roots for node in root.walk() if node.ref}


def _wraps_a_control(node: Node) -> bool:
    inner = [other for other in node.walk() if other.is_control and other is not node]
    return len(inner) == 1 and inner[0].text() == node.text()


def _answers(controls: list[Control]) -> set[str]:
    """Returns the refs of the buttons that may submit a dialog: in one with fields or a Cancel, any other plain one."""
    buttons = [c for c in controls if c.role == "button" and not c.popup and not c.row and not c.url]
    others = [c for c in buttons if not dismisses(c) and not means_continue(c.name)]
    asks = any(c.role in FIELD_ROLES for c in controls) or len(others) == 1
    return {c.ref for c in others if asks or consent_rank(c.name) == 2}


def _editor_buttons(nodes: list[Node]) -> set[str]:
    """Returns the refs of an editor's toolbar buttons. A toolbar is an editor's if a multi-line text box follows it."""
    found: set[str] = set()
    for index, node in enumerate(nodes):
        if node.role != "toolbar":
            continue
        tools = list(node.walk())
        after = next((n for n in nodes[index + len(tools) :] if n.is_control or n.role in ("heading", "row")), None)
        if after and after.role == "textbox" and after.input_type in ("textarea", ""):
            found |= {tool.ref for tool in tools if tool.is_control and tool.role not in ("link", "tab")}
    return found


def _language_menu(page: PageState) -> set[str]:
    """Returns the refs of all entries of a menu that mostly names languages, even those that no word list knows."""

    def is_language(entry: Control) -> bool:
        # A link named "French" may be a course.
        is_translated = (entry.scripted or not entry.url) and names_language(entry.name, page.lang)
        return is_translated or judge_control(entry, page.url) == SWITCHES_LANGUAGE

    menus: defaultdict[object, list[Control]] = defaultdict(list)
    for control in page.controls:
        if control.in_menu and control.box:
            menus[control.role, control.region, control.box.x, control.box.width].append(control)
    return {
        control.ref
        for menu in menus.values()
        if sum(map(is_language, menu)) > max(1, len(menu) / 2)
        for control in menu
    }
