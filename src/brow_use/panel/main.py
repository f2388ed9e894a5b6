"""The host's process, which lives as long as Chrome keeps its pipe open."""

import asyncio
import logging
import os
import queue
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from typing import BinaryIO

from filelock import FileLock, Timeout

from brow_use.model.errors import BrowUseError
from brow_use.panel import native
from brow_use.panel.host import Host
from brow_use.panel.installation import panel_folder
from brow_use.panel.records import Json
from brow_use.panel.requests import answer
from brow_use.workspace.files import private_folder

_log = logging.getLogger(__name__)
_GOODBYE_SECONDS = 8
_BUSY = "The side panel is in use in another Chrome profile. Close that profile, and try again."


def serve() -> None:
    incoming, outgoing = native.claim_standard_streams()
    folder = private_folder(panel_folder())
    log = RotatingFileHandler(folder / "host.log", maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[log], format="%(asctime)s %(name)s: %(message)s")
    # In a thread, because a write waits whenever Chrome is busy.
    outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    writer = threading.Thread(target=_write, args=(outbox, outgoing), daemon=True)
    writer.start()

    def emit(message: Json) -> None:
        outbox.put(native.framed(message))

    try:
        # The host of a Chrome that has just closed may still be saving.
        with FileLock(folder / "host.lock", timeout=_GOODBYE_SECONDS + 2):
            asyncio.run(_serve(incoming, emit))
    except (Timeout, BrowUseError) as error:
        emit({"event": "refused", "message": _BUSY if isinstance(error, Timeout) else str(error)})
    outbox.put(b"")
    writer.join(1)
    os._exit(0)  # The thread that reads from Chrome cannot be woken.


async def _serve(incoming: BinaryIO, emit: Callable[[Json], None]) -> None:
    host, loop, leaving = Host(emit), asyncio.get_running_loop(), asyncio.Event()
    host.scheduler.announce()
    tasks = {asyncio.create_task(host.keep_time())}

    async def respond(request: Json) -> None:
        try:
            emit({"id": request["id"], "result": await answer(host, request["method"], request.get("params", {}))})
        except BrowUseError as error:
            emit({"id": request["id"], "error": str(error)})
        except Exception as error:
            _log.exception("%s failed", request.get("method"))
            cause = f"{type(error).__name__}: {error}"
            emit({"id": request.get("id"), "error": f"brow-use failed unexpectedly ({cause}). See panel/host.log."})

    def take(request: Json) -> None:
        tasks.add(task := asyncio.create_task(respond(request)))
        task.add_done_callback(tasks.discard)

    def read() -> None:
        try:
            for request in native.read_messages(incoming):
                loop.call_soon_threadsafe(take, request)
        finally:
            loop.call_soon_threadsafe(leaving.set)

    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(leaving.set))
    threading.Thread(target=read, daemon=True).start()
    await leaving.wait()
    for task in tasks:
        task.cancel()
    with suppress(TimeoutError):
        await asyncio.wait_for(host.close(), _GOODBYE_SECONDS)


def _write(outbox: queue.SimpleQueue[bytes], outgoing: BinaryIO) -> None:
    with suppress(OSError):
        while data := outbox.get():
            outgoing.write(data)
            outgoing.flush()
