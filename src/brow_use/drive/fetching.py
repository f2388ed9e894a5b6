"""Sends a caller's HTTP request in the browser's name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urljoin

from playwright.async_api import APIRequestContext, Error

from brow_use.browser.launch import context_options, first_line
from brow_use.drive.actions import Routine
from brow_use.drive.actor import TabActor
from brow_use.drive.driver import Driver
from brow_use.drive.navigation import resolve_address
from brow_use.drive.outcome import Outcome
from brow_use.model.address import origin_of
from brow_use.model.errors import RefusedError, UnreachableError
from brow_use.model.step import Action, Request
from brow_use.policy.credentials import is_secret_header
from brow_use.policy.outgoing import Outgoing, Trigger
from brow_use.workspace.secrets import PLACEHOLDER

_MOST_REDIRECTS = 10


@dataclass(frozen=True)
class HttpRequest:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    body: str | None = None
    cookies: bool = True


@dataclass(frozen=True)
class HttpResponse:
    url: str
    status: int
    headers: dict[str, str]
    body: bytes
    asked: str = ""
    """The whole address, before any redirect and with its secrets still named."""

    def text(self) -> str:
        charset = re.search(r"charset=\"?([\w-]+)", self.headers.get("content-type", ""))
        with suppress(LookupError):
            return self.body.decode(charset[1] if charset else "utf-8", "replace")
        return self.body.decode("utf-8", "replace")


async def fetch(driver: Driver, request: HttpRequest) -> HttpResponse:
    """Sends the request, and logs it as one action."""
    answers: list[HttpResponse] = []
    masker = driver.masker

    async def run(actor: TabActor) -> Outcome:
        client = actor.browser.context.request if request.cookies else await plain_client(driver)
        try:
            answers.append(await _send(actor, client, request))
        finally:
            if not request.cookies:
                await client.dispose()
        how = request.method.upper() + ("" if request.cookies else " without cookies")
        arguments: dict[str, object] = {
            "url": masker.url(answers[0].asked),
            "headers": {
                name: value if PLACEHOLDER.search(value) else masker.headers({name: value})[name]
                for name, value in request.headers.items()
            },
            "body": masker.body(request.body or "", ""),
            "status": answers[0].status,
        }
        url, status = masker.url(answers[0].asked), answers[0].status
        sent = Request(method=request.method.upper(), url=url[:2000], resource_type="fetch", status=status)
        action = Action(kind="fetch", url=masker.url(request.url), value=how)
        return Outcome(action, actor.tab, requests=[sent], arguments=arguments)

    await driver.act(Routine(f"fetch {request.url}", run))
    return answers[0]


async def plain_client(driver: Driver) -> APIRequestContext:
    """Returns a client without the browser's cookies, but with the app's settings. The caller disposes of it."""
    chosen = context_options(driver.rules.app)
    wanted = {name: chosen[name] for name in ("proxy", "ignore_https_errors", "http_credentials") if name in chosen}
    return await (await driver.pool.playwright()).request.new_context(**wanted)


async def _send(actor: TabActor, client: APIRequestContext, request: HttpRequest) -> HttpResponse:
    """Follows redirects itself, so that the rules judge each hop and no header goes to another origin."""
    page, app = actor.tab.page, actor.rules.app
    url, method, headers, body = request.url, request.method, request.headers, request.body
    url = resolve_address(url, page.url if origin_of(page.url) else app.url if app else None)
    if not origin_of(url):
        raise RefusedError("Refused: fetch takes http and https URLs only.")
    method, first_origin = method.upper(), origin_of(url)
    given = {name.lower(): actor.with_secrets(value, url) for name, value in headers.items()}
    for name, value in headers.items():  # The answer may repeat them.
        if is_secret_header(name) and not PLACEHOLDER.search(value):
            actor.masker.learn_token(value.rpartition(" ")[2])
    if body:
        body = actor.with_secrets(body, url)
        given.setdefault(
            "content-type", "application/json" if body.lstrip()[:1] in "{[" else "application/x-www-form-urlencoded"
        )
    asked, url = url, actor.masker.real_url(actor.with_secrets(url, url))
    actor.rules.begin_action()
    for _ in range(_MOST_REDIRECTS):
        standing = (
            {k.lower(): actor.with_secrets(v, url) for k, v in app.browser.headers.items()}
            if app and app.owns(url)
            else {}
        )
        sent = standing | (given if origin_of(url) == first_origin else {})
        actor.rules.check_request(
            Outgoing(method, url, "fetch", sent, body or "", Trigger(by_script=actor.guards_scripts))
        )
        if actor.before_visit:
            await actor.before_visit(url)
        try:
            response = await client.fetch(
                url, method=method, headers=sent, data=body.encode() if body else None, max_redirects=0
            )
            answer = HttpResponse(url, response.status, response.headers, await response.body(), asked)
            await response.dispose()
        except Error as error:
            raise UnreachableError(
                f"Cannot fetch {actor.masker.url(url)}: {first_line(error)}. Check the URL."
            ) from None
        if answer.status not in (301, 302, 303, 307, 308) or "location" not in answer.headers:
            return answer
        url = urljoin(url, answer.headers["location"])
        if answer.status < 307:
            method, body = "GET", None
        if not origin_of(url) or (body and origin_of(url) != first_origin):
            return answer
    raise UnreachableError(f"Cannot fetch {actor.masker.url(url)}: it redirects in a circle.")
