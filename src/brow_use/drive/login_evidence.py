"""Weighs whether a browser is signed in where it has met no login form."""

from contextlib import suppress

from playwright.async_api import Error

from brow_use.drive.actor import TabActor
from brow_use.drive.sign_in import BY_HAND
from brow_use.model.errors import SignInError
from brow_use.model.step import PageState
from brow_use.policy.login_forms import is_plain_sign_in, sign_in_links

_MOST_ON_A_DEAD_END = 3


async def has_no_login(actor: TabActor, url: str) -> bool:
    """Tells, before the URL is opened, whether the browser brings nothing that could sign it in there."""
    browser, app = actor.browser, actor.rules.app
    options = browser.options
    if options.profile or options.storage_state or browser.mode == "session":
        return False
    if app and (app.browser.headers or app.browser.basic_auth or any(app.owns(e.url) for e in browser.logs.requests)):
        return False
    with suppress(Error):
        return not await browser.context.cookies(url)
    return False


def require_login(actor: TabActor, page: PageState, username: str, *, is_stranger: bool) -> None:
    """Raises unless the browser may have been signed in already, on a page that was reached with no login form."""
    app = actor.rules.app
    visited = (exchange.url for exchange in actor.browser.logs.requests if exchange.resource_type == "document")
    is_vouched_for = app is not None and any(app.trusts(url) and not app.owns(url) for url in visited)
    is_outside = app is not None and not app.owns(page.url)
    if is_outside or offers_plain_sign_in(page) or (is_stranger and not is_vouched_for):
        raise SignInError(
            f"The sign-in as {username} did not happen: {page.url[:100]} shows no login form that could be told from "
            f"other forms. Start at the URL of one, or give no user name if the app needs none. Otherwise: {BY_HAND}"
        )


def looks_signed_out(page: PageState) -> bool:
    """Tells whether the page behind a login form is a dead end or still offers a sign-in."""
    return len(page.controls) <= _MOST_ON_A_DEAD_END or offers_plain_sign_in(page)


def offers_plain_sign_in(page: PageState) -> bool:
    return any(map(is_plain_sign_in, sign_in_links(page)))
