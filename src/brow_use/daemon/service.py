"""The background process: it takes shell calls, passes them to the server's tools, and ends when it is not needed."""

import asyncio
import gc
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from brow_use.browser.launch import Options
from brow_use.daemon.answers import answer
from brow_use.daemon.connection import Message, encode, folder, installation
from brow_use.daemon.invocation import Invocation, Launch, parse, parse_batch
from brow_use.daemon.listener import listen
from brow_use.daemon.processes import START_SECONDS
from brow_use.daemon.verbs import VERBS
from brow_use.drive.driver import Driver
from brow_use.model.errors import BrowUseError, UsageError
from brow_use.server.call import State
from brow_use.server.dispatcher import Dispatcher
from brow_use.workspace import settings
from brow_use.workspace.location import nearest_with_apps
from brow_use.workspace.paths import Workspace

_ACTING = ("click", "fill", "select", "press", "drag", "upload", "accept", "eval")
_NAMING_FILES = ("screenshot", "extract", "end")
_CHECK_SECONDS = 10
_GOODBYE_SECONDS = 30

Send = Callable[[Message], None]


class Service:
    def __init__(self, name: str, workspace: Workspace, launch: Launch) -> None:
        self._name, self._launch, self._installation = name, launch, installation()
        options = Options(
            launch.profile, launch.storage_state, False if launch.headed else None, session=launch.session
        )
        self._state: State = State(
            workspace, lambda: Driver(workspace, options, self._state.masker, guards_scripts=True), shows_images=False
        )
        self._dispatcher = Dispatcher(self._state)
        self._callers: set[asyncio.StreamWriter] = set()
        self._used_at = time.monotonic() + START_SECONDS
        self._stop_listening: Callable[[], None] = lambda: None
        self._closing: asyncio.Task[None] | None = None
        self._ended = asyncio.Event()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._ended.set))
        self._stop_listening = await listen(self._name, self._converse)
        while not self._ended.is_set() and (self._callers or self._is_needed()):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), min(_CHECK_SECONDS, self._launch.idle_minutes * 30))
        await self._close()

    def _is_needed(self) -> bool:
        try:
            is_current = installation() == self._installation
        except OSError:  # It was uninstalled.
            return False
        return is_current and not self._closing and time.monotonic() - self._used_at < self._launch.idle_minutes * 60

    async def _close(self) -> None:
        if self._closing is None:
            self._stop_listening()
            self._closing = asyncio.create_task(self._dispatcher.close())
        with suppress(TimeoutError):  # What is not saved by then, the next command recovers.
            await asyncio.wait_for(asyncio.shield(self._closing), _GOODBYE_SECONDS)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def send(message: Message) -> None:
            if not writer.is_closing():
                writer.write(encode(message))

        self._callers.add(writer)
        try:
            if self._closing:
                return
            about = {"name": self._name, "workspace": str(self._state.workspace.root), "pid": os.getpid()}
            send({"installation": self._installation, **about, **self._page()})
            if (line := await reader.readline()).endswith(b"\n"):
                last, driver = await self._respond(json.loads(line), reader, send), self._state.started_driver
                # The options of a browser that never started must not hold for the call that corrects them.
                if last["status"] and len(self._callers) == 1 and not (driver and driver.pool.in_use):
                    await self._close()
                send(last)
                self._used_at = time.monotonic()
                writer.close()
                await writer.wait_closed()
        except ConnectionError:
            pass
        finally:
            writer.close()
            self._callers.discard(writer)
            if self._closing and self._closing.done():
                self._ended.set()

    async def _respond(self, request: Message, reader: asyncio.StreamReader, send: Send) -> Message:
        """Returns the last message, which has the exit status."""
        if request.get("stop"):  # All later releases must be able to ask this.
            await self._close()
            return {"status": 0}
        try:
            steps, as_json = await self._steps(request, reader, send)
        except BrowUseError as error:
            return {"error": self._state.masker.text(str(error)), "status": 2}
        work = asyncio.create_task(self._run_steps(steps, as_json, Path(request["cwd"]), send))
        hung_up = asyncio.create_task(reader.read())
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
            return work.result() if work.done() else {"status": 1}
        finally:
            work.cancel()
            hung_up.cancel()

    async def _steps(
        self, request: Message, reader: asyncio.StreamReader, send: Send
    ) -> tuple[dict[int, Invocation], bool]:
        """Returns what to do, by the lines of a batch or else under the number 0, and whether to print JSON."""
        settings.adopt_secrets(request["variables"])
        for name, value in settings.secrets().items():
            self._state.masker.learn(value, name)
        cwd = Path(request["cwd"])
        if "permit" in request:
            called = Invocation("permit", {"target": request["permit"]}, request["json"])
        else:
            called = parse(request["words"], cwd)
        if not (called.help or called.verb in ("list", "close")):
            self._require_fit(called, cwd, request["variables"].get(settings.WORKSPACE_VARIABLE, ""))
        if called.verb != "batch" or called.help:
            return {0: called}, called.as_json
        send({"wantsInput": True})
        return parse_batch(json.loads(await reader.readline() or "{}").get("input", ""), cwd), called.as_json

    def _require_fit(self, called: Invocation, cwd: Path, variable: str) -> None:
        root, other = self._state.workspace.root, "Name another browser with -s NAME, or `close` this one."
        named = called.workspace or (variable and (cwd / Path(variable).expanduser()).resolve())
        nearest = nearest_with_apps(cwd := cwd.resolve()) or root
        is_inside = cwd.is_relative_to(root) and root.is_relative_to(nearest)
        if not (named == root if named else is_inside):
            raise UsageError(f"The browser {self._name} belongs to the workspace {root}. Call it from there. {other}")
        for key in called.launch.model_fields_set:
            if getattr(called.launch, key) != getattr(self._launch, key):
                option = key.replace("_", "-")
                raise UsageError(f"The browser {self._name} is open already, and not with this --{option}. {other}")

    async def _run_steps(self, steps: dict[int, Invocation], as_json: bool, cwd: Path, send: Send) -> Message:
        for line, step in steps.items():
            place = f"Line {line} ({step.verb}): " if line else ""
            if step.help:
                send({"out": step.help})
            elif step.verb == "list":
                send({"wantsList": True})
            elif self._closing:
                return {"error": f"{place}The browser was closed. Nothing was done.", "status": 1}
            elif step.verb == "close":
                await self._close()
                send(answer(f"Closed the browser {self._name}.", as_json=as_json))
            else:
                text, failure = await self._call_tool(step)
                rest = " The lines after it were not run." if line != max(steps) else ""
                error = {"error": f"{place}{failure}{rest}"} if failure else {}
                if text is not None:
                    send(answer(text, as_json=as_json, **self._page(), **error))
                    if step.verb in _NAMING_FILES and cwd.resolve() != (root := self._state.workspace.root):
                        send({"note": f"Paths are relative to the workspace, {root}."})
                if error:
                    return {**error, "isInAnswer": text is not None, "status": 1}
        return {"status": 0}

    async def _call_tool(self, step: Invocation) -> tuple[str | None, str]:
        """Returns the tool's reply if it gave one, and why the call failed if it did."""
        tool = VERBS[step.verb].tool if step.verb in VERBS else step.verb
        blocked = self._state.replies.blocked_count
        result = await self._dispatcher.call(tool, step.arguments, lambda *_: None)
        text, report = result.reply.text, self._state.report
        if result.is_error:
            return None, text
        if step.verb in _ACTING and self._state.replies.blocked_count > blocked:
            return text, "A request was blocked, so the action may have had no effect."
        is_partial = step.verb == "extract" and report is not None and bool(report.shortfall)
        return text, "The result is partial." if is_partial else ""

    def _page(self) -> Message:
        driver = self._state.started_driver
        browser = driver.pool.in_use if driver else None
        tab = browser.tab_in_use if browser and browser.is_alive else None
        return {"url": self._state.masker.url(tab.page.url) if tab else None}


def main(name: str, root: str, launch: str) -> None:
    gc.set_threshold(50_000)  # As for the MCP server: a large page is very many short-lived objects.
    # The process that had this name may still be closing its browser.
    with FileLock(Path(folder(), f"{name}.lock"), timeout=_GOODBYE_SECONDS + 10):
        asyncio.run(Service(name, Workspace(Path(root)), Launch.model_validate_json(launch)).run())


if __name__ == "__main__":
    main(*sys.argv[1:])
