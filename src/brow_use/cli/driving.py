"""Runs a command's work with a browser, and ends both properly on Ctrl-C or SIGTERM."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from brow_use.browser.launch import Options
from brow_use.cli.output import note
from brow_use.drive.driver import Driver
from brow_use.workspace.paths import Workspace

T = TypeVar("T")


def with_driver(options: Options, work: Callable[[Driver], Awaitable[T]]) -> T:
    """Runs `work` with a driver. A signal cancels it, and raises KeyboardInterrupt unless it still returns a result."""

    async def run() -> T:
        driver = Driver(Workspace.here(), options)
        task = asyncio.ensure_future(work(driver))
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            if not task.done() and not task.cancelling():
                note("Stopping; what is finished will be saved.")
                loop.call_soon_threadsafe(task.cancel)

        former = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            return await task
        finally:
            await driver.close()
            for warning in driver.take_warnings():
                note(warning)
            for number, handler in former.items():
                signal.signal(number, handler)

    with suppress(asyncio.CancelledError):
        return asyncio.run(run())
    raise KeyboardInterrupt
