"""Session mode's server: the extension connects on one side, and Playwright on the other."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from websockets.asyncio.server import Server, ServerConnection

from brow_use.bridge import health
from brow_use.bridge.connection import ConnectionLostError, ExtensionConnection
from brow_use.bridge.endpoint import Endpoint
from brow_use.bridge.handshake import PROTOCOL, Prover, authenticate
from brow_use.bridge.health import LinkStatus
from brow_use.bridge.listener import HOST, Json, listen, post
from brow_use.bridge.pairing import load_pairing
from brow_use.bridge.sessions import Target
from brow_use.bridge.tabs import ChromeTab, DetachReason, Pick, StartedDownload
from brow_use.model.errors import BrowserError, BrowUseError, NotFoundError, RefusedError

_log = logging.getLogger(__name__)

# Longer than the extension's pause between two attempts.
_CONNECT_SECONDS = 5.0
_HANDOVER_SECONDS = 10


class PlaywrightPage(Protocol):
    """The part of a Playwright page that the bridge uses. This package does not import Playwright."""

    @property
    def context(self) -> Any: ...


class Bridge:
    """Holds tabs of the user's Chrome for one project, and shows them to Playwright at `cdp_url`."""

    def __init__(self, project: str) -> None:
        self.project = project
        self.guard_pinned = True
        """Whether the next `Fetch.enable` covers pinned tabs and their popups, beside the tabs of our own."""
        self.shelter = ""
        """The init script for brow-use's own tabs that are opened after the next `Fetch.enable`."""
        self._instance = secrets.token_hex(8)
        self._cdp_path = f"/cdp/{secrets.token_urlsafe(24)}"
        self._server: Server | None = None
        self._connection: ExtensionConnection | None = None
        self._ready = asyncio.Event()
        self._fault: tuple[LinkStatus, ...] = health.NO_EXTENSION
        self._endpoint: Endpoint | None = None
        self._endpoint_lock = asyncio.Lock()
        self._pin_lock = asyncio.Lock()
        self._targets: dict[int, Target] = {}
        self._pinned: set[int] = set()
        self._renewing = False
        self._lost: DetachReason | None = None
        self._stopped: DetachReason | None = None
        self._detach_callbacks: list[Callable[[int, DetachReason], object]] = []
        self._download_callbacks: list[Callable[[StartedDownload], object]] = []
        self._downloads: dict[int, StartedDownload] = {}

    @property
    def port(self) -> int:
        if self._server is None:
            raise BrowserError("Session mode is not on. Turn it on with /bu:use-session or --session.")
        return int(next(iter(self._server.sockets)).getsockname()[1])

    @property
    def cdp_url(self) -> str:
        """Returns the URL for Playwright. It gives control of the tabs, so keep it out of replies and logs."""
        return f"ws://{HOST}:{self.port}{self._cdp_path}"

    @property
    def connected(self) -> bool:
        return self._ready.is_set()

    @property
    def pinned(self) -> frozenset[int]:
        """Returns the ids of the pinned tabs, including those that wait for the extension to reconnect."""
        return frozenset(self._pinned)

    @property
    def targets(self) -> Mapping[int, Target]:
        """Returns the tabs that the extension is attached to now."""
        return self._targets

    async def start(self) -> None:
        if self._server is None:
            self._server = await listen(
                load_pairing().ports, self._cdp_path, self._serve_extension, self._serve_playwright
            )

    async def close(self) -> None:
        """Detaches from the user's tabs, closes our own, and frees the port."""
        if self._server is None:
            return
        await self.release_all()
        server, self._server = self._server, None
        server.close()
        await server.wait_closed()

    async def wait_for_extension(self, timeout: float = _CONNECT_SECONDS) -> None:
        """Waits until the extension is connected and, after a lost connection, the pinned tabs are attached again."""
        try:
            async with asyncio.timeout(timeout):
                await self._ready.wait()
        except TimeoutError:
            raise BrowserError(str(self._fault[-1])) from None

    async def list_tabs(self) -> list[ChromeTab]:
        """Returns the web pages that are open in Chrome."""
        return [ChromeTab.model_validate(tab) for tab in (await self.require_connection().call("listTabs"))["tabs"]]

    async def take_pick(self) -> Pick:
        """Returns the element that the user last sent to the terminal."""
        return Pick.model_validate(await self.require_connection().call("takePick"))

    async def pin(self, tab_id: int) -> ChromeTab:
        """Attaches to a user's tab. A connected Playwright gets it a moment later, in a `page` event."""
        async with self._pin_lock:
            tab = ChromeTab.model_validate(
                await self.require_connection().call("pin", {"tabId": tab_id, "resuming": False})
            )
            self._pinned.add(tab_id)
        self.resume()
        return tab

    async def show(self, tab_id: int) -> None:
        """Brings one of our tabs to the front, with its window."""
        await self.require_connection().call("show", {"tabId": tab_id})

    async def release(self, tab_id: int) -> None:
        """Detaches from a tab and from those that it opened. Tabs of our own are closed."""
        async with self._pin_lock:
            self._pinned.discard(tab_id)
            if tab_id in self._targets:
                await self.require_connection().call("release", {"tabId": tab_id})

    async def release_all(self) -> None:
        self._pinned.clear()
        with suppress(BrowUseError):  # An extension that has lost us has let go by itself.
            await self.require_connection().call("releaseAll", timeout=_HANDOVER_SECONDS)

    def resume(self) -> None:
        """Allows new tabs again after the user stopped us. Call it only when they ask; `pin` does so too."""
        self._stopped = self._lost = None

    async def tab_id(self, page: PlaywrightPage) -> int:
        """Returns Chrome's id for a page's tab. Nothing runs in the page, so an open dialog does not block it."""
        session = await page.context.new_cdp_session(page)
        info = await session.send("Target.getTargetInfo")
        await session.detach()
        return int(info["targetInfo"]["tabId"])

    def on_detach(self, callback: Callable[[int, DetachReason], object]) -> None:
        """Registers a callback for each tab that we lose. It runs before Playwright sees the page close."""
        self._detach_callbacks.append(callback)

    def on_download(self, callback: Callable[[StartedDownload], object]) -> None:
        """Registers a callback for the start of each download in one of our tabs."""
        self._download_callbacks.append(callback)

    def forget_callbacks(self) -> None:
        self._detach_callbacks.clear()
        self._download_callbacks.clear()

    async def discard(self, download: StartedDownload) -> None:
        """Stops a download of a tab of our own, and removes its file and its entry in Chrome's list."""
        await self.require_connection().call("discardDownload", {"id": download.id})

    async def check(self, wait: float = _CONNECT_SECONDS) -> list[LinkStatus]:
        """Starts to listen, waits for the extension, and returns the status of each link up to the first broken one."""
        try:
            await self.start()
            prover = Prover(load_pairing().key, self.port)
        except BrowUseError as error:
            return [LinkStatus("server", False, "brow-use cannot listen for the extension.", str(error))]
        server = LinkStatus("server", True, f"Listening on {HOST}:{self.port}.")
        with suppress(BrowserError):
            await self.wait_for_extension(wait)
        if self._connection is None:
            return [server, *self._fault]
        async with self._pin_lock:
            return [server, *await health.check_line(self._connection, prover, sorted(self._pinned), self._lost)]

    def require_connection(self) -> ExtensionConnection:
        if self._connection is None:
            raise BrowserError(str(self._fault[-1]))
        return self._connection

    def require_consent(self) -> None:
        if self._stopped:
            raise RefusedError(self._stopped.message)

    async def _serve_extension(self, socket: ServerConnection) -> None:
        # The key is read anew, so that pairing again needs no restart.
        versions = await authenticate(socket, Prover(load_pairing().key, socket.local_address[1]))
        if versions is None:
            self._fault = health.WRONG_KEY
        elif versions.protocol != PROTOCOL:
            self._fault = health.wrong_version(versions)
            post(socket, {"refused": "version"})
        elif self._connection is not None:
            post(socket, {"refused": "busy"})
        else:
            post(socket, {"project": self.project, "instance": self._instance})
            await self._run_line(ExtensionConnection(socket, versions))

    async def _run_line(self, connection: ExtensionConnection) -> None:
        self._connection = connection
        restoring = asyncio.create_task(self._restore(connection))
        try:
            await connection.run({"relay": self._on_event})
        finally:
            restoring.cancel()
            self._connection, self._fault = None, health.NO_EXTENSION
            self._ready.clear()
            # The calls first: once its page has closed, Playwright no longer says why a call failed.
            connection.fail_waiting()
            for tab_id in list(self._targets):
                self._on_detached(tab_id, DetachReason.CONNECTION_LOST)
            while self._downloads:
                self._downloads.popitem()[1].end(None, "the connection was lost; look in Chrome's own downloads")

    async def _restore(self, connection: ExtensionConnection) -> None:
        try:
            # First, so that no tab comes back without it.
            if self._endpoint and self._endpoint.guard:
                await connection.call("guard", self._endpoint.guard)
            async with self._pin_lock:
                await self._attach_pinned(connection, resuming=True)
        except BrowUseError:
            await connection.close()
        else:
            self._ready.set()

    async def _attach_pinned(self, connection: ExtensionConnection, *, resuming: bool) -> None:
        for tab_id in sorted(self._pinned):
            try:
                await connection.call("pin", {"tabId": tab_id, "resuming": resuming})
            except ConnectionLostError:
                raise
            except BrowUseError as error:
                reason = DetachReason.CLOSED if isinstance(error, NotFoundError) else DetachReason.UNAVAILABLE
                self._unpin(tab_id, reason)
                _notify(self._detach_callbacks, tab_id, reason)

    async def _serve_playwright(self, socket: ServerConnection) -> None:
        try:
            async with asyncio.timeout(_HANDOVER_SECONDS):
                await self._endpoint_lock.acquire()
        except TimeoutError:
            await socket.close(reason="Another Playwright is connected to this bridge. Close that one first.")
            return
        try:
            self._endpoint = Endpoint(socket, self)
            await self._endpoint.run()
        finally:
            self._endpoint = None
            with suppress(BrowUseError):
                await self._renew_tabs()
            self._endpoint_lock.release()

    async def _renew_tabs(self) -> None:
        """Attaches to the pinned tabs anew, to drop the last Playwright's scripts and report each frame again."""
        async with self._pin_lock:
            connection = self.require_connection()
            self._renewing = True
            try:
                await connection.call("releaseAll")
            finally:
                self._renewing = False
            await self._attach_pinned(connection, resuming=False)

    def _on_event(self, event: str, params: Json) -> None:
        match event:
            case "event" if self._endpoint:
                self._endpoint.tab_event(params["tabId"], params["session"], params["method"], params["params"])
            case "paused" if self._endpoint:
                self._endpoint.request_paused(params)
            case "attached":
                target = self._targets[params["tabId"]] = Target.model_validate(params)
                if self._endpoint:
                    self._endpoint.tab_attached(target)
            case "detached":
                self._on_detached(params["tabId"], DetachReason(params["reason"]))
            case "stopped":
                self._stopped = self._lost = DetachReason(params["reason"])
                self._pinned.clear()
            case "downloadBegun":
                begun = StartedDownload(params["id"], params["tabId"], params["url"], params["name"])
                self._downloads[begun.id] = begun
                _notify(self._download_callbacks, begun)
            case "downloadEnded" if ended := self._downloads.pop(params["id"], None):
                ended.end(params.get("path"), params.get("error", ""))

    def _on_detached(self, tab_id: int, reason: DetachReason) -> None:
        del self._targets[tab_id]
        if self._renewing and reason is DetachReason.RELEASED and tab_id in self._pinned:
            return
        if reason is not DetachReason.CONNECTION_LOST:
            self._unpin(tab_id, reason)
        _notify(self._detach_callbacks, tab_id, reason)
        if self._endpoint:
            self._endpoint.tab_detached(tab_id)

    def _unpin(self, tab_id: int, reason: DetachReason) -> None:
        if tab_id in self._pinned:
            self._pinned.remove(tab_id)
            self._lost = None if reason is DetachReason.RELEASED else reason


def _notify(callbacks: list[Any], *args: object) -> None:
    for callback in callbacks:
        try:
            callback(*args)
        except Exception:
            # It runs inside the reading of the socket, which must go on.
            _log.exception("A callback of the bridge failed")
