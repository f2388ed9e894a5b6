"""A CLI as a child process that reads and writes lines of JSON, and never outlives the host."""

import asyncio
import itertools
import json
import logging
import os
import re
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from brow_use.model.errors import BrowUseError
from brow_use.panel.records import Json

T = TypeVar("T")

_log = logging.getLogger(__name__)
_LINE_LIMIT = 1 << 28
_ANSWER_SECONDS = 120
_GOODBYE_SECONDS = 2
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
# An agent whose host was killed would go on with its turn unseen. This ends its group when our end of a pipe closes.
_TETHER = 'read _; kill -s TERM -- "-$0"; sleep 2; kill -s KILL -- "-$0"'


class AgentError(BrowUseError):
    """An agent CLI cannot be started, refuses something, or has ended."""


class Process:
    def __init__(self, label: str, on_message: Callable[[Json], None]) -> None:
        self._label, self._on_message = label, on_message
        self._child: asyncio.subprocess.Process | None = None
        self._tether: subprocess.Popen[bytes] | None = None
        self._ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._complaints = b""
        self._plain: list[bytes] | None = None
        self._ids = itertools.count(1)
        self._waiting: dict[str, asyncio.Future[Json]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_alive(self) -> bool:
        return self._child is not None and not self._ended.done()

    async def start(self, command: Sequence[str], cwd: Path, environment: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self._child = child = await asyncio.create_subprocess_exec(
            *command,
            cwd=cwd,
            env=environment,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            limit=_LINE_LIMIT,
            start_new_session=True,
        )
        if sys.platform != "win32":
            self._tether = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, str(child.pid)],
                stdin=pipe,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self.in_background(self._read(child))

    def send(self, message: Json) -> None:
        if self._child and self._child.stdin and not self._child.stdin.is_closing():
            self._child.stdin.write(json.dumps(message).encode() + b"\n")

    async def request(self, build: Callable[[str], Json], *, patient: bool = False) -> Json:
        """Sends the message that `build` makes for a new id, and returns what `resolve` is given for that id."""
        key = f"bu-{next(self._ids)}"
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[key] = answer
        self.send(build(key))
        try:
            async with asyncio.timeout(None if patient else _ANSWER_SECONDS):
                return await self.unless_ended(answer)
        except TimeoutError:
            raise AgentError(f"{self._label} did not answer within {_ANSWER_SECONDS} s") from None
        finally:
            del self._waiting[key]

    def resolve(self, key: object, answer: Json) -> None:
        if (waiting := self._waiting.get(str(key))) and not waiting.done():
            waiting.set_result(answer)

    async def unless_ended(self, outcome: asyncio.Future[T]) -> T:
        either: list[asyncio.Future[Any]] = [outcome, self._ended]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if outcome.done():
            return outcome.result()
        raise self._ending()

    async def output(self) -> str:
        """Waits for a command that speaks no protocol to end, and returns its output."""
        self._plain = []
        assert self._child and self._child.stdin
        self._child.stdin.close()
        await asyncio.wait([self._ended], timeout=_ANSWER_SECONDS)
        if self._child.returncode is None:
            raise AgentError(f"{self._label} did not finish within {_ANSWER_SECONDS} s")
        if self._child.returncode != 0:
            raise self._ending()
        return b"".join(self._plain).decode("utf-8", "replace").replace("\r\n", "\n")

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Ends the process, after giving the CLI a moment to save its conversation."""
        if self._child is None or self._child.stdin is None:
            return
        self._child.stdin.close()
        for force in (False, True):
            if not (await asyncio.wait([self._ended], timeout=_GOODBYE_SECONDS))[0]:
                self._signal(force=force)
        await asyncio.wait([self._ended], timeout=_GOODBYE_SECONDS)

    def _ending(self) -> AgentError:
        status = self._child.returncode if self._child else None
        how = f"signal {-status}" if status and status < 0 else f"status {status}"
        lines = _COLOURS.sub("", self._complaints.decode("utf-8", "replace")).strip().splitlines()
        last = " ".join(line.strip() for line in lines[-3:])[-400:]
        return AgentError(f"{self._label} ended unexpectedly ({how}){': ' if last else ''}{last}")

    def _signal(self, *, force: bool) -> None:
        assert self._child
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(self._child.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL if force else signal.SIGTERM)

    async def _read(self, child: asyncio.subprocess.Process) -> None:
        readers = [asyncio.create_task(work) for work in (self._read_lines(child), self._read_complaints(child))]
        # Not wait(): that also waits for the pipes, which a child of the CLI may hold open.
        while child.returncode is None:
            await asyncio.sleep(0.05)
        self._signal(force=True)
        await asyncio.wait(readers, timeout=_GOODBYE_SECONDS)
        for reader in readers:
            reader.cancel()
        if self._tether:
            self._tether.kill()
            self._tether.communicate()
        self._ended.set_result(None)

    async def _read_lines(self, child: asyncio.subprocess.Process) -> None:
        assert child.stdout
        async for line in child.stdout:
            try:
                if self._plain is not None:
                    self._plain.append(line)
                elif line.startswith(b"{"):
                    self._on_message(json.loads(line))
            except Exception:
                # A later version of a CLI may send what we misread. The lines after it still count.
                _log.exception("A line of %s was not understood", self._label)

    async def _read_complaints(self, child: asyncio.subprocess.Process) -> None:
        assert child.stderr
        while chunk := await child.stderr.read(4096):
            self._complaints = (self._complaints + chunk)[-4096:]


async def answer_or(fallback: T, answer: Awaitable[T], request: str) -> T:
    """Returns the answer, or `fallback` if that fails, since an agent that gets no answer waits for ever."""
    try:
        return await answer
    except Exception:
        _log.exception("%s was not understood", request)
        return fallback
