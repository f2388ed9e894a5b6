"""The tasks that need more than a click: ticking rows, filling in a lookup form, a double or right click, scrolling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from brow_use.model.control import Control
from brow_use.model.step import Action, PageState
from brow_use.model.tree import CELL_ROLES, CHROME_ROLES

_TICKS = 2
_MOST_FIELDS = 4


@dataclass(frozen=True)
class Gesture:
    kind: Literal["double", "context", "tick", "fill", "scroll"]
    action: Action


def gestures_on(
    page: PageState, controls: list[Control], word: Callable[[], str], last: Action | None
) -> Iterator[Gesture]:
    """`controls` are those within reach, `word` gives one of the page's data, and `last` led to the page's state."""
    firsts: dict[str, list[Control]] = {}
    for control in controls:
        if control.row and control.row.index == 0:
            firsts.setdefault(control.row.group, []).append(control)
    for row in firsts.values():
        if body := row_body(row):
            yield Gesture("double", Action(kind="click", control=body, value="double"))
    # Over a socket, no guard would see what these send.
    if page.live:
        return
    with_menu = [c for c in controls if c.has_context_menu and not (c.row and c.row.index)]
    if target := min(with_menu, key=lambda c: (c.row is None, c.role == "checkbox"), default=None):
        yield Gesture("context", Action(kind="click", control=target, value="right"))
    yield from _ticks(controls)
    yield from _entries(controls, word)
    own = [control for control in controls if control.region not in CHROME_ROLES] or controls
    if page.awaits_scrolling and own and not (last and last.kind == "scroll"):
        yield Gesture("scroll", Action(kind="scroll", control=own[0], value="bottom"))


def row_body(row: list[Control]) -> Control | None:
    """Returns where to click a row itself, among the controls of that row."""
    return next((c for c in row if c.role == "row" or (c.role in CELL_ROLES and c.name)), None)


def _ticks(controls: list[Control]) -> Iterator[Gesture]:
    """Yields the next row to select in each list, until two are. A box under a column's name is the row's data."""
    lists: dict[str, list[Control]] = {}
    for box in controls:
        if box.role == "checkbox" and box.row and "~" not in box.id and not box.row.column:
            lists.setdefault(box.row.group, []).append(box)
        elif box.role == "checkbox" and not (box.row or box.name or box.label or box.form or box.shapes_view):
            lists.setdefault("", []).append(box)  # Boxes with no name stand beside the entries of some list.
    for boxes in lists.values():
        unticked = [box for box in boxes if "checked" not in box.states]
        if unticked and len(boxes) > 1 and len(boxes) - len(unticked) < _TICKS:
            yield Gesture("tick", Action(kind="check", control=unticked[0], value="true"))


def _entries(controls: list[Control], word: Callable[[], str]) -> Iterator[Gesture]:
    """Yields the next field to fill in each small GET form: a required one, or its only one."""
    forms: dict[str, list[Control]] = {}
    for control in controls:
        if control.is_lookup and control.role in ("textbox", "spinbutton", "combobox") and not control.row:
            forms.setdefault(control.form, []).append(control)
    for fields in forms.values():
        needed = [field for field in fields if field.required or len(fields) == 1]
        field = next((field for field in needed if field.is_empty), None)
        if field is None or len(needed) > _MOST_FIELDS or {"readonly", "password"} & set(field.states):
            continue
        if field.options[1:]:
            yield Gesture("fill", Action(kind="select", control=field, value=field.options[1]))
        elif not field.options:
            yield Gesture("fill", Action(kind="type", control=field, value=_sample_for(field, word())))


def _sample_for(field: Control, word: str) -> str:
    today = date.today().isoformat()
    samples = {"date": today, "month": today[:7], "time": "12:00", "datetime-local": f"{today}T12:00", "number": "1"}
    samples |= {"email": "someone@example.test", "url": "https://example.test/", "tel": "1"}
    return samples.get(field.input_type) or word or "1"
