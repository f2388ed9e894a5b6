"""Uses a live list's own search and filters, and confirms that each took effect."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

from brow_use.data.criteria import RowTest, filter_named, told, value_named
from brow_use.drive.actions import Check, Click, Fill, LiveAction, Select, Type, perform
from brow_use.drive.outcome import Outcome
from brow_use.extract.filters import link_filters
from brow_use.identity.urls import parse_url
from brow_use.locators.matcher import the_same
from brow_use.locators.traits import traits_of
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, UsageError
from brow_use.model.resource import Filter, Resource
from brow_use.policy.meaning import judge_control
from brow_use.results.live_list import LiveList
from brow_use.results.table import Table, cited
from brow_use.verify.visitor import Visitor, first_sentence

_TICKED = ("checkbox", "radio", "switch")
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass
class Narrowing:
    visitor: Visitor
    screen: Screen
    resource: Resource
    live: LiveList
    columns: list[str]
    """Those of the live list. Cards have none."""
    rest: RowTest = field(default_factory=RowTest)
    remarks: list[str] = field(default_factory=list)

    async def apply(self, search: str, filters: dict[str, str]) -> None:
        """Links come first, since they may drop what was entered in a form."""
        chosen = {name: filter_named(name, self.resource.filters, self.columns) for name in filters}
        for name in sorted(filters, key=lambda name: not ((own := chosen[name]) and self._first_of(own).url)):
            own, value = chosen[name], filters[name]
            cause = await self._attempt(self._filter(own, name, value)) if own else "the app has no such filter"
            if cause and own and self.columns and not Table(self.columns).has(name):
                raise ActionError(f"The app's filter {cited(own.name)} did not work: {cause}. Explore the app again.")
            if cause:
                self.rest.values[name] = value
                self.remarks.append(f"The rows were filtered by their column {cited(name)}, since {cause}.")
        if search:
            field = self._recorded(self.resource.search)
            cause = await self._attempt(self._enter(field, search)) if field else "the list has no search field"
            if cause:
                self.rest.text = search
                self.remarks.append(f"The rows were searched for {cited(search)} as they are shown, since {cause}.")

    @staticmethod
    async def _attempt(work: Awaitable[str]) -> str:
        """Returns why the work had no effect, or an empty string."""
        try:
            return await work
        except (NotFoundError, RefusedError) as error:
            return f"the app's own control could not be used ({first_sentence(error)})"

    async def _filter(self, own: Filter, name: str, value: str) -> str:
        first = self._first_of(own)
        if first.role in _TICKED and len(own.control_ids) == 1 and value.casefold() not in _SWITCHES:
            if Table(self.columns).has(name):
                return "the app's filter is only on or off"
            raise UsageError(f"The filter {cited(own.name)} is on or off. Give true or false.")
        if first.url:
            links, values = await self._live_links(own)
        elif len(own.control_ids) > 1:
            links, values = [self._first_of(own, index) for index in range(len(own.control_ids))], own.values
        else:
            links, values = [], list((await self._shown(first)).options)
        if not (links or values):
            return await self._enter(first, value) if not first.url else "the page no longer has its links"
        if (index := value_named(value, values)) is None:
            if Table(self.columns).has(name):
                return f"the app's filter does not offer {cited(value)}"
            raise UsageError(f"The filter {cited(own.name)} has no value {cited(value)}. It has: {told(values)}.")
        return await self._enter(links[index] if links else first, values[index], is_choice=bool(links))

    async def _live_links(self, own: Filter) -> tuple[list[Control], list[str]]:
        """The links carry the filters that are in force, and the app may have gained values."""
        await self._shown(self._first_of(own), is_needed=False)
        page = await self.visitor.read()
        now = self.screen.model_copy(update={"url": page.url, "controls": page.controls})
        found = next((one for one in link_filters(now) if one.name == own.name), None)
        controls = {control.id: control for control in page.controls}
        return ([controls[key] for key in found.control_ids], found.values) if found else ([], [])

    async def _enter(self, recorded: Control, value: str, *, is_choice: bool = False) -> str:
        before, path = await self._state(), parse_url(self.live.url).segments
        control = recorded if recorded.url else await self._shown(recorded)
        await self._do(_action_on(control, value, is_choice))
        if await self._state() == before and (button := await self._button_after(control)):
            await self._do(Click(button.ref))
        if parse_url(self.live.url).segments != path and not await self.live.is_there():
            await self.live.go_back()
            if await self._state() != before:
                raise ActionError(f"{control} led away from the list, and there was no way back.")
            return "the app's own control leads to another screen"
        return "" if await self._state() != before else "the app's own control left the list as it was"

    async def _shown(self, recorded: Control, *, is_needed: bool = True) -> Control:
        """Returns the live control, after opening the panel that holds it."""
        for is_opened in (False, True):
            controls = (await self.visitor.read()).controls
            same = next((control for control in controls if control.id == recorded.id), None)
            if found := same or the_same(traits_of(recorded), controls):
                return found
            if is_opened or not recorded.via:
                break
            await self.visitor.open_menu(self.screen, tuple(recorded.via), hover=recorded.via_hover)
        if is_needed:
            raise NotFoundError(f"The page has no {recorded}.")
        return recorded

    async def _button_after(self, field: Control) -> Control | None:
        """Returns the button that sends a field of a GET form: the next one in that form."""
        page = await self.visitor.read()
        in_form = [control for control in page.controls if field.form and control.form == field.form]
        at = next((index for index, control in enumerate(in_form) if control.id == field.id), len(in_form))
        button = next((c for c in in_form[at:] if c.role == "button" and c.submits == "get"), None)
        return None if button is None or judge_control(button, page.url).effect else button

    async def _do(self, action: LiveAction) -> None:
        await self.visitor.touch()
        outcome = await perform(await self.visitor.actor(), action)
        if problem := _fault_in(outcome):
            raise ActionError(f"The list could not be narrowed: {problem}.")

    async def _state(self) -> object:
        """Returns what changes when a list is narrowed: its URL, or its rows, or the totals around it."""
        if not await self.live.is_there():
            return self.live.url
        rows = (await self.live.read(only_new=False)).rows
        return self.live.url, [row.content for row in rows], [t.text for t in (await self.live.surroundings()).texts]

    def _recorded(self, control_id: str) -> Control | None:
        return next((control for control in self.screen.controls if control.id == control_id), None)

    def _first_of(self, own: Filter, index: int = 0) -> Control:
        control = self._recorded(own.control_ids[index])
        assert control
        return control


def _action_on(control: Control, value: str, is_choice: bool) -> LiveAction:
    if control.url:
        return Click(control.ref)
    if control.role in _TICKED:
        return Check(control.ref, is_choice or _SWITCHES[value.casefold()])
    if control.input_type in ("text", "search") and (control.role != "combobox" or control.submits):
        return Type(control.ref, value, submit=True)
    return Select(control.ref, [value]) if control.role in ("combobox", "listbox") else Fill(control.ref, value)


def _fault_in(outcome: Outcome) -> str:
    """An empty list after a failed or blocked request is no answer."""
    if outcome.page is None:
        return "the page did not load in time"
    if (outcome.page.status or 200) >= 400:
        return f"the app answered with HTTP {outcome.page.status}"
    if read := next((blocked for blocked in outcome.blocked if blocked.allow), None):
        return f"{read.method} {read.url} was blocked. If it only reads, add {read.allow[0]!r} to allowRequests"
    failed = (r for r in outcome.requests if r.resource_type in ("fetch", "xhr") and (r.status or 0) >= 500)
    return next((f"{request.url} answered with HTTP {request.status}" for request in failed), "")
