"""Tells the requests of a caller's script from the page's own. No control shows what a script's request means."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, Error, Frame

from brow_use.browser import scripts
from brow_use.browser.tab import Tab
from brow_use.policy.outgoing import Outgoing
from brow_use.policy.requests import judge_request
from brow_use.policy.verdict import Effect

_ANSWER_SECONDS = 2


class ScriptRequests:
    def __init__(self) -> None:
        self.is_latest_action = False
        self._context: BrowserContext | None = None
        """It is None until a script has run."""

    @asynccontextmanager
    async def running(self, tab: Tab) -> AsyncIterator[None]:
        """Takes all that begins in the tab meanwhile, and all that this sets off later, for the script's."""
        self._context, frames = tab.page.context, [frame for frame in tab.page.frames if frame.url]
        await scripts.call(tab.page.main_frame, "beginScript")
        await asyncio.gather(*(_ask(frame, "beginScript") for frame in frames if frame.parent_frame))
        try:
            yield
        finally:
            if not tab.dialog:
                await asyncio.gather(*(_ask(frame, "endScript") for frame in frames))

    async def include(self, request: Outgoing) -> bool:
        """Tells whether a script sent this write. One that no frame knows counts, if a script was the last action."""
        if self._context is None or judge_request(request).effect is not Effect.WRITE:
            return False
        # A page that is about to leave answers no question.
        pages = self._context.pages if request.resource_type != "document" else []
        frames, was_latest = (frame for page in pages for frame in page.frames if frame.url), self.is_latest_action
        answers = await asyncio.gather(*(_ask(f, "isFromScript", f"{request.method} {request.url}") for f in frames))
        return True in answers or (was_latest and False not in answers)


async def _ask(frame: Frame, name: str, *args: object) -> object:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            return await scripts.call(frame, name, *args)
    return None
