"""Looks at the pass's own record after a save: how its list shows it, and what its edit form holds."""

from brow_use.aria.rows import data_groups, pieces
from brow_use.generate.tests.tables import cells_by_column
from brow_use.model.tree import Node
from brow_use.model.trial import FieldValue, Sighting
from brow_use.sandbox.bulk_actions import selector_in
from brow_use.sandbox.fields import fields_on, value_now
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import TrialError
from brow_use.sandbox.tab import SandboxTab
from brow_use.text.values import means

_MOST_SEARCHES = 3


async def sight(tab: SandboxTab, finder: RecordFinder, values: list[FieldValue], *, is_new: bool = False) -> Sighting:
    """Finds the record, and compares its row and its edit form with the values that it was given."""
    row = await finder.first_sight()
    if row is None:
        raise TrialError("the list does not show the record that was saved")
    finder.has_selector = selector_in(finder.controls_in(row)) is not None
    seen = _of_row(tab, finder, row, values)
    if is_new and finder.searches and (others := _searchable(values, finder.name)):
        with tab.unrecorded():
            seen.found_by = [text for text in others if await finder.is_found_by(text)]
        row = await finder.in_list() or row
    finder.learn_id_in(row)
    seen.to_form = await finder.to_form(row)
    if seen.to_form:
        seen.form_id = tab.screen_id
        for value in (value for value in values if value.kind not in ("password", "file")):
            await _compare(tab, value, seen)
        # The app may have put the name into a field itself, as a title that it takes from a file.
        given = {value.control.id for value in (*seen.held, *seen.lost)}
        for control in (group[0] for group in fields_on(tab) if group[0].id not in given):
            if control.role == "textbox" and tab.node_of(control).value == finder.name:
                await _compare(tab, FieldValue(control=control, value=finder.name), seen)
    return seen


def _of_row(tab: SandboxTab, finder: RecordFinder, row: Node, values: list[FieldValue]) -> Sighting:
    name = finder.name
    named = [text.strip() for text in pieces(row) if name in text]
    # A row is found by the text that it shows, and a link's name may have more: "Edit Anna".
    links = [
        c.painted if c.painted and name in c.painted and not row.is_control else c.name
        for c in finder.controls_in(row)
        if c.name in named and c.role == "link"
    ]
    texts = {str(value.value) for value in values if value.kind in ("text", "choice", "number")}
    cells = cells_by_column(tab.page.tree, row)
    seen = Sighting(searches=finder.searches, row_key=next(iter(links), min(named, key=len, default=name)))
    is_in_group = any(row is other for group in data_groups(tab.page.tree) for other in group.rows)
    seen.row_role, seen.is_lone, seen.pager = row.role, not is_in_group, finder.pager
    seen.cells = {column: text for column, text in cells.items() if text in texts and text != seen.row_key}
    return seen


def _searchable(values: list[FieldValue], name: str) -> list[str]:
    """Returns the texts that only this record has, and that no other of its fields contains."""
    texts = [str(value.value) for value in values if value.kind == "text" and name in str(value.value)]
    return [text for text in texts if sum(text in other for other in texts) == 1 and text != name][:_MOST_SEARCHES]


async def _compare(tab: SandboxTab, given: FieldValue, seen: Sighting) -> None:
    if (now := await value_now(tab, given)) is None:
        return
    # An app may tidy a value, as by making a path of it.
    if now.value == given.value or means(str(now.value), str(given.value)) or str(given.value) in str(now.value):
        seen.held.append(now)
    else:
        seen.lost.append(now.model_copy(update={"value": given.value}))
