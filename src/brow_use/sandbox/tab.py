"""The tab in which a sandbox pass works. It records its steps in the run, and is read-only without a licence."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from playwright.async_api import Error
from playwright.async_api import Locator as LiveLocator

from brow_use.drive.actions import AnswerDialog, Click, LiveAction, Routine, Type, perform
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.locate import locate
from brow_use.drive.outcome import Outcome
from brow_use.drive.watching import EffectWatch
from brow_use.explore.loading import FIRST_VISIT
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.worker import CrawlContext, Worker
from brow_use.identity.arrival import arrival_by
from brow_use.identity.shape import front_layer, screen_root
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.effects import Effects
from brow_use.model.errors import ActionError, NotFoundError
from brow_use.model.step import Action, Blocked, Message, PageState
from brow_use.model.tree import Node
from brow_use.model.trial import MARKED, Move
from brow_use.policy.ownership import Licence, OwnRecord
from brow_use.record.recorder import Recorder

_MOST_RESPONSES = 10
_BODY_SECONDS = 2
_POLL_SECONDS = 0.05


class SandboxTab:
    def __init__(self, driver: Driver, recorder: Recorder, app_map: AppMap, report: Callable[[str], None]) -> None:
        self.screens = {screen.id: screen for screen in app_map.screens}
        self.screen_id = ""
        self.is_recording = True
        self.effects = Effects()
        """What followed the last action."""
        self.blocked: list[Blocked] = []
        """The requests of the last action that were stopped."""
        self.has_navigated = False
        """Whether the last action loaded a page, or tried to."""
        self.record: OwnRecord | None = None
        """The record whose id is looked for in the app's responses."""
        self._driver, self._recorder = driver, recorder
        self._page: PageState | None = None
        self._step_id: int | None = None
        self._shared = {control.id for screen in app_map.screens for control in screen.controls if control.shared}
        login = LoginKeeper(app_map.app.username, report)
        login.home_url = self.screens[app_map.start_screen_id or ""].url
        self._worker = Worker(CrawlContext(driver, login, lambda *_: False, report))

    @property
    def page(self) -> PageState:
        assert self._page
        return self._page

    @property
    def controls(self) -> list[Control]:
        """The usable controls of the open dialog, or else of the page without the app's header and menus."""
        return [control for control in self.all_controls if "disabled" not in control.states]

    @property
    def all_controls(self) -> list[Control]:
        root = screen_root(self.page.tree)
        refs = {node.ref for node in root.walk()}
        own = (c for c in self.page.controls if c.ref in refs)
        return [c for c in own if root is not self.page.tree or c.id not in self._shared or c.row or c.submits]

    def node_of(self, control: Control) -> Node:
        return next((node for node in self.page.tree.walk() if node.ref == control.ref), Node(role=control.role))

    def same_as(self, control: Control) -> Control | None:
        """Returns the control as the page has it now. An error's text may have become part of a field's name."""
        sent_as = (control.field_name, control.choice, control.role)
        namesakes = (c for c in self.page.controls if c.field_name and (c.field_name, c.choice, c.role) == sent_as)
        return next((c for c in self.page.controls if c.id == control.id), None) or next(namesakes, None)

    async def actor(self) -> TabActor:
        return await self._worker.tab.actor()

    async def live(self, control: Control) -> LiveLocator | None:
        locator = next((one for one in control.locators if one.is_unique), None)
        return locate((await self.actor()).tab.page, control.frame, locator) if locator else None

    @contextmanager
    def licensed(self, licence: Licence) -> Iterator[None]:
        rules = self._driver.rules
        rules.licence = licence
        try:
            yield
        finally:
            rules.licence = None

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Keeps steps out of the map that show only other rows of a known screen."""
        was, self.is_recording = self.is_recording, False
        try:
            yield
        finally:
            self.is_recording, self._step_id = was, None

    async def open(self, url: str) -> None:
        self._step_id = None
        await self._take(await self._worker.open(url))

    async def glance_at(self, url: str) -> PageState | None:
        """Loads a page that may be refused. It is not recorded, and a login form there is no reason to sign in."""
        outcome = await self._worker.tab.load(url, None)
        with self.unrecorded():
            await self._take(outcome)
        return outcome.page

    async def show(self, screen: Screen) -> None:
        await self.open(screen.entry_url)
        for action in screen.route:
            await self._take(await self._worker.tab.act(action))

    async def act(self, action: LiveAction) -> Outcome:
        actor = await self.actor()
        await self._worker.tab.touch()
        watch = EffectWatch(actor)
        await watch.begin(self.effects)
        outcome = await perform(actor, action)
        if not actor.tab.dialog and self._may_greet(outcome):
            outcome = await self._worker.without_banner(outcome)
        await self._take(outcome, watch)
        return outcome

    def _may_greet(self, outcome: Outcome) -> bool:
        """Tells whether a page has just loaded, on which a dialog is an announcement and not about the record."""
        has_loaded = any(exchange.resource_type == "document" for exchange in outcome.exchanges)
        if outcome.page is None or not has_loaded or self._driver.rules.licence:
            return False
        return not MARKED.search(front_layer(outcome.page.tree).text())

    async def click(self, control: Control, *, confirms: bool = False) -> Move:
        """With `confirms`, the browser's own "Are you sure?" gets a yes."""
        move, tab = Move(screen_id=self.screen_id, control=control), (await self.actor()).tab
        tab.declines_dialogs = not confirms
        try:
            await self.act(Click(control.ref))
            if tab.dialog:
                move.confirms = True
                await self.act(AnswerDialog(accept=True))
        finally:
            tab.declines_dialogs = True
            if dialog := tab.dialog:
                tab.dialog = None
                await dialog.dismiss()
        return move

    async def wait_until(self, has_happened: Callable[[], object], seconds: float) -> None:
        """Gives the page that long to do something of its own accord, and then reads it again."""

        async def watch() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not has_happened():
                        await asyncio.sleep(_POLL_SECONDS)

        await self.act(Routine("wait", lambda actor: actor.perform(Action(kind="wait_for"), watch())))

    async def search(self, box: Control, text: str) -> None:
        """Sends a list's search, even if its button is called Submit. No write is let through for it."""
        with self.licensed(Licence("search", OwnRecord([text]))):
            await self.act(Type(box.ref, text, submit=True))

    async def follow(self, screen: Screen, control_id: str) -> list[Move]:
        """Clicks a control that the map knows of this screen, after the menus that hold it."""
        known, moves = next(c for c in screen.controls if c.id == control_id), []
        for key in (*known.via, control_id):
            control = next((c for c in self.page.controls if c.id == key), None)
            if control is None:
                raise NotFoundError(f"{known} is no longer on {screen.name}.")
            moves.append(await self.click(control))
        return moves

    async def close(self) -> None:
        await self._worker.tab.close()

    async def _take(self, outcome: Outcome, watch: EffectWatch | None = None) -> None:
        actor = await self.actor()
        if not actor.tab.dialog and (outcome.page is None or outcome.pending):
            outcome.page = (await actor.read(0, FIRST_VISIT)).page
        for popup in outcome.popups:
            await actor.browser.close_tab(popup)
        if outcome.page is None and not actor.tab.dialog:
            raise ActionError("The page did not load in time.")
        self._page, self.blocked = outcome.page or self._page, outcome.blocked
        self.effects = await watch.effects(has_download=False) if watch else Effects()
        self.has_navigated = any(request.is_page for request in self.effects.requests) or any(
            one.request.is_navigation_request() and one.failure for one in outcome.exchanges
        )
        await self._learn_ids(outcome)
        if self.is_recording:
            await self._record(actor, outcome)

    async def _learn_ids(self, outcome: Outcome) -> None:
        answered = [e for e in outcome.exchanges if e.resource_type in ("xhr", "fetch") and e.status]
        for exchange in answered[-_MOST_RESPONSES:] if self.record and not self.record.ids else ():
            with suppress(Error, ValueError, TimeoutError):
                async with asyncio.timeout(_BODY_SECONDS):  # A body that the page does not read never arrives.
                    response = await exchange.request.response()
                    is_write = exchange.request.method != "GET"
                    licence = self._driver.rules.licence
                    is_own = is_write and licence is not None and any(one.url == exchange.url for one in licence.sent)
                    if self.record and response and (is_write or "json" in response.headers.get("content-type", "")):
                        self.record.learn_from(json.loads(await response.text()), answers_write=is_own)

    async def _record(self, actor: TabActor, outcome: Outcome) -> None:
        recorder, page, step = self._recorder, outcome.page, outcome.as_step(self._step_id)
        step.in_sandbox, old = True, self.effects.before.messages
        new = (each for each in self.effects.after.messages if each.is_prominent and each not in old)
        step.messages = [Message(kind=each.kind, text=each.text) for each in new]
        arrival = arrival_by(step.action.control, self.screen_id)
        is_new = page and recorder.identifier.is_screen(page) and not recorder.screen_index.knows(page, arrival)
        recorder.add(step, await actor.screenshot(toasts=None) if is_new else None, keep_picture=False)
        self._step_id, self.screen_id = step.step_id, step.screen_id or self.screen_id
