"""Checks what follows each action, by the rules of replay."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Error, Locator, Page, Request, Response

from brow_use.model.effects import Effects, PageMessage, PageView, SentRequest, declines, may_decline, view_of
from brow_use.playbook.expectation import Expectation, confirm

_VIEW = 'since => globalThis[Symbol.for("brow-use-effects")]?.view(since)'


@contextmanager
def confirmed(page: Page, base: str, then: dict[str, Any] | None = None, *, is_entry: bool = False) -> Iterator[None]:
    """Raises RuntimeError where the action failed, or was not followed by what `then` says."""
    before = _page_view(page, 0, [])
    statuses: dict[Request, int | None] = {}
    alerts: list[PageMessage] = []
    downloads: list[object] = []
    finished: set[Request] = set()

    def note_response(response: Response) -> None:
        if response.request in statuses:
            statuses[response.request] = response.status

    listeners: dict[Any, Any] = {
        "request": lambda sent: sent.resource_type in ("document", "xhr", "fetch") and statuses.setdefault(sent),
        "response": note_response,
        "requestfinished": lambda sent: finished.add(sent),
        "dialog": lambda dialog: (
            alerts.append(PageMessage("alert", dialog.message)) if dialog.type == "alert" else None
        ),
        "download": lambda download: downloads.append(download),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        yield
        began = time.monotonic()
        while True:
            after = _page_view(page, before.at, alerts)
            requests = [_as_sent(page, sent, status, sent in finished) for sent, status in list(statuses.items())]
            effects = Effects(before, after, requests, bool(downloads))
            found = confirm(None if then is None else Expectation(**then), effects, base, is_entry=is_entry)
            if page.is_closed() or found.is_final(time.monotonic() - began):
                break
            page.wait_for_timeout(100)
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    loaded = next((request for request in reversed(requests) if request.is_page), None)
    if loaded and (loaded.status or 0) >= 400 and not page.locator("input[type=password]").count():
        raise RuntimeError(f"{loaded.url} answered with HTTP {loaded.status}")
    if found.problem:
        raise RuntimeError(found.problem)
    if found.doubt:
        print(found.doubt, file=sys.stderr)


def recorded(element: Locator, name: str = "", row: str = "", url: str = "") -> Locator:
    """Returns the element if it has the recorded name, row and URL. `name` is a regular expression."""
    # The snapshot's first line reads: - link "Its accessible name"
    own = "".join(re.findall(r'^[^"\n]*"((?:[^"\\]|\\.)*)"', element.aria_snapshot())).replace('\\"', '"')
    around, link = element.evaluate(
        "e => [e.closest('tr, li, article, [role=row], [role=listitem]')?.innerText, e.href?.replace(e.origin, '')]"
    )
    is_in_row = around is None or re.search(rf"(?<!\w){re.escape(row)}(?!\w)", " ".join(around.split()))
    if (name and own and not re.match(name, own)) or (row and not is_in_row) or (url and link and link != url):
        raise LookupError(f'the selector now matches another element, "{own}"')
    return element


def _as_sent(page: Page, request: Request, status: int | None, is_finished: bool) -> SentRequest:
    is_page = request.resource_type == "document" and request.frame == page.main_frame
    url, is_declined = request.url.partition("?")[0], False
    with suppress(Error, UnicodeDecodeError):
        response = request.response() if status else None
        # A body of unknown length may never end, and nothing here could stop the wait for it.
        if response and (is_finished or "content-length" in response.headers):
            is_declined = may_decline(request.method, status, response.headers) and declines(response.text())
    return SentRequest(request.method, url, status, request.failure or "", is_page, is_declined)


def _page_view(page: Page, since: float, alerts: list[PageMessage]) -> PageView:
    frames = []
    for frame in page.frames:
        with suppress(Error):
            frames.append(frame.evaluate(_VIEW, since) if frame.url else None)
    view = view_of(page.url, [frame for frame in frames if frame])
    view.messages.extend(alerts)
    return view
