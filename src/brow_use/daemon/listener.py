"""Listens on a socket or a named pipe that only this user can reach."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from brow_use.daemon.connection import SUFFIX, InFolder, folder
from brow_use.workspace.files import write_atomic

_LONGEST_LINE = 64 * 2**20

Handler = Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]


async def listen(name: str, handler: Handler) -> Callable[[], None]:
    """Returns a function that stops the listening. The caller must hold the name's lock."""
    path = Path(folder(), name + SUFFIX)
    path.unlink(missing_ok=True)
    if sys.platform == "win32":
        # Other users cannot write to a pipe, and cannot take a name first that they do not know.
        pipe, loop = rf"\\.\pipe\brow-use-{secrets.token_hex(16)}", asyncio.get_running_loop()
        assert isinstance(loop, asyncio.ProactorEventLoop)
        [server] = await loop.start_serving_pipe(
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(_LONGEST_LINE), handler), pipe
        )
        write_atomic(path, pipe, private=True)
    else:
        with InFolder():
            server = await asyncio.start_unix_server(handler, path.name, limit=_LONGEST_LINE)
        path.chmod(0o600)

    def stop() -> None:
        path.unlink(missing_ok=True)
        server.close()

    return stop
