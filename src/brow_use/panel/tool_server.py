"""Serves one chat's tools to its agent, as MCP on a loopback port behind a token in a private file.

The tools run in the host, not in a child of the agent. So approvals work alike for every agent, and a chat keeps its
tabs when its agent is started again.
"""

import asyncio
import hmac
import json
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from mcp.server.stdio import stdio_server

from brow_use.server.dispatcher import Dispatcher
from brow_use.server.stdio import build_server
from brow_use.workspace.files import write_atomic

_LINE_LIMIT = 1 << 26
_TOKEN_SECONDS = 10


class ToolServer:
    def __init__(self, tools: Dispatcher, folder: Path) -> None:
        self._tools, self._ticket = tools, folder / "tool-server.json"
        self._token = secrets.token_hex(32)
        self._server: asyncio.Server | None = None
        self._guests: set[asyncio.StreamWriter] = set()

    async def open(self) -> list[str]:
        """Starts to listen, and returns the command that the agent is to start as its MCP server."""
        if self._server is None:
            self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, limit=_LINE_LIMIT)
            ticket = {"port": self._server.sockets[0].getsockname()[1], "token": self._token}
            write_atomic(self._ticket, json.dumps(ticket), private=True)
        return [sys.executable, "-I", "-S", str(Path(__file__).with_name("pipe.py")), str(self._ticket)]

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._ticket.unlink(missing_ok=True)
        for guest in self._guests:
            guest.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._guests.add(writer)
        try:
            with suppress(TimeoutError, ValueError, ConnectionError):
                token = await asyncio.wait_for(reader.readline(), _TOKEN_SECONDS)
                if hmac.compare_digest(token.strip(), self._token.encode()):
                    server, lines = build_server(self._tools), cast(Any, _Lines(reader, writer))
                    async with stdio_server(lines, lines) as (incoming, outgoing):
                        await server.run(incoming, outgoing, server.create_initialization_options())
        finally:
            self._guests.discard(writer)
            writer.close()


class _Lines:
    """Adapts a socket to the text files that the stdio transport reads and writes."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def __aiter__(self) -> AsyncIterator[str]:
        with suppress(ConnectionError):
            async for line in self._reader:
                yield line.decode("utf-8", "replace")

    async def write(self, text: str) -> None:
        self._writer.write(text.encode())

    async def flush(self) -> None:
        with suppress(ConnectionError):
            await self._writer.drain()
