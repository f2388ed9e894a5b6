"""Maps Playwright's DevTools session ids to tabs and frames."""

import itertools
from dataclasses import dataclass, field
from typing import Any, Literal

from brow_use.model.record import Record


class Target(Record):
    """A tab that the extension has attached to."""

    tab_id: int
    kind: Literal["pinned", "opened", "own"]
    target_id: str
    url: str
    title: str
    opener_id: int | None = None


@dataclass
class Session:
    id: str
    kind: Literal["browser", "page", "extra"]
    """`page` drives a tab, a frame or a worker. `extra` is from `new_cdp_session`, and shares the attachment."""
    parent: str = ""
    tab_id: int = 0
    target_id: str = ""
    child: str = ""
    """Chrome's id for the session of a frame or a worker; empty for the tab's own."""
    domains: set[str] = field(default_factory=set)
    """The domains whose events an `extra` session has asked for."""
    early: list[tuple[str, dict[str, Any]]] | None = None
    """The events that arrived while the answer to the request for its frame tree was outstanding."""


class CdpSessions:
    def __init__(self) -> None:
        self._all = {"": Session("", "browser")}
        self._numbers = itertools.count(1)

    def get(self, session_id: str) -> Session | None:
        return self._all.get(session_id)

    def new_id(self) -> str:
        """Returns an id that was never used, so that a late command for a tab's old attachment misses its new one."""
        return f"session-{next(self._numbers)}"

    def add(self, session: Session) -> Session:
        self._all[session.id] = session
        return session

    def remove(self, session_id: str) -> None:
        """Removes a session and its descendants."""
        self._all.pop(session_id, None)
        for below in [session.id for session in self._all.values() if session.parent == session_id]:
            self.remove(below)

    def of_tab(self, tab_id: int) -> list[Session]:
        return [session for session in self._all.values() if session.tab_id == tab_id]

    def of_target(self, target_id: str) -> Session | None:
        return next((s for s in self._all.values() if s.kind == "page" and s.target_id == target_id), None)
