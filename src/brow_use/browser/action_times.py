"""Tells the requests that our actions cause in a user's tab from the user's own, by when they were caused."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.async_api import Error, Frame, Page

from brow_use.browser import scripts
from brow_use.policy.outgoing import Outgoing

_ANSWER_SECONDS = 1


class ActionTimes:
    def __init__(self) -> None:
        self._spells: deque[list[float]] = deque(maxlen=500)
        """When each action of ours began and ended."""

    @contextmanager
    def acting(self) -> Iterator[None]:
        spell = [time.time(), math.inf]
        self._spells.append(spell)
        try:
            yield
        finally:
            spell[1] = time.time()

    @property
    def is_acting(self) -> bool:
        return self._was_acting(time.time())

    async def is_ours(self, page: Page | None, request: Outgoing) -> bool:
        """Tells whether an action of ours caused the request, even after a delay, as a Delete with an Undo does."""
        if self.is_acting:
            return True
        # A page that is about to leave answers no question.
        if page is None or request.resource_type == "document":
            return False
        causes = await asyncio.gather(*(_cause(frame, request) for frame in page.frames if frame.url))
        return any(map(self._was_acting, causes))

    def _was_acting(self, moment: float) -> bool:
        return any(began <= moment <= ended for began, ended in self._spells)


async def _cause(frame: Frame, request: Outgoing) -> float:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            return float(await scripts.call(frame, "causeOf", f"{request.method} {request.url}")) / 1000
    return 0
