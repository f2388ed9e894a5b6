"""Listens on a port of 127.0.0.1, and decides who may open a socket on it."""

import hmac
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.http11 import Request, Response

from brow_use.bridge.pairing import EXTENSION_ID, pairing_file
from brow_use.model.errors import BrowserError

Json = dict[str, Any]
Handler = Callable[[ServerConnection], Awaitable[None]]

HOST = "127.0.0.1"
_EXTENSION_PATH = "/extension"
_LARGEST_MESSAGE = 300_000_000
"""The limit in bytes, which allows three for each character of the largest message that connection.js sends."""

# Any program may knock on a port, and websockets would log each such knock with a traceback.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: record.msg != "opening handshake failed")


async def listen(ports: Sequence[int], cdp_path: str, on_extension: Handler, on_playwright: Handler) -> Server:
    """Listens on the first of the ports that is free."""

    def admit(socket: ServerConnection, request: Request) -> Response | None:
        origins = request.headers.get_all("Origin")
        # A page can make its own name point to 127.0.0.1, but its requests then carry that name.
        local = request.headers.get_all("Host") == [f"{HOST}:{socket.local_address[1]}"]
        extension = request.path == _EXTENSION_PATH and origins == [f"chrome-extension://{EXTENSION_ID}"]
        # Every socket that a browser opens has an Origin. Playwright's has none.
        playwright = not origins and request.path.isascii() and hmac.compare_digest(request.path, cdp_path)
        return None if local and (extension or playwright) else socket.respond(HTTPStatus.FORBIDDEN, "")

    async def handle(socket: ServerConnection) -> None:
        is_extension = socket.request is not None and socket.request.path == _EXTENSION_PATH
        await (on_extension if is_extension else on_playwright)(socket)

    for port in ports:
        try:
            return await serve(
                handle,
                HOST,
                port,
                process_request=admit,
                server_header=None,
                compression=None,
                max_size=_LARGEST_MESSAGE,
                # A local peer that dies closes its socket. Pings would only cut off one that was asleep.
                ping_interval=None,
                close_timeout=1,
                logger=_log,
            )
        except OSError:
            continue
    raise BrowserError(
        f"The ports for the extension are all in use ({', '.join(map(str, ports))}). End another brow-use that is "
        f'in session mode, or change "ports" in {pairing_file()} and run `brow-use pair`.'
    )


def post(socket: ServerConnection, message: Json) -> None:
    """Sends without waiting, so that answers and events leave in the order in which they came."""
    broadcast([socket], json.dumps(message, separators=(",", ":")))
