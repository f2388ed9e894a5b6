"""Sets any field for `type`, `select`, `fill_form` and replay. It then holds what was asked, or the action fails.

A value counts once it is committed: the focus has left the field, and its popup has closed.
"""

import time
from collections.abc import Awaitable, Sequence

from brow_use.browser import scripts
from brow_use.browser.entry import Entry, FieldState
from brow_use.drive import calendars, keyboard, pointer, text_entry
from brow_use.drive.actor import TabActor
from brow_use.drive.choices import Chooser, choose_native, native_options
from brow_use.drive.committing import CHECK_SECONDS, holding, leave, settle
from brow_use.drive.line_entry import LineEntry, Then, finish_open_field
from brow_use.drive.outcome import Outcome
from brow_use.drive.targets import Element, Target
from brow_use.model.errors import ActionError, UsageError
from brow_use.model.step import Action
from brow_use.policy.credentials import secret_field_name
from brow_use.policy.masking import MASK
from brow_use.text.values import iso_parts, means
from brow_use.workspace.secrets import PLACEHOLDER

_TICKED_ROLES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_YES, _NO = ("true", "yes", "on", "1", "checked"), ("false", "no", "off", "0", "unchecked", "")


async def fill(actor: TabActor, target: Target, value: str | bool | list[str]) -> Outcome:
    """Types, chooses or ticks, as the field needs."""
    given = await _find(actor, target)
    element = given if given.control.input_type == "select" else await _field_for(actor, given)
    control = element.control
    if isinstance(value, bool) or control.role in _TICKED_ROLES:
        word = str(value).lower()
        if word not in _YES + _NO and word != control.name.lower():
            raise UsageError(f"{element} takes true or false, not {value!r}.")
        return await set_checked(actor, target, word not in _NO)
    takes_choice = not element.seen.editable or ("readonly" in element.seen.node.states and not iso_parts(str(value)))
    is_dropdown = (control.role == "combobox" or control.popup) and takes_choice
    if isinstance(value, list) or is_dropdown or control.role in ("listbox", "radiogroup", "button"):
        return await _select(actor, given, value if isinstance(value, list) else [value])
    return await _type(actor, given, element, value, Then.MOVE_ON)


async def type_text(actor: TabActor, target: Target, text: str, *, submit: bool = False) -> Outcome:
    """Replaces the field's text."""
    given = await _find(actor, target)
    return await _type(actor, given, await _field_for(actor, given), text, Then.SUBMIT if submit else Then.STAY)


async def select(actor: TabActor, target: Target, values: Sequence[str]) -> Outcome:
    """Makes these the field's only choices."""
    return await _select(actor, await _find(actor, target), values)


async def set_checked(actor: TabActor, target: Target, wanted: bool) -> Outcome:
    element = await pointer.pressable(actor, target)
    if wanted != ("checked" in element.seen.node.states) or element.control.role not in ("checkbox", "radio"):
        actor.check_press(element)
    else:
        actor.rules.begin_action()
    entry = await _begin(actor, await actor.find(target) if element.is_stand_in else element)

    async def is_done() -> bool:
        return bool(await scripts.call(element.frame, "isChecked", element.handle) == wanted)

    async def work() -> None:
        if not await is_done():
            since = time.time()
            await pointer.press(element)
            if not await is_done():
                await actor.read(since)  # The page may set the state a moment later.
                if await element.handle.is_visible() and not await is_done():
                    raise ActionError(f"{element} was clicked, and is still {'not ' if wanted else ''}checked.")
        if entry.kind == "tick":
            entry.committed = FieldState(text=str(wanted).lower())

    return await _perform(
        actor, Action(kind="check", control=element.control, value=str(wanted).lower()), entry, work()
    )


async def confirm_form(actor: TabActor, entries: Sequence[Entry]) -> list[str]:
    """Raises unless each field still holds what it was set to. Returns remarks on those that cannot be checked."""
    if actor.tab.dialog:
        return ["A dialog is open, so the fields' values are unconfirmed."]
    await finish_open_field(actor)
    async with actor.failing_clearly("Checking the form"):
        return await actor.tab.unless_dialog(_check_again(actor, entries), CHECK_SECONDS)


async def _check_again(actor: TabActor, entries: Sequence[Entry]) -> list[str]:
    remarks = []
    for entry in {entry.key: entry for entry in entries}.values():
        if (was := entry.committed) is None:
            continue
        if (now := await entry.state()) is None:
            remarks.append(f"{entry.name} is no longer on the page, so its value is unconfirmed.")
        elif (held := await _changed_to(actor, entry, was, now)) is not None:
            raise ActionError(
                f"{entry.name} was set, but now holds {holding(actor, entry, *held)}: the page or a later field "
                "changed it. Fill it after the field that it depends on."
            )
        elif now.invalid and entry.asked and not entry.before.invalid:
            raise ActionError(f"The page marks {entry.name} as invalid. Check what the field accepts.")
    return remarks


async def _changed_to(actor: TabActor, entry: Entry, was: FieldState, now: FieldState) -> list[str] | None:
    if entry.kind == "code" or (entry.kind == "rich" and now.text != was.text):
        held = await text_entry.editor_mismatch(actor, entry)
        await entry.step("blur")
        return None if held is None else [held]
    if entry.chosen:
        lost = set(was.values) - set(now.values)
        is_lost = any(label.casefold() in text.casefold() for label in entry.chosen for text in lost)
        is_unnamed = not any(label.casefold() in text.casefold() for label in entry.chosen for text in was.values)
        return now.values if is_lost or (lost and is_unnamed) or (any(was.hidden) and not any(now.hidden)) else None
    if entry.kind in ("dropdown", "menu") and not was.text:  # A button that shows the date which was picked.
        return None if set(was.shown) <= set(now.shown) else now.shown
    return None if now.text == was.text or (entry.asked and means(now.text, entry.asked)) else [now.text]


async def _find(actor: TabActor, target: Target) -> Element:
    element = await actor.find(target, pointer=True)
    is_replaced = element.seen.stand_in or element.control.input_type == "select"
    return element if is_replaced else await pointer.revealed(actor, element)


async def _field_for(actor: TabActor, element: Element) -> Element:
    """Returns the field that a person would use for the element: itself, the one in it, or its widget's."""
    if element.seen.editable and element.seen.visible and not element.seen.node.unlisted and element.seen.position:
        return element
    async with actor.failing_clearly("Finding the field"):
        handle = (await scripts.call_for_handle(element.frame, "fieldFor", element.handle)).as_element()
        return await actor.finder.inspect(element.frame, handle, pointer=True) if handle else element


async def _begin(actor: TabActor, element: Element, *, chooses: bool = False) -> Entry:
    async with actor.failing_clearly("Reading the field"):
        return await Entry.begin(element.frame, element.handle, str(element), chooses=chooses)


async def _perform(actor: TabActor, action: Action, entry: Entry, work: Awaitable[str | None]) -> Outcome:
    outcome = await actor.perform(action, work)
    outcome.entry, outcome.notes = entry, [actor.masker.text(note) for note in outcome.notes]
    return outcome


async def _select(actor: TabActor, given: Element, values: Sequence[str]) -> Outcome:
    action = Action(kind="select", control=given.control, value="\n".join(values))
    given.require_enabled()
    if given.control.input_type == "select":
        actor.rules.begin_action()
        actor.rules.check_entry(given.control, is_live=actor.tab.is_live)
        try:
            if given.seen.cover and not given.seen.node.unlisted:
                given.require_reachable()
            options = await native_options(actor, given, values)
        except ActionError:
            # The widget that replaces a select may cover it, and may hold or load options that it lacks.
            if (await _field_for(actor, given)).control.input_type == "select":
                raise
        else:
            entry = await _begin(actor, given)
            return await _perform(actor, action, entry, choose_native(actor, given, entry, options))
    element = await _field_for(actor, given)
    if element.control.input_type == "select":
        return await _select(actor, element, values)
    element.require_enabled()
    actor.check_press(element)
    actor.rules.check_entry(element.control, is_live=actor.tab.is_live)
    entry = await _begin(actor, element, chooses=True)

    async def work() -> str | None:
        state = entry.before
        if len(values) == 1 and iso_parts(values[0]) and entry.kind != "list":
            state = await calendars.open_calendar(actor, entry) or state
            if state.calendar:
                entry.asked = values[0]
                await calendars.pick_date(actor, entry)
                return None
        return await Chooser(actor, entry, state).choose(values)

    return await _perform(actor, action, entry, work())


async def _type(actor: TabActor, given: Element, element: Element, text: str, then: Then) -> Outcome:
    entry = await _begin(actor, element)
    is_picked = "readonly" in element.seen.node.states and element.seen.editable and iso_parts(text) is not None
    if is_picked:
        element.require_enabled()
    else:
        await _require_text_field(element, entry)
    actor.rules.begin_action()
    actor.rules.check_entry(element.control, is_live=actor.tab.is_live)
    entry.asked = actor.with_secrets(text, element.frame.url)
    if then is Then.SUBMIT:
        keyboard.check_submit(actor, element)
    is_password = "password" in element.control.states
    is_named = entry.asked != text
    names = [] if is_password or is_named else await scripts.call(element.frame, "fieldNames", element.handle)
    is_key = bool(text) and secret_field_name(names, text) is not None
    entry.is_secret = is_password or is_key or is_named
    if is_password or is_key:
        actor.masker.learn(entry.asked)
    is_unnamed = is_password and not PLACEHOLDER.fullmatch(text)
    shown = MASK if is_unnamed else actor.masker.label(text) if is_key else actor.masker.text(text)
    if entry.is_secret:
        actor.before_secret()

    async def work() -> str | None:
        try:
            note = await (calendars.pick_date(actor, entry) if is_picked else _enter(actor, element, entry, then))
        except text_entry.SpilledError as spilled:
            note = str(spilled)
        finally:
            if entry.is_secret and not is_password:
                await scripts.call(element.frame, "conceal", element.handle, shown)
        if then is Then.SUBMIT:
            await actor.tab.page.keyboard.press("Enter")
        return note

    # A field that cannot be seen has no locator of its own, so the action names what was given.
    control = element.control if element.seen.visible and entry.kind != "code" else given.control
    action = Action(kind="type", control=control, value=shown, submit=then is Then.SUBMIT)
    outcome = await _perform(actor, action, entry, work())
    if entry.chosen:  # A replay has to choose too.
        outcome.action = Action(kind="select", control=control, value=shown)
    return outcome


async def _require_text_field(element: Element, entry: Entry) -> None:
    control = element.control
    if control.role in ("button", "checkbox", "radio", "switch") and element.seen.editable:
        raise ActionError(f"{element} does not take text. Use {'upload' if control.input_type == 'file' else 'click'}.")
    if entry.kind in ("tick", "select", "list", "dropdown", "menu"):
        remedy = "Use select." if control.role in ("combobox", "listbox") else "Give a text field's ref."
        raise ActionError(f"{element} does not take text. {remedy}")
    element.require_enabled()
    if "readonly" in element.seen.node.states:
        raise ActionError(f"{element} is read-only. If a calendar fills it, give a date like 2026-03-31.")
    if entry.kind != "code":
        if element.seen.cover:
            element.require_reachable()
        if not element.seen.visible and not await element.handle.is_visible():
            element.require_visible()


async def _enter(actor: TabActor, element: Element, entry: Entry, then: Then) -> str | None:
    """Puts the text in as the field's kind needs, and confirms it. Returns a remark for the reply."""
    if entry.kind in ("text", "combobox"):
        return await LineEntry(actor, element, entry, then).enter()
    if entry.kind == "slider":
        await text_entry.slide(element, entry.asked)
        entry.committed = await settle(actor, entry)
    elif entry.kind == "segment":
        entry.committed = await text_entry.write_segments(actor, entry)
        if then is Then.SUBMIT:
            await entry.step("focus")
    else:
        await text_entry.write_in_editor(actor, entry)
        entry.committed = await entry.state()
        if then is Then.MOVE_ON and not entry.is_inline:
            await leave(actor, entry)
    return None if entry.committed else "The field left the page while it was set, so its value is unconfirmed."
