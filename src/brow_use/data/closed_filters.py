"""Looks behind a list's Filters button, for a filter that the app has set and the map does not know."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from brow_use.data.criteria import is_called, value_named
from brow_use.data.narrowing import Narrowing
from brow_use.data.other_views import field_values
from brow_use.drive.actions import Click, perform
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import list_role
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.step import PageState
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import means_search
from brow_use.results.table import Table, all_cited, cited
from brow_use.text.labels import folded
from brow_use.verify.visitor import Visitor, first_sentence

_MOST_BUTTONS = 3


@dataclass(frozen=True)
class ClosedFilter:
    shortfall: str = ""
    """Why records are missing."""
    doubt: str = ""
    """Why they may be."""


async def closed_filter(narrowing: Narrowing, read: Callable[[], Table], asked: Mapping[str, str]) -> ClosedFilter:
    """`read` returns all the rows with all their columns, and `asked` has the user's filters."""
    visitor, screen, doubt = narrowing.visitor, narrowing.screen, ""
    used = {key for own in narrowing.used for key in own.control_ids}
    for button in _buttons_of(screen):
        under = cited(visible_label(button) or button.hint)
        try:
            page, fields = await _open(visitor, screen, button)
        except (ActionError, NotFoundError, RefusedError) as error:  # The rows that were read must not be lost for it.
            doubt = doubt or f"A filter under {under} may hide records. It did not open: {first_sentence(error)}."
            continue
        for choice in _choices(page, [field for field in fields if field.id not in used]):
            column, chosen = _column_with(read(), choice.values), all_cited(choice.values)
            wanted = (asked[name] for one in (column, choice.field) for name in asked if is_called(one, name))
            if any(value_named(value, choice.values) is not None for value in wanted):
                continue
            if column:
                is_known = any(is_called(own.name, column) for own in narrowing.resource.filters)
                remedy = "Give that filter a value." if is_known else "Set that filter, and read it with `extract`."
                return ClosedFilter(
                    f"The app opens this list with only {chosen} as {cited(column)}, under {under}. {remedy}"
                )
            if not (choice.is_first or doubt or read().has(choice.values[0])):
                doubt = f"Under {under} the app has chosen {chosen}. If that filters, records are missing."
    return ClosedFilter(doubt=doubt)


def _buttons_of(screen: Screen) -> list[Control]:
    """Returns those that may open filters. The fields of a panel that is no dialog are checked as the list's own."""
    known = {opener for control in screen.controls if control.region != "dialog" for opener in control.via}
    own = (c for c in screen.controls if c.role == "button" and not (c.shared or c.row or c.via or c.submits))
    usable = (c for c in own if c.id not in known and "disabled" not in c.states and not judge_control(c).effect)
    return sorted(filter(_may_open_filters, usable), key=lambda c: not c.popup)[:_MOST_BUTTONS]


def _may_open_filters(button: Control) -> bool:
    """One that is not marked as opening something must say no more than "Filters". "Run filters" is a command."""
    name = visible_label(button) or button.hint
    return means_search(name) and (button.popup or "collapsed" in button.states or len(words_of(name)) == 1)


async def _open(visitor: Visitor, screen: Screen, recorded: Control) -> tuple[PageState, list[Control]]:
    """Returns the page after a click on the button, and the controls that this has brought up."""
    before = await visitor.open(screen)
    if (button := next((c for c in before.controls if c.id == recorded.id), None)) is None:
        raise NotFoundError("The page no longer has that button.")
    await visitor.touch()
    await perform(await visitor.actor(), Click(button.ref))
    after, shown = await visitor.read(), {control.id for control in before.controls}
    return after, [control for control in after.controls if control.id not in shown and not control.row]


@dataclass(frozen=True)
class _Choice:
    field: str
    values: list[str]
    is_first: bool = False
    """The first choice is "all" as a rule."""


def _choices(page: PageState, fields: Sequence[Control]) -> Iterator[_Choice]:
    """Yields what is entered in each field, and ticked in each group of boxes that leaves some out."""
    values, groups = field_values(page), dict[str, list[Control]]()
    for field in (field for field in fields if list_role(field.field_name) not in ("sort", "paging")):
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
