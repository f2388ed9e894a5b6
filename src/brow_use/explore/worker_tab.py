"""A worker's own tab, which loads each page as a new visitor would find it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from playwright.async_api import Error

from brow_use.browser import scripts
from brow_use.drive.actions import perform, repeat_of
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.outcome import Outcome
from brow_use.explore.loading import LATE_SECONDS, may_be_stale, open_and_draw, repeat_when_drawn
from brow_use.explore.throttle import LONGEST_PAUSE, Throttle, longest_refusal
from brow_use.identity.shape import front_layer
from brow_use.identity.unfolding import only_unfolds
from brow_use.model.control import Control
from brow_use.model.errors import UnreachableError
from brow_use.model.step import Action

_TRIES = 4


class WorkerTab:
    def __init__(self, driver: Driver, throttle: Throttle, report: Callable[[str], None]) -> None:
        self.is_touched = True
        """Whether a click may have left a menu or a dialog open."""
        self.state: str | None = None
        """The hash of the page that the tab shows."""
        self._driver, self._throttle, self._report = driver, throttle, report
        self._actor: TabActor | None = None
        self._preferences: object = None
        self._start: tuple[str, Control | None] | None = None
        self._way: list[Action] = []
        """The actions since `_start` was opened."""
        self._drawn_by = 0.0
        """Until when a control that is missing from the page just opened may yet be drawn."""

    async def actor(self) -> TabActor:
        if self._actor is None or self._actor.tab.is_gone:
            await self.close()
            browser = await self._driver.browser()
            self._actor = await self._driver.actor(await browser.new_tab(private=True))
        return self._actor

    async def close(self) -> None:
        if actor := self._actor:
            self._actor, self.state, self.is_touched = None, None, True
            await self._restore_preferences(actor)
            await actor.browser.close_tab(actor.tab)

    async def act(self, action: Action) -> Outcome:
        """Uses a control. If the server is busy, it waits, takes the same way to the control, and uses it again."""
        way = list(self._way)

        async def again() -> Outcome:
            if self._start:
                await self.load(*self._start)
                for earlier in way:
                    await self._act(earlier)
            return await self._act(action)

        return await self._when_served(await self._act(action), again)

    async def touch(self) -> None:
        """Notes that the page is about to be used, so that the next `load` undoes what that leaves behind."""
        if self._preferences is None:
            with suppress(Error):
                self._preferences = await scripts.call((await self.actor()).tab.page.main_frame, "preferences")
        self.is_touched, self.state = True, None

    async def load(self, url: str, link: Control | None) -> Outcome:
        """Opens a URL. If the server is busy, it waits and opens it again."""
        return await self._when_served(await self._load(url, link), lambda: self._load(url, link))

    async def _when_served(self, outcome: Outcome, again: Callable[[], Awaitable[Outcome]]) -> Outcome:
        """Returns the first outcome that no busy server has spoilt, or an error page, which is no screen."""
        actor, tries = await self.actor(), 1
        while refused := longest_refusal([*outcome.exchanges, *actor.tab.events.exchanges], actor.rules.app):
            self.is_touched, url = True, actor.masker.url(refused.url)[:200]
            pause = 2.0**tries / 4 if refused.retry_after is None else refused.retry_after
            if tries == _TRIES or pause > LONGEST_PAUSE:
                if outcome.page and outcome.page.status == refused.status:
                    break
                raise UnreachableError(
                    f"The server stays busy: {url} answers with HTTP {refused.status}. Try again in {pause:.0f} s."
                )
            self._throttle.back_off(pause)
            self._report(f"The server is busy at {url}; waiting {pause:g} s, and slowing down.")
            await self._throttle.wait()
            actor.tab.take_events()
            outcome, tries = await again(), tries + 1
        return outcome

    async def _act(self, action: Action) -> Outcome:
        assert action.control
        actor = await self.actor()
        await self._throttle.wait()
        was_touched, before = self.is_touched, actor.tab.page.url
        await self.touch()
        outcome = await repeat_when_drawn(actor, action, 0 if self._way else self._drawn_by)
        outcome = outcome or await perform(actor, repeat_of(action))
        self._way.append(action)
        self._note_blocked(outcome)
        if action.kind != "click":
            return outcome
        # A click that only routed leaves nothing behind that the next route would not replace. An open section stays.
        page = outcome.page
        left_open = was_touched or action.control.popup or only_unfolds(outcome.as_step(None), before)
        self.is_touched = left_open or page is None or page.url == before or front_layer(page.tree) is not page.tree
        return outcome

    async def _load(self, url: str, link: Control | None) -> Outcome:
        actor = await self.actor()
        await self._restore_preferences(actor)
        page = actor.tab.page
        only_routes = "#" in url and page.url.partition("#")[0] == url.partition("#")[0]
        left = actor.tab.last_read if only_routes and not self.is_touched else None
        if self.is_touched and page.url.startswith("http"):
            async with actor.failing_clearly("Leaving the page"):
                await page.mouse.move(0, 0)
                if only_routes:  # That would leave an open dialog or menu in place.
                    await page.goto("about:blank")
        await self._throttle.wait()
        self.is_touched, self._start, self._way = False, (url, link), []
        outcome = await open_and_draw(actor, url, link)
        self._drawn_by = time.monotonic() + LATE_SECONDS
        self._note_blocked(outcome)
        if left and outcome.page and may_be_stale(outcome.page, left):
            self.is_touched = True
            return await self._load(url, link)
        return outcome

    def _note_blocked(self, outcome: Outcome) -> None:
        if recorder := self._driver.recorder:
            noted = recorder.manifest.blocked
            noted[:] = {blocked.kind: blocked for blocked in (*noted, *outcome.blocked)}.values()

    async def _restore_preferences(self, actor: TabActor) -> None:
        saved, self._preferences = self._preferences, None
        app = actor.rules.app
        if saved is not None and app and app.owns(actor.tab.page.url):
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(scripts.call(actor.tab.page.main_frame, "restorePreferences", saved), 2)
