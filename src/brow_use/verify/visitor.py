"""Opens the recorded screens in a live browser, under the explorer's guards."""

import time
from dataclasses import dataclass

from playwright.async_api import Locator

from brow_use.drive.actions import perform, repeat_of
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.drive.sign_in import open_signed_in
from brow_use.explore.loading import LATE_SECONDS, repeat_when_drawn
from brow_use.explore.worker import CrawlContext, Worker, without_refs
from brow_use.generate.code.chain import USERNAME, Chain
from brow_use.generate.inventory.address import address_of, looks_generated, plain_entry_url
from brow_use.generate.inventory.login import is_login
from brow_use.locators.matcher import the_same
from brow_use.locators.traits import traits_of
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Edge, Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, SignInError, UnreachableError
from brow_use.model.step import Action, PageState
from brow_use.policy.login_forms import login_form
from brow_use.verify.addresses import UrlTranslator
from brow_use.verify.landing import Landing, ScreenRecognizer
from brow_use.verify.live import live_locator

_ENOUGH_SHOWN = 0.5
"""With a smaller share of its controls, a page is taken for a single-page app's way to say "no such record"."""
_WAYS_TRIED = 3
_LONGEST_WAY = 4


class GoneError(NotFoundError):
    """The app says that it has no such page."""


@dataclass(frozen=True)
class LiveApp:
    """What the visitors of one verification share."""

    app_map: AppMap
    context: CrawlContext
    addresses: UrlTranslator
    recognizer: ScreenRecognizer


class Visitor:
    def __init__(self, app: LiveApp) -> None:
        self.app, self.worker = app, Worker(app.context)
        self._addresses, self._recognizer = app.addresses, app.recognizer
        self._screens = {screen.id: screen for screen in app.app_map.screens}
        self._shown: Screen | None = None

    async def actor(self) -> TabActor:
        actor = await self.worker.tab.actor()
        actor.detail = True  # The guards judge a click by all that is known of its control.
        return actor

    async def locator(self, chain: Chain) -> Locator:
        username = self.app.context.login.username or self.app.app_map.app.username or ""
        return live_locator((await self.actor()).tab.page, chain.given(username, USERNAME))

    def is_on(self, screen: Screen) -> bool:
        """Tells whether the tab shows the screen as `open` left it."""
        return self._shown is screen

    async def touch(self) -> None:
        """Notes that the page is about to be used."""
        self._shown = None
        await self.worker.tab.touch()

    async def enter(self, start: Screen, login: Screen | None) -> None:
        """Signs in where the app asks for that."""
        keeper, url = self.app.context.login, self._addresses.now(start.entry_url)
        keeper.login_url = self._addresses.now(login.entry_url) if login else None
        outcome = await open_signed_in(await self.actor(), url, keeper.username)
        if outcome.page and login_form(outcome.page) and keeper.username is None and not is_login(start):
            raise SignInError(
                "The app asks for a login. Give --username, with BROW_USE_SECRET_PASSWORD, or a --profile that is "
                "signed in."
            )
        keeper.home_url = url

    async def open(self, screen: Screen, passed: tuple[str, ...] = ()) -> PageState:
        """Opens the screen. If its recorded record is gone, it takes one that the app links to now.

        `passed` are the screens that this one is opened on the way to.
        """
        url = self._addresses.now(plain_entry_url(screen, self.app.app_map))
        page, entry = await self.load(url), self._record_page(screen)
        if entry and not self._has_record(page, entry) and self._addresses.begin_search(screen.entry_url):
            if found := await self._another_record(entry, (*passed, entry.id)):
                self._addresses.replace(screen.entry_url, found.url)
            page = found or await self.load(url)
        if (page.status or 200) >= 400:
            raise GoneError(f"{local_part(url)} answers with HTTP {page.status}")
        if is_login(screen) and not screen.route and login_form(page) is None:
            raise ActionError("the browser is signed in already")
        for action in screen.route:
            page = await self.act(action, screen.controls)
        if any(looks_generated(control.url) for control in screen.controls):
            self._addresses.learn(screen.controls, page.controls)
        self._shown = screen
        return page

    async def open_menu(self, screen: Screen, via: tuple[str, ...], *, hover: bool) -> None:
        """Uses the controls `via`, which show a menu or a panel. With `hover`, the last is only pointed at."""
        controls = {control.id: control for control in screen.controls}
        hovers = [*(controls[shown].via_hover for shown in via[1:]), hover]
        for opener, is_hover in zip(via, hovers, strict=False):
            await self.act(Action(kind="hover" if is_hover else "click", control=controls[opener]), screen.controls)

    async def act(self, action: Action, known: list[Control]) -> PageState:
        """Acts on the recorded control, or on what has taken its place. `known` are controls that have not."""
        actor, control = await self.actor(), action.control
        await self.touch()
        if control is None:
            return _seen(await perform(actor, repeat_of(action)))
        if outcome := await repeat_when_drawn(actor, action, time.monotonic() + LATE_SECONDS):
            return _seen(outcome)
        ids = {other.id for other in known} - {control.id}
        live = [other for other in (await self.read()).controls if other.id not in ids]
        in_any_row = (other for other in live if control.row and other.id == control.id)
        heir = the_same(traits_of(control), live) or next(in_any_row, None)
        return _seen(await perform(actor, repeat_of(action, heir and (heir.ref or heir))))

    async def read(self) -> PageState:
        page = (await (await self.actor()).read()).page
        if page is None:
            raise ActionError("the page did not load in time")
        return page

    async def load(self, url: str) -> PageState:
        self._shown = None
        actor = await self.actor()
        self.worker.tab.is_touched = True  # A hash route alone would leave the last screen's panes open.
        actor.tab.last_read = None  # The URL is judged by itself, and not by a link that the last screen has to it.
        return _seen(await self.worker.open(url))

    def _record_page(self, screen: Screen) -> Screen | None:
        """Returns the page at which the way to the screen starts, if its URL names a record."""
        if not address_of(screen, self.app.app_map).samples:
            return None
        pages = [other for other in (screen, *self._screens.values()) if not other.route]
        url = self._addresses.now(screen.entry_url)
        same = (page for page in pages if page.url == screen.entry_url)
        return next(same, None) or next((page for page in pages if self._recognizer.is_at(url, page)), None)

    def _has_record(self, page: PageState, screen: Screen) -> bool:
        landing = Landing.on(page)
        return (
            self._recognizer.shows(landing, screen) and self._recognizer.share_shown(landing, screen) >= _ENOUGH_SHOWN
        )

    async def _another_record(self, screen: Screen, passed: tuple[str, ...]) -> PageState | None:
        """Goes to the screen as a user does: from a screen that leads there, and best from a list."""

        def effort(edge: Edge) -> tuple[int, bool, int]:
            source = self._screens[edge.source]
            return source.url_pattern.count("{") + len(source.route), not edge.in_row, source.step_id

        edges = [e for e in self.app.app_map.edges if e.target == screen.id and e.source not in passed and e.control_id]
        for edge in sorted(edges, key=effort)[: _WAYS_TRIED if len(passed) <= _LONGEST_WAY else 0]:
            try:
                page = await self._follow(edge, screen, passed)
            except UnreachableError:
                raise
            except (ActionError, NotFoundError, RefusedError):
                continue
            if self._has_record(page, screen):
                return page
        return None

    async def _follow(self, edge: Edge, target: Screen, passed: tuple[str, ...]) -> PageState:
        source = self._screens[edge.source]
        control = next((control for control in source.controls if control.id == edge.control_id), None)
        page = await self.open(source, passed)
        if control is None or edge.action != "click":
            raise NotFoundError(f"No click leads to {target.name}.")
        if control.via:
            await self.open_menu(source, tuple(control.via), hover=control.via_hover)
            page = await self.read()
        links = [c for c in page.controls if c.url and not c.scripted and self._recognizer.is_at(c.url, target)]
        alike = links or [other for other in page.controls if other.id == control.id]
        chosen = min(alike, key=lambda other: (other.name != edge.name, other.id != control.id), default=control)
        return await self.act(Action(kind="click", control=chosen, value=edge.gesture or None), [])


def first_sentence(error: Exception) -> str:
    """Returns an error's cause, without the next step that it gives a model, and without refs."""
    return without_refs(str(error)).split(". ")[0].rstrip(".")


def _seen(outcome: Outcome) -> PageState:
    if outcome.page is None:
        raise ActionError("the page did not load in time")
    return outcome.page
