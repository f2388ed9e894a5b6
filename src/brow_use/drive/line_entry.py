"""Sets an input or a textarea, with the mask, the suggestions or the date picker that it may have."""

from dataclasses import dataclass
from enum import Enum, auto

from brow_use.browser.entry import Entry, FieldState
from brow_use.drive.actor import TabActor
from brow_use.drive.calendars import is_at_other_month, reopens_at_other_month
from brow_use.drive.choices import Chooser, pick
from brow_use.drive.committing import CHECK_SECONDS, holding, leave, settle
from brow_use.drive.targets import Element, Target
from brow_use.drive.text_entry import not_held, write
from brow_use.model.errors import ActionError
from brow_use.model.tree import FIELD_ROLES
from brow_use.text.values import is_ambiguous, is_figure, local_dates, means, spellings


class Then(Enum):
    """What follows the typing."""

    STAY = auto()
    """The field has the focus afterwards, and its suggestions stay open."""
    SUBMIT = auto()
    MOVE_ON = auto()
    """The suggestion with that text is chosen, and the field is left."""


@dataclass
class LineEntry:
    actor: TabActor
    element: Element
    entry: Entry
    then: Then
    held: str = ""
    """What the field made of the last text that it did not keep."""

    async def enter(self) -> str:
        """Tries each spelling of a number or a date until the field keeps its value. Returns a remark for the reply."""
        entry, texts = self.entry, [self.entry.asked]
        if entry.kind == "combobox" and not entry.asked and not entry.before.text and entry.before.shown:
            return await Chooser(self.actor, entry, entry.before).choose([])  # Its values are beside its text box.
        may_respell = is_figure(entry.asked) and not entry.is_secret and self._is_text
        if may_respell:
            await entry.step("focus")  # A mask may show its pattern only then.
            texts = spellings(entry.asked, await entry.step("formats") or [])
        for text in texts:
            if (remark := await self._try(text)) is not None:
                return remark
        # With no pattern to go by, a trial date shows whether the field puts the day or the month first.
        guesses = local_dates(entry.asked, self.held) if may_respell and len(texts) == 1 else []
        for text, trial in guesses:
            if (text == trial or await self._keeps(trial)) and (remark := await self._try(text)) is not None:
                return remark
        if guesses or len(texts) > 1:  # No other spelling may stay behind in the field.
            await self._keeps(texts[0])
        raise not_held(self.actor, entry, self.held)

    async def _try(self, text: str) -> str | None:
        """Returns None if the field did not keep the value."""
        actor, entry = self.actor, self.entry
        await write(actor, self.element, entry, text)
        typed = await (entry.state() if self._submits_at_once else settle(actor, entry))
        if typed is None:
            return "The field left the page while it was typed in, so its value is unconfirmed."
        if self.then is Then.MOVE_ON and not self._is_search and _has_suggestion(entry, typed):
            return await Chooser(actor, entry, typed).choose([entry.asked])
        # An autocomplete may complete the text while it has the focus.
        is_completed = bool(typed.options) and typed.text.casefold().startswith(entry.asked.casefold())
        if (is_completed or means(typed.text, entry.asked)) and (remark := await self._stay(typed)) is not None:
            return remark
        is_doubtful = typed.calendar and await is_at_other_month(entry)
        state = typed if self._submits_at_once else await self._commit(typed, text)
        if state is None:
            return "The field closed when the focus left it, so its value is unconfirmed."
        if typed.sure and not (typed.calendar or self._is_search or entry.is_secret):
            entry.kind = "combobox"  # It has no such role, but behaves as one.
        is_kept = _is_kept(entry, state) and not (typed.calendar and state.invalid)
        if is_kept and not (is_doubtful and await reopens_at_other_month(actor, entry)):
            return await self._accept(typed, state)
        if entry.kind == "combobox" and self.then is Then.MOVE_ON and not typed.calendar and not entry.is_secret:
            return await Chooser(actor, entry, state).choose([entry.asked])  # It keeps nothing but its options.
        if not state.text and not entry.is_secret and await entry.step("hasAppeared", entry.asked):
            return "The field was emptied when the focus left it, and the page now shows the text."
        self.held = state.text
        return None

    @property
    def _is_text(self) -> bool:
        """The browser itself parses the other types of input."""
        return self.element.control.input_type in ("text", "tel")

    @property
    def _is_search(self) -> bool:
        return self.element.control.role == "searchbox"

    @property
    def _submits_at_once(self) -> bool:
        """Only a number or a date is committed before Enter. Other text may be meant for Enter alone, as a tag is."""
        return self.then is Then.SUBMIT and (self._is_search or not is_figure(self.entry.asked))

    async def _stay(self, typed: FieldState) -> str | None:
        """Returns a remark, perhaps an empty one, if leaving the field now would undo what the caller wants."""
        entry, tab, then = self.entry, self.actor.tab, self.then
        if typed.calendar:
            side = 0 if then is Then.SUBMIT or tab.open_entry else await entry.step("rangeSide")
            if not side:
                return None
            await tab.page.keyboard.press("Tab" if side > 0 else "Shift+Tab")
            tab.open_entry = entry
            return "" if then is Then.MOVE_ON else "The range is unconfirmed until its other end is set."
        if then is Then.MOVE_ON:
            return None
        if then is Then.STAY and entry.asked and not entry.is_secret and (entry.kind == "combobox" or typed.sure):
            if not entry.is_inline and not self._is_search:
                tab.open_entry = entry
            return "No option is chosen yet: click one, or use select." if typed.options else "No option is chosen."
        suggests = entry.kind == "combobox" or bool(typed.options) or (typed.popup and not is_figure(entry.asked))
        is_inline = entry.is_inline and self.element.control.role != "spinbutton"
        return "" if suggests or is_inline or self._is_search else None

    async def _commit(self, typed: FieldState, text: str) -> FieldState | None:
        actor, entry = self.actor, self.entry
        state = await leave(actor, entry, typed)
        if state is None or not typed.calendar or means(state.text, entry.asked) or state.text != entry.before.text:
            return state
        # A picker with an OK button drops the text when it is left, and takes Enter for that button.
        await write(actor, self.element, entry, text)
        if (again := await settle(actor, entry)) and again.calendar:
            await entry.step("holdForm", True)
            try:
                await actor.tab.page.keyboard.press("Enter")
                again = await settle(actor, entry)
            finally:
                await entry.step("holdForm", False)
        return await leave(actor, entry, again)

    async def _keeps(self, text: str) -> bool:
        await write(self.actor, self.element, self.entry, text)
        state = await leave(self.actor, self.entry, await settle(self.actor, self.entry))
        self.held = state.text if state else ""
        return state is not None and means(state.text, text) and not state.invalid

    async def _accept(self, typed: FieldState, state: FieldState) -> str:
        entry = self.entry
        entry.committed = state
        await finish_open_field(self.actor)  # The other end of a range is committed with this one.
        if self.then is Then.SUBMIT or (self.then is Then.STAY and not typed.popup):
            await entry.step("focus")
        remarks = []
        if state.text.split() != entry.asked.split():
            remarks.append(f"The field changed the text, and holds {holding(self.actor, entry, state.text)}.")
        if is_ambiguous(state.text) and state.text == entry.asked and self._is_text and not entry.is_secret:
            remarks.append(f"Whether {entry.name} takes the dot for a decimal point is unconfirmed.")
        has_options = entry.kind == "combobox" or state.lacks_hidden_value
        if has_options and entry.asked and not typed.calendar and not self._is_search:
            remarks.append(f"{entry.name} kept the text, but no option was chosen, so the value is unconfirmed.")
        if state.invalid and entry.asked and self.then is not Then.MOVE_ON:
            remarks.append("The page marks the field as invalid.")
        return " ".join(remarks)


async def finish_open_field(actor: TabActor, next_target: Target | None = None) -> None:
    """Commits a field that an earlier action left open, before another field or a button is used."""
    entry = actor.tab.open_entry
    if entry is None:
        return
    element = await actor.find(next_target) if next_target else None
    async with actor.failing_clearly("Leaving the field"):
        await actor.tab.unless_dialog(_finish(actor, entry, element), CHECK_SECONDS)


async def _finish(actor: TabActor, entry: Entry, element: Element | None) -> None:
    relation = await entry.step("relation", element.handle) if element and element.frame is entry.frame else ""
    if relation == "range":
        return
    actor.tab.open_entry = None
    if relation != "" or (element and element.control.role not in FIELD_ROLES | {"button"}):
        return
    typed = await entry.state()
    state = await leave(actor, entry, typed)
    if typed is None or state is None or _is_kept(entry, state):
        entry.committed = state
    elif _has_suggestion(entry, typed):
        await Chooser(actor, entry, state).choose([entry.asked])
    else:
        raise ActionError(
            f"{entry.name} did not keep what was typed in it once the focus left, so nothing else was done. "
            f"It shows {holding(actor, entry, state.text)}."
        )


def _has_suggestion(entry: Entry, state: FieldState) -> bool:
    """Whether one of the field's own options has the typed text. A link does not count, as it would leave the form."""
    if not state.sure or state.calendar or entry.is_secret or not entry.asked:
        return False
    index = pick(entry.asked, [option.label for option in state.options])
    return index is not None and not state.options[index].link


def _is_kept(entry: Entry, state: FieldState) -> bool:
    """The text of a combobox does not count if the hidden input that the form sends for it did not follow."""
    has_id = entry.kind == "combobox" and state.hidden and entry.asked and state.text != entry.before.text
    is_stale = has_id and (state.hidden == entry.before.hidden or not any(state.hidden))
    return means(state.text, entry.asked) and not is_stale
