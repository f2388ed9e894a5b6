"""Signs in at a login form, whatever the app."""

from dataclasses import replace

from brow_use.aria.quoting import quoted
from brow_use.browser.reader import SettleTimeouts
from brow_use.drive import fields, pointer
from brow_use.drive.actor import TabActor
from brow_use.drive.navigation import navigate
from brow_use.drive.outcome import Outcome
from brow_use.model.errors import SignInError
from brow_use.model.step import Action, PageState
from brow_use.policy.login_forms import LoginForm, asks_for_code, login_form, password_step, sign_in_link
from brow_use.workspace.secrets import reveal

PASSWORD = "{secret:PASSWORD}"

# A login may take long on purpose, and is often followed by a redirect on a timer.
_AFTER_SIGN_IN = SettleTimeouts(seconds=30, timer_ms=1500, request_ms=30_000)
_MOST_PAGES = 4


async def open_signed_in(actor: TabActor, url: str, username: str | None) -> Outcome:
    """Opens the URL, signing in as `username` if a login form stands in the way or the page offers one."""
    actor = replace(actor, detail=True)
    outcome = await navigate(actor, url)
    if username and outcome.page and not login_form(outcome.page) and (link := sign_in_link(outcome.page)):
        outcome = await pointer.click(actor, link.ref)
    if username and outcome.page and login_form(outcome.page):
        asked_for_it = outcome.page.url == url
        outcome = await sign_in(actor, outcome.page, username)
        if outcome.page and outcome.page.url != url and not asked_for_it:
            outcome = await navigate(actor, url)
    return outcome


async def sign_in(actor: TabActor, page: PageState, username: str) -> Outcome:
    """Fills in and sends the page's login form, as one action. The password is tried once."""
    password = reveal(PASSWORD)
    form, gave_password = login_form(page), False
    action = Action(kind="sign_in", control=form and (form.submit or form.password), value=username)
    with actor.rules.exemptions.signing_in(username, password):
        for _ in range(_MOST_PAGES):
            if form is None or gave_password:
                break
            outcome = await _fill_and_send(actor, form, username)
            if outcome.page is None:
                said = f": it said {quoted(outcome.dialogs[-1], 200)}" if outcome.dialogs else ""
                raise SignInError(f"The app did not answer the sign-in as {username}{said}. Try again.")
            gave_password = form.password is not None
            before, page, form = page, outcome.page, login_form(outcome.page)
            if not gave_password:
                form = form or password_step(page)
            if form is None:
                _require_app(actor, page, gave_password)
                await actor.browser.share_login(actor.tab)
                outcome.action = action
                return outcome
    raise SignInError(
        f"The app refused the sign-in as {username}{_complaint(before, page, outcome.dialogs)}. "
        "Check the user name and BROW_USE_SECRET_PASSWORD."
    )


async def _fill_and_send(actor: TabActor, form: LoginForm, username: str) -> Outcome:
    if form.username:
        await fields.type_text(actor, form.username, username)
    if form.password:
        await fields.type_text(actor, form.password, PASSWORD)
    last = form.password or form.username
    assert last
    element = await (pointer.pressable(actor, form.submit) if form.submit else actor.find(last))
    work = pointer.press(element) if form.submit else element.handle.press("Enter", no_wait_after=True)
    return await actor.perform(Action(kind="sign_in"), work, _AFTER_SIGN_IN)


def _require_app(actor: TabActor, page: PageState, gave_password: bool) -> None:
    by_hand = "Sign in by hand with `brow-use login --profile NAME`, then use that profile."
    if page.status in (404, 410):
        raise SignInError(
            f"The sign-in led to {page.url[:200]}, which answers with HTTP {page.status}. Check that address."
        )
    if (page.status or 200) >= 400:
        raise SignInError(
            f"The app answered the sign-in with HTTP {page.status}. Check the user name and BROW_USE_SECRET_PASSWORD."
        )
    if not gave_password or asks_for_code(page) or (actor.rules.app and not actor.rules.app.owns(page.url)):
        raise SignInError(f"The sign-in asks for more than a name and a password, at {page.url[:100]}. {by_hand}")


def _complaint(before: PageState, after: PageState, dialogs: list[str]) -> str:
    def texts(page: PageState) -> list[str]:
        return [child for node in page.tree.walk() for child in node.children if isinstance(child, str)]

    old = set(texts(before))
    said = [*dialogs, *(text for text in texts(after) if text not in old)]
    return f": {quoted(said[0], 160)}" if said else ""
