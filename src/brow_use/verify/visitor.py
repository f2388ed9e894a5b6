"""Opens the recorded screens in a live browser, under the explorer's guards."""

import time
from contextlib import suppress

from playwright.async_api import Error

from brow_use.drive.actions import perform, repeat_of
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.outcome import Outcome
from brow_use.drive.sign_in import open_signed_in
from brow_use.explore.loading import LATE_SECONDS, repeat_when_drawn
from brow_use.explore.login_keeper import LoginKeeper
from brow_use.explore.worker import CrawlContext, Worker
from brow_use.generate.inventory.address import looks_generated
from brow_use.generate.inventory.login import is_login
from brow_use.locators.matcher import the_same
from brow_use.locators.traits import traits_of
from brow_use.model.address import local_part
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, SignInError
from brow_use.model.step import Action, PageState
from brow_use.policy.login_forms import login_form
from brow_use.verify.addresses import UrlTranslator


class GoneError(NotFoundError):
    """The app says that it has no such page."""


class Visitor:
    def __init__(self, driver: Driver, addresses: UrlTranslator, username: str | None) -> None:
        self._addresses = addresses
        self._login = LoginKeeper(username, report=lambda news: None)
        self._worker = Worker(
            CrawlContext(driver, self._login, is_new=lambda page, task: False, report=lambda news: None)
        )
        self._is_touched = False

    async def actor(self, *, detail: bool = False) -> TabActor:
        """Returns an actor. `detail` reads each control's locators, which only a login or a replacement needs."""
        actor = await self._worker.tab.actor()
        actor.detail = detail
        return actor

    async def enter(self, start: Screen, login: Screen | None) -> None:
        """Signs in where the app asks for that."""
        keeper, url = self._login, self._addresses.now(start.entry_url)
        keeper.login_url = self._addresses.now(login.entry_url) if login else None
        outcome = await open_signed_in(await self.actor(), url, keeper.username)
        if outcome.page and login_form(outcome.page) and keeper.username is None and not is_login(start):
            raise SignInError(
                "The app asks for a login. Give --username, with BROW_USE_SECRET_PASSWORD, or a --profile that is "
                "signed in."
            )
        keeper.home_url = url

    async def open(self, screen: Screen, *, again: bool = False) -> None:
        actor, url = await self.actor(detail=not again), self._addresses.now(screen.entry_url)
        if "#" in url and (self._is_touched or actor.tab.page.url == url):
            with suppress(Error):  # Going to another hash route would leave an open dialog or menu in place.
                await actor.tab.page.goto("about:blank")
        elif self._is_touched:
            with suppress(Error):
                await actor.tab.page.mouse.move(0, 0)
        self._is_touched = False
        page = self._seen(await self._worker.open(url))
        if (page.status or 200) >= 400:
            raise GoneError(f"{local_part(url)} answers with HTTP {page.status}")
        if is_login(screen) and not again and not screen.route and login_form(page) is None:
            raise ActionError("the browser is signed in already")
        for action in screen.route:
            await self.act(action, screen.controls)
        if not again and any(looks_generated(control.url) for control in screen.controls):
            self._addresses.learn(screen.controls, (await self.read() if screen.route else page).controls)

    async def act(self, action: Action, known: list[Control]) -> PageState:
        """Acts on the recorded control, or on what has taken its place. `known` are controls that have not."""
        actor, self._is_touched = await self.actor(), True
        if action.control is None:
            return self._seen(await perform(actor, repeat_of(action)))
        if outcome := await repeat_when_drawn(actor, action, time.monotonic() + LATE_SECONDS):
            return self._seen(outcome)
        ids = {control.id for control in known} - {action.control.id}
        live = [control for control in (await self.read()).controls if control.id not in ids]
        return self._seen(await perform(actor, repeat_of(action, the_same(traits_of(action.control), live))))

    async def read(self) -> PageState:
        page = (await (await self.actor(detail=True)).read()).page
        if page is None:
            raise ActionError("the page did not load in time")
        return page

    @staticmethod
    def _seen(outcome: Outcome) -> PageState:
        if outcome.page is None:
            raise ActionError("the page did not load in time")
        return outcome.page
