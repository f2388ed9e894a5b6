"""Sends a create form with no values, to learn which fields the app insists on."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files

from brow_use.drive.actions import Fill
from brow_use.extract.forms import is_required
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.model.trial import FieldValue, Trial
from brow_use.policy.ownership import Licence
from brow_use.sandbox.deleting import Deleter
from brow_use.sandbox.fields import fields_on, limits_of
from brow_use.sandbox.finding import RecordFinder
from brow_use.sandbox.form import TrialError, errors_of, shows_error
from brow_use.sandbox.nameless import NamelessFinder
from brow_use.sandbox.tab import SandboxTab
from brow_use.sandbox.values import Constraints, wrong_value

_NAMELESS = "one with no values, since the app accepted the empty form"
_NO_VALIDATION = files("brow_use.sandbox").joinpath("js/no-validation.js").read_text("utf-8")


@dataclass
class EmptyForm:
    tab: SandboxTab
    trial: Trial
    licence: Licence
    """It is for a record with the trial's first name, and has no id yet."""
    named: RecordFinder
    nameless: NamelessFinder
    save: Callable[[], None]
    _has_failed: bool = False

    async def send(self, open_form: Callable[[], Awaitable[object]], endpoints: set[str]) -> None:
        """The form goes only to the `endpoints`, where the filled one made a record."""
        tab, trial = self.tab, self.trial
        await self.nameless.note_rows()
        await open_form()
        fields = [group[0] for group in fields_on(tab)]
        button = trial.pages[0].button and tab.same_as(trial.pages[0].button)
        if button is None or "disabled" in button.states:
            return
        # With no field marked as required, the app is likely to save a record that has no name to be known by.
        is_marked = any(is_required(control) and not tab.node_of(control).value for control in fields)
        is_marked = is_marked and trial.deleted is not None and not trial.only_disables  # Nor could it be deleted.
        self.licence.endpoints = endpoints if is_marked else set()
        objections = await self._objections(button, fields, "")
        if any(blocked.url in endpoints for blocked in tab.blocked):  # Any error now is the page's answer to the guard.
            raise TrialError("the browser lets the empty form pass, and it was not sent, since the app might save it")
        trial.required = objections
        trial.shows_error = not trial.required and self._has_failed and bool(self.licence.sent)
        if not (trial.required or trial.shows_error):
            raise TrialError("no error showed when the form was sent empty")
        if is_marked and not self.licence.sent and button.submits:
            await self._send_unchecked(button, fields)
        if self.licence.sent and (trial.required_by_server or not trial.server_shows_error) and trial.required:
            await self._send_wrong(button, fields)

    async def _send_wrong(self, button: Control, fields: list[Control]) -> None:
        """Fills in what the markup rules out. The server has just refused this form, and gets no better values."""
        tab, trial, wrong = self.tab, self.trial, list[FieldValue]()
        needed = {control.id for control in trial.required_by_server or trial.required}
        for given in trial.pages[0].values:
            control = tab.same_as(given.control)
            limits = await limits_of(tab, control) if control else Constraints()
            value = wrong_value(given, limits, is_required=given.control.id in needed)
            wrong += [value] if control and value else []
        if needed <= {value.control.id for value in wrong}:  # One stays empty, so that no record can come of it.
            wrong.remove(min((v for v in wrong if v.control.id in needed), key=lambda v: str(v.value).strip()))
        for value in wrong:
            if live := await tab.live(tab.same_as(value.control) or value.control):
                await live.fill(str(value.value))
        if wrong and (live := await tab.live(tab.same_as(button) or button)):
            await live.evaluate(_NO_VALIDATION)
            already, objected = len(self.licence.sent), {c.id for c in await self._objections(button, fields, "")}
            trial.wrong = [value for value in wrong if value.control.id in objected and self.licence.sent[already:]]

    async def _send_unchecked(self, button: Control, fields: list[Control]) -> None:
        """Sends it past the browser's checks. It has its name at first, since the server may have no checks at all."""
        tab, trial, live = self.tab, self.trial, await self.tab.live(button)
        key = next((tab.same_as(value.control) for value in trial.pages[0].values if value.value == trial.name), None)
        if key is None or live is None:
            return
        has_others = any(control.id != key.id for control in trial.required)
        for text in (trial.name, "") if has_others else ("",):
            await live.evaluate(_NO_VALIDATION)
            await tab.act(Fill((tab.same_as(key) or key).ref, text))
            if not (objections := await self._objections(button, fields, text)) and not self._has_failed:
                raise TrialError("only the browser checks the form: the server showed no error for a field left empty")
        trial.required_by_server = objections if self.licence.sent else []
        trial.server_shows_error = bool(self.licence.sent) and not objections

    async def _objections(self, button: Control, fields: list[Control], name: str) -> list[Control]:
        """Sends the form, and returns the fields with an error. If the app saved a record, that is deleted again."""
        tab, trial, already = self.tab, self.trial, len(self.licence.sent)
        left, trial.leftovers = trial.leftovers, [*trial.leftovers, name or _NAMELESS]
        self.save()
        self.licence.record.is_nameless = not name
        try:
            with tab.licensed(self.licence):
                await tab.click(tab.same_as(button) or button)
        finally:
            self.licence.record.is_nameless = False
            if len(self.licence.sent) == already:
                trial.leftovers = left
        errors, self._has_failed = await errors_of(tab, fields), await shows_error(tab)
        has_failed = any(not r.is_accepted for r in tab.effects.requests if r.method != "GET")
        has_failed = has_failed or any(message.kind == "error" for message in tab.effects.after.messages)
        if len(self.licence.sent) > already and (errors or has_failed or await self._clean_up(name)):
            trial.leftovers = left
        # The server may answer a dialog's form with a page, on which the dialog's page object finds no field.
        now = ((control, tab.same_as(control)) for control in fields if control.id in errors)
        return [
            control
            for control, shown in now
            if shown is None or (shown.region == "dialog") == (control.region == "dialog")
        ]

    async def _clean_up(self, name: str) -> bool:
        finder, landing = self.named if name else self.nameless, self.tab.page.url
        deleter = Deleter(self.tab, finder, Licence("delete", self.licence.record, self.licence.host), self.trial.noun)
        if not name:
            self.nameless.note_landing()
        with suppress(ActionError, NotFoundError, RefusedError):
            if await finder.in_list() is None:
                return await deleter.delete_from(landing)
            return not (await deleter.delete()).only_disables
        return False
