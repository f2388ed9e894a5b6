"""Presses keys and chords."""

import re

from playwright.async_api import Error

from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.drive.rules import AccessLevel
from brow_use.drive.targets import Element, Target
from brow_use.model.errors import UsageError
from brow_use.model.step import Action
from brow_use.policy.masking import MASK
from brow_use.policy.words import DELETE

_KEY_NAMES = {
    "ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "esc": "Escape", "return": "Enter",
    "del": "Delete", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
} | {
    name.lower(): name
    for name in (
        "Control ControlOrMeta Meta Alt Shift Escape Enter Tab Space Backspace Delete Insert Home End PageUp PageDown "
        "ArrowUp ArrowDown ArrowLeft ArrowRight"
    ).split()
}  # fmt: skip
_MODIFIERS = frozenset({"Control", "ControlOrMeta", "Meta", "Alt", "Shift"})


async def press_key(actor: TabActor, key: str, target: Target | None = None, repeat: int = 1) -> Outcome:
    actor.require_no_dialog()
    parts = re.split(r"\+(?=.)", key if key == " " else key.strip())
    chord = "+".join(_KEY_NAMES.get(part.strip().lower(), part.strip() or "Space") for part in parts)
    element = await actor.find(target) if target else await actor.finder.focused()
    actor.rules.begin_action()
    last = chord.rpartition("+")[2]
    if element and element.seen.editable and element.control.role not in ("button", "checkbox", "radio"):
        actor.rules.check_entry(element.control, is_live=actor.tab.is_live)
        if last in ("Enter", "NumpadEnter"):
            check_submit(actor, element)
    elif element and last in ("Enter", "NumpadEnter", "Space"):
        element.require_enabled()
        actor.check_press(element)
    elif last == "Delete":  # Outside a text field, it deletes what is selected.
        if element is None and actor.rules.access is not AccessLevel.ANYTHING:
            raise UsageError("The Delete key needs a target, since it deletes whatever is selected. Give that.")
        if element:
            actor.rules.check_answer(element.control, DELETE.verdict)

    async def work() -> None:
        if element and target:
            await element.handle.focus()
        try:
            for _ in range(repeat):
                await actor.tab.page.keyboard.press(chord)
        except Error as error:
            if "Unknown key" not in error.message:
                raise
            for held in _MODIFIERS.intersection(chord.split("+")):  # Playwright leaves them down.
                await actor.tab.page.keyboard.up(held)
            raise UsageError(
                f"{key!r} is not a key. Give one such as Enter, Escape, ArrowDown, a or Control+A."
            ) from None

    hidden = element is not None and "password" in element.control.states and len(chord) == 1
    action = Action(
        kind="press_key", control=element.control if element and target else None, value=MASK if hidden else chord
    )
    outcome = await actor.perform(action, work())
    outcome.arguments = {"repeat": repeat}
    return outcome


def check_submit(actor: TabActor, field: Element) -> None:
    """Checks the rules for Enter in a field, which presses its form's first button."""
    if button := field.seen.submitter:
        control = field.control.model_copy(
            update={"role": "button", "name": button.name, "hint": button.hint, "row": None}
        )
        actor.rules.check_control(control, actor.tab.page.url)
    actor.check_choices(field)
