"""What the tool benchmarks share: a place for downloads, a web server, a browser kept to loopback, and our server."""

import os
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp_types import TextContent

DOWNLOADS = Path(__file__).parent / ".downloads"
BROW_USE = (sys.executable, "-m", "brow_use", "serve")

_BROWSER_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


class ToolFailedError(Exception):
    pass


async def call(client: Client, tool: str, /, **arguments: Any) -> str:
    result = await client.call_tool(tool, arguments)
    text = "\n".join(part.text for part in result.content if isinstance(part, TextContent))
    if result.is_error:
        raise ToolFailedError(f"{tool}: {text}")
    return text


@contextmanager
def web_server(handler: Callable[..., BaseHTTPRequestHandler]) -> Iterator[str]:
    """Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@cache
def chromium() -> str:
    from concurrent.futures import ThreadPoolExecutor

    from playwright.sync_api import sync_playwright

    from brow_use.browser.executable import find_browser

    def find() -> str:
        with sync_playwright() as playwright:
            return find_browser(playwright.chromium.executable_path)

    with ThreadPoolExecutor(1) as thread:  # Playwright's synchronous API refuses to run inside an event loop.
        return thread.submit(find).result()


@contextmanager
def throwaway_home() -> Iterator[Path]:
    """Gives a folder with two scripts that start a browser which is kept to loopback.

    All servers use `chromium`. Generated tests use `test-browser`: the headless shell, as their runners do by default.
    """
    with tempfile.TemporaryDirectory(prefix="bench-", ignore_cleanup_errors=True) as folder:
        programs = {"chromium": chromium(), "test-browser": shutil.which("chromium-headless-shell") or chromium()}
        for name, program in programs.items():
            command = shlex.join([program, *_BROWSER_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)])
            script = Path(folder, name)
            script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            script.chmod(0o700)
        yield Path(folder)


@asynccontextmanager
async def mcp_server(command: Sequence[str], home: Path, settings: Mapping[str, str]) -> AsyncIterator[Client]:
    """The MCP client passes on PATH and a few names of the user's, and nothing else of this environment."""
    env = {"HOME": str(home), **settings}
    parameters = StdioServerParameters(command=command[0], args=list(command[1:]), cwd=home, env=env)
    with (home / "stderr.log").open("w") as log:
        async with Client(stdio_client(parameters, errlog=log)) as client:
            yield client


@asynccontextmanager
async def brow_use_server() -> AsyncIterator[Client]:
    with throwaway_home() as home:
        settings = {"BROW_USE_BROWSER": str(home / "chromium"), "BROW_USE_HEADLESS": "1"}
        async with mcp_server(BROW_USE, home, settings) as client:
            yield client
