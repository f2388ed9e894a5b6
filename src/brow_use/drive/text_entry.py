"""Puts text into a field, an editor, a slider or a segmented date, and checks what it then holds."""

import re
import time

from brow_use.browser import scripts
from brow_use.browser.entry import Entry, FieldState
from brow_use.drive.actor import ACT_MS, TabActor
from brow_use.drive.committing import holding, leave, settle
from brow_use.drive.targets import Element
from brow_use.model.errors import ActionError
from brow_use.text.values import iso_parts, means, same_lines

FORMATS = {
    "date": "a value like 2026-03-31",
    "time": "a value like 14:30",
    "datetime-local": "a value like 2026-03-31T14:30",
    "month": "a value like 2026-03",
    "week": "a value like 2026-W14",
    "color": "a value like #ff8800",
    "range": "a number within its range and on one of its steps",
}
_TYPED_BY_KEY = 80
_MOST_SLIDER_STEPS = 1000
_YEAR_MONTH_DAY = (range(2000, 1_000_000), range(12, 13), range(28, 32))
"""What the maximum of each segment of a date may be."""
_SELECT_ALL = "ControlOrMeta+a"


class SpilledError(ActionError):
    """The field passed the focus on while it was being typed in, as the boxes of a one-time code do."""


def not_held(actor: TabActor, entry: Entry, held: str) -> ActionError:
    return ActionError(
        f"{entry.name} did not take the text: it now holds {holding(actor, entry, held)}. Check what the field accepts."
    )


async def write(actor: TabActor, element: Element, entry: Entry, text: str) -> None:
    """Replaces the text of an input or a textarea with one spelling of what was asked."""
    handle, kind = element.handle, element.control.input_type
    if kind == "number" and not re.fullmatch(r"\s*(-?\d*\.?\d+(e[+-]?\d+)?)?\s*", text):
        raise ActionError(f"{element} takes a number, such as 12.5.")
    if kind in FORMATS:
        # The browser swaps a value that does not suit such a field for none, or for the nearest that does.
        if not await scripts.call(element.frame, "wouldTake", handle, text.strip()):
            raise ActionError(f"{element} does not take that. Give {FORMATS[kind]}.")
        await handle.fill(text.strip(), timeout=ACT_MS)
        return
    # Real keys reach masks and autocompletes. A secret goes in one piece, which can be found in the trace.
    if not entry.is_secret and 0 < len(text) <= _TYPED_BY_KEY and text.isprintable():
        # Delete in an empty combobox would remove the last chosen value.
        is_empty_combobox = entry.kind == "combobox" and not await handle.input_value()
        await (handle.focus() if is_empty_combobox else handle.fill("", timeout=ACT_MS))
        await actor.tab.page.keyboard.type(text)
        state = await entry.state()
        if state is None or means(state.text, entry.asked):
            return
        focused = None if state.focused else await actor.finder.focused()
        if focused and focused.seen.editable and state.text and text.startswith(state.text):
            held = holding(actor, entry, state.text)
            raise SpilledError(f"{element} took {held}, and the rest went to the fields after it.")
    await handle.fill(text, timeout=ACT_MS)


async def write_in_editor(actor: TabActor, entry: Entry) -> None:
    """Replaces the text of a rich text or code editor. Pasting avoids automatic indentation and closing brackets."""
    keyboard = actor.tab.page.keyboard
    for pastes in (True, False) if entry.kind == "code" else (False, True):
        if not await _select_all(actor, entry):
            raise ActionError(f"{entry.name} does not take the focus. Click it, and try again.")
        if not entry.asked:
            await keyboard.press("Delete")
        elif not pastes or not await entry.step("paste", entry.asked):
            await keyboard.insert_text(entry.asked)
        await settle(actor, entry)
        if (held := await editor_mismatch(actor, entry)) is None:
            return
    raise not_held(actor, entry, held or "")


async def editor_mismatch(actor: TabActor, entry: Entry) -> str | None:
    """What the editor holds, if that is not what was asked. One that draws only some lines is asked for a copy."""
    state = await entry.state()
    if state is None:
        return None
    is_code = entry.kind == "code" or bool(re.search(r"^[ \t]", entry.asked, re.MULTILINE))
    if entry.kind == "rich" and same_lines(state.text, entry.asked, is_code=is_code):
        return None
    await _select_all(actor, entry)
    copied: str = await entry.step("copy") or ""
    await actor.tab.page.keyboard.press("ArrowRight")
    if entry.kind == "rich":  # Paragraphs are copied with empty lines between them.
        copied, asked = (re.sub(r"\n\s*\n", "\n", text) for text in (copied, entry.asked))
        return None if same_lines(copied, asked, is_code=is_code) else copied
    return None if same_lines(copied, entry.asked, is_code=True) else copied


async def _select_all(actor: TabActor, entry: Entry) -> bool:
    if not await entry.step("focus"):
        return False
    await actor.tab.page.keyboard.press(_SELECT_ALL)
    return True


async def write_segments(actor: TabActor, entry: Entry) -> FieldState | None:
    """Types a whole date into the segments of its field, which their maximums tell apart, or a part into one."""
    keyboard, date = actor.tab.page.keyboard, iso_parts(entry.asked)
    if date is None:
        await entry.step("focus")
        await keyboard.type(entry.asked)
        state = await leave(actor, entry)
        if state and not means(state.text, entry.asked):
            raise ActionError(f"{not_held(actor, entry, state.text)} Give a whole date like 2026-03-31.")
        return state
    maximums = [segment["max"] or 0 for segment in await entry.step("segments")]
    places = [next((index for index, most in enumerate(maximums) if most in span), None) for span in _YEAR_MONTH_DAY]
    if None in places:
        raise ActionError(f"The segments of {entry.name} do not say which is which. Type each part into its own.")
    for place, part in zip(places, date, strict=True):
        await entry.step("focusSegment", place)
        await keyboard.type(part)
    state = await leave(actor, entry)
    texts = [segment["text"] for segment in await entry.step("segments") or []]
    if texts and not means("-".join(texts[place or 0] for place in places), entry.asked):
        raise not_held(actor, entry, " ".join(texts))
    return state


async def slide(element: Element, text: str) -> None:
    """Moves a slider that is no input with the arrow keys, as its role promises."""
    try:
        wanted = float(text)
    except ValueError:
        raise ActionError(f"{element} takes a number.") from None
    await element.handle.focus()
    keyboard, seen, deadline = element.frame.page.keyboard, set[float](), time.monotonic() + 30
    while (now := float(await element.handle.get_attribute("aria-valuenow") or "nan")) != wanted:
        if now in seen or now != now or len(seen) > _MOST_SLIDER_STEPS or time.monotonic() > deadline:
            raise ActionError(
                f"{element} stopped at {now:g} and does not reach {wanted:g}. Check its range, or drag it."
            )
        seen.add(now)
        await keyboard.press("ArrowRight" if now < wanted else "ArrowLeft")
