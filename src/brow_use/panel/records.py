"""What the host stores, and shows to the panel."""

import secrets
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from brow_use.bridge.tabs import Pick
from brow_use.model.record import Record, now

Json = dict[str, Any]
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9-]{0,63}$")]
"""An id that is safe to use as a file name."""
Choice = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^([\w@][\w.:/@\[\]=+~ -]{0,199})?$")]
"""A text that is safe as the value of a CLI's flag. An empty one leaves the choice to the CLI."""


def new_id() -> str:
    return secrets.token_hex(8)


class ChatSettings(Record):
    agent: str
    model: Choice = ""
    effort: Choice = ""
    tier: Choice = ""
    scope: Literal["browser", "full"] = "browser"


class ChatRecord(Record):
    id: Id
    title: str = ""
    settings: ChatSettings
    session: str = ""
    """The agent's own name for the conversation."""
    paused: bool = False
    running: bool = False
    """Whether a turn is running. It is stored, so that the next host knows of a turn that was cut off."""
    schedule: str = ""
    """The id of the schedule that started it."""
    unattended: bool = False
    """Whether its schedule lets it change pages without asking."""
    updated_at: str = Field(default_factory=now)


class AttachedPage(Record):
    tab_id: int
    title: str = ""
    url: str = ""


class Image(Record):
    file: str
    """The file's name in the chat's folder."""
    media_type: str


class Brief(Record):
    """A command or a skill, as it read when the message was written."""

    name: str
    kind: Literal["command", "skill"]
    description: str = ""
    hint: str = ""
    text: str
    barred: list[str] = []
    """Tools that are refused during its turn."""


class _Entry(Record):
    id: Id = Field(default_factory=new_id)
    position: int = 0
    """The entry's position in the chat, which the store assigns."""


class ChatMessage(_Entry):
    """A user's message. `sending` is stored before the agent gets any of it, and no state leads back to `waiting`."""

    kind: Literal["message"] = "message"
    state: Literal["waiting", "sending", "sent", "unconfirmed", "removed"] = "waiting"
    text: str
    images: list[Image] = []
    page: AttachedPage | None = None
    pick: Pick | None = None
    brief: Brief | None = None
    playbook: str = ""
    """The playbook to replay instead of running a turn of the agent."""
    urgent: bool = False
    """Whether it goes first, even from a paused queue."""
    failed: bool = False
    """Whether its turn failed or was cut off."""


class TextEntry(_Entry):
    kind: Literal["text"] = "text"
    text: str = ""


class ToolUse(_Entry):
    kind: Literal["tool"] = "tool"
    name: str
    summary: str = ""
    arguments: str = ""
    state: Literal["running", "done", "failed", "denied", "unknown"] = "running"
    output: str = ""
    files: list[str] = []
    """Results to download, relative to the workspace."""


class Ask(_Entry):
    """A question for the user. An approval takes only one of its options for an answer."""

    kind: Literal["approval", "question"]
    text: str
    detail: str = ""
    options: list[str] = []
    multiple: bool = False
    state: Literal["open", "answered", "expired"] = "open"
    answer: str = ""


class Notice(_Entry):
    kind: Literal["notice"] = "notice"
    tone: Literal["info", "error"] = "info"
    text: str


Entry = Annotated[ChatMessage | TextEntry | ToolUse | Ask | Notice, Field(discriminator="kind")]


class Schedule(Record):
    id: Id = Field(default_factory=new_id)
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
    prompt: str = ""
    playbook: str = ""
    times: list[Annotated[str, StringConstraints(pattern=r"^([01]\d|2[0-3]):[0-5]\d$")]] = Field(min_length=1)
    """The times of day at which it runs, on the local clock."""
    days: list[Annotated[int, Field(ge=0, le=6)]] = Field(default=[0, 1, 2, 3, 4, 5, 6], min_length=1)
    """The weekdays on which it runs, where 0 is Monday."""
    settings: ChatSettings
    enabled: bool = True
    unattended: bool = False
    due: float = 0
    """The next time, in seconds since the epoch."""
    last_chat: str = ""
