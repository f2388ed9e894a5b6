"""Remembers the writes that were blocked in a read-only run, so that no offline queue delivers one after the run.

A page's own storage is kept apart during such a run, but a worker's is out of reach, and so are its cookies.
"""

import hashlib
import json
from pathlib import Path

from brow_use.policy.outgoing import Cause, Outgoing
from brow_use.workspace.files import write_atomic

_MOST_KEPT = 2000


class BlockedWrites:
    def __init__(self) -> None:
        self._controls: dict[str, str | None] = {}
        """The control that first caused each write, by the write's hash, or None if the page itself did."""
        self._file: Path | None = None

    def keep_in(self, file: Path) -> None:
        """Loads the blocked writes from a profile's file, and stores later ones there."""
        self._file = file
        self._controls = json.loads(file.read_bytes()) if file.exists() else {}

    def note(self, request: Outgoing) -> None:
        if request.method == "GET" or (key := _hash_of(request)) in self._controls:
            return
        # What a page sends as it loads may be the user's own pending write.
        self._controls[key] = None if request.trigger.cause is Cause.LOADING else request.trigger.control_name
        self._controls = dict(list(self._controls.items())[-_MOST_KEPT:])
        if self._file:
            write_atomic(self._file, json.dumps(self._controls), private=True)

    def is_repeat(self, request: Outgoing) -> bool:
        """Tells whether the request is a blocked write that is sent again, although its control was not used again."""
        name = self._controls.get(_hash_of(request)) if self._controls and request.method != "GET" else None
        return name is not None and (request.trigger.cause is Cause.LOADING or request.trigger.control_name != name)


def _hash_of(request: Outgoing) -> str:
    return hashlib.sha256(json.dumps([request.method, request.url, request.body]).encode()).hexdigest()[:32]
