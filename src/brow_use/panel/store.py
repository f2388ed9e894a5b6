"""Chats, their entries and the schedules, in one SQLite file. What a method has written survives a kill."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import TypeAdapter

from brow_use.model.errors import DamagedFileError
from brow_use.panel.records import ChatMessage, ChatRecord, Entry, Schedule
from brow_use.workspace.files import private_folder

_VERSION = 1
_SCHEMA = f"""
PRAGMA journal_mode = TRUNCATE;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS chats (id TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS schedules (id TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    position INTEGER PRIMARY KEY AUTOINCREMENT, chat TEXT NOT NULL, id TEXT NOT NULL, state TEXT, data TEXT NOT NULL,
    UNIQUE (chat, id)
);
CREATE INDEX IF NOT EXISTS entries_by_state ON entries (chat, state);
PRAGMA user_version = {_VERSION};
"""
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Entry)


class ChatStore:
    def __init__(self, folder: Path) -> None:
        self._folder = private_folder(folder)
        self._held_back: list[Callable[[], None]] = []
        path = folder / "history.db"
        try:
            self._db = sqlite3.connect(path, isolation_level=None)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > _VERSION:
                raise DamagedFileError(f"{path} is from a later brow-use. Upgrade brow-use.")
            self._db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise DamagedFileError(f"Cannot read {path}: {error}. It was left as it is; move it away.") from None

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Makes the block one transaction. Do not await inside it."""
        self._db.execute("SAVEPOINT together")
        try:
            yield
        except BaseException:
            self._db.execute("ROLLBACK TO together")
            self._held_back.clear()
            raise
        finally:
            self._db.execute("RELEASE together")
        while self._held_back and not self._db.in_transaction:
            self._held_back.pop(0)()

    def once_saved(self, tell: Callable[[], None]) -> None:
        """Calls `tell` once the open transaction is committed, so that nothing is announced which a kill could undo."""
        if self._db.in_transaction:
            self._held_back.append(tell)
        else:
            tell()

    def folder(self, chat: str) -> Path:
        """Returns the folder for a chat's images and for the files that its agent is started with."""
        return private_folder(self._folder / "chats" / chat)

    def chats(self) -> list[ChatRecord]:
        return [ChatRecord.model_validate_json(data) for (data,) in self._db.execute("SELECT data FROM chats")]

    def save_chat(self, chat: ChatRecord) -> None:
        self._db.execute("REPLACE INTO chats VALUES (?, ?)", (chat.id, chat.model_dump_json()))

    def delete_chat(self, chat: str) -> None:
        with self.together():
            self._db.execute("DELETE FROM entries WHERE chat = ?", (chat,))
            self._db.execute("DELETE FROM chats WHERE id = ?", (chat,))

    def entries(self, chat: str) -> list[Entry]:
        return self._select("chat = ?", chat)

    def in_state(self, chat: str, state: str) -> list[Entry]:
        return self._select("chat = ? AND state = ?", chat, state)

    def messages(self, chat: str, state: str) -> list[ChatMessage]:
        return [entry for entry in self.in_state(chat, state) if isinstance(entry, ChatMessage)]

    def entry(self, chat: str, entry_id: str) -> Entry | None:
        return next(iter(self._select("chat = ? AND id = ?", chat, entry_id)), None)

    def save(self, chat: str, entry: Entry, *, move_to_end: bool = False) -> None:
        """Stores an entry. A new one goes to the end, and an existing one keeps its position."""
        place = None if move_to_end else entry.position or None
        row = (place, chat, entry.id, getattr(entry, "state", None), entry.model_dump_json(exclude={"position"}))
        entry.position = self._db.execute("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", row).lastrowid or 0

    def schedules(self) -> list[Schedule]:
        stored = [Schedule.model_validate_json(data) for (data,) in self._db.execute("SELECT data FROM schedules")]
        return sorted(stored, key=lambda schedule: schedule.name.casefold())

    def save_schedule(self, schedule: Schedule) -> None:
        self._db.execute("REPLACE INTO schedules VALUES (?, ?)", (schedule.id, schedule.model_dump_json()))

    def delete_schedule(self, schedule: str) -> None:
        self._db.execute("DELETE FROM schedules WHERE id = ?", (schedule,))

    def _select(self, where: str, *values: str) -> list[Entry]:
        rows = self._db.execute(f"SELECT position, data FROM entries WHERE {where} ORDER BY position", values)
        return [_ENTRY.validate_json(data).model_copy(update={"position": position}) for position, data in rows]
