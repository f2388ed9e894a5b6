"""Fills in the form that is open and sends it, until the app accepts it."""

import base64
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.async_api import Error

from brow_use.drive.actions import Check, Fill, PressKey, Upload
from brow_use.extract.forms import is_required
from brow_use.extract.visible import visible_label
from brow_use.generate.page_objects import selectors
from brow_use.generate.tests.support import SAMPLE_PNG
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, UsageError
from brow_use.model.trial import MARKED, Answer, FieldValue, Move, Submission
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import Licence, is_never_done
from brow_use.policy.purpose import means_continue
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SAVE
from brow_use.sandbox.fields import fields_on, is_typed, limits_of, value_now
from brow_use.sandbox.tab import SandboxTab
from brow_use.sandbox.values import file_names, options_for, texts_for
from brow_use.workspace.files import write_atomic

_MOST_TRIES = 6
_UPLOAD_SECONDS = 4
_ERRORS = ", ".join(selectors.OUTCOMES[name][1] for name in ("ERROR", "RED", "ALERT"))
_ERROR_NEARBY = f":scope:is({_ERRORS}):not({selectors.OUTCOMES['ASIDE'][1]}):visible"
_ERROR_ANYWHERE = f":is({selectors.OUTCOMES['ERROR'][1]}):not({selectors.OUTCOMES['ASIDE'][1]}):visible"

FAILURES = (ActionError, NotFoundError, RefusedError, UsageError)
"""What ends one try, and not the pass."""


class TrialError(ActionError):
    """A stage of a trial cannot go on. The message says why, in words for the user."""


@dataclass
class _Slot:
    """A field, and the values that are still to be tried in it."""

    control: Control
    values: list[FieldValue]
    is_wanted: bool
    """Whether it is filled in even though the app has not asked for it."""
    is_needed: bool = False
    entered: FieldValue | None = None


@dataclass
class Form:
    tab: SandboxTab
    licence: Licence
    name: str
    columns: dict[str, list[str]]
    """The texts in each column of the resource's list."""
    changes_choices: bool = False
    """Whether each select gets another choice, and not only those that the list shows."""
    key: Control | None = None
    """The field that gets the bare name."""
    slots: list[_Slot] = field(default_factory=list)

    async def plan_new(self, *, needs_key: bool = True) -> None:
        """Chooses values for an empty form. Raises if it does not look like one that makes a record."""
        groups = fields_on(self.tab)
        typed = [group[0] for group in groups if is_typed(group[0])]
        if any("current-password" in group[0].autocomplete for group in groups):
            raise TrialError("its form asks for the user's own password")
        empty = [c for c in typed if not self.tab.node_of(c).value]
        if len(empty) * 2 < len(typed):
            raise TrialError("its form is filled in already, as that of a setting or of an existing record is")
        named = [c for c in empty if await self._takes_name(c)] if needs_key else []
        self.key = min(named, key=lambda c: (not is_required(c), not self._samples(c)), default=None)
        if needs_key and self.key is None and not any(group[0].input_type == "file" for group in groups):
            raise TrialError("no field of its form takes a name by which the record could be known again")
        password = f"Pw-{secrets.token_hex(8)}-Z9"
        self.slots = [await self._new_slot(group, password) for group in groups]

    async def plan_edit(self, first: list[FieldValue], kept: list[Control], *, renames: bool) -> None:
        """Chooses other values for the fields that the new record got, except those in `kept`."""
        set_before = {now.id: old for old in first if (now := self.tab.same_as(old.control))}
        groups = fields_on(self.tab)
        for group in (group for group in groups if len(group) > 1 and any(c.id in set_before for c in group)):
            # The app insisted on one of these boxes, so it may as well have another.
            others = [c for c in group if "checked" not in c.states and not is_never_done(c.name)]
            self.slots += [_Slot(c, [FieldValue(control=c, value=True, kind="flag")], True, True) for c in others[:1]]
        for control in (group[0] for group in groups if len(group) == 1):
            old, values = set_before.get(control.id), list[FieldValue]()
            if control.role == "checkbox" and "checked" in control.states and self._is_column(control):
                values = [FieldValue(control=control, value=False, kind="flag")]  # The list shows both states.
            elif old is None and is_typed(control) and _is_plain(control) and not self.tab.node_of(control).value:
                # A field that only the edit form has is tried once, and left empty if the app objects.
                limits, samples = await limits_of(self.tab, control), self._samples(control)
                values = texts_for(control, limits, self.name, is_key=False, samples=samples)
                self.slots.append(_Slot(control, values, is_wanted=True))
                continue
            elif old is None or old.control in kept or old.kind in ("password", "file", "flag"):
                continue
            elif old.kind == "choice":
                values = options_for(control, str(old.value))
            elif renames and self.licence.record.is_named_in(str(old.value)):
                text = str(old.value).replace(self.licence.record.names[0], self.name)
                values = [FieldValue(control=control, value=text)]
            else:
                limits, samples = await limits_of(self.tab, control), self._samples(control)
                before = [v.value for v in texts_for(control, limits, self.name, is_key=False, samples=samples)]
                values = texts_for(control, limits, self.name, is_key=False, samples=samples, is_edit=True)
                values = values[before.index(old.value) :] if old.value in before else values
            self.slots += [_Slot(control, values, is_wanted=True, is_needed=True)] if values else []

    async def send(self) -> Submission:
        """Fills in and sends the form, with other values wherever the app objects. Raises if it never accepts."""
        screen_id, complaint, picks = self.tab.screen_id, "", list[Move]()
        button = save_button(self.tab, [slot.control for slot in self.slots])
        may_save_itself = self.licence.purpose == "edit" and not (button and (button.submits or _saves(button)))
        if button is None and not may_save_itself and not any(slot.control.input_type == "file" for slot in self.slots):
            raise TrialError("its form has no button that only saves")
        for attempt in range(_MOST_TRIES):
            already = len(self.licence.sent)
            with self.tab.licensed(self.licence):
                await self._enter()
                if len(self.licence.sent) > already and not any(is_typed(slot.control) for slot in self.slots):
                    button = None  # Choosing the file has sent it.
                elif may_save_itself and await self._leave_field(already):
                    button = None
                if button:
                    await self.tab.click(self.tab.same_as(button) or button)
            errors = await errors_of(self.tab, [slot.control for slot in self.slots])
            was_sent = len(self.licence.sent) > already
            complaint = "; ".join(errors.values()) or _refusal(self.tab, was_sent=was_sent, is_upload=button is None)
            is_still_open = all(self.tab.same_as(slot.control) for slot in self.slots)
            # A wizard's Next may send nothing.
            if not complaint or (not errors and not is_still_open and not self.tab.blocked and not was_sent):
                values = [slot.entered for slot in self.slots if slot.entered]
                answer = answer_to(self.tab, self.licence, button)
                return Submission(screen_id=screen_id, values=values, picks=picks, button=button, answer=answer)
            if self.licence.doubted and not (was_sent or self.licence.earlier_draft):
                break  # Other values would be blocked as well.
            picked = await self._pick_related(button) if is_still_open and button and not picks else []
            picks += picked
            if not is_still_open or not (self._change_values(errors, is_first=not (attempt or picked)) or picked):
                break
        raise TrialError(f"the app did not accept the form: {complaint[:300]}")

    async def _leave_field(self, already: int) -> bool:
        """Returns whether the app saves each field as it is left."""
        await self.tab.act(PressKey("Tab"))
        return len(self.licence.sent) > already

    async def _pick_related(self, save: Control) -> list[Move]:
        """Opens the dialog of each button that has an error and no field, and chooses the first record there."""
        tab, moves = self.tab, []
        buttons = [c for c in tab.controls if c.role == "button" and c.form == save.form and not (c.submits or c.row)]
        buttons = [c for c in buttons if not judge_control(c).effect and "expanded" not in c.states]
        known = set((await errors_of(tab, [slot.control for slot in self.slots], labelled=False)).values())
        errors = await errors_of(tab, buttons, labelled=False)
        for button in (c for c in buttons if c.id in errors and (errors[c.id] not in known or c.popup)):
            opening = await tab.click(tab.same_as(button) or button)
            rows = [c for c in tab.controls if c.region == "dialog" and c.row and c.role in ("link", "button")]
            if choice := next((c for c in rows if not judge_control(c).effect and not MARKED.search(c.name)), None):
                moves += [opening, await tab.click(choice)]
            elif any(c.region == "dialog" for c in tab.controls):
                await tab.act(PressKey("Escape"))
        return moves

    def _change_values(self, errors: dict[str, str], *, is_first: bool) -> bool:
        """Moves on to the next value of each field with an error. Returns whether there is anything new to try."""
        blamed = [slot for slot in self.slots if slot.control.id in errors]
        if not blamed and is_first:  # An error that names no field is most often about a choice that was not made.
            blamed = [slot for slot in self.slots if not slot.is_wanted and slot.control.role != "checkbox"]
        blamed = blamed or [slot for slot in self.slots if slot.entered and slot.entered.kind == "file"]
        for slot in blamed:
            if slot.is_wanted:
                is_optional = not slot.is_needed and is_typed(slot.control) and slot.control is not self.key
                slot.values = [FieldValue(control=slot.control, value="")] if is_optional else slot.values[1:]
            slot.is_wanted = slot.is_needed = True
        return any(slot.values for slot in blamed)

    async def _enter(self) -> None:
        for slot in (slot for slot in self.slots if slot.is_wanted):
            while slot.values and (control := self.tab.same_as(slot.values[0].control)):
                value = slot.values[0]
                # An app that shows the form again has emptied its passwords and files.
                if value is slot.entered and value.kind not in ("password", "file"):
                    break
                try:
                    await self._set(control, value)
                except FAILURES:
                    slot.values = slot.values[1:]
                    now = await value_now(self.tab, slot.entered) if slot.entered else None
                    if not (now and slot.entered and now.value == slot.entered.value):
                        slot.entered = None  # The try has replaced the earlier value.
                else:
                    slot.entered = value if value.value != "" else None
                    break

    async def _set(self, control: Control, value: FieldValue) -> None:
        if value.kind != "file":
            await self.tab.act(
                Check(control.ref, value.value) if isinstance(value.value, bool) else Fill(control.ref, value.value)
            )
            return
        path = (await self.tab.actor()).workspace.output("sandbox", str(value.value))
        write_atomic(path, base64.b64decode(SAMPLE_PNG) if path.suffix == ".png" else f"{path.stem}\n")
        self.licence.has_file = True
        already = len(self.licence.sent)
        try:
            await self.tab.act(Upload(control.ref, [str(path)]))
            if self.key is None and len(self.licence.sent) == already:  # A script may draw a preview before it sends.
                await self.tab.wait_until(lambda: self.licence.sent[already:], _UPLOAD_SECONDS)
        finally:
            path.unlink()

    async def _new_slot(self, group: list[Control], password: str) -> _Slot:
        control, held = group[0], self.tab.node_of(group[0]).value or ""
        is_needed = any(map(is_required, group)) or control is self.key
        if control.role in ("checkbox", "radio", "switch"):
            # A box may grant a right or make the record the default, so none is ticked unless the app insists.
            is_ticked = any("checked" in one.states for one in group)
            if is_ticked and len(group) == 1 and is_never_done(control.name):
                return _Slot(control, [FieldValue(control=control, value=False, kind="flag")], is_wanted=True)
            ticks = [] if is_ticked or is_never_done(control.name) else [True]
            return _Slot(control, [FieldValue(control=control, value=tick, kind="flag") for tick in ticks], is_needed)
        if "password" in control.states:
            return _Slot(control, [FieldValue(control=control, value=password, kind="password")], True, True)
        if control.input_type == "file":
            names = file_names(await limits_of(self.tab, control), self.name)
            files = [FieldValue(control=control, value=name, kind="file") for name in names]
            return _Slot(control, files, is_needed or self.key is None, is_needed=True)
        if control.role in ("combobox", "listbox"):
            if not control.options and is_needed and not held:
                control = control.model_copy(update={"options": ("", *await self._drawn_options(control))})
            is_unset = not held or held == "".join(control.options[:1])
            is_shown = (self.changes_choices or self._is_column(control)) and control.role == "combobox"
            is_wanted = (is_needed and is_unset) or is_shown
            return _Slot(control, options_for(control, held), is_wanted, is_needed)
        limits, samples = await limits_of(self.tab, control), self._samples(control)
        values = texts_for(control, limits, self.name, is_key=control is self.key, samples=samples)
        is_wanted = (not held or self._is_column(control)) and (is_needed or _is_plain(control))
        return _Slot(control, values, is_wanted, is_needed)

    async def _drawn_options(self, control: Control) -> list[str]:
        """Opens a list that a script draws, to read its choices."""
        with self.tab.unrecorded(), self.tab.licensed(self.licence), suppress(ActionError, NotFoundError):
            await self.tab.click(control)
            options = [c.name for c in self.tab.page.controls if c.role == "option" and "disabled" not in c.states]
            if options:
                await self.tab.act(PressKey("Escape"))
            return options
        return []

    async def _takes_name(self, control: Control) -> bool:
        values = texts_for(
            control, await limits_of(self.tab, control), self.name, is_key=True, samples=self._samples(control)
        )
        return any(self.name in str(value.value) for value in values[:1])

    def _is_column(self, control: Control) -> bool:
        return visible_label(control).casefold() in map(str.casefold, self.columns)

    def _samples(self, control: Control) -> list[str]:
        label = visible_label(control).casefold()
        return next((texts for column, texts in self.columns.items() if column.casefold() == label), [])


def save_button(tab: SandboxTab, fields: list[Control]) -> Control | None:
    """Returns the button that saves the form, and does not also send, pay or delete."""
    # Save may be disabled until something is entered.
    controls = [c for c in tab.all_controls if "disabled" not in c.states or c.submits or _saves(c)]
    order = {control.id: index for index, control in enumerate(controls)}
    form, last = fields[0].form if fields else "", max((order.get(c.id, 0) for c in fields), default=0)

    def merit(button: Control) -> tuple[int, ...]:
        saves = _saves(button)
        is_sent = bool(button.submits) and button.form == form
        # Of a form's own buttons the first is its default. Elsewhere the main button comes last.
        return is_sent, saves, order[button.id] > last, order[button.id] * (-1 if is_sent or saves else 1)

    buttons = (
        c for c in controls if c.role == "button" and c.name and not (c.row or c.popup or c.input_type == "file")
    )
    safe = [c for c in buttons if not is_never_done(c.name) and judge_control(c).effect is not Effect.DESTROY]
    best = max(safe, key=merit, default=None)
    is_upload = all(c.input_type == "file" or not is_typed(c) for c in fields)
    # Where a form has a button of its own that may not be pressed, no other stands in for it.
    has_own = any(c.role == "button" and c.submits and c.form == form for c in controls)
    is_sure = best and (merit(best)[0] or (not has_own and (merit(best)[1] or (merit(best)[2] and not is_upload))))
    return best if is_sure else None


def _saves(button: Control) -> bool:
    return any(commands_in(words_of(button.name), (SAVE,))) or means_continue(button.name)


async def errors_of(tab: SandboxTab, fields: list[Control], *, labelled: bool = True) -> dict[str, str]:
    """Returns the error of each field that has one, by its id. It looks where a page object's `errorFor` does."""
    errors = {}
    for control in fields:
        now = tab.same_as(control)
        if now is None or (live := await tab.live(now)) is None:
            continue
        with suppress(Error):
            near = await live.locator(selectors.OUTCOMES["NEAR"][1]).locator(_ERROR_NEARBY).all_inner_texts()
            said = next((" ".join(text.split()) for text in near if text.strip(" \n*×!")), "")
            if said or await live.locator(selectors.OUTCOMES["INVALID"][1]).count():
                errors[control.id] = f"{visible_label(control)}: {said or 'invalid'}" if labelled else said
    return errors


async def shows_error(tab: SandboxTab) -> bool:
    """Tells whether the last action brought up an error that a page object's `error` finds."""
    is_new = any(m.kind == "error" and m not in tab.effects.before.messages for m in tab.effects.after.messages)
    return is_new and await (await tab.actor()).tab.page.locator(_ERROR_ANYWHERE).count() > 0


def answer_to(tab: SandboxTab, licence: Licence, button: Control | None) -> Answer:
    confirmations = [each.text for each in tab.effects.after.messages if each.kind == "success"]
    in_background = any(request.resource_type != "document" for request in licence.sent[-1:])
    return Answer(
        reloads=in_background and tab.has_navigated,
        names_record=any(licence.record.names[-1] in text for text in confirmations[-1:]),
        in_background=in_background,
        closes=button is not None and all(c.name != button.name or c.role != button.role for c in tab.page.controls),
    )


def _refusal(tab: SandboxTab, *, was_sent: bool, is_upload: bool) -> str:
    """Returns why the last action saved nothing, or an empty string if it did."""
    effects = tab.effects
    said = [m.text for m in effects.after.messages if m.kind == "error" and m.is_prominent]
    if not was_sent:
        stopped = (
            f"{b.method} {b.url} was blocked, since it is not proven to be about the new record" for b in tab.blocked
        )
        return next(stopped, "; ".join(said) or "nothing was sent")
    failed = [f"HTTP {r.status}" for r in effects.requests if r.method != "GET" and r.status and not r.is_accepted]
    has_moved = effects.before.url != effects.after.url or any(m.kind == "success" for m in effects.after.messages)
    # What an upload brings up is the next form, whose hints may look like errors.
    return "; ".join(said if failed or not (has_moved or is_upload) else ()) or "".join(failed[:1])


def _is_plain(field: Control) -> bool:
    """Tells a field that is sent as it is from a widget's, such as one for tags, where each word becomes a record."""
    return not field.popup and (bool(field.field_name) or field.submits != "post")
