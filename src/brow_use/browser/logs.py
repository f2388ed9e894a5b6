"""Keeps the console messages and requests of a browser's pages, up to a limit."""

import itertools
import time
from collections import deque
from dataclasses import dataclass, field

from playwright.async_api import Request

from brow_use.policy.outgoing import Trigger

STATIC_TYPES = frozenset({"image", "stylesheet", "script", "font", "media", "manifest", "texttrack"})
_LONGEST_TEXT = 4000


@dataclass(slots=True)
class LogMessage:
    """A console line, whose `kind` is its level, or a WebSocket message, whose `kind` is its direction."""

    kind: str
    text: str
    source: str = ""
    at: float = field(default_factory=time.time)

    def __post_init__(self) -> None:
        self.text = self.text[:_LONGEST_TEXT]


@dataclass(slots=True, eq=False)
class Exchange:
    number: int
    request: Request
    method: str
    url: str
    resource_type: str
    at: float = field(default_factory=time.time)
    status: int | None = None
    failure: str = ""
    ended_at: float | None = None
    retry_after: float | None = None
    """The seconds that a busy server asked for."""
    is_attachment: bool = False
    trigger: Trigger = field(default_factory=Trigger)


class Logs:
    def __init__(self) -> None:
        self.console: deque[LogMessage] = deque(maxlen=500)
        self.requests: deque[Exchange] = deque(maxlen=500)
        self.sockets: deque[LogMessage] = deque(maxlen=200)
        self._numbers = itertools.count(1)

    def begin(self, request: Request) -> Exchange:
        exchange = Exchange(next(self._numbers), request, request.method, request.url, request.resource_type)
        self.requests.append(exchange)
        return exchange
