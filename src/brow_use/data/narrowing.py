"""Uses a live list's own search and filters, and confirms that each took effect and still holds at the end."""

import time
from collections.abc import Awaitable
from dataclasses import dataclass, field

from brow_use.aria.summary import main_heading
from brow_use.browser.reader import SettleTimeouts
from brow_use.data.criteria import RowTest, filter_named, is_called, value_named
from brow_use.data.other_views import OtherView, field_values
from brow_use.drive.actions import Check, Click, Fill, LiveAction, Navigate, PressKey, Select, Type, perform
from brow_use.drive.outcome import Outcome
from brow_use.drive.watching import is_declined, page_view
from brow_use.extract.filters import link_filters
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.locators.matcher import the_same
from brow_use.locators.traits import traits_of
from brow_use.model.address import origin_of
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, CoveredError, NotFoundError, RefusedError, UsageError
from brow_use.model.resource import Filter, Resource
from brow_use.model.step import PageState
from brow_use.policy.addresses import without_nonces
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import applies_filters
from brow_use.results.collector import FAULT_STATUSES
from brow_use.results.live_list import LiveList
from brow_use.results.table import Table, all_cited, cited
from brow_use.verify.visitor import Visitor, first_sentence

_TICKED = ("checkbox", "radio", "switch")
_ON, _OFF = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_SLOW_ANSWER = SettleTimeouts(seconds=30, timer_ms=1500, request_ms=8000)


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
    used: list[Filter] = field(default_factory=list)
    """The app's filters that are in force as they were asked for."""
    has_asked: bool = False
    """Whether a control has changed the list or was sent, so that the list is known to answer to it."""
    _pairs: frozenset[tuple[str, str]] = frozenset()
    """The parameters of the URL that the latest control set."""
    _doubt: str = ""
    """A request of the latest control that was refused or is still open, and may be the list's own."""

    def anew(self) -> "Narrowing":
        return Narrowing(self.visitor, self.screen, self.resource, self.live, self.columns)

    async def open_view(self, view: OtherView) -> None:
        if view.field and view.is_drawn:
            await self.visitor.open(self.screen)
            control = await self._shown(view.field)
            url, content = self.live.url, await self._content()
            await self._do(Click(control.ref))
            self.has_asked = False  # That has at most fetched the choices.
            options = [c for c in (await self.visitor.read()).controls if c.role == "option"]
            if not (others := [c for c in options if not {"selected", "disabled"}.intersection(c.states)]):
                raise NotFoundError(f"{view.field} shows no other choice.")
            await self._do(Click(others[0 if view.is_first else -1].ref))
            await self._send(view.field, control, url, content)
            self.has_asked |= await self._content() != content
        elif view.field:
            await self.visitor.open(self.screen)
            await self._enter(view.field, view.entry)
        else:
            await self.visitor.load(view.url)

    async def apply(self, search: str, filters: dict[str, str]) -> None:
        """Links come first, since they may drop what was entered in a form."""
        chosen = {name: filter_named(name, self.resource.filters, self.columns) for name in filters}
        causes: dict[str, str] = {}
        pairs: dict[str, frozenset[tuple[str, str]]] = {}
        for name in sorted(filters, key=lambda name: not ((own := chosen[name]) and self._controls_of(own)[0].url)):
            own, self._pairs = chosen[name], frozenset()
            causes[name] = (
                await self._attempt(self._filter(own, name, filters[name])) if own else "the app has no such filter"
            )
            pairs[name] = self._pairs
        if search:
            await self._search(search)
        for name, cause in causes.items():
            is_kept = pairs[name] <= parse_url(self.live.url).parameters
            self._conclude(name, filters[name], chosen[name], cause or ("" if is_kept else "the app dropped it again"))

    def _conclude(self, name: str, value: str, own: Filter | None, cause: str) -> None:
        if not cause:
            assert own
            self.used.append(own)
            if not is_called(own.name, name):
                self.remarks.append(f"The app's filter {cited(own.name)} was used for {cited(name)}.")
        elif own and self.columns and not self._is_column(name):
            raise ActionError(
                f"The filter {cited(own.name)} could not be applied: {cause}. Filter by a column instead."
            )
        else:
            self.rest.values[name] = value
            self.remarks.append(f"The rows were filtered by their column {cited(name)}, since {cause}.")

    async def _search(self, text: str) -> None:
        box = next((control for control in self.screen.controls if control.id == self.resource.search), None)
        if cause := await self._attempt(self._enter(box, text)) if box else "the list has no search field":
            self.rest.text = text
            self.remarks.append(f"The rows were searched for {cited(text)} as they are shown, since {cause}.")

    async def _attempt(self, work: Awaitable[str]) -> str:
        """Returns why the work had no effect, or an empty string."""
        try:
            return await work
        except CoveredError:  # A field that opens a picker takes no typed text.
            await self._do(PressKey("Escape"))
            return "something opened over the app's own controls"
        except (NotFoundError, RefusedError) as error:
            return f"the app's own control could not be used ({first_sentence(error)})"

    async def _filter(self, own: Filter, name: str, value: str) -> str:
        first, *others = choices = self._controls_of(own)
        if first.url:
            choices, values = await self._live_links(own)
            if not choices:
                return "the page no longer has its links"
        elif others:
            values = [visible_label(choice) for choice in choices]
        elif first.role in _TICKED:
            # A box that is not ticked may as well mean "all".
            is_usable = value.casefold() in (*_ON, *(_OFF if "checked" in first.states else ()))
            return await self._enter(first, value) if is_usable else "the app's filter can only be turned on"
        elif not (values := list((await self._shown(first)).options)):
            return await self._enter(first, value)
        if (index := value_named(value, values)) is None:
            if self._is_column(name):
                return f"the app's filter does not offer {cited(value)}"
            raise UsageError(f"The filter {cited(own.name)} has no value {cited(value)}. It has: {all_cited(values)}.")
        if first.url:  # The link of the value that is in force may turn the filter off.
            return "" if choices[index].is_current else await self._enter(choices[index], values[index])
        await self._shown(choices[index] if others else first)
        held = field_values(await self.visitor.read())
        if first.role in _TICKED:
            boxes = [choice for choice in choices if choice.role != "radio" and choice is not choices[index]]
            was_set = [choice for choice in choices if held.get(choice.id)] == [choices[index]]
            cause = await self._enter(choices[index], _ON[0], boxes)
        else:
            was_set, cause = held.get(first.id) == values[index], await self._enter(first, values[index])
        return "" if was_set else cause

    async def _live_links(self, own: Filter) -> tuple[list[Control], list[str]]:
        """The links carry the filters that are in force, and the app may have gained values."""
        await self._shown(self._controls_of(own)[0], is_needed=False)
        page = await self.visitor.read()
        now = self.screen.model_copy(update={"url": page.url, "controls": page.controls})
        return next(((links, one.values) for one, links in link_filters(now) if one.name == own.name), ([], []))

    async def _enter(self, recorded: Control, value: str, to_untick: list[Control] | None = None) -> str:
        control = recorded if recorded.url else await self._shown(recorded)
        url, content, self._doubt = self.live.url, await self._content(), ""
        errors = await self._errors()
        await self._do(_action_on(control, value))
        for box in to_untick or ():
            if "checked" in (shown := await self._shown(box)).states:
                await self._do(Check(shown.ref, False))
        await self._send(recorded, control, url, content)
        before, after, shown_now = parse_url(url), parse_url(self.live.url), await self._content()
        if self._doubt and shown_now in (None, content):
            raise ActionError(f"The list could not be narrowed: {self._doubt}. Try again.")
        if after.segments != before.segments and shown_now is None:
            await self.live.go_back()
            if await self._content() != content:
                raise ActionError(f"{control} led away from the list, and there was no way back.")
            return "the app's own control leads to another screen"
        if shown_now is None:
            await self._require_empty_list(errors)
        added = after.parameters - before.parameters
        self._pairs = frozenset(pair for pair in added if control.url or pair[0] == control.field_name)
        has_changed = shown_now != content or bool(self._pairs if control.field_name else added)
        self.has_asked |= has_changed
        return "" if has_changed else "the app's own control left the list as it was"

    async def _send(self, recorded: Control, control: Control, url: str, content: object) -> None:
        """Clicks the field's Apply if the list waits for that. `url` and `content` are those before it was set."""
        # A dialog may count its matches at once, and still wait for its button.
        is_waiting = self.live.url == url and (control.region == "dialog" or await self._content() == content)
        page = await self.visitor.read() if is_waiting else None
        if page and (button := _button_after(control, page) or self._panel_button(recorded, page)):
            await self._do(Click(button.ref))
            self.has_asked = True
        if control.region == "dialog" and any(c.ref == control.ref for c in (await self.visitor.read()).controls):
            await self._do(PressKey("Escape"))  # It would cover the pager.

    async def _require_empty_list(self, earlier_errors: list[str]) -> None:
        """A page that has lost its list shows no records only if it kept the list's tools, and tells of no error."""
        if error := next((text for text in await self._errors() if text not in earlier_errors), None):
            raise ActionError(f"The list could not be narrowed: the page says {cited(error)}.")
        keys = {self.resource.search, *(key for own in self.resource.filters for key in own.control_ids)}
        tools = [control for control in self.screen.controls if control.id in keys]
        # A search box in the app's header stands on its error page too.
        tools = [control for control in tools if not control.shared] or tools
        page = await self.visitor.read()
        ids = {control.id for control in page.controls}
        if not any(
            ids.intersection((tool.id, *tool.via)) or the_same(traits_of(tool), page.controls) for tool in tools
        ):
            raise ActionError(
                f"The list could not be narrowed: {self.live.url} has neither the list nor its search and filters, "
                f"and may be an error page. It begins: {cited(main_heading(page.tree) or page.tree.text())}."
            )

    async def _errors(self) -> list[str]:
        messages = (await page_view(await self.visitor.actor())).messages
        return [message.text for message in messages if message.kind == "error"]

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

    def _panel_button(self, field: Control, page: PageState) -> Control | None:
        """Returns the Apply of the dialog or the panel that holds a field which a script reads."""
        own = {control.id for control in self.screen.controls if field.via and control.via[:1] == field.via[:1]}
        near = (c for c in page.controls if c.id in own or c.region == field.region == "dialog")
        buttons = (c for c in near if c.role == "button" and c.submits != "post" and "disabled" not in c.states)
        found = [c for c in buttons if applies_filters(c.name) and not (c.popup or judge_control(c, page.url).effect)]
        return found[-1] if found else None

    async def _do(self, action: LiveAction) -> None:
        await self.visitor.touch()
        actor, since = await self.visitor.actor(), time.time()
        outcome = await perform(actor, action)
        if url := _blocked_query(outcome):
            outcome = await perform(actor, Navigate(url))
        if outcome.page is None or outcome.pending:
            reading = await actor.read(since, _SLOW_ANSWER)
            earlier, outcome = outcome, Outcome(outcome.action, outcome.tab, reading.page, reading.pending)
            await actor.gather(outcome)
            outcome.absorb(earlier)
            outcome.exchanges += earlier.exchanges
        fault, doubt = _troubles_of(outcome)
        if not doubt and any([await is_declined(exchange) for exchange in outcome.exchanges]):
            doubt = "the app answered a request with an error"
        if fault:
            raise ActionError(f"The list could not be narrowed: {fault}.")
        self._doubt = doubt or self._doubt
        self.has_asked |= not doubt and any(one.resource_type in ("fetch", "xhr") for one in outcome.exchanges)

    async def _content(self) -> object:
        """Returns the rows and the totals around them, or None if the page has no such list."""
        if not await self.live.is_there():
            return None
        rows = (await self.live.read(only_new=False)).rows
        return [row.content for row in rows], [caption.text for caption in (await self.live.surroundings()).texts]

    def _controls_of(self, own: Filter) -> list[Control]:
        controls = {control.id: control for control in self.screen.controls}
        return [controls[key] for key in own.control_ids]

    def _is_column(self, name: str) -> bool:
        return Table(self.columns).has(name)


def _button_after(field: Control, page: PageState) -> Control | None:
    """Returns the button that sends a field of a GET form: the next one in that form."""
    in_form = [control for control in page.controls if field.form and control.form == field.form]
    at = next((index for index, control in enumerate(in_form) if control.id == field.id), len(in_form))
    button = next((c for c in in_form[at:] if c.role == "button" and c.submits == "get"), None)
    return None if button is None or judge_control(button, page.url).effect else button


def _action_on(control: Control, value: str) -> LiveAction:
    if control.url or control.role == "tab":
        return Click(control.ref)
    if control.role in _TICKED:
        return Check(control.ref, value.casefold() in _ON)
    if control.input_type in ("text", "search") and (control.role != "combobox" or control.submits):
        return Type(control.ref, value, submit=True)
    return Select(control.ref, [value]) if control.role in ("combobox", "listbox") else Fill(control.ref, value)


def _blocked_query(outcome: Outcome) -> str:
    """Returns the list's own URL without its token, where one form serves its filters and its bulk actions."""
    here = parse_url(outcome.tab.page.url).segments
    urls = (b.url for b in outcome.blocked if b.method == "GET" and parse_url(b.url).segments == here)
    return next((bare for url in urls if parse_url(bare := without_nonces(url)) != parse_url(url)), "")


def _troubles_of(outcome: Outcome) -> tuple[str, str]:
    """Returns what spoils any answer, and what spoils only one that shows no new rows."""
    page = outcome.page
    if page is None:
        return "the page did not load in time", ""
    if (page.status or 200) >= 400:
        return f"the app answered with HTTP {page.status}", ""
    if read := next((blocked for blocked in outcome.blocked if blocked.allow), None):
        return f"{read.method} {read.url} was blocked. If it only reads, add {read.allow[0]!r} to allowRequests", ""
    doubt = f"{outcome.pending[0][:200]} is still pending" if outcome.pending else ""
    stopped = {blocked.url for blocked in outcome.blocked}
    for exchange in outcome.exchanges:
        is_own = exchange.resource_type in ("fetch", "xhr") and origin_of(exchange.url) == origin_of(page.url)
        status, failure = exchange.status or 0, exchange.failure or ""
        if is_own and exchange.url not in stopped and (status >= 400 or (failure and "ABORTED" not in failure)):
            doubt = f"a request failed with {f'HTTP {status}' if status else failure}"
            if status in FAULT_STATUSES or not status:
                return doubt, ""
    return "", doubt
