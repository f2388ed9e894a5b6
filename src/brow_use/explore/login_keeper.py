"""Notices that a run's login was lost, and signs in again, once for all workers."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from brow_use.drive.outcome import Outcome
from brow_use.drive.sign_in import sign_in
from brow_use.explore.worker_tab import WorkerTab
from brow_use.identity.urls import parse_url
from brow_use.model.control import Control
from brow_use.model.errors import SignInError
from brow_use.model.step import PageState
from brow_use.policy.login_forms import login_form
from brow_use.policy.purpose import means_sign_in

_MOST_SIGN_INS = 3


class LoginKeeper:
    def __init__(self, username: str | None, report: Callable[[str], None]) -> None:
        self.username = username
        self.login_url: str | None = None
        self.home_url: str | None = None
        """Where the run first saw the app without a login form in the way."""
        self._report = report
        self._fields: set[str] = set()
        self._failures = 0
        """How many sign-ins in a row have not led to the page that was asked for."""
        self._lock = asyncio.Lock()

    def met(self, page: PageState) -> None:
        """Remembers the page on which the app asked for the login, so that it is known again in any wording."""
        self.login_url, self._fields = page.url, _fields_of(page)

    def is_asked_for_on(self, page: PageState) -> bool:
        """Tells whether the page has a login form."""
        return login_form(page, expected=self._fields == _fields_of(page)) is not None

    def is_lost(self, asked: str, page: PageState) -> bool:
        """Tells whether a login form stands where another page was asked for."""
        if not self.home_url or means_sign_in(asked) or not self.is_asked_for_on(page):
            return False
        if self.login_url:
            known = parse_url(self.login_url)
            return parse_url(asked).segments != known.segments or not means_sign_in(self.login_url)
        return parse_url(page.url).segments != parse_url(asked).segments and len(page.controls) < 40

    async def sign_in_again(self, tab: WorkerTab, url: str, link: Control | None) -> Outcome:
        async with self._lock:
            tab.is_touched = True
            outcome = await tab.load(url, link)  # Another tab may have signed in meanwhile.
            if outcome.page is None or not self.is_asked_for_on(outcome.page):
                return outcome
            form, username = outcome.page, self.username if self._failures < _MOST_SIGN_INS else None
            # The form may be for another account, such as a supplier's, which must not get the user's password.
            if username is None or not self._is_the_apps(form, url):
                if await self._is_still_inside(tab):
                    return await tab.load(url, link)
                if username is None:
                    raise SignInError("The login was lost. Sign in again, then go on with --resume.")
                form = (await (await tab.actor()).read()).page or form  # The start page's own.
            self._failures += 1
            self._report(f"The login was lost at {url}; signing in again.")
            signed_in = await sign_in(await tab.actor(), form, username)
            if signed_in.page and signed_in.page.url == url:
                return replace(signed_in, action=outcome.action)
            outcome = await tab.load(url, link)
            if outcome.page and not self.is_asked_for_on(outcome.page):
                self._failures = 0
            return outcome

    def _is_the_apps(self, form: PageState, asked: str) -> bool:
        """Tells whether the form is the app's own login: where the run signed in, or where the app redirected it."""
        here = parse_url(form.url)
        if self.login_url:
            known = parse_url(self.login_url)
            return (here.origin, here.segments) == (known.origin, known.segments)
        return here.segments != parse_url(asked).segments and means_sign_in(form.url)

    async def _is_still_inside(self, tab: WorkerTab) -> bool:
        """Tells whether the home page still opens, since a single page may ask for a login of its own."""
        assert self.home_url
        tab.is_touched = True
        page = (await tab.load(self.home_url, None)).page
        return page is not None and not self.is_asked_for_on(page)


def _fields_of(page: PageState) -> set[str]:
    return {control.id for control in page.controls if control.role == "textbox"}
