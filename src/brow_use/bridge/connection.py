"""Sends calls to a paired extension and receives its events, for as long as one socket lasts."""

import asyncio
import itertools
import json
from collections.abc import Callable, Mapping
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from brow_use.bridge.handshake import Versions
from brow_use.bridge.listener import Json, post
from brow_use.bridge.tabs import DetachReason
from brow_use.model.errors import BrowserError, BrowUseError, NotFoundError, RefusedError

Outcome = Json | BrowUseError
EventHandler = Callable[[str, Json], None]

_ERRORS = {"refused": RefusedError, "not_found": NotFoundError}
_CALL_SECONDS = 30


class ConnectionLostError(BrowserError):
    """The socket closed during a call, which may or may not have reached Chrome."""

    def __init__(self) -> None:
        super().__init__(DetachReason.CONNECTION_LOST.message)


class ExtensionConnection:
    """Each call is sent once and answered once: by the extension, or with an error when the socket closes."""

    def __init__(self, socket: ServerConnection, versions: Versions) -> None:
        self.versions = versions
        self._socket = socket
        self._ids = itertools.count(1)
        self._waiting: dict[int, Callable[[Outcome], None]] = {}
        self._open = True

    def send(self, method: str, params: Json, answered: Callable[[Outcome], None], channel: str = "relay") -> None:
        """Sends a call. `answered` runs before any later event is handled, and Playwright depends on that order."""
        if not self._open:
            answered(ConnectionLostError())
            return
        call_id = next(self._ids)
        self._waiting[call_id] = answered
        post(self._socket, {"channel": channel, "id": call_id, "method": method, "params": params})

    async def call(
        self, method: str, params: Json | None = None, *, channel: str = "relay", timeout: float = _CALL_SECONDS
    ) -> Json:
        answers: asyncio.Queue[Outcome] = asyncio.Queue()
        self.send(method, params or {}, answers.put_nowait, channel)
        try:
            outcome = await asyncio.wait_for(answers.get(), timeout)
        except TimeoutError:
            raise BrowserError(
                f"Chrome did not answer within {timeout:g} s, so the outcome is unknown. Look at Chrome, and close "
                "any dialog there."
            ) from None
        if isinstance(outcome, BrowUseError):
            raise outcome
        return outcome

    async def run(self, channels: Mapping[str, EventHandler]) -> None:
        """Reads until the socket closes. Events on a channel that we do not know are passed over."""
        with suppress(ConnectionClosed):
            async for text in self._socket:
                message = json.loads(text)
                if "id" in message:
                    error = message.get("error")
                    outcome = _ERRORS.get(error["kind"], BrowserError)(error["message"]) if error else message["result"]
                    self._waiting.pop(message["id"])(outcome)
                elif handler := channels.get(message["channel"]):
                    handler(message["event"], message["params"])

    async def close(self) -> None:
        """Closes the socket, upon which the extension detaches from all tabs and connects again."""
        await self._socket.close()

    def fail_waiting(self) -> None:
        self._open = False
        waiting, self._waiting = self._waiting, {}
        for answered in waiting.values():
            answered(ConnectionLostError())
