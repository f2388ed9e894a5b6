"""Chooses options in native and custom selects, and checks that the field then shows them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from playwright.async_api import ElementHandle

from brow_use.aria.quoting import quoted
from brow_use.browser import scripts
from brow_use.browser.entry import Entry, FieldState, Option
from brow_use.drive import pointer
from brow_use.drive.actor import ACT_MS, TabActor
from brow_use.drive.committing import holding, leave, settle
from brow_use.drive.targets import Element
from brow_use.model.errors import ActionError
from brow_use.text.labels import folded

_LISTED = 15
_SCROLL_SECONDS = 60
_SCROLL_SECONDS_AFTER_SEARCH = 6


class NoSuchOptionError(ActionError):
    def __init__(self, field_name: str, value: str, labels: list[str], *, is_cut: bool = False) -> None:
        """`is_cut` says that the list goes on beyond the labels."""
        shown = labels if len(labels) <= _LISTED else get_close_matches(value, labels, _LISTED, cutoff=0)
        more = f", and {len(labels) - len(shown)} more" if len(shown) < len(labels) else ""
        more += ". Its list is longer, and was not read to the end" if is_cut else ""
        listed = ", ".join(quoted(label, 60) for label in shown)
        super().__init__(
            f"{field_name} has no option {quoted(value)}. It has: {listed}{more}."
            if labels
            else f"{field_name} showed no options for {quoted(value)}. Click it, and look at what appears."
        )


def pick(value: str, labels: list[str], *, partly: bool = False) -> int | None:
    """Finds the exact label, else the only one in another case, else with `partly` the only one with more words."""
    if value in labels:
        return labels.index(value)
    wanted = folded(value)
    found = [index for index, label in enumerate(labels) if folded(label) == wanted]
    if not found and partly:
        # "No results for X" and "Create X" contain it too, but do not begin with it.
        found = [index for index, label in enumerate(labels) if folded(label).startswith((f"{wanted} ", f"{wanted},"))]
    return found[0] if len(found) == 1 else None


async def native_options(actor: TabActor, element: Element, values: Sequence[str]) -> dict[int, str]:
    """Returns the label of each option to choose by its index, if the rules allow them."""
    async with actor.failing_clearly("The select"):
        offered = await scripts.call(element.frame, "optionsOf", element.handle)
    labels = [option["label"] for option in offered["options"]]
    if len(values) != 1 and not offered["multiple"]:
        raise ActionError(f"{element} takes one choice.")
    indexes = []
    for value in values:
        index = pick(value, labels)
        if index is None:
            index = next((i for i, option in enumerate(offered["options"]) if option["value"] == value), None)
        if index is None:
            raise NoSuchOptionError(str(element), value, labels)
        if offered["options"][index]["disabled"]:
            raise ActionError(f"The option {quoted(labels[index])} of {element} is disabled.")
        if not offered["multiple"]:  # Several choices are a record's values, such as a role's rights.
            actor.rules.check_choice(element.control, labels[index])
        indexes.append(index)
    return {index: labels[index] for index in sorted(indexes)}


async def choose_native(actor: TabActor, element: Element, entry: Entry, options: dict[int, str]) -> str | None:
    """Returns a remark for the reply."""
    # A styled select often hides the real one, which still takes the choice.
    await element.handle.select_option(index=list(options), force=True, timeout=ACT_MS)
    state, wanted = await settle(actor, entry), ", ".join(options.values())
    entry.committed = state and FieldState(text=wanted)
    if state is None or state.text == wanted:
        return None
    now = holding(actor, entry, state.text)
    if await entry.step("isAtPrompt"):
        return f"The select went back to {now}, as a menu of commands does, so the choice is unconfirmed."
    raise ActionError(f"{element} was set, but the page then changed it to {now}.")


class _GoneError(Exception):
    """The field has left the page."""


@dataclass
class Chooser:
    """Makes a custom select hold exactly the given values."""

    actor: TabActor
    entry: Entry
    state: FieldState
    seen: dict[str, None] = field(default_factory=dict)
    """The labels of all options that were drawn."""
    is_cut: bool = False
    notes: list[str] = field(default_factory=list)

    async def choose(self, values: Sequence[str]) -> str:
        """Returns remarks for the reply. The popup is closed afterwards, also on a failure."""
        try:
            for value in values:
                await self._choose_one(value)
            await self._untick_others()
            if not values:
                await self._erase()
            marked = {option.label for option in self.state.options if option.selected and option.multiple}
            await self._leave()
            await self._remove_other_chips()
        except _GoneError:
            if len(self.entry.chosen) < len(values):
                raise ActionError(f"{self.entry.name} left the page before all was chosen.") from None
            return "The field left the page with the choice, so its value is unconfirmed."
        except ActionError:
            await leave(self.actor, self.entry, self.state)
            raise
        await self._confirm(values, is_marked=marked == set(self.entry.chosen))
        self.entry.committed = self.state
        return " ".join(self.notes)

    async def _choose_one(self, value: str) -> None:
        was_shown = self.entry.kind != "menu" and _shows(self.state.shown, value)
        await self._open()
        offered = pick(value, self._labels)
        if was_shown and (offered is None or self.state.options[offered].selected):
            # A click would take the value out of a multiple select, which may not even offer it again.
            self.entry.chosen.append(value)
            return
        index = await self._find(value)
        option = self.state.options[index]
        if option.disabled:
            raise ActionError(f"The option {quoted(option.label)} of {self.entry.name} is disabled.")
        if (twins := self._labels.count(option.label)) > 1:
            self.notes.append(f"{twins} options are called {quoted(option.label)}, and the first was chosen.")
        elif folded(option.label) != folded(value):
            self.notes.append(f"The option is called {quoted(option.label)}.")
        self.entry.chosen.append(option.label)
        await self._press_option(option.label)
        # Some lists call the option under the cursor selected, so only the click tells whether it was chosen before.
        may_be_off = was_shown or (option.selected and option.multiple)
        if may_be_off and not _shows(self.state.values, option.label):
            await self._open()
            if any(now.label == option.label and not now.selected for now in self.state.options):
                await self._press_option(option.label)

    async def _open(self) -> None:
        state = self.state
        if not (self.entry.kind == "list" or state.popup or state.expanded or (state.options and state.sure)):
            await pointer.press_part(self.actor, self.entry, "face")
            await self._look()

    async def _find(self, value: str) -> int:
        """Looks among the options that are drawn, then those that a search finds, then through the whole list."""
        if (index := pick(value, self._labels)) is not None:
            return index
        search = await self.entry.part("search")
        # The search may know an option by its first word only, or by something other than its label.
        first_word = value.split(" ")[0].rstrip(",")
        for query in dict.fromkeys([value, first_word, ""] if search else [value]):
            since = time.time()
            if search:
                await self._search(search, query)
            if not self._labels:  # Only the browser sees the requests of a page that was loaded before we came.
                await self.actor.read(since)
                await self._look()
            if not query and len(self._labels) > 1:
                self.seen = dict.fromkeys(self._labels)  # Without the "No results" of the searches.
            index = await self._scroll_to(value, _SCROLL_SECONDS_AFTER_SEARCH if search else _SCROLL_SECONDS)
            if index is None and not self.is_cut and pick(value, list(self.seen), partly=True) is not None:
                index = pick(value, self._labels, partly=True)
            if index is not None:
                return index
        labels = [self.actor.masker.text(label) for label in self.seen]
        raise NoSuchOptionError(self.entry.name, value, labels, is_cut=self.is_cut)

    async def _search(self, box: ElementHandle, query: str) -> None:
        keyboard = self.actor.tab.page.keyboard
        await box.focus()
        if await box.input_value():  # Backspace in an empty box would remove the last chosen value.
            await keyboard.press("ControlOrMeta+a")
            if not query:
                await keyboard.press("Backspace")
        await keyboard.type(query)
        await self._look()

    async def _scroll_to(self, value: str, seconds: float) -> int | None:
        deadline = time.monotonic() + seconds
        # The list may have opened at the current choice, below the one that is wanted.
        if self._labels and pick(value, self._labels) is None and await self.entry.step("scrollOptions", True):
            await self._look()
        while (index := pick(value, self._labels)) is None and self._labels:
            self.is_cut = time.monotonic() > deadline
            if self.is_cut or not await self.entry.step("scrollOptions", False):
                break
            await self._look()
        return index

    async def _untick_others(self) -> None:
        """Takes out the values that the field held before, where its list marks them."""

        # One mark may be that of the cursor. Several are those of the values, even if the field only counts them.
        has_marks = sum(option.selected for option in self.state.options) > 1 and not any(
            _shows(self.state.values, label) for label in self.entry.chosen
        )

        def is_other(option: Option) -> bool:
            is_held = has_marks or _shows(self.state.values, option.label)
            if pick(option.label, self.entry.chosen) is not None:
                return False
            return option.selected and is_held and (option.multiple or len(self.entry.chosen) != 1)

        if not self.entry.chosen:
            await self._open()
        for option in list(filter(is_other, self.state.options)):
            await self._open()
            await self._press_option(option.label)
            self.notes.append(f"Removed {quoted(option.label)}.")

    async def _erase(self) -> None:
        """Backspace in the empty search box takes out the last value."""
        search, before = await self.entry.part("search"), None
        while search and self.state.shown and self.state.shown != before:
            before = self.state.shown
            await search.press("Backspace", timeout=ACT_MS)
            await self._look()

    async def _remove_other_chips(self) -> None:
        chips = await self.entry.step("otherChips", self.entry.chosen) or []
        others = [label for label in chips if label in self.entry.before.shown]
        for label in others:
            if await self.entry.part("remover", label):
                await pointer.press_part(self.actor, self.entry, "remover", label)
                await self._look()
                await self._leave()
            if label in self.state.shown:
                raise ActionError(f"{self.entry.name} also holds {quoted(label)}, which could not be removed.")
            self.notes.append(f"Removed {quoted(label)}.")

    async def _confirm(self, values: Sequence[str], *, is_marked: bool) -> None:
        """`is_marked` says that the list of a multiple select marked just the chosen options before it closed."""
        entry, shown = self.entry, self.state.values
        now = holding(self.actor, entry, *dict.fromkeys(shown))
        pairs = zip(entry.chosen, values, strict=True)
        missing = [label for label, value in pairs if not _shows(shown, label) and not _shows(shown, value)]
        if missing and all([await entry.step("hasAppeared", label) for label in missing]):
            self.notes.append("The choice shows beside the field. What else is chosen there is unconfirmed.")
            return
        others = [label for label in self.seen if _shows(shown, label) and pick(label, entry.chosen) is None]
        if not missing:
            if others and len(values) != 1:
                raise ActionError(f"{entry.name} still holds {quoted(others[0])}, which could not be removed.")
            if others or (not values and set(shown) & set(entry.before.shown)):
                self.notes.append(f"That it holds nothing else is unconfirmed: the field shows {now}.")
            return
        # A field may show a code, a short name or a count in the place of what was chosen.
        news = [text for text in shown if text not in entry.before.values and pick(text, entry.chosen) is None]
        if entry.kind != "menu" and (others or not (news or is_marked)):
            raise ActionError(f"{entry.name} did not keep {quoted(missing[0])}: it shows {now}.")
        self.notes.append(f"The choice is unconfirmed: the field shows {now}.")

    async def _press_option(self, label: str) -> None:
        for _ in range(2):
            if label not in self._labels:
                raise ActionError(f"The option {quoted(label)} of {self.entry.name} went away. Try again.")
            option = await pointer.widget_part(self.actor, self.entry, "option", self._labels.index(label))
            if not option.seen.scrolled:
                break
            await self._look()  # A virtual list draws its rows anew when it is scrolled.
        self.actor.rules.check_control(option.control, self.actor.tab.page.url)
        await pointer.press(option)
        await self._look()

    async def _look(self) -> None:
        self._take(await settle(self.actor, self.entry))

    async def _leave(self) -> None:
        # What a command of a menu opens, such as a dialog, must stay open.
        if self.entry.kind != "menu" or self.state.expanded:
            self._take(await leave(self.actor, self.entry, self.state))

    def _take(self, state: FieldState | None) -> None:
        if state is None:
            raise _GoneError
        self.state = state
        self.seen.update(dict.fromkeys(self._labels))

    @property
    def _labels(self) -> list[str]:
        return [option.label for option in self.state.options]


def _shows(texts: list[str], label: str) -> bool:
    """Whether the label is one of the texts, or one of several values that a text lists."""
    wanted = folded(label)
    return any(f", {wanted}, " in f", {folded(text)}, " for text in texts) or folded(" ".join(texts)) == wanted
