"""Sets a date in a field that takes no typing, by turning its calendar to the month and clicking the day."""

import re
import time

from brow_use.browser.entry import Entry, FieldState
from brow_use.drive import pointer
from brow_use.drive.actor import TabActor
from brow_use.drive.committing import leave, settle
from brow_use.drive.text_entry import not_held
from brow_use.model.errors import ActionError
from brow_use.text.values import iso_parts, means, month_in

_TURNING_SECONDS = 60


async def open_calendar(actor: TabActor, entry: Entry) -> FieldState | None:
    """Clicks the field unless its calendar is open. The state says whether what opened is one."""
    state = await entry.state()
    if state and not state.calendar:
        await pointer.press_part(actor, entry, "face")
        state = await settle(actor, entry)
    return state


async def pick_date(actor: TabActor, entry: Entry) -> None:
    """The entry asks for a date like 2026-03-31."""
    year, month, day = map(int, iso_parts(entry.asked) or ())
    try:
        state = await open_calendar(actor, entry)
        if state is None or not state.calendar:
            raise ActionError(f"{entry.name} is read-only, and a click on it opens no calendar.")
        await _turn_to(actor, entry, year * 12 + month)
        await pointer.press_part(actor, entry, "day", day)
    finally:
        state = await leave(actor, entry, await settle(actor, entry))
    if state and not any(means(value, entry.asked) for value in state.values):
        raise not_held(actor, entry, " ".join(state.values))
    entry.committed = state


async def is_at_other_month(entry: Entry) -> bool:
    """Whether the open calendar shows one month, and not that of the date asked for."""
    date, title = iso_parts(entry.asked), await entry.step("calendarTitle") or ""
    shown = month_in(title) if len(re.findall(r"\d{4}", title)) == 1 else None
    return date is not None and shown is not None and (shown.year, shown.month) != (int(date[0]), int(date[1]))


async def reopens_at_other_month(actor: TabActor, entry: Entry) -> bool:
    """A picker may keep a text that it cannot read, or read it in another order. Its calendar shows what it read."""
    state = await open_calendar(actor, entry)
    is_other = await is_at_other_month(entry)
    await leave(actor, entry, state)
    return is_other


async def _turn_to(actor: TabActor, entry: Entry, wanted: int) -> None:
    """Months are counted from the year 0. Each click must bring the calendar closer."""
    deadline, last_distance = time.monotonic() + _TURNING_SECONDS, None
    while shown := month_in(await entry.step("calendarTitle") or ""):
        distance = wanted - (shown.year * 12 + shown.month)
        if distance == 0:
            return
        arrows = await entry.step("countArrows", shown.word) or 0
        if arrows < 2 or time.monotonic() > deadline or (last_distance and abs(distance) >= abs(last_distance)):
            break
        if arrows == 4:  # The outer two turn by a year.
            index = (3 if distance >= 12 else 2) if distance > 0 else (0 if distance <= -12 else 1)
        else:
            index = arrows - 1 if distance > 0 else arrows - 2
        await pointer.press_part(actor, entry, "arrow", shown.word, index)
        await settle(actor, entry)
        last_distance = distance
    raise ActionError(f"The calendar of {entry.name} could not be turned to that month. Click it, and pick the day.")
