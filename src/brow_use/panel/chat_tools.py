"""The tools that only a chat has. They are declared as `browser` tools because those run on the host's own loop."""

import json
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from brow_use.model.errors import NotFoundError, UsageError
from brow_use.panel import library
from brow_use.panel.records import Ask, ChatRecord
from brow_use.panel.transcript import Transcript
from brow_use.server.call import Call
from brow_use.server.registry import Tool

if TYPE_CHECKING:
    from brow_use.panel.scheduler import Scheduler


def chat_tools(chat: ChatRecord, transcript: Transcript, scheduler: "Scheduler") -> list[Tool]:
    """Returns a chat's own tools. A chat that a schedule started gets neither `schedules` nor `skills`."""

    async def ask_user(_call: Call, question: str, options: list[str] | None = None, multiple: bool = False) -> str:
        """Ask the user a question, and wait for the answer. They can pick from the options, or type their own."""
        answer = await transcript.ask(Ask(kind="question", text=question, options=options or [], multiple=multiple))
        return "The user did not answer." if answer is None else f"The user answered: {answer}"

    async def schedules(
        _call: Call,
        action: Literal["list", "save", "delete"] = "list",
        id: Annotated[str | None, Field(description="save: replace this one")] = None,
        name: str | None = None,
        prompt: str = "",
        playbook: Annotated[str, Field(description="In the place of a prompt: a file in output/playbook")] = "",
        times: Annotated[list[str] | None, Field(description="Local times, as 07:30")] = None,
        days: Annotated[list[int] | None, Field(description="0 is Monday; every day by default")] = None,
    ) -> str:
        """List, save or delete what runs at set times while Chrome is open, each time in a chat of its own."""
        if action == "save":
            given = {"id": id, "name": name, "prompt": prompt, "playbook": playbook, "times": times, "days": days}
            # One that the user turned off stays off. `unattended` is not kept: they gave it for the old prompt.
            enabled = next((old.enabled for old in scheduler.all() if old.id == id), True)
            stated = {key: value for key, value in given.items() if value}
            scheduler.save(stated | {"settings": chat.settings, "enabled": enabled})
        elif action == "delete":
            scheduler.delete(id or "")
        fields = {"id", "name", "prompt", "playbook", "times", "days", "enabled"}
        return "\n".join(json.dumps(each.model_dump(include=fields)) for each in scheduler.all()) or "No schedules."

    async def skills(
        _call: Call,
        action: Literal["list", "read", "save", "delete"] = "list",
        name: str | None = None,
        description: str = "",
        text: Annotated[str, Field(description="save: the instructions; $ARGUMENTS takes the user's words")] = "",
    ) -> str:
        """List, read, save or delete the skills in the user's library: instructions that they call with /name."""
        if action != "list" and not name:
            raise UsageError("Say which skill, with name.")
        if action == "read":
            if found := next((skill for skill in library.skills() if skill.name == name), None):
                return found.text
            raise NotFoundError(f"There is no skill {name}. List the skills first.")
        if action == "save":
            library.save_skill(name or "", description, text)
        elif action == "delete":
            library.delete_skill(name or "")
        return "\n".join(f"{skill.name}: {skill.description}" for skill in library.skills()) or "No skills."

    asking = Tool("ask_user", "browser", ask_user, reads_only=True)
    managing = [Tool("schedules", "browser", schedules, False), Tool("skills", "browser", skills, False)]
    return [asking] if chat.schedule else [asking, *managing]
