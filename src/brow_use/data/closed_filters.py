"""Looks behind a list's Filters button, for a filter that the app has set and the map does not know."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from brow_use.data.criteria import is_called, value_named
from brow_use.data.other_views import field_values
from brow_use.drive.actions import Click, perform
from brow_use.extract.visible import visible_label
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.step import PageState
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import means_search
from brow_use.results.table import Table, all_cited, cited
from brow_use.text.labels import folded
from brow_use.verify.visitor import Visitor, first_sentence


@dataclass(frozen=True)
class ClosedFilter:
    shortfall: str = ""
    """Why records are missing."""
    doubt: str = ""
    """Why they may be."""


async def closed_filter(
    visitor: Visitor, screen: Screen, read: Callable[[], Table], asked: Mapping[str, str]
) -> ClosedFilter:
    """`read` returns all the rows with all their columns, and `asked` has the user's filters."""
    known = {opener for control in screen.controls for opener in control.via}
    recorded = next((c for c in screen.controls if _may_open_filters(c) and c.id not in known), None)
    if recorded is None:
        return ClosedFilter()
    under = cited(visible_label(recorded) or recorded.hint)
    try:
        fields = await _fields_behind(visitor, screen, recorded)
    except (ActionError, NotFoundError, RefusedError) as error:  # The rows that were read must not be lost for it.
        return ClosedFilter(doubt=f"A filter under {under} may hide records. It did not open: {first_sentence(error)}.")
    doubt = ""
    for choice in _choices(await visitor.read(), fields):
        column = _column_with(read(), choice.values)
        wanted = (asked[name] for one in (column, choice.field) for name in asked if is_called(one, name))
        if any(value_named(value, choice.values) is not None for value in wanted):
            continue
        if column:
            return ClosedFilter(
                f"The app opens this list with only {all_cited(choice.values)} as {cited(column)}, under {under}. "
                "Set that filter, and read the list with `extract`."
            )
        if not (choice.is_first or doubt or read().has(choice.values[0])):
            doubt = (
                f"Under {under} the app has chosen {all_cited(choice.values)}. If that filters, records are missing."
            )
    return ClosedFilter(doubt=doubt)


def _may_open_filters(control: Control) -> bool:
    if control.role != "button" or control.shared or control.row or control.via or control.submits:
        return False
    return means_search(visible_label(control) or control.hint) and not judge_control(control).effect


async def _fields_behind(visitor: Visitor, screen: Screen, recorded: Control) -> list[Control]:
    before = await visitor.open(screen)
    if (button := next((c for c in before.controls if c.id == recorded.id), None)) is None:
        raise NotFoundError("The page no longer has that button.")
    await visitor.touch()
    await perform(await visitor.actor(), Click(button.ref))
    shown = {control.id for control in before.controls}
    return [control for control in (await visitor.read()).controls if control.id not in shown and not control.row]


@dataclass(frozen=True)
class _Choice:
    field: str
    values: list[str]
    is_first: bool = False
    """The first choice is "all" as a rule."""


def _choices(page: PageState, fields: Sequence[Control]) -> Iterator[_Choice]:
    """Yields what is entered in each field, and ticked in each group of boxes that leaves some out."""
    values, groups = field_values(page), dict[str, list[Control]]()
    for field in fields:
        if field.role in ("checkbox", "radio", "switch"):
            groups.setdefault(field.field_name or field.section, []).append(field)
        elif value := values[field.id]:
            yield _Choice(visible_label(field), [value], is_first=(value,) == tuple(field.options[:1]))
    for name, boxes in groups.items():
        ticked = [box for box in boxes if "checked" in box.states]
        if 0 < len(ticked) < max(len(boxes), 2):
            yield _Choice(name, list(map(visible_label, ticked)), boxes[0].role == "radio" and ticked == boxes[:1])


def _column_with(table: Table, chosen: list[str]) -> str:
    """Returns the column in which every row has one of the choices. That tells a filter from a sort order."""
    wanted = set(map(folded, chosen))
    fitting = (name for at, name in enumerate(table.columns) if all(folded(row[at]) in wanted for row in table.rows))
    return next(fitting, "") if table.rows else ""
