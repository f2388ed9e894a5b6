"""One chat's queue: each message is delivered at most once, and in its turn."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from brow_use.model.errors import BrowUseError, NotFoundError, RefusedError, UsageError
from brow_use.model.record import now
from brow_use.panel import library
from brow_use.panel.records import ChatMessage, ChatRecord, ChatSettings, Json, new_id
from brow_use.panel.store import ChatStore
from brow_use.panel.transcript import Transcript

_log = logging.getLogger(__name__)


class Runner(Protocol):
    """Carries out a chat's messages."""

    async def prepare(self, message: ChatMessage) -> None:
        """Does all that can fail before the message is handed over. It may be cancelled and repeated."""

    async def run(self, message: ChatMessage, confirm: Callable[[], None]) -> None:
        """Returns once the turn has really ended."""

    async def stop(self) -> None:
        """Makes `run` return."""

    async def close(self) -> None:
        """Frees the agent and the tabs. `prepare` starts anew."""

    async def forget(self) -> None: ...

    async def let_go(self, tab_id: int) -> None: ...


class Chat:
    def __init__(
        self,
        record: ChatRecord,
        store: ChatStore,
        emit: Callable[[Json], None],
        make_runner: Callable[["Chat"], Runner],
    ) -> None:
        self.record, self._store, self._emit = record, store, emit
        self.transcript = Transcript(record.id, store, emit, self._announce)
        self.runner = make_runner(self)
        self.idle_since: float | None = None
        """The monotonic time since which the chat has held an agent or tabs without working."""
        self._worker: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._stopping: asyncio.Task[None] | None = None
        self._one_at_a_time = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._worker is not None

    @property
    def summary(self) -> Json:
        doing = "stopping" if self._stopping else "asking" if self.transcript.is_asking else "working"
        live = {"status": doing if self.is_busy else "idle", "hasBegun": bool(self.record.session)}
        return self.record.model_dump(mode="json", exclude={"session"}) | live

    def save(self) -> None:
        self._store.save_chat(self.record)
        self._announce()

    def recover(self) -> None:
        """Brings a stored chat into order after the host has restarted. It sends no message."""
        waiting = self._store.messages(self.record.id, "waiting")
        if not self.record.running and not waiting:
            return
        with self._store.together():
            self.transcript.settle()
            if self.record.running:
                begun = [m for state in ("sent", "unconfirmed") for m in self._store.messages(self.record.id, state)]
                if cut := max(begun, key=lambda message: message.position, default=None):
                    self.transcript.save(cut.model_copy(update={"failed": True}))
                self.transcript.note(
                    "The turn was cut off: Chrome closed, or brow-use's host ended. Nothing was sent again. "
                    "Look at the page before you retry.",
                    is_error=True,
                )
            self.record.running = False
            self._pause()

    def send(self, message: ChatMessage) -> None:
        """Queues a message. An urgent one stops the running turn, and goes next."""
        if self._store.entry(self.record.id, message.id):
            return
        with self._store.together():
            if not self.is_busy and not self._store.messages(self.record.id, "waiting"):
                self.record.paused = False
            self.record.title = self.record.title or " ".join(message.text.split())[:60] or "Image"
            self.record.updated_at = now()
            self.save()
            self.transcript.save(message)
        if message.urgent:
            self._interrupt()
        self._work()

    def edit(self, message_id: str, text: str) -> None:
        message = self._waiting(message_id)
        if not text.strip() and not message.images:
            raise UsageError("The message would be empty. Remove it instead.")
        message.text, message.brief = text, library.brief_for(text, message.brief)
        self.transcript.save(message)

    def remove(self, message_id: str) -> None:
        """Removes a waiting message. Its id stays known, so that a late copy is not taken for a new message."""
        self.transcript.save(ChatMessage(id=self._waiting(message_id).id, text="", state="removed"))

    def retry(self, message_id: str, as_id: str = "") -> None:
        """Sends a copy of a message, with the same text, images and attachments, ahead of those that wait."""
        old = self._store.entry(self.record.id, message_id)
        if not isinstance(old, ChatMessage) or old.state not in ("sent", "unconfirmed"):
            raise NotFoundError("That message has not been sent, so it cannot be sent again.")
        if self.is_busy and not self._store.entry(self.record.id, as_id):
            raise RefusedError("A turn is running. Wait for it, or stop it, and then retry.")
        fresh = {"id": as_id or new_id(), "position": 0, "state": "waiting", "failed": False, "urgent": True}
        self.send(old.model_copy(update=fresh))

    def configure(self, settings: ChatSettings) -> None:
        """Changes the chat's settings, starting with the next turn."""
        if settings.agent != self.record.settings.agent and (self.record.session or self.is_busy):
            raise RefusedError("A chat stays with the agent that it began with. Start a new chat for another.")
        if self.record.schedule and settings.scope == "full":
            raise RefusedError("A scheduled chat is always Browser only. Start a new chat for Full access.")
        if self.is_busy and settings.scope != self.record.settings.scope:
            raise RefusedError("The scope cannot change during a turn. Stop the turn first.")
        self.record.settings = settings
        self.save()

    def resume(self) -> None:
        self.record.paused = False
        self.save()
        self._work()

    def stop(self) -> None:
        if self.is_busy:
            self._pause()
            self._interrupt()

    async def rest(self) -> None:
        """Frees the agent and the tabs, unless the chat has work."""
        if not self.is_busy:
            self.idle_since = None
            async with self._one_at_a_time:
                await self.runner.close()

    async def close(self) -> None:
        """Stops the chat's work, and leaves what is stored as a killed process would."""
        if worker := self._worker:
            worker.cancel()
            await asyncio.wait([worker])
        self.transcript.end_text()
        async with self._one_at_a_time:
            await self.runner.close()

    def _waiting(self, message_id: str) -> ChatMessage:
        message = self._store.entry(self.record.id, message_id)
        if not isinstance(message, ChatMessage) or message.state != "waiting":
            raise RefusedError("That message no longer waits, so it cannot be changed. Send a new one.")
        return message

    def _next(self) -> ChatMessage | None:
        waiting = self._store.messages(self.record.id, "waiting")
        ready = [message for message in waiting if message.urgent] or ([] if self.record.paused else waiting)
        return ready[0] if ready else None

    def _pause(self) -> None:
        self.record.paused = True
        for message in self._store.messages(self.record.id, "waiting"):
            if message.urgent:
                self.transcript.save(message.model_copy(update={"urgent": False}))
        self.save()

    def _interrupt(self) -> None:
        if not self.is_busy:
            return
        self.record.paused = True
        if self._preparing:
            self._preparing.cancel()
        elif self.record.running and not self._stopping:
            self._stopping = asyncio.create_task(self.runner.stop())
        self.save()

    def _work(self) -> None:
        if self._worker is None and self._next():
            self._worker = asyncio.create_task(self._drain())
            self._announce()

    async def _drain(self) -> None:
        try:
            async with self._one_at_a_time:
                while message := self._next():
                    if await self._prepared(message) and (latest := self._next()) and latest.id == message.id:
                        await self._deliver(latest)
        finally:
            self._worker, self.idle_since = None, time.monotonic()
            self._announce()

    async def _prepared(self, message: ChatMessage) -> bool:
        """Prepares the agent and returns whether that worked. Until then the message stays queued."""
        self._preparing = preparing = asyncio.create_task(self.runner.prepare(message))
        try:
            await asyncio.wait([preparing])
        finally:
            preparing.cancel()
            self._preparing = None
        if not preparing.cancelled() and (error := preparing.exception()):
            self._fail(error)
            return False
        return not preparing.cancelled()

    async def _deliver(self, message: ChatMessage) -> None:
        def confirm() -> None:
            if message.state == "sending":
                message.state = "sent"
                self.transcript.save(message)

        with self._store.together():
            message.state, self.record.running = "sending", True
            self.record.paused &= len(self._store.messages(self.record.id, "waiting")) > 1
            self.transcript.save(message, move_to_end=True)
            self.save()
        failure = None
        try:
            await self.runner.run(message, confirm)
        except Exception as error:
            failure = error
        if stopping := self._stopping:
            with suppress(BrowUseError):
                await stopping
        with self._store.together():
            self._stopping, self.record.running, self.record.updated_at = None, False, now()
            if failure or stopping:
                message.failed = True
                self.transcript.save(message)
            self.transcript.settle()
            if stopping:
                self.transcript.note("Stopped.")
            elif failure:
                self._fail(failure)
            self.save()

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, BrowUseError):
            self.transcript.note(str(error), is_error=True)
        else:
            _log.error("A turn failed", exc_info=error)
            cause = f"{type(error).__name__}: {error}"
            self.transcript.note(f"brow-use failed unexpectedly ({cause}). See panel/host.log.", is_error=True)
        self._pause()

    def _announce(self) -> None:
        self._emit({"event": "chat", "chat": self.summary})
