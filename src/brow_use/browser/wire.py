"""Holds a browser's requests back until they are judged.

This works on the browser as a whole rather than through Playwright's routes, which see no redirects and turn the
cache off. So it covers frames, popups from their first request, workers and beacons alike.
"""

import asyncio
import base64
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, CDPSession, Error

from brow_use.model.step import Blocked
from brow_use.policy.requests import Outgoing

Judge = Callable[[Outgoing], str | None]
"""Gives the reason to block a request, if there is one."""

# Pictures, styles, scripts, fonts and media can only be fetched with GET, and would cost a round trip each.
_MAY_WRITE = ("Document", "XHR", "Fetch", "Ping", "Other")


class Wire:
    def __init__(self, browser: Browser) -> None:
        self.blocked: deque[Blocked] = deque(maxlen=500)
        self.judge: Judge | None = None
        self.judge_page: Callable[[str], str | None] | None = None
        """Gives the reason why a tab may not go to an address that a frame may load."""
        self.is_users: Callable[[int, str, Outgoing], Awaitable[bool]] | None = None
        """In the user's Chrome: whether a request, by its tab's id and kind, is their own doing and so not judged."""
        self._browser = browser
        self._session: CDPSession | None = None
        self._headers_for: Callable[[str], Mapping[str, str]] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, headers_for: Callable[[str], Mapping[str, str]] | None = None) -> None:
        """`headers_for(url)` gives headers to add, so that they go to the origins they are meant for."""
        self._headers_for = headers_for or self._headers_for
        if self._session is None:
            self._session = await self._browser.new_browser_cdp_session()
            self._session.on("Fetch.requestPaused", self._on_paused)
        kinds = [{}] if self._headers_for else [{"resourceType": kind} for kind in _MAY_WRITE]
        await self._session.send("Fetch.enable", {"patterns": [{"urlPattern": "*", **kind} for kind in kinds]})

    def _on_paused(self, event: dict[str, Any]) -> None:
        task = asyncio.create_task(self._answer(event))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, event: dict[str, Any]) -> None:
        assert self._session
        request, answer = _outgoing(event), {"requestId": event["requestId"]}
        reason = await self._objection(request, event)
        with suppress(Error):  # The page that asked may be gone.
            if reason:
                self.blocked.append(Blocked(method=request.method, url=request.url, reason=reason))
                # An aborted navigation leaves the page as it is; a failed one would show the browser's error page.
                how = "Aborted" if request.resource_type == "document" else "BlockedByClient"
                await self._session.send("Fetch.failRequest", {**answer, "errorReason": how})
                return
            if extra := self._headers_for(request.url) if self._headers_for else None:
                headers = {**request.headers, **{name.lower(): value for name, value in extra.items()}}
                answer["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            await self._session.send("Fetch.continueRequest", answer)

    async def _objection(self, request: Outgoing, event: dict[str, Any]) -> str | None:
        try:
            if self.is_users and await self.is_users(event["tabId"], event["tabKind"], request):
                return None
            reason = self.judge(request) if self.judge else None
        except Exception as error:
            reason = f"could not be judged ({type(error).__name__})"
        if not reason and request.resource_type == "document" and self.judge_page:
            reason = self.judge_page(request.url)
            reason = reason if reason and await self._is_tab(event.get("frameId", "")) else None
        return reason

    async def _is_tab(self, frame_id: str) -> bool:
        """A tab's main frame has the id of its target."""
        assert self._session
        with suppress(Error):
            info = (await self._session.send("Target.getTargetInfo", {"targetId": frame_id})).get("targetInfo", {})
            return bool(info.get("type") == "page" and info.get("targetId") == frame_id)
        return False


def _outgoing(event: dict[str, Any]) -> Outgoing:
    request = event["request"]
    body: str | None = request.get("postData", "")
    if not body and request.get("hasPostData"):
        parts = [entry.get("bytes") for entry in request.get("postDataEntries", [])]
        body = b"".join(map(base64.b64decode, parts)).decode("utf-8", "replace") if parts and all(parts) else None
    return Outgoing(
        method=request["method"],
        url=request["url"],
        resource_type=event["resourceType"].lower(),
        headers={name.lower(): value for name, value in request["headers"].items()},
        body=body,
    )
