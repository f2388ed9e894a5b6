"""A driver that asks the user before it leaves the sites of their chat."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields
from inspect import iscoroutine

from brow_use.browser.browser import Browser
from brow_use.browser.interceptor import Guard
from brow_use.browser.launch import Options
from brow_use.browser.reader import AFTER_ACTION, SettleTimeouts
from brow_use.browser.tab import Tab
from brow_use.drive.actions import LiveAction, Navigate
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.outcome import Outcome
from brow_use.model.errors import ActionError
from brow_use.model.step import Action, Blocked
from brow_use.panel.sites import site_of
from brow_use.policy.masking import Masker
from brow_use.policy.outgoing import Outgoing
from brow_use.workspace.paths import Workspace


@dataclass(frozen=True)
class _WithinSites:
    """Guards requests by the rules in force, and also stops a tab that leaves the chat's sites."""

    rules: Guard
    objection: Callable[[str], str | None]

    def judge(self, request: Outgoing) -> Blocked | None:
        return self.rules.judge(request)

    def is_needless(self, request: Outgoing) -> bool:
        return self.rules.is_needless(request)

    def out_of_bounds(self, url: str) -> str | None:
        return self.rules.out_of_bounds(url) or self.objection(url)


class _AskingActor(TabActor):
    async def perform(
        self, action: Action, work: Awaitable[str | None], timeouts: SettleTimeouts = AFTER_ACTION
    ) -> Outcome:
        """Asks about a link before its click: Chrome loads a new tab's first page before the extension can hold it."""
        link = action.control if action.kind in ("click", "press_key") else None
        try:
            if self.before_visit and link and link.url and not link.scripted:
                await self.before_visit(link.url)
        except BaseException:
            if iscoroutine(work):
                work.close()
            raise
        return await super().perform(action, work, timeouts)


class AskingDriver(Driver):
    def __init__(
        self,
        workspace: Workspace,
        masker: Masker,
        may_visit: Callable[[str], bool],
        ask: Callable[[str], Awaitable[None]],
    ) -> None:
        """`ask` returns once a URL may be visited, and raises where the user says no."""
        super().__init__(workspace, Options(prefers_window=True), masker)
        self._may_visit, self._ask = may_visit, ask
        self._stopped: dict[str, str] = {}
        """For each site, the last URL at which a tab was stopped. An outcome has it masked."""

    async def actor(self, tab: Tab | None = None) -> TabActor:
        plain = await super().actor(tab)
        given = {field.name: getattr(plain, field.name) for field in fields(plain) if field.init}
        actor = _AskingActor(**given)
        actor.before_visit = self._ask
        return actor

    def guard(self, browser: Browser) -> None:
        browser.interceptor.guard = lambda: _WithinSites(self.rules, self._objection)

    async def act(self, action: LiveAction, title: str | None = None) -> Outcome:
        """Acts, and asks about a redirect, form or script after blocking it, as a request cannot wait for a person."""
        outcome = await super().act(action, title)
        # What the run's own rules forbid is not for the user to allow.
        stopped = next((b for b in outcome.blocked if b.is_out_of_bounds and not self.rules.out_of_bounds(b.url)), None)
        if stopped is None:
            return outcome
        url = self._stopped.get(site_of(stopped.url), stopped.url)
        await self._ask(url)
        if stopped.method != "GET":
            raise ActionError(
                f"The page's form for {site_of(url)} was not sent. The user has now allowed that site: send it again."
            )
        return await self.act(Navigate(url))

    def _objection(self, url: str) -> str | None:
        if self._may_visit(url):
            return None
        self._stopped[site_of(url)] = url
        return "leaves the sites that the user attached or named"
