"""Opens a trace zip in Playwright's own viewer, served on loopback."""

import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import playwright
from playwright.async_api import Browser, Page, async_playwright

from brow_use.browser.executable import find_browser

_VIEWER = Path(playwright.__file__).parent / "driver/package/lib/vite/traceViewer"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def serving(handler: type[BaseHTTPRequestHandler] | partial[Any]) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@asynccontextmanager
async def quiet_browser(**options: Any) -> AsyncIterator[Browser]:
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=find_browser(), args=_QUIET, **options)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_in_viewer(zip_path: Path) -> AsyncIterator[Page]:
    """The viewer's page, once it lists the trace's actions."""

    class Files(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            return str(zip_path) if path.startswith("/run.zip") else super().translate_path(path)

        def log_message(self, *_: object) -> None:
            pass

    with serving(partial(Files, directory=_VIEWER)) as origin:
        async with quiet_browser() as browser:
            page = await browser.new_page(viewport={"width": 1280, "height": 2000})
            await page.goto(f"{origin}/index.html?trace={origin}/run.zip")
            await page.locator(".action-title").first.wait_for()
            yield page


async def actions_in_viewer(zip_path: Path) -> list[str]:
    """The titles in the viewer's list of actions. A group shows as one."""
    async with open_in_viewer(zip_path) as page:
        return [" ".join(title.split()) for title in await page.locator(".action-title").all_inner_texts()]
