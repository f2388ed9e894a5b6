"""What was seen to follow an action. A generated script includes this module, so it uses the standard library only."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

_MOST_ENVELOPE_KEYS = 5
_BATCH_KEYS = frozenset({"jsonrpc", "id", "result", "error", "data", "errors", "extensions"})


@dataclass(frozen=True)
class PageMessage:
    kind: Literal["error", "success", "alert", "status"]
    """`alert` and `status` are messages whose markup does not say whether they are good or bad news."""
    text: str
    is_prominent: bool = True
    """It stands in a notice, a form or a dialog. Elsewhere, what is marked as an error may be data."""
    is_in_sent_form: bool = False
    """It stands in the form that the action tried to send."""


@dataclass(frozen=True)
class PageView:
    """A page just before or after an action, as `browser/js/effects.js` reports it."""

    url: str = ""
    at: float = 0
    """The page's own clock, in milliseconds."""
    heading: str = ""
    messages: list[PageMessage] = field(default_factory=list)
    background: list[str] = field(default_factory=list)
    """The requests that the page sends by itself, each as its method and its URL without the query."""
    storage: int = 0
    """A hash of the cookies and the web storage that its scripts can read."""


@dataclass(frozen=True)
class SentRequest:
    method: str
    url: str
    """The URL without its query."""
    status: int | None = None
    failure: str = ""
    is_page: bool = False
    """It loads the tab's page, and not a frame or data."""
    is_declined: bool = False
    """Its status is a success, but its body is an error."""

    @property
    def is_accepted(self) -> bool:
        return self.status is not None and self.status < 400 and not self.is_declined


@dataclass(frozen=True)
class Effects:
    before: PageView = field(default_factory=PageView)
    after: PageView = field(default_factory=PageView)
    requests: list[SentRequest] = field(default_factory=list)
    """The requests for pages and for data, in order."""
    has_download: bool = False
    sets_cookie: bool = False
    """A page that it loaded came with a Set-Cookie header."""
    may_write: bool = False
    """One of its requests is not known to be a read."""


def view_of(url: str, frames: Sequence[Mapping[str, Any]]) -> PageView:
    """Joins what `effects.js` reports of a page's frames, the main one first."""
    if not frames:
        return PageView(url)
    messages = [PageMessage(**message) for frame in frames for message in frame["messages"]]
    background = [request for frame in frames for request in frame["background"]]
    return PageView(url, frames[0]["at"], frames[0]["heading"], messages, background, frames[0]["storage"])


def may_decline(method: str, status: int | None, headers: Mapping[str, str]) -> bool:
    """Tells whether a response is worth reading for `declines`."""
    return method != "GET" and status is not None and status < 300 and "json" in headers.get("content-type", "")


def declines(body: str) -> bool:
    """Tells whether a JSON response is an error and no result, as GraphQL, JSON-RPC and their like send with 200."""
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return False
    # A batch has an answer for each call. Any other list holds records.
    is_batch = isinstance(parsed, list) and all(isinstance(one, dict) and one.keys() <= _BATCH_KEYS for one in parsed)
    return any(map(_is_error, parsed if is_batch else [parsed]))


def _is_error(answer: object) -> bool:
    # With many keys it is a record, which may well have an error of its own to tell.
    if not isinstance(answer, dict) or len(answer) > _MOST_ENVELOPE_KEYS:
        return False
    data = answer.get("data") or answer.get("result")
    has_result = any(data.values()) if isinstance(data, dict) else bool(data)
    has_error = bool(answer.get("error") or answer.get("errors")) and not has_result
    return has_error or answer.get("success") is False or answer.get("ok") is False
