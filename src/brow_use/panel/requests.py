"""What the panel may ask of the host. Each public method is a request, whose types check its parameters."""

import base64
import inspect
from pathlib import Path
from typing import Any

from pydantic import ValidationError, validate_call

from brow_use import __version__
from brow_use.bridge.tabs import Pick
from brow_use.model.errors import NotFoundError, RefusedError, UsageError
from brow_use.panel import library
from brow_use.panel.agents import AGENTS
from brow_use.panel.agents.base import missing
from brow_use.panel.host import Host
from brow_use.panel.images import keep_images
from brow_use.panel.records import AttachedPage, ChatMessage, ChatRecord, ChatSettings, Id, Json, ToolUse
from brow_use.panel.transcript import shown
from brow_use.workspace.files import explain

PROTOCOL = 1
"""The protocol's version. Raise it here and in the panel's host.js with each change that an older peer misreads."""
_MOST_DOWNLOAD_BYTES = 40_000_000


async def answer(host: Host, method: str, params: Json) -> Json:
    handler = None if method.startswith("_") else getattr(_Requests(host), method, None)
    if handler is None:
        raise UsageError(f"The host does not know {method}. Run `brow-use panel install` to update the extension.")
    try:
        result: Any = handler(**params)
        return (await result if inspect.isawaitable(result) else result) or {}
    except ValidationError as error:
        raise UsageError(f"The panel's request {method} is wrong: {explain(error)}. Fix that value.") from None


class _Requests:
    def __init__(self, host: Host) -> None:
        self._host = host

    def hello(self) -> Json:
        found = self._host.installation.agents
        agents = [
            agent.about.model_dump()
            | {"name": name, "missing": "" if name in found and Path(found[name]).exists() else missing(agent.about)}
            for name, agent in AGENTS.items()
        ]
        return {
            "protocol": PROTOCOL,
            "version": __version__,
            "workspace": str(self._host.workspace.root),
            "agents": agents,
            "chats": [chat.summary for chat in self._host.chats.values()],
            "recording": self._host.recording.summary,
        }

    @validate_call
    async def models(self, agent: str) -> Json:
        return {"models": [model.model_dump() for model in await self._host.models(agent)]}

    @validate_call
    async def show_defaults(self, agent: str) -> Json:
        return (await self._host.defaults(agent)).show().model_dump(mode="json")

    @validate_call
    async def plan_defaults(self, agent: str, model: str, effort: str) -> Json:
        return (await self._host.defaults(agent)).plan(model, effort).model_dump(mode="json")

    @validate_call
    async def apply_defaults(self, agent: str, model: str, effort: str, plan: str) -> Json:
        return (await self._host.defaults(agent)).apply(model, effort, plan).model_dump(mode="json")

    @validate_call
    async def restore_defaults(self, agent: str) -> Json:
        return (await self._host.defaults(agent)).restore().model_dump(mode="json")

    @validate_call
    def history(self, chat: Id) -> Json:
        return {"entries": [shown(entry) for entry in self._host.store.entries(chat)]}

    @validate_call
    def send(
        self,
        chat: Id,
        id: Id,
        text: str,
        settings: ChatSettings,
        images: tuple[str, ...] = (),
        page: AttachedPage | None = None,
        pick: Pick | None = None,
        urgent: bool = False,
    ) -> None:
        """Queues a message unless it is known already, and creates its chat with `settings` if need be."""
        host = self._host
        if host.store.entry(chat, id):
            return
        if not text.strip() and not images:
            raise UsageError("The message is empty. Write something, or attach an image.")
        kept, brief = keep_images(host.store.folder(chat), images), library.brief_for(text)
        message = ChatMessage(id=id, text=text, images=kept, page=page, pick=pick, brief=brief, urgent=urgent)
        (host.chats.get(chat) or host.add_chat(ChatRecord(id=chat, settings=settings))).send(message)

    @validate_call
    def edit(self, chat: Id, id: Id, text: str) -> None:
        self._host.chat(chat).edit(id, text)

    @validate_call
    def remove(self, chat: Id, id: Id) -> None:
        self._host.chat(chat).remove(id)

    @validate_call
    def retry(self, chat: Id, id: Id, copy: Id) -> None:
        self._host.chat(chat).retry(id, copy)

    @validate_call
    def stop(self, chat: Id) -> None:
        self._host.chat(chat).stop()

    @validate_call
    def resume(self, chat: Id) -> None:
        self._host.chat(chat).resume()

    @validate_call
    def reply(self, chat: Id, id: Id, answer: str) -> None:
        self._host.chat(chat).transcript.answer(id, answer)

    @validate_call
    def configure(self, chat: Id, settings: ChatSettings) -> None:
        self._host.chat(chat).configure(settings)

    @validate_call
    async def delete(self, chat: Id) -> Json:
        return {"remark": await self._host.delete(chat)}

    @validate_call
    def image(self, chat: Id, id: Id, file: str) -> Json:
        message = self._host.store.entry(chat, id)
        if not isinstance(message, ChatMessage) or all(image.file != file for image in message.images):
            raise NotFoundError(f"That message has no image {file}. Open the chat again.")
        return _content(self._host.store.folder(chat) / file)

    @validate_call
    def download(self, chat: Id, id: Id, file: str) -> Json:
        """Returns a file's content, but only if a tool call of this chat has named the file."""
        use = self._host.store.entry(chat, id)
        if not isinstance(use, ToolUse) or file not in use.files:
            raise RefusedError(f"{file} is no result of this chat. Open it from the workspace instead.")
        return _content(self._host.workspace.inside(file))

    @validate_call
    async def start_recording(self, title: str, page: AttachedPage) -> None:
        await self._host.free_tab(page.tab_id, None)
        await self._host.recording.start(title, page)

    async def stop_recording(self) -> None:
        await self._host.recording.stop()

    def library(self) -> Json:
        return {"briefs": [brief.model_dump() for brief in library.briefs()]}

    @validate_call
    def save_skill(self, name: str, description: str, text: str) -> None:
        library.save_skill(name, description, text)

    @validate_call
    def delete_skill(self, name: str) -> None:
        library.delete_skill(name)

    def schedules(self) -> Json:
        return {"schedules": self._host.scheduler.shown(), "playbooks": self._host.scheduler.playbooks()}

    @validate_call
    def save_schedule(self, schedule: Json) -> None:
        self._host.scheduler.save(schedule)

    @validate_call
    def delete_schedule(self, id: Id) -> None:
        self._host.scheduler.delete(id)

    @validate_call
    def run_schedule(self, id: Id) -> Json:
        return {"chat": self._host.scheduler.run_now(id).record.id}


def _content(path: Path) -> Json:
    if not path.is_file():
        raise NotFoundError(f"{path} is gone. Ask for it again.")
    if path.stat().st_size > _MOST_DOWNLOAD_BYTES:
        raise RefusedError(f"{path} is too large to pass through Chrome. Open it where it is.")
    return {"data": base64.b64encode(path.read_bytes()).decode()}
