"""Slows all tabs down once the server says that it is busy."""

import asyncio
import time

from brow_use.drive.outcome import Outcome

_BUSY = (429, 503)
_LONGEST_PAUSE = 60


class Throttle:
    def __init__(self) -> None:
        self._paused_until = 0.0
        self._gap = 0.0
        """The seconds between two actions. It shrinks again with each of them."""

    async def wait(self) -> None:
        """Waits until the next action may begin."""
        while (left := self._paused_until - time.monotonic()) > 0:
            await asyncio.sleep(left)
        self._paused_until, self._gap = time.monotonic() + self._gap, self._gap * 0.9 if self._gap > 0.05 else 0

    def back_off(self, retry_after: str, attempt: int) -> float:
        """Pauses all tabs for as long as the header asks, and returns that time in seconds."""
        pause = min(float(retry_after) if retry_after.isdecimal() else 2.0**attempt / 2, _LONGEST_PAUSE)
        self._paused_until, self._gap = time.monotonic() + pause, min(max(self._gap * 2, 0.25), 4)
        return pause


def is_busy(outcome: Outcome) -> bool:
    """Tells whether the server refused the page for now, or answered any of its requests with 429."""
    return any(r.status == 429 or (r.resource_type == "document" and r.status in _BUSY) for r in outcome.requests)
