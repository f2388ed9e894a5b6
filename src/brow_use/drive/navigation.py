"""Opens URLs, reloads, and goes back and forward."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from brow_use.browser.reader import AFTER_LOAD, SettleTimeouts
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.model.address import has_scheme, origin_of, web_url
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, RefusedError, UnreachableError, UsageError
from brow_use.model.step import Action
from brow_use.workspace import settings

HISTORY = ("back", "forward", "reload")

ANSWER_MS = 30_000
_CAUSES = {
    "CONNECTION_REFUSED": "nothing listens there. Start the app, or check the URL",
    "NAME_NOT_RESOLVED": "its host is unknown. Check the URL",
    "CERT_": "its certificate is not trusted. For a self-signed one, set the app's browser.ignoreHttpsErrors",
    "SSL_PROTOCOL_ERROR": "it does not speak https. Try http://",
    "UNSAFE_PORT": "browsers refuse that port. Check the URL",
    "TOO_MANY_REDIRECTS": "it redirects in a circle",
    "INVALID_AUTH_CREDENTIALS": "it asks for basic authentication. Set the app's browser.basicAuth",
    "PROXY": "the proxy does not answer. Check the app's browser.proxy",
}


def resolve_address(typed: str, base: str | None) -> str:
    """Completes a URL that may be relative to `base` or lack its scheme. Local ones are refused."""
    text = typed.strip()
    if text == "about:blank":
        return text
    if text.startswith(("/", "?", "#", "./", "../")) and not text.startswith("//"):
        if not base:
            raise UsageError(f"{text} is relative, and there is no page or current app to go by. Give a whole URL.")
        return urljoin(base, text)
    if has_scheme(text) and not text.lower().startswith(("http:", "https:")):
        if settings.allow_local_urls() and not text.lower().startswith("javascript:"):
            return text
        scheme = text.partition(":")[0][:20]
        raise RefusedError(
            f"Refused: only http and https URLs are opened, not {scheme}:. BROW_USE_ALLOW_LOCAL_URLS=1 allows more."
        )
    return web_url(text)


async def navigate(
    actor: TabActor,
    typed: str,
    *,
    link: Control | None = None,
    timeouts: SettleTimeouts = AFTER_LOAD,
    timeout_ms: float = ANSWER_MS,
) -> Outcome:
    """Opens `typed`, which is a URL, or back, forward or reload. `link` is the link that has this URL."""
    actor.require_no_dialog()
    page, app = actor.tab.page, actor.rules.app
    actor.rules.begin_action()
    if typed in HISTORY:
        return await actor.perform(Action(kind="navigate", value=typed), _through_history(actor, typed), timeouts)
    url = resolve_address(typed, page.url if origin_of(page.url) else app.url if app else None)
    shown = actor.tab.last_read.controls if actor.tab.last_read and not link else []
    links = (node.url for node in actor.tab.last_read.tree.walk() if node.url) if actor.tab.last_read else ()
    meant = actor.masker.real_url(url, links)
    actor.rules.check_address(url, page.url, next((c for c in shown if c.url == meant and c.url != page.url), None))
    real = actor.with_secrets(url, url) if meant == url else meant
    if actor.before_visit:
        await actor.before_visit(url)

    async def go() -> str | None:
        try:
            await page.goto(real, wait_until="commit", timeout=timeout_ms)
        except PlaywrightTimeout:
            raise UnreachableError(
                f"{url} did not answer within {timeout_ms / 1000:.0f} s. Check that the app is running."
            ) from None
        except Error as error:
            return await _explain(actor, url, error)
        return None

    return await actor.perform(Action(kind="navigate", url=actor.masker.url(url), control=link), go(), timeouts)


async def _through_history(actor: TabActor, move: str) -> str | None:
    page = actor.tab.page
    before = page.url
    go = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]
    try:
        response = await go(wait_until="commit", timeout=ANSWER_MS)
    except Error as error:
        return await _explain(actor, before, error)
    if move != "reload" and response is None and page.url == before:
        raise ActionError(f"There is no page to go {move} to.")
    return None


async def _explain(actor: TabActor, url: str, error: Error) -> str | None:
    """Returns a remark for a navigation that ended without a new page, and raises for one that failed."""
    tab = actor.tab
    if "Download is starting" in error.message:
        await tab.until(lambda: tab.events.downloads, 2)
        return "The URL is a file; the page stayed as it was."
    if "interrupted by another navigation" in error.message:
        return None
    code = re.search(r"net::ERR_(\w+)", error.message)
    if code is None:
        raise error
    if code[1] == "ABORTED":
        return "No new page was opened."
    with suppress(Error, TimeoutError):  # The browser's error page follows, and would cut the next navigation short.
        await tab.until(lambda: tab.page.url.startswith("chrome-error:"), 1)
    if code[1] == "HTTP_RESPONSE_CODE_FAILURE":
        return None
    cause = next(
        (text for sign, text in _CAUSES.items() if sign in code[1]), f"{code[0]}. Check that the app is running"
    )
    raise UnreachableError(f"Cannot open {url}: {cause}.")
