"""A request that is about to leave the browser, and what caused it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto


class Cause(Enum):
    LOADING = auto()
    """The page, a frame or a route is drawing itself."""
    VIEWING = auto()
    """A control that only changes the view was used: a tab, a sort header, a pager, a search box, a filter."""
    PRESS = auto()
    """Any other control was used, a script of the caller's ran, or the cause is not known."""


@dataclass(frozen=True)
class Trigger:
    cause: Cause = Cause.PRESS
    page_url: str = ""
    """The URL that the tab showed."""
    control_name: str = ""
    at_login: bool = False
    """Whether the action was done on a login form, or on the page that asks for its one-time code."""
    by_script: bool = False
    """Whether a script or a `fetch` from the shell sent it. No control then shows what it means."""


@dataclass(frozen=True)
class Outgoing:
    method: str
    url: str
    resource_type: str
    """The DevTools protocol's type in lower case: document, xhr, fetch, ping, image, other…"""
    headers: Mapping[str, str]
    """The request's headers, with lower-case names."""
    body: str | None
    """The body, which is empty if there is none, and None if there is one that could not be read."""
    trigger: Trigger = Trigger()

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "").lower()

    @property
    def is_drawing(self) -> bool:
        """Tells whether the page sent the request to load or to change its view."""
        return self.trigger.cause is not Cause.PRESS
