"""Stores what happens in one chat, and then shows it. The panel sees nothing that is not stored."""

import asyncio
from collections.abc import Callable

from brow_use.model.errors import NotFoundError, UsageError
from brow_use.panel.markup import markup
from brow_use.panel.records import Ask, Entry, Json, Notice, TextEntry, ToolUse
from brow_use.panel.store import ChatStore

_STREAM_SECONDS = 0.1
_OUTPUT_LIMIT = 12_000


def shown(entry: Entry) -> Json:
    data = entry.model_dump(mode="json")
    return data | {"markup": markup(entry.text)} if isinstance(entry, TextEntry) else data


class Transcript:
    def __init__(
        self, chat: str, store: ChatStore, emit: Callable[[Json], None], on_asking: Callable[[], None]
    ) -> None:
        self._chat, self._store, self._emit, self._on_asking = chat, store, emit, on_asking
        self._text: TextEntry | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._asks: dict[str, tuple[Ask, asyncio.Future[str | None]]] = {}

    @property
    def is_asking(self) -> bool:
        return bool(self._asks)

    def save(self, entry: Entry, *, move_to_end: bool = False) -> None:
        self._store.save(self._chat, entry, move_to_end=move_to_end)
        self._emit({"event": "entry", "chat": self._chat, "entry": shown(entry)})

    def say(self, words: str) -> None:
        """Adds to the text that the agent is writing."""
        if self._text is None:
            if not words.strip():
                return
            self._text = TextEntry()
        self._text.text += words.encode("utf-8", "replace").decode()
        self._timer = self._timer or asyncio.get_running_loop().call_later(_STREAM_SECONDS, self._flush)

    def end_text(self) -> None:
        self._flush()
        self._text = None

    def note(self, text: str, *, is_error: bool = False) -> None:
        self.end_text()
        self.save(Notice(text=text, tone="error" if is_error else "info"))

    def start_tool(self, use: ToolUse) -> ToolUse:
        self.end_text()
        use.arguments = use.arguments[:_OUTPUT_LIMIT]
        self.save(use)
        return use

    def end_tool(self, use: ToolUse, output: str, *, failed: bool) -> None:
        if use.state == "running":
            use.state = "failed" if failed else "done"
        cut = f"\n… and {len(output) - _OUTPUT_LIMIT} more characters" if len(output) > _OUTPUT_LIMIT else ""
        use.output = output[:_OUTPUT_LIMIT].encode("utf-8", "replace").decode() + cut
        self.save(use)

    async def ask(self, ask: Ask) -> str | None:
        """Asks the user and waits for the answer with no timeout. Returns None if the turn ends first."""
        self.end_text()
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._asks[ask.id] = ask, answer
        self.save(ask)
        self._on_asking()
        try:
            return await answer
        finally:
            self._close(ask.id, None)

    def answer(self, ask_id: str, answer: str) -> None:
        if ask_id not in self._asks:
            raise NotFoundError("That question is no longer open. Send a message instead.")
        ask = self._asks[ask_id][0]
        if ask.kind == "approval" and answer not in ask.options:
            raise UsageError(f"{answer!r} is no answer to this approval. Choose one of: {', '.join(ask.options)}.")
        self._close(ask_id, answer)

    def withdraw_asks(self) -> None:
        for ask_id in list(self._asks):
            self._close(ask_id, None)

    def settle(self) -> None:
        """Closes the entries that are still sending, running or open after a turn, also one of a killed host."""
        self.end_text()
        self.withdraw_asks()
        for state, becomes in (("sending", "unconfirmed"), ("running", "unknown"), ("open", "expired")):
            for entry in self._store.in_state(self._chat, state):
                self.save(entry.model_copy(update={"state": becomes}))

    def _close(self, ask_id: str, answer: str | None) -> None:
        if ask_id not in self._asks:
            return
        ask, waiting = self._asks.pop(ask_id)
        ask.state, ask.answer = "expired" if answer is None else "answered", answer or ""
        self.save(ask)
        self._on_asking()
        if not waiting.done():
            waiting.set_result(answer)

    def _flush(self) -> None:
        timer, self._timer = self._timer, None
        if timer and self._text:
            timer.cancel()
            self.save(self._text)
