"""The types in which the bridge reports on the user's Chrome: tabs, picked elements and downloads."""

import asyncio
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Literal

from brow_use.model.record import Record


class ChromeTab(Record):
    id: int
    title: str
    url: str
    active: bool
    """Whether it is the tab in front in its window."""
    kind: Literal["pinned", "opened", "own"] | None = None
    """`own`: made by `new_page`, or opened by such a tab. `opened`: opened by a pinned tab. None: not held."""
    held_by: str | None = None
    """The project that holds it."""


class Pick(Record):
    """An element that the user picked with Chrome's inspect overlay."""

    id: str
    """The id under which the page keeps the element."""
    tab_id: int
    label: str = ""


@dataclass
class StartedDownload:
    """A file that one of our tabs has begun to fetch."""

    id: int
    tab_id: int
    """The tab that began it. If that tab was opened only for the file, this is its opener."""
    url: str
    name: str
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    path: Path | None = None
    """Where Chrome saved it. None until it has ended, and if it failed."""
    error: str = ""

    def end(self, path: str | None, error: str) -> None:
        self.path, self.error = Path(path) if path else None, error
        self.ended.set()


class DetachReason(StrEnum):
    RELEASED = "released"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    LET_GO = "let_go"
    FORBIDDEN = "forbidden"
    UNAVAILABLE = "unavailable"
    CONNECTION_LOST = "connection_lost"

    @property
    def message(self) -> str:
        """Returns a message with the cause and the next step."""
        return _MESSAGES[self]


_MESSAGES = {
    DetachReason.RELEASED: "The tab was released. Pin a tab to go on.",
    DetachReason.CLOSED: "The tab was closed. Pin another to go on.",
    DetachReason.CANCELLED: "The user cancelled Chrome's debugging banner. Pin a tab again only if they ask for it.",
    DetachReason.LET_GO: "The user let go of the tabs in the extension. Pin a tab again only if they ask for it.",
    DetachReason.FORBIDDEN: (
        "The tab shows what Chrome keeps extensions out of: one of its own pages, or a frame of another extension, "
        "such as a password manager. Go back to the app in that tab, and pin it again."
    ),
    DetachReason.UNAVAILABLE: (
        "The pinned tab could not be taken up again. Close any dialog in it, see that no other project holds it, and "
        "pin it again."
    ),
    DetachReason.CONNECTION_LOST: (
        "The connection to Chrome was lost. The outcome of a call that was under way is unknown, and it was not sent "
        "again. Look at the page before repeating it; a pinned tab comes back within seconds."
    ),
}
