"""Leaves a field as a person does, so that it commits its value, and reads what it then holds."""

from brow_use.aria.quoting import quoted
from brow_use.browser.entry import Entry, FieldState
from brow_use.browser.reader import AFTER_ACTION
from brow_use.drive.actor import TabActor

CHECK_SECONDS = 90
"""How long finishing or checking fields may take outside an action."""


async def settle(actor: TabActor, entry: Entry) -> FieldState | None:
    """Waits for what was done to the field since the last wait. Returns None if the field has left the page."""
    timeouts = {
        "limit": AFTER_ACTION.seconds * 1000,
        "timerMs": AFTER_ACTION.timer_ms,
        "requestMs": AFTER_ACTION.request_ms,
        "endless": sorted(actor.tab.endless),
    }
    return await entry.state("settle", timeouts)


async def leave(actor: TabActor, entry: Entry, state: FieldState | None = None) -> FieldState | None:
    """Takes the focus away and closes the field's popup. `state` is the latest one, if the caller has it."""
    if state and state.popup and not state.focused and await entry.step("mayEscape"):
        await actor.tab.page.keyboard.press("Escape")  # The popup has the focus, and may hold on to it.
        await settle(actor, entry)
    await entry.step("blur")
    state = await settle(actor, entry)
    if state and (state.popup or state.expanded):
        await entry.step("pressOutside")
        state = await settle(actor, entry)
    if state and state.popup and state.expanded and await entry.step("focus") and await entry.step("mayEscape"):
        await actor.tab.page.keyboard.press("Escape")
        await entry.step("blur")
        state = await settle(actor, entry)
    return state


def holding(actor: TabActor, entry: Entry, *values: str) -> str:
    """Words a field's values for a message. Of a secret it gives only the length."""
    if not any(value.strip() for value in values):
        return "nothing"
    if entry.is_secret:
        return f"{len(''.join(values))} characters instead of {len(entry.asked)}"
    return quoted(actor.masker.text(", ".join(values)), 200)
