"""Ticks the row of the pass's own record, and finds the list's bulk action that deletes."""

from collections.abc import Callable

from brow_use.drive.actions import Check, Select
from brow_use.model.control import Control
from brow_use.model.trial import Move
from brow_use.policy.action_words import ACTIONS
from brow_use.policy.addresses import is_record_id
from brow_use.policy.lexicon import words_of
from brow_use.policy.ownership import OwnRecord
from brow_use.sandbox.menus import open_menu
from brow_use.sandbox.tab import SandboxTab


def selector_in(row: list[Control]) -> Control | None:
    """Returns the checkbox that selects a row. One that stands after the row's other controls is a value of it."""
    boxes = [control for control in row if control.role == "checkbox"]
    return boxes[0] if len(boxes) == 1 and boxes[0] is row[0] and "checked" not in boxes[0].states else None


async def tick_row(
    tab: SandboxTab, row: list[Control], record: OwnRecord, deletes: Callable[[Control], bool]
) -> tuple[list[Move], Control] | None:
    """Returns the moves that it has made, and the control that will delete what is ticked."""
    box, usable = selector_in(row), {control.id for control in tab.page.controls if "disabled" not in control.states}
    if box is None or any(c.role == "checkbox" and c.row and "checked" in c.states for c in tab.controls):
        return None
    if not record.ids and is_record_id(box.choice):
        record.ids = {box.choice}
    moves = [Move(screen_id=tab.screen_id, control=box, in_row=True)]
    await tab.act(Check(box.ref, True))
    # A Delete that has nothing to do with the ticks may be that of the project which the list is in.
    tools = [c for c in tab.page.controls if not c.row and "disabled" not in c.states]
    # One that was usable before may be that of the record which the list is in.
    screen = tab.screens.get(tab.screen_id)
    stands_alone = not (record.around or screen is None or screen.shows_record)
    own = (c for c in tab.controls if c.popup and not c.row and "expanded" not in c.states)
    menus = [c for c in own if c.id not in usable or (stands_alone and ACTIONS.is_all_of(words_of(c.name)))]
    tools = [c for c in tools if c.id not in usable or (box.form and c.form == box.form)]
    if button := next(filter(deletes, tools), None):
        return moves, button
    for index, menu in enumerate(tools):
        options = (text for text in menu.options if deletes(Control(id="", role="button", name=text)))
        button = next((c for c in tools[index:] if c.role == "button" and c.form == menu.form), None)
        if button and (option := next(options, None)):
            moves.append(Move(screen_id=tab.screen_id, control=menu, text=option))
            await tab.act(Select(menu.ref, [option]))
            return moves, tab.same_as(button) or button
    for menu in menus[:1]:
        move, entries = await open_menu(tab, tab.same_as(menu) or menu)
        if entry := next((c for c in entries if deletes(c) and _is_for_ticked_rows(c)), None):
            return [*moves, move], entry
    return None


def _is_for_ticked_rows(entry: Control) -> bool:
    """Tells "Delete" and "Delete selected orders" from "Delete all" and "Delete project"."""
    words = words_of(entry.name)
    return len(words) == 1 or ("selected" in words and "all" not in words)
