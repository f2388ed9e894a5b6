"""Carries out one chat's messages: its agent, its tools and the server between them."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from brow_use.model.errors import BrowUseError, NotFoundError
from brow_use.panel import library
from brow_use.panel.agents import AGENTS
from brow_use.panel.agents.base import Agent, Launch, Model, PromptImage, Turn, missing, with_remedy
from brow_use.panel.agents.process import AgentError
from brow_use.panel.chat import Chat
from brow_use.panel.installation import Installation, panel_folder
from brow_use.panel.records import ChatMessage, ChatSettings, TextEntry
from brow_use.workspace.settings import WORKSPACE_VARIABLE

if TYPE_CHECKING:
    from brow_use.panel.host import Host
    from brow_use.panel.tool_server import ToolServer
    from brow_use.panel.toolbox import Toolbox

_STOP_SECONDS = 10
# Nothing of the page itself goes into a prompt, where an agent would take it for the user's words.
_PAGE_NOTE = "The user attached the page in front of them. It is your current tab: read it with snapshot."
_PICK_NOTE = "The user picked an element on the page, and means that one. Call picked_element to see it."
_FORGOTTEN = "{} has deleted its record of this chat, so it does not know the messages above. Repeat what it needs."


def make_agent(
    installation: Installation, settings: ChatSettings, folder: Path, server: tuple[str, ...] = (), session: str = ""
) -> Agent:
    if settings.agent not in AGENTS:
        raise NotFoundError(f"There is no agent {settings.agent}. Choose one of: {', '.join(AGENTS)}.")
    kind, executable = AGENTS[settings.agent], installation.agents.get(settings.agent)
    if not executable or not Path(executable).exists():
        where = f"is no longer at {executable}" if executable else "was not found"
        raise NotFoundError(f"{kind.about.label} {where}. {missing(kind.about)}")
    if not installation.workspace.is_dir():
        raise NotFoundError(
            f"The workspace {installation.workspace} is gone. Run `brow-use panel install` in another folder."
        )
    environment = agent_environment(installation)
    return kind(Launch(executable, installation.workspace, environment, folder, settings, server, session))


def agent_environment(installation: Installation) -> dict[str, str]:
    # The secrets are for our tools to type. An agent with a shell could print them.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("BROW_USE_SECRET_")}
    return inherited | installation.environment | {WORKSPACE_VARIABLE: str(installation.workspace)}


async def list_models(installation: Installation, agent_name: str) -> list[Model]:
    agent = make_agent(installation, ChatSettings(agent=agent_name), panel_folder())
    try:
        return await agent.models()
    except BrowUseError as error:
        raise BrowUseError(with_remedy(agent.about, error)) from None
    finally:
        await agent.close()


class AgentRunner:
    def __init__(self, chat: Chat, host: "Host") -> None:
        self._chat, self._host = chat, host
        self._agent: Agent | None = None
        self._toolbox: Toolbox | None = None
        self._tool_server: ToolServer | None = None
        self._ended = asyncio.Event()

    async def prepare(self, message: ChatMessage) -> None:
        await self._host.make_room(self._chat)
        toolbox, tool_server = self._tools()
        record, agent = self._chat.record, self._agent
        if not message.playbook and not (agent and agent.process.is_alive and agent.launch.settings == record.settings):
            await self._close_agent()
            server = tuple(await tool_server.open())
            agent = make_agent(self._host.installation, record.settings, self._folder, server, record.session)
            try:
                with self._remedies():
                    await agent.start()
            except BaseException:
                await agent.close()
                raise
            self._agent = agent
            if agent.has_forgotten and any(isinstance(e, TextEntry) for e in self._host.store.entries(record.id)):
                self._chat.transcript.note(_FORGOTTEN.format(agent.about.label))
            self._keep_session()
        toolbox.resume()
        if message.page:
            await self._host.free_tab(message.page.tab_id, self._chat)
            await toolbox.attach(message.page)

    async def run(self, message: ChatMessage, confirm: Callable[[], None]) -> None:
        from brow_use.panel.toolbox import Grant

        def confirmed() -> None:
            self._keep_session()
            confirm()

        record, (toolbox, _) = self._chat.record, self._tools()
        # A playbook is replayed by the user's own order. `permit` is still theirs to give.
        is_free = record.settings.scope == "full" or bool(message.playbook)
        toolbox.sites.add_from_chat(self._host.store.entries(record.id))
        toolbox.grant = Grant(message, may_change=is_free or record.unattended, may_leave=is_free)
        self._ended.clear()
        try:
            if message.playbook:
                confirm()
                await self._replay(toolbox, message.playbook)
            elif self._agent:
                pictures = [PromptImage(self._folder / image.file, image.media_type) for image in message.images]
                with self._remedies():
                    await self._agent.run(Turn(_prompt(message), pictures, self._chat.transcript, confirmed))
        finally:
            self._ended.set()
            await toolbox.revoke()

    async def stop(self) -> None:
        toolbox, agent = self._toolbox, self._agent
        if toolbox:
            toolbox.grant = None
        with suppress(TimeoutError, AgentError):
            async with asyncio.timeout(_STOP_SECONDS):
                if agent and agent.turn:
                    await agent.cancel()
                self._chat.transcript.withdraw_asks()
                if toolbox:
                    await toolbox.revoke()
                await self._ended.wait()
        if not self._ended.is_set():
            await self._close_agent()

    async def close(self) -> None:
        toolbox, tool_server, self._toolbox, self._tool_server = self._toolbox, self._tool_server, None, None
        await asyncio.gather(self._close_agent(), *([toolbox.close()] if toolbox else []))
        if tool_server:
            tool_server.close()

    async def forget(self) -> None:
        record = self._chat.record
        if record.session:
            agent = make_agent(self._host.installation, record.settings, self._folder, session=record.session)
            try:
                await agent.forget()
            finally:
                await agent.close()

    async def let_go(self, tab_id: int) -> None:
        if self._toolbox:
            await self._toolbox.let_go(tab_id)

    @property
    def _folder(self) -> Path:
        return self._host.store.folder(self._chat.record.id)

    def _tools(self) -> tuple["Toolbox", "ToolServer"]:
        """Returns the toolbox and its server, imported only now since the MCP package is slow to load."""
        from brow_use.panel.chat_tools import chat_tools
        from brow_use.panel.tool_server import ToolServer
        from brow_use.panel.toolbox import Toolbox

        if self._toolbox is None or self._tool_server is None:
            chat, host = self._chat, self._host
            own = chat_tools(chat.record, chat.transcript, host.scheduler)
            self._toolbox = Toolbox(host.workspace, chat.transcript, own, chat.record.title, host.dial)
            self._tool_server = ToolServer(self._toolbox, self._folder)
        return self._toolbox, self._tool_server

    async def _replay(self, toolbox: "Toolbox", playbook: str) -> None:
        result = await toolbox.call("replay", {"playbook": f"output/playbook/{playbook}"}, lambda *_: None)
        if result.is_error:
            raise BrowUseError(f"The playbook {playbook} failed. {result.reply.text[:1000]}")
        self._chat.transcript.note(f"The playbook {playbook} ran to its end.")

    def _keep_session(self) -> None:
        if self._agent and self._agent.session != self._chat.record.session:
            self._chat.record.session = self._agent.session
            self._chat.save()

    async def _close_agent(self) -> None:
        agent, self._agent = self._agent, None
        if agent:
            await agent.close()

    @contextmanager
    def _remedies(self) -> Iterator[None]:
        try:
            yield
        except AgentError as error:
            raise AgentError(with_remedy(AGENTS[self._chat.record.settings.agent].about, error)) from None


def _prompt(message: ChatMessage) -> str:
    text = library.expanded(message.text, message.brief) if message.brief else message.text.strip()
    if text.startswith(("/", "!")):  # A CLI would run that as a command of its own.
        text = f"The user writes: {text}"
    note = _PICK_NOTE if message.pick else _PAGE_NOTE if message.page else ""
    return "\n\n".join(filter(None, [text or "See the attached image.", note and f"({note})"]))
