"""Signs in at a login form, whatever the app: in one step or several, at the app or at its provider."""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from brow_use.aria.quoting import quoted
from brow_use.browser.reader import SettleTimeouts
from brow_use.drive import fields, pointer
from brow_use.drive.actor import TabActor
from brow_use.drive.navigation import navigate
from brow_use.drive.one_time_code import has_code_secret, type_code, wait_for_next_code
from brow_use.drive.outcome import Outcome
from brow_use.drive.providers import learning_provider
from brow_use.model.address import origin_of
from brow_use.model.control import Control
from brow_use.model.errors import SignInError
from brow_use.model.step import Action, Blocked, PageState
from brow_use.policy.login_forms import (
    LoginForm,
    code_step,
    is_bare,
    is_plain_sign_in,
    login_form,
    password_step,
    provider_step,
    sign_in_links,
)
from brow_use.policy.providers import hands_over_sign_in
from brow_use.workspace.secrets import reveal

PASSWORD = "{secret:PASSWORD}"
BY_HAND = "Sign in by hand with `brow-use login --profile NAME`, then use that profile."

# A login may take long on purpose, and is often followed by a redirect on a timer.
_AFTER_SIGN_IN = SettleTimeouts(seconds=30, timer_ms=1500, request_ms=30_000)
_MOST_STEPS = 7
_MOST_CODES = 2
_LATE_STEP_SECONDS = 4


async def open_signed_in(actor: TabActor, url: str, username: str | None) -> Outcome:
    """Opens the URL, and signs in as `username` if a login form stands in the way or the page offers one.

    The outcome's action is a `sign_in` if it did.
    """
    actor = replace(actor, detail=True)
    with learning_provider(actor):
        outcome = await past_provider(actor, await navigate(actor, url))
    if username:
        outcome = await toward_login(actor, outcome)
    if username and outcome.page and first_step(actor, outcome.page):
        asked_for_it = outcome.page.url == url
        signed_in = outcome = await sign_in(actor, outcome.page, username)
        if outcome.page and outcome.page.url != url and not asked_for_it:
            outcome = replace(await navigate(actor, url), action=signed_in.action)
    return outcome


def first_step(actor: TabActor, page: PageState) -> LoginForm | None:
    """Returns the form with which a sign-in begins, on a page where one is to be expected."""
    return login_form(page, expected=True) or (provider_step(page) if _is_at_provider(actor, page) else None)


async def toward_login(actor: TabActor, outcome: Outcome) -> Outcome:
    """Follows a public page's link to the sign-in, if it has one and no login form."""
    if outcome.page is None or first_step(actor, outcome.page) or not (links := sign_in_links(outcome.page)):
        return outcome
    link, app = links[0], actor.rules.app
    # The password is for one provider, and of several we do not know which.
    is_sure = len(links) == 1 or is_plain_sign_in(link)
    if app and origin_of(link.url) and not link.scripted and not app.trusts(link.url):
        if not (is_sure and hands_over_sign_in(outcome.page.url, link.url, "", app.owns)):
            raise _not_the_apps(link.url)
        app.auth_origins = [*app.auth_origins, origin_of(link.url)]
    with learning_provider(actor) if is_sure else nullcontext():
        if link.submits and is_bare(outcome.page):  # A login wall's button may have to post to begin the sign-in.
            with actor.rules.exemptions.signing_in("", ""):
                outcome = await _press(actor, link, None)
        else:
            outcome = await pointer.click(actor, link.ref)
        if stopped := [blocked.url for blocked in outcome.blocked if blocked.is_out_of_bounds]:
            raise _not_the_apps(stopped[0])
        return await _once(actor, outcome, lambda page: first_step(actor, page) or _is_inside(actor, page))


async def past_provider(actor: TabActor, outcome: Outcome) -> Outcome:
    """Waits while a provider's page asks for nothing, since one that knows the user sends the tab back by itself."""
    return await _once(actor, outcome, lambda page: not _is_at_provider(actor, page) or first_step(actor, page))


async def sign_in(actor: TabActor, page: PageState, username: str) -> Outcome:
    """Goes from a page with a login form to the page behind it, as one action. The password is tried once."""
    with actor.rules.exemptions.signing_in(username, reveal(PASSWORD)) as refusals, learning_provider(actor):
        return await _Attempt(actor, username, refusals).run(page)


@dataclass
class _Attempt:
    actor: TabActor
    username: str
    refusals: list[Blocked]
    """The requests with the password that the guard has kept from leaving the browser."""
    named_at: set[str] = field(default_factory=set)
    """The origins that have got the name."""
    typed_in: set[str] = field(default_factory=set)
    """The ids of the fields that were filled, by which their form is known again."""
    gave_password: bool = False
    codes: int = 0

    async def run(self, page: PageState) -> Outcome:
        form = first_step(self.actor, page)
        if form is None:
            raise SignInError(f"{page.url[:100]} shows no login form. {BY_HAND}")
        action = Action(kind="sign_in", control=form.submit or form.password, value=self.username)
        for _ in range(_MOST_STEPS):
            sent = await self._send(page, form)
            at_once = sent.page or page  # A complaint may be a toast, which is gone after the wait.
            outcome = await _once(self.actor, sent, self._has_moved_on)
            if outcome.page is None:
                said = f": it said {quoted(outcome.dialogs[-1], 200)}" if outcome.dialogs else ""
                raise SignInError(f"The app did not answer the sign-in as {self.username}{said}. Try again.")
            before, page, form = page, outcome.page, self._next_step(outcome.page)
            if form or is_bare(page):
                self._require_password_sent()
            if form is None:
                self._require_app(page)
                await self.actor.browser.share_login(self.actor.tab)
                return replace(outcome, action=action)
            if self._is_asked_again(page, form):
                _require_sent(outcome)
                raise self._refused(form, _complaint(before, [page, at_once], outcome.dialogs))
        raise SignInError(f"The sign-in does not come to an end, at {page.url[:100]}. {BY_HAND}")

    def _next_step(self, page: PageState) -> LoginForm | None:
        if (not self.gave_password or is_bare(page)) and (form := password_step(page)):
            return form
        if form := code_step(page):
            return form
        if not self.gave_password or _is_at_provider(self.actor, page):
            return first_step(self.actor, page)
        return login_form(page, expected=any(control.id in self.typed_in for control in page.controls))

    def _has_moved_on(self, page: PageState) -> bool:
        """A form that still stands is no refusal yet: the app may be deriving a key or storing its token."""
        if (page.status or 200) >= 400:
            return True
        if form := self._next_step(page):
            return not self._is_asked_again(page, form)
        return self.gave_password and not _is_at_provider(self.actor, page)

    def _is_asked_again(self, page: PageState, form: LoginForm) -> bool:
        if form.password:
            return self.gave_password
        if form.code:
            return self.codes >= _MOST_CODES
        return form.username is not None and (self.gave_password or origin_of(page.url) in self.named_at)

    async def _send(self, page: PageState, form: LoginForm) -> Outcome:
        actor = self.actor
        if actor.rules.app and not actor.rules.app.trusts(page.url):
            raise _not_the_apps(page.url)
        self.typed_in |= {control.id for control in (form.username, form.password) if control}
        if form.username:
            await fields.type_text(actor, form.username, self.username)
            self.named_at.add(origin_of(page.url))
        if form.password:
            await fields.type_text(actor, form.password, PASSWORD)
            self.gave_password = True
        if form.code and (has_code_secret() or not form.password):  # Beside a password, the code may be optional.
            typed = await self._give_code(page, form)
            is_there = typed.page is not None and any(c.ref == form.code[0].ref for c in typed.page.controls)
            if not is_there or (not form.password and any(request.method == "POST" for request in typed.requests)):
                return typed
        outcome = await _press(actor, form.submit, form.password or form.username or next(iter(form.code), None))
        is_unmoved = outcome.page and form.spare and any(c.ref == form.spare.ref for c in outcome.page.controls)
        if is_unmoved and not (outcome.requests or outcome.blocked or outcome.dialogs):
            return await _press(actor, form.spare, None)
        return outcome

    async def _give_code(self, page: PageState, form: LoginForm) -> Outcome:
        if not has_code_secret():
            raise SignInError(
                f"The sign-in asks for a one-time code, at {page.url[:100]}. Set BROW_USE_SECRET_TOTP to the key of "
                "the account's authenticator, or sign in by hand with `brow-use login --profile NAME`."
            )
        if self.codes:  # A server takes each code once, and the run before this one may have used it.
            await wait_for_next_code()
        self.codes += 1
        return await type_code(self.actor, form.code)

    def _refused(self, form: LoginForm, complaint: str) -> SignInError:
        if form.code and not form.password:
            return SignInError(
                f"The app refused the sign-in's one-time code{complaint}. Check BROW_USE_SECRET_TOTP and the clock."
            )
        secrets = "BROW_USE_SECRET_PASSWORD" + (", and BROW_USE_SECRET_TOTP" if form.code else "")
        return SignInError(
            f"The app refused the sign-in as {self.username}{complaint}. Check the user name and {secrets}."
        )

    def _require_password_sent(self) -> None:
        if self.refusals and self.refusals[0].is_out_of_bounds:
            raise _not_the_apps(self.refusals[0].url)
        if self.refusals:
            raise SignInError("The form makes an account, so it was not sent. Start at the URL of the login form.")

    def _require_app(self, page: PageState) -> None:
        app = self.actor.rules.app
        if page.status in (404, 410):
            raise SignInError(
                f"The sign-in led to {page.url[:200]}, which answers with HTTP {page.status}. Check that URL."
            )
        if (page.status or 200) >= 400:
            raise SignInError(
                f"The app answered the sign-in with HTTP {page.status}. "
                "Check the user name and BROW_USE_SECRET_PASSWORD."
            )
        if not self.gave_password and not self.codes:
            raise SignInError(f"The sign-in did not ask for the password, and stopped at {page.url[:100]}. {BY_HAND}")
        sets_password = is_bare(page) and any("password" in control.states for control in page.controls)
        if sets_password or (app and not app.owns(page.url)):
            raise SignInError(f"The sign-in asks for more than a name and a password, at {page.url[:100]}. {BY_HAND}")


def _require_sent(outcome: Outcome) -> None:
    """Raises if it was the guard, and not the app, that refused a step."""
    if outcome.blocked and not any(request.method == "POST" for request in outcome.requests):
        blocked = outcome.blocked[0]
        raise SignInError(
            f"The sign-in's request {blocked.method} {blocked.url[:200]} was blocked, because it {blocked.reason}. "
            f"Let it through with --allow-request. Otherwise: {BY_HAND}"
        )


def _not_the_apps(url: str) -> SignInError:
    return SignInError(
        f"The sign-in leads to {origin_of(url)}, which is not known to belong to the app, so it gets no password. If "
        f"it does, run `brow-use apps create URL --set authOrigins={origin_of(url)}` (or `apps update`), and try again."
    )


async def _press(actor: TabActor, button: Control | None, last_field: Control | None) -> Outcome:
    if button:
        work = pointer.press(await pointer.pressable(actor, button))
    else:
        assert last_field
        work = (await actor.find(last_field)).handle.press("Enter", no_wait_after=True)
    return await actor.perform(Action(kind="sign_in"), work, _AFTER_SIGN_IN)


def _is_inside(actor: TabActor, page: PageState) -> bool:
    return not _is_at_provider(actor, page) and not sign_in_links(page)


def _is_at_provider(actor: TabActor, page: PageState) -> bool:
    app = actor.rules.app
    return app is not None and app.trusts(page.url) and not app.owns(page.url)


async def _once(actor: TabActor, outcome: Outcome, is_ready: Callable[[PageState], object]) -> Outcome:
    """Reads the page again until it is ready, for a few seconds. A step may come after an animation or a redirect."""
    deadline = time.monotonic() + _LATE_STEP_SECONDS
    while outcome.page and not is_ready(outcome.page) and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        outcome.page = (await actor.read(0, _AFTER_SIGN_IN)).page
    return outcome


def _complaint(before: PageState, after: list[PageState], dialogs: list[str]) -> str:
    def texts(page: PageState) -> list[str]:
        return [child for node in page.tree.walk() for child in node.children if isinstance(child, str)]

    old = set(texts(before))
    said = [*dialogs, *(text for page in after for text in texts(page) if text not in old)]
    return f": {quoted(said[0], 160)}" if said else ""
