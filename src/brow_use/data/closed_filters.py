"""Judges what is set behind a list's Filters button, once other values have shown no more records. No I/O."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from brow_use.data.criteria import is_called, value_named
from brow_use.data.default_filter import DefaultFilterCheck
from brow_use.data.filter_dialogs import filter_fields
from brow_use.data.filter_panels import Panel
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import list_role
from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES
from brow_use.results.table import Table, all_cited, cited
from brow_use.text.labels import folded

_BY_HAND = "Set that filter, and read it with `extract`."


def hidden_by_panels(panels: Sequence[Panel], check: DefaultFilterCheck, read: Callable[[], Table]) -> str:
    """Returns why records may be missing, or an empty string. `read` returns all the rows with all their columns."""
    resource, asked = check.narrowing.resource, check.filters
    used = {key for own in check.narrowing.used for key in own.control_ids}
    cleared = {key for own in resource.filters if own.name in check.cleared for key in own.control_ids}
    for panel in panels:
        untried = {field.id for field in filter_fields(panel.controls, resource.columns)} - cleared
        fields = (c for c in panel.controls if c.role in FIELD_ROLES and c.id not in used)
        for choice in _choices([c for c in fields if list_role(c.field_name) not in ("sort", "paging")], panel.values):
            column, chosen = _column_with(read(), choice.values), all_cited(choice.values)
            wanted = (asked[name] for one in (column, choice.field) for name in asked if is_called(one, name))
            if any(value_named(value, choice.values) is not None for value in wanted):
                continue
            if column:
                return f"The app opens this list with only {chosen} as {cited(column)}, under {panel.name}. {_BY_HAND}"
            if choice.id in untried and not choice.is_first:
                return f"Under {panel.name} the app has chosen {chosen}, which may hide records. {_BY_HAND}"
    return ""


@dataclass(frozen=True)
class _Choice:
    id: str
    """That of its first control."""
    field: str
    values: list[str]
    is_first: bool = False
    """The first choice is "all" as a rule."""


def _choices(fields: Sequence[Control], values: Mapping[str, str]) -> Iterator[_Choice]:
    """Yields what is entered in each field, and ticked in each group of boxes that leaves some out."""
    groups: dict[str, list[Control]] = {}
    for field in fields:
        if field.role in ("checkbox", "radio", "switch"):
            groups.setdefault(field.field_name or field.section, []).append(field)
        elif value := values[field.id]:
            yield _Choice(field.id, visible_label(field), [value], is_first=(value,) == tuple(field.options[:1]))
    for name, boxes in groups.items():
        ticked = [box for box in boxes if "checked" in box.states]
        if 0 < len(ticked) < max(len(boxes), 2):
            is_first = boxes[0].role == "radio" and ticked == boxes[:1]
            yield _Choice(boxes[0].id, name, list(map(visible_label, ticked)), is_first)


def _column_with(table: Table, chosen: list[str]) -> str:
    """Returns the column in which every row has one of the choices. That tells a filter from a sort order."""
    wanted = set(map(folded, chosen))
    fitting = (name for at, name in enumerate(table.columns) if all(folded(row[at]) in wanted for row in table.rows))
    return next(fitting, "") if table.rows else ""
