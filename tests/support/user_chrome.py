"""The user's own Chrome, for tests of session mode: the real extension in a browser that Playwright did not launch.

Tests play the user and look at tabs through the browser's DevTools pipe, never through the bridge. The browser ends
when that pipe closes, so it cannot outlive the test process. It belongs to no event loop: one can serve many tests.
"""

import asyncio
import inspect
import itertools
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from unittest import mock

from brow_use.bridge.pairing import EXTENSION_ID, pair
from brow_use.browser.executable import find_browser
from brow_use.browser.switches import NO_WEB_UI

EXTENSION = f"chrome-extension://{EXTENSION_ID}"
RETRY_SECONDS = 0.2
_FLAGS = (
    "--headless=new",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    f"--disable-features={','.join(NO_WEB_UI)}",
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1280,800",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
# Chrome wants the pipe as descriptors 3 and 4, which subprocess cannot assign.
_WITH_PIPE = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'


class DevToolsError(Exception):
    pass


async def until(condition: Callable[[], Any], timeout: float = 20) -> Any:
    """The first true value of a function, which may be async."""
    async with asyncio.timeout(timeout):
        while True:
            value = condition()
            if value := (await value if inspect.isawaitable(value) else value):
                return value
            await asyncio.sleep(0.02)


class UserChrome:
    """A context manager. A bridge meets this browser, and no other, when BROW_USE_HOME is `home`.

    Any name that ends in `.test` leads to 127.0.0.1, as a site of its own.
    """

    def __init__(self, folder: Path, bundled: str | None = None) -> None:
        """`bundled` is Playwright's Chromium, as for `find_browser`. Branded Chrome ignores --load-extension."""
        self._executable = find_browser(bundled)
        self.home = folder / "home"
        self.downloads = folder / "downloads"
        self._profile = folder / "profile"
        self._ids = itertools.count(1)
        self._waiting: dict[int, Future[dict]] = {}
        self._reserved = [_reserve_port() for _ in range(2)]
        self.ports = [port for port, _ in self._reserved]
        self.extension = self.pair()

    def __enter__(self) -> "UserChrome":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.quit()
        for _, reservation in self._reserved:
            reservation.close()

    def start(self) -> None:
        preferences = self._profile / "Default" / "Preferences"
        preferences.parent.mkdir(parents=True, exist_ok=True)
        chosen = {
            "download": {"default_directory": str(self.downloads)},
            "extensions": {"ui": {"developer_mode": True}},
        }
        preferences.write_text(json.dumps(chosen))
        flags = [*_FLAGS, f"--user-data-dir={self._profile}", f"--load-extension={self.extension}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        command = ["sh", "-c", _WITH_PIPE, self._executable, *flags, "about:blank"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def quit(self) -> None:
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._reader.join(5)
        self._process.stdout.close()

    def pair(self, *, new_key: bool = False, retry_seconds: float = RETRY_SECONDS) -> Path:
        """As `brow-use pair` does, but on ports of this browser's own. A new UserChrome is paired already."""
        with mock.patch.dict(os.environ, BROW_USE_HOME=str(self.home)):
            return pair(new_key=new_key, ports=self.ports, retry_seconds=retry_seconds)

    async def open_tab(self, url: str, *, active: bool = True) -> int:
        """Opens a tab as the user would, waits for its page, and returns Chrome's id for it."""
        tab_id = (await self.in_extension(f"chrome.tabs.create({json.dumps({'url': url, 'active': active})})"))["id"]
        await until(lambda: self.in_extension(f"chrome.tabs.get({tab_id}).then(tab => tab.status === 'complete')"))
        return tab_id

    async def close_tab(self, tab_id: int) -> None:
        await self.in_extension(f"chrome.tabs.remove({tab_id})")

    async def tabs(self) -> dict[int, str]:
        """The address of each tab, by id."""
        return {target["tabId"]: target["url"] for target in await self._pages()}

    async def active_tab(self) -> int:
        return (await self.in_extension("chrome.tabs.query({active: true})"))[0]["id"]

    async def evaluate(self, tab_id: int, expression: str) -> Any:
        """Runs a script in a tab, as if on a click."""
        target = next(target for target in await self._pages() if target["tabId"] == tab_id)
        return await self._evaluate(target["id"], expression)

    async def in_extension(self, expression: str) -> Any:
        """Runs a script in the extension's worker."""
        worker = await until(self._worker)
        await until(lambda: self._evaluate(worker, "Boolean(globalThis.chrome?.debugger?.onDetach.hasListeners())"))
        return await self._evaluate(worker, expression)

    async def debugged_tabs(self) -> set[int]:
        """The tabs that the extension is attached to."""
        probe = "chrome.debugger.sendCommand({tabId: %d}, 'Target.getTargetInfo').then(() => true, () => false)"
        return {tab_id for tab_id in await self.tabs() if await self.in_extension(probe % tab_id)}

    async def cancel_banner(self) -> None:
        """What Chrome does on "Cancel". A headless browser has no banner, so the event is raised by script."""
        await self.in_extension(f"""(async () => {{
            const tabs = {json.dumps(sorted(await self.debugged_tabs()))}.map(tabId => ({{tabId}}));
            await Promise.all(tabs.map(tab => chrome.debugger.detach(tab)));
            for (const tab of tabs) chrome.debugger.onDetach.dispatch(tab, "canceled_by_user");
        }})()""")

    async def suspend_worker(self) -> None:
        """Ends the extension's worker without notice. Its next event or alarm starts it again."""
        worker = await until(self._worker)
        await self.send("Target.closeTarget", {"targetId": worker})

        async def gone() -> bool:
            return await self._worker() != worker

        await until(gone)

    async def wake_worker(self) -> None:
        """Opens a tab, which is such an event."""
        await self.send("Target.createTarget", {"url": "about:blank"})

    async def reset(self) -> None:
        """Leaves one blank tab and no cookies."""
        old = list(await self.tabs())
        await self.open_tab("about:blank")
        await self.in_extension(f"Promise.allSettled({old}.map(id => chrome.tabs.remove(id)))")
        await self.send("Storage.clearCookies")

    @asynccontextmanager
    async def session(self, target_id: str) -> AsyncIterator[str]:
        session_id = (await self.send("Target.attachToTarget", {"targetId": target_id, "flatten": True}))["sessionId"]
        try:
            yield session_id
        finally:
            with suppress(DevToolsError):
                await self.send("Target.detachFromTarget", {"sessionId": session_id})

    async def send(self, method: str, params: dict | None = None, session: str = "") -> dict:
        """A DevTools command on the browser's own pipe."""
        message = {"id": next(self._ids), "method": method, "params": params or {}}
        answer = self._waiting[message["id"]] = Future()
        answer.set_running_or_notify_cancel()
        self._process.stdin.write(json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0")
        self._process.stdin.flush()
        reply = await asyncio.wait_for(asyncio.wrap_future(answer), 60)
        if "error" in reply:
            raise DevToolsError(f"{method}: {reply['error']['message']}")
        return reply["result"]

    async def _pages(self) -> list[dict]:
        targets = await self.in_extension("chrome.debugger.getTargets()")
        return [target for target in targets if target["type"] == "page" and "tabId" in target]

    async def _worker(self) -> str | None:
        targets = (await self.send("Target.getTargets"))["targetInfos"]
        return next((target["targetId"] for target in targets if target["url"] == f"{EXTENSION}/background.js"), None)

    async def _evaluate(self, target_id: str, expression: str) -> Any:
        params = {"expression": expression, "awaitPromise": True, "returnByValue": True, "userGesture": True}
        async with self.session(target_id) as session:
            reply = await self.send("Runtime.evaluate", params, session)
        if "exceptionDetails" in reply:
            raise DevToolsError(reply["result"].get("description", reply["exceptionDetails"]))
        return reply["result"].get("value")

    def _read(self) -> None:
        rest = b""
        while chunk := self._process.stdout.read1():
            *messages, rest = (rest + chunk).split(b"\0")
            for message in map(json.loads, messages):
                if answer := self._waiting.pop(message.get("id"), None):
                    answer.set_result(message)
        for answer in list(self._waiting.values()):
            answer.set_exception(DevToolsError("The browser has ended."))


def _reserve_port() -> tuple[int, socket.socket]:
    """Linux lets a server take a port that is bound like this, but gives it to nobody who asks for any free one."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    port = reservation.getsockname()[1]
    if sys.platform != "linux":
        reservation.close()
    return port, reservation
