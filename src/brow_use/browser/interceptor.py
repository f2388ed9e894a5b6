"""Holds a browser's requests back until they are judged.

This works on the browser as a whole rather than through Playwright's routes, which see no redirects and turn the
cache off. So it covers frames, popups from their first request, workers and beacons alike.
"""

import asyncio
import base64
import json
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, Protocol

from playwright.async_api import Browser, CDPSession, Error

from brow_use.browser.blocked_writes import BlockedWrites
from brow_use.browser.script_requests import ScriptRequests
from brow_use.model.step import Blocked
from brow_use.policy.outgoing import Outgoing, Trigger

REFUSED_STATUS = 400
"""The status of a blocked request. Apps sign out on 401 and 403, and retry on 408, 429, 5xx and network errors."""


class Guard(Protocol):
    def judge(self, request: Outgoing) -> Blocked | None:
        """Returns why the request is blocked, or None if it may go out."""

    def out_of_bounds(self, url: str) -> str | None:
        """Returns why a tab may not go to the URL, even if a frame may load it, or None if it may."""

    def is_needless(self, request: Outgoing) -> bool:
        """Tells whether the request can be dropped without a report, because the page does not wait for it."""


class RequestInterceptor:
    def __init__(self, browser: Browser, trigger_of: Callable[[Outgoing, int | None], Awaitable[Trigger]]) -> None:
        """`trigger_of` returns what caused a request. In the user's Chrome it also gets the id of the request's tab."""
        self.blocked: deque[Blocked] = deque(maxlen=500)
        self.is_read_only = False
        self.blocked_writes = BlockedWrites()
        self.script_requests = ScriptRequests()
        self.guard: Callable[[], Guard] | None = None
        self.is_users: Callable[[int, str, Outgoing], Awaitable[bool]] | None = None
        """Tells, from a tab's id and kind, whether the user caused a request in their Chrome. It is then not judged."""
        self._browser, self._trigger_of = browser, trigger_of
        self._session: CDPSession | None = None
        self._headers_for: Callable[[str], Mapping[str, str]] | None = None
        self._is_suspended = False
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, headers_for: Callable[[str], Mapping[str, str]] | None = None) -> None:
        """Starts to intercept. `headers_for(url)` returns the headers to add to a request for that URL."""
        self._headers_for = headers_for or self._headers_for
        if self._session is None:
            self._session = await self._browser.new_browser_cdp_session()
            self._session.on("Fetch.requestPaused", self._on_paused)
        # Speculation rules that a header names can be told from other files only by the type of their response.
        rules = {"urlPattern": "*", "resourceType": "Other", "requestStage": "Response"}
        await self._session.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}, rules]})

    @asynccontextmanager
    async def suspended(self) -> AsyncIterator[None]:
        """Lets all requests through, for a person who works in the browser. Only the app's headers still hold one."""
        assert self._session
        self._is_suspended = True
        try:
            if self._headers_for is None:
                await self._session.send("Fetch.disable")
            yield
        finally:
            self._is_suspended = False
            with suppress(Error):  # The person may have closed the browser.
                await self.open()

    def _on_paused(self, event: dict[str, Any]) -> None:
        task = asyncio.create_task(self._answer(event))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, event: dict[str, Any]) -> None:
        assert self._session
        method, params = await self._verdict(event)
        with suppress(Error):  # The page that asked may be gone.
            await self._session.send(method, {"requestId": event["requestId"], **params})

    async def _verdict(self, event: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        aborted = "Fetch.failRequest", {"errorReason": "Aborted"}
        if "responseStatusCode" in event or "responseErrorReason" in event:
            is_rules = any("speculationrules" in header["value"] for header in event.get("responseHeaders", ()))
            return aborted if is_rules else ("Fetch.continueRequest", {})
        request = _outgoing(event)
        try:
            is_users = self.is_users and await self.is_users(event["tabId"], event["tabKind"], request)
            if self.guard and not is_users and not self._is_suspended:
                trigger = await self._trigger_of(request, event.get("tabId"))
                if not self.is_read_only and await self.script_requests.include(request):
                    trigger = Trigger(page_url=trigger.page_url, by_script=True)
                request = replace(request, trigger=trigger)
                blocked = await self._objection(self.guard(), request, event.get("frameId", ""))
                if not blocked and self.guard().is_needless(request):
                    return aborted
            else:
                blocked = None
        except Exception as error:
            blocked = Blocked(
                method=request.method, url=request.url, reason=f"could not be judged ({type(error).__name__})"
            )
        if blocked:
            self.blocked.append(blocked)
            # An aborted navigation leaves the page as it is, where any answer would replace it.
            return aborted if request.resource_type == "document" else ("Fetch.fulfillRequest", _refusal(request))
        if extra := self._headers_for(request.url) if self._headers_for else None:
            headers = {**request.headers, **{name.lower(): value for name, value in extra.items()}}
            return "Fetch.continueRequest", {"headers": _header_list(headers)}
        return "Fetch.continueRequest", {}

    async def _objection(self, guard: Guard, request: Outgoing, frame_id: str) -> Blocked | None:
        if blocked := guard.judge(request):
            if self.is_read_only:
                self.blocked_writes.note(request)
            return blocked
        if not self.is_read_only and self.blocked_writes.is_repeat(request):
            return Blocked(method=request.method, url=request.url, reason="repeats a write that exploring blocked")
        reason = guard.out_of_bounds(request.url) if request.resource_type == "document" else None
        if reason and await self._is_tab(frame_id):
            return Blocked(method=request.method, url=request.url, reason=reason, is_out_of_bounds=True)
        return None

    async def _is_tab(self, frame_id: str) -> bool:
        """Tells whether the frame is a tab's main frame, whose id is that of its target."""
        assert self._session
        with suppress(Error):
            info = (await self._session.send("Target.getTargetInfo", {"targetId": frame_id})).get("targetInfo", {})
            return bool(info.get("type") == "page" and info.get("targetId") == frame_id)
        return False


def _refusal(request: Outgoing) -> dict[str, Any]:
    """Builds the HTTP response to a blocked request.

    It allows CORS, since an offline queue takes a response that CORS hides for a lost connection, and retries.
    """
    headers = {
        "content-type": "application/json",
        "cache-control": "no-store",
        "access-control-allow-origin": request.headers.get("origin", "*"),
        "access-control-allow-credentials": "true",
    }
    body = base64.b64encode(json.dumps({"message": "brow-use blocked this request."}).encode()).decode()
    return {"responseCode": REFUSED_STATUS, "responseHeaders": _header_list(headers), "body": body}


def _header_list(headers: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in headers.items()]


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
