"""Looks behind a list's Filters button, for a filter that the app has set and the map does not know."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from brow_use.data.criteria import is_called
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
from brow_use.verify.visitor import Visitor


async def hidden_by_closed_filter(visitor: Visitor, screen: Screen, read: Table, asked: Mapping[str, str]) -> str:
    """Returns why records may be missing, or an empty string. `read` has all rows, and `asked` the user's filters."""
    known = {opener for control in screen.controls for opener in control.via}
    buttons = (c for c in screen.controls if c.role == "button" and c.popup and not (c.shared or c.row or c.via))
    recorded = next((c for c in buttons if means_search(visible_label(c)) and c.id not in known), None)
    if recorded is None or judge_control(recorded).effect:
        return ""
    before = await visitor.open(screen)
    if (button := next((c for c in before.controls if c.id == recorded.id), None)) is None:
        return ""
    await visitor.touch()
    with suppress(ActionError, NotFoundError, RefusedError):  # The rows that were read must not be lost for it.
        await perform(await visitor.actor(), Click(button.ref))
    after, shown = await visitor.read(), {control.ref for control in before.controls}
    for chosen in _choices(after, [control for control in after.controls if control.ref not in shown]):
        column = _column_with(read, chosen)
        if column and not any(is_called(column, name) for name in asked):
            return (
                f"The app opens this list with only {all_cited(chosen)} as {cited(column)}, under "
                f"{cited(visible_label(button))}. Set that filter, and read the list with `extract`."
            )
    return ""


def _choices(page: PageState, fields: Sequence[Control]) -> Iterator[list[str]]:
    """Yields what is chosen in each select or group of boxes that leaves some choices out."""
    values, groups = field_values(page), dict[str, list[Control]]()
    for field in fields:
        if field.role in ("checkbox", "radio"):
            groups.setdefault(field.field_name or field.section, []).append(field)
        elif len(field.options) > 1 and values[field.id]:
            yield [values[field.id]]
    for boxes in groups.values():
        if 0 < len(ticked := [visible_label(box) for box in boxes if "checked" in box.states]) < len(boxes):
            yield ticked


def _column_with(table: Table, chosen: list[str]) -> str:
    """Returns the column in which every row has one of the choices. That tells a filter from a sort order."""
    wanted = set(map(folded, chosen))
    fitting = (name for at, name in enumerate(table.columns) if all(folded(row[at]) in wanted for row in table.rows))
    return next(fitting, "") if table.rows else ""
