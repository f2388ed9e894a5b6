"""The scripts that isolate the pages of a read-only run: their storage, sockets and service workers."""

import asyncio
import json
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from playwright.async_api import Error, Page, Worker

from brow_use.browser import scripts

HELD_MESSAGE = "brow-use:held "
"""The prefix of the console line in which a page reports the URL of a socket message that was held back."""

_ANSWER_SECONDS = 2


def source(*, in_users_chrome: bool) -> str:
    """Returns the init script for the pages of one read-only run."""
    run = f'globalThis[Symbol.for("brow-use.run")] ??= {json.dumps(uuid.uuid4().hex[:8])};\n'
    names = (
        "tokens",
        "own-storage",
        "own-databases",
        "sockets",
        *(("speculation", "shelter", "ask-first") if in_users_chrome else ()),
    )
    return run + "".join(map(scripts.script, names))


async def hold_messages(page: Page, holding: bool) -> None:
    """Tells each frame and worker of the page whether to hold back what it would send over a socket."""
    frames = [_evaluate(page, partial(frame.evaluate, _holding(holding))) for frame in page.frames if frame.url]
    await asyncio.gather(*frames, *(hold_messages_of(page, worker, holding) for worker in page.workers))


async def hold_messages_of(page: Page, worker: Worker, holding: bool) -> None:
    await _evaluate(page, partial(worker.evaluate, _holding(holding)))


async def share_storage(page: Page) -> None:
    """Copies this tab's private `localStorage` to all tabs, so that they share its login."""
    await _evaluate(page, partial(page.evaluate, 'globalThis[Symbol.for("brow-use.own-storage")]?.share()'))


async def share_session_storage(page: Page) -> None:
    """Copies this tab's `sessionStorage` for other tabs, a profile and a storage state, except in session mode."""
    await _evaluate(page, partial(page.evaluate, 'globalThis[Symbol.for("brow-use.session-storage")]?.keep()'))


async def drop_copies(page: Page) -> None:
    """Deletes the databases, caches and files that the run has kept apart on the page's origin."""
    for name, method in (("own-databases", "dropCopies"), ("shelter", "dropFiles")):
        await _evaluate(page, partial(page.evaluate, f'globalThis[Symbol.for("brow-use.{name}")]?.{method}()'))


async def silence(page: Page) -> None:
    """Removes the event listeners of each frame, so that the page sends nothing as it closes."""
    for frame in reversed(page.frames):
        await _evaluate(page, partial(frame.evaluate, "void Document.prototype.open.call(document)"))


def _holding(holding: bool) -> str:
    state = 'globalThis[Symbol.for("brow-use.sockets")]'
    return f"() => {{ {scripts.script('sockets')} {state}.holding = {json.dumps(holding)} }}"


async def _evaluate(page: Page, work: Callable[[], Awaitable[object]]) -> None:
    """Runs `work` outside the trace. It ignores a frame that has gone or hangs, since that sends nothing either."""
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            await scripts.untraced(page.main_frame, work)
