"""What was seen to follow an action. A generated script includes this module, so it uses the standard library only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal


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
