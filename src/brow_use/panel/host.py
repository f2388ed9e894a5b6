"""All chats of this user, and what they share: the store, the schedules and Chrome's tabs."""

import asyncio
import logging
import shutil
import time
from collections.abc import Callable

from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.panel.agents.base import Model
from brow_use.panel.chat import Chat, Runner
from brow_use.panel.defaults.changes import Defaults
from brow_use.panel.installation import Installation, panel_folder, read_installation
from brow_use.panel.recording import PanelRecording
from brow_use.panel.records import ChatRecord, Json
from brow_use.panel.runner import AgentRunner, agent_environment, list_models
from brow_use.panel.scheduler import Scheduler
from brow_use.panel.store import ChatStore
from brow_use.workspace.paths import Workspace

_log = logging.getLogger(__name__)
_TICK_SECONDS = 5
_REST_SECONDS = 30 * 60
# Each takes one of the extension's eight ports, and the memory of an agent.
_MOST_AWAKE = 4


class Host:
    def __init__(self, emit: Callable[[Json], None], runner: Callable[[Chat, "Host"], Runner] = AgentRunner) -> None:
        self._tell_panel, self._runner = emit, runner
        self.workspace = Workspace(read_installation().workspace)
        self.store = ChatStore(panel_folder())
        self.chats: dict[str, Chat] = {}
        self.scheduler = Scheduler(self.store, self.workspace, self.chats, self.add_chat, self._emit)
        self.recording = PanelRecording(self.workspace, self._emit)
        self._models: dict[str, list[Model]] = {}
        for record in self.store.chats():
            self.add_chat(record).recover()

    @property
    def installation(self) -> Installation:
        """Reads the installation anew to find newly installed CLIs, but keeps the host's workspace."""
        return read_installation().model_copy(update={"workspace": self.workspace.root})

    def add_chat(self, record: ChatRecord) -> Chat:
        self.chats[record.id] = Chat(record, self.store, self._emit, lambda chat: self._runner(chat, self))
        return self.chats[record.id]

    def chat(self, chat_id: str) -> Chat:
        if chat_id not in self.chats:
            raise NotFoundError("That chat was deleted. Start a new one.")
        return self.chats[chat_id]

    async def delete(self, chat_id: str) -> str:
        """Deletes a chat, and returns a note on what could not be removed, or an empty string."""
        chat, folder, remark = self.chat(chat_id), self.store.folder(chat_id), ""
        del self.chats[chat_id]
        await chat.close()
        self.store.delete_chat(chat_id)
        self._emit({"event": "deleted", "chat": chat_id})
        try:
            await chat.runner.forget()
        except (BrowUseError, OSError) as error:
            remark = f"The chat is deleted, but the agent may keep its record {chat.record.session}: {error}"
        shutil.rmtree(folder, ignore_errors=True)
        return remark

    async def models(self, agent_name: str) -> list[Model]:
        if not self._models.get(agent_name):
            self._models[agent_name] = await list_models(self.installation, agent_name)
        return self._models[agent_name]

    async def defaults(self, agent_name: str) -> Defaults:
        # Asked anew, since an update of the CLI or a change of its defaults outdates the list.
        self._models.pop(agent_name, None)
        return await Defaults.of(agent_name, agent_environment(self.installation), self.models)

    def dial(self) -> None:
        self._emit({"event": "dial"})

    async def free_tab(self, tab_id: int, wanted_by: Chat | None) -> None:
        """Makes idle chats release a tab that another chat or a recording wants. A chat that is working keeps it."""
        for chat in list(self.chats.values()):
            if chat is not wanted_by and not chat.is_busy:
                await chat.runner.let_go(tab_id)

    async def make_room(self, for_chat: Chat) -> None:
        awake = [chat for chat in self.chats.values() if chat is not for_chat and (chat.is_busy or chat.idle_since)]
        idle = sorted((chat for chat in awake if not chat.is_busy), key=lambda chat: chat.idle_since or 0)
        for chat in idle[: max(0, len(awake) + 1 - _MOST_AWAKE)]:
            await asyncio.shield(chat.rest())

    async def keep_time(self) -> None:
        """Runs due schedules and frees idle chats. It polls the clock, as a timer stops while the computer sleeps."""
        while True:
            try:
                self.scheduler.tick(time.time())
                for chat in list(self.chats.values()):
                    timeouts = 0 if chat.record.schedule else _REST_SECONDS
                    if chat.idle_since and not chat.is_busy and time.monotonic() - chat.idle_since > timeouts:
                        await chat.rest()
            except Exception:
                _log.exception("The schedules or the idle chats could not be seen to")
            await asyncio.sleep(_TICK_SECONDS)

    async def close(self) -> None:
        closing = [self.recording.stop(), *(chat.close() for chat in self.chats.values())]
        await asyncio.gather(*closing, return_exceptions=True)
        self.store.close()

    def _emit(self, event: Json) -> None:
        self.store.once_saved(lambda: self._tell_panel(event))
