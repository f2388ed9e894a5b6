"""Watches what follows an action: the page's messages and heading, and the requests with their statuses."""

import asyncio
import json
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playwright.async_api import Error, Frame

from brow_use.browser import scripts
from brow_use.browser.logs import Exchange
from brow_use.drive.actor import TabActor
from brow_use.model.effects import Effects, PageMessage, PageView, SentRequest, declines, may_decline, view_of
from brow_use.model.errors import BrowUseError
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.requests import judge_request

_VIEW_SECONDS = 2
_MOST_REQUESTS = 100


class EffectWatch:
    """Call `begin` before the action. `effects` may then be asked again, for what comes late."""

    def __init__(self, actor: TabActor) -> None:
        self._actor, self._tab = actor, actor.tab
        self._before, self._began = PageView(), time.time()

    async def begin(self, earlier: Effects | None) -> None:
        """`earlier` is of the last action. It stands in for a page that a dialog keeps from answering."""
        is_blocked = self._tab.dialog is not None
        self._before = earlier.after if earlier and is_blocked else await page_view(self._actor)
        self._began = time.time()

    async def effects(self, *, has_download: bool) -> Effects:
        actor = self._actor
        after = await page_view(actor, self._before.at)
        if dialog := self._tab.dialog:
            said = [PageMessage("alert", actor.masker.text(dialog.message))] if dialog.type == "alert" else []
            after = replace(self._before, messages=[*self._before.messages, *said])
        exchanges = [each for each in actor.browser.logs.requests if self._is_ours(each)]
        return await effects_of(actor, self._before, after, exchanges, has_download=has_download)

    def _is_ours(self, exchange: Exchange) -> bool:
        with suppress(Error):  # A service worker's request has no frame.
            return exchange.at >= self._began and exchange.request.frame.page == self._tab.page
        return False


async def effects_of(
    actor: TabActor, before: PageView, after: PageView, exchanges: Iterable[Exchange], *, has_download: bool
) -> Effects:
    """Joins the views of the actor's tab before and after an action with the requests that it sent between them."""
    kinds, tab = ("document", "xhr", "fetch"), actor.tab
    own = [each for each in exchanges if each.resource_type in kinds and each.url.startswith("http")][:_MOST_REQUESTS]
    requests = [
        SentRequest(
            e.method,
            actor.masker.url(e.url.partition("?")[0]),
            e.status,
            e.failure,
            tab.is_page(e),
            await is_declined(e),
        )
        for e in own
    ]
    sets_cookie = any([await _sets_cookie(each) for each in own if tab.is_page(each)])
    sent = {f"{request.method} {request.url}" for request in requests}
    before, after = (replace(view, background=sorted(sent.intersection(view.background))) for view in (before, after))
    return Effects(before, after, requests, has_download, sets_cookie, any(map(_may_write, own)))


async def page_view(actor: TabActor, since: float = 0) -> PageView:
    """Returns what the page shows now. `since` is when the last action began, by the page's clock, or else 0."""
    tab = actor.tab

    async def frame_view(frame: Frame) -> Any:
        with suppress(Error, BrowUseError, TimeoutError):
            raw = await tab.unless_dialog(scripts.call_raw(frame, "view", since), _VIEW_SECONDS)
            return json.loads(actor.masker.text(raw))
        return None

    frames = [] if tab.dialog or tab.is_leaving else [frame for frame in tab.page.frames if frame.url]
    found = await asyncio.gather(*map(frame_view, frames))
    return view_of(actor.masker.url(tab.page.url), [view for view in found if view])


async def is_loading(actor: TabActor, within_seconds: float) -> bool:
    """Tells whether the page says that it is busy, or awaits the answer to a request of the last seconds."""
    tab, young = actor.tab, time.time() - within_seconds
    kinds = ("document", "xhr", "fetch", "script")
    if any(e.status is None and e.at > young and e.resource_type in kinds for e in tab.in_flight.values()):
        return True
    spinners = tab.page.locator("[aria-busy=true], [role=progressbar]:not([aria-valuenow])").filter(visible=True)
    async with actor.failing_clearly("Reading the page"):
        return await spinners.count() > 0


async def _sets_cookie(exchange: Exchange) -> bool:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_VIEW_SECONDS):
            response = await exchange.request.response() if exchange.status else None
            return bool(response and await response.header_value("set-cookie"))
    return False


async def is_declined(exchange: Exchange) -> bool:
    """Tells whether the response is an error that came with a status of success."""
    if exchange.method == "GET" or exchange.status is None:
        return False
    with suppress(Error, TimeoutError, UnicodeDecodeError):
        async with asyncio.timeout(_VIEW_SECONDS):
            response = await exchange.request.response()
            if response and may_decline(exchange.method, exchange.status, response.headers):
                return declines(await response.text())
    return False


def _may_write(exchange: Exchange) -> bool:
    if exchange.method == "GET":  # The link or the button that sent it is judged instead.
        return False
    request = exchange.request
    body = (request.post_data_buffer or b"").decode(errors="replace")
    sent = Outgoing(exchange.method, exchange.url, exchange.resource_type, request.headers, body, exchange.trigger)
    return bool(judge_request(sent).effect)
