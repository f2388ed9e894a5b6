"""During an instruction and from the shell, a script may click only what a click could. Requests may look harmless."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from playwright.async_api import Error, Frame

from brow_use.aria.render import label
from brow_use.browser import scripts
from brow_use.drive.actor import TabActor
from brow_use.drive.rules import AccessLevel
from brow_use.model.errors import RefusedError
from brow_use.model.tree import Node
from brow_use.policy.meaning import judge_control
from brow_use.policy.verdict import Effect


@dataclass(frozen=True)
class ScriptGuard:
    actor: TabActor
    frames: list[Frame]

    @classmethod
    async def around_scripts(cls, actor: TabActor) -> Self:
        """Guards the page against a script's clicks, until the next real click or key."""
        if actor.rules.access is not AccessLevel.NO_DESTROYING and not actor.guards_scripts:
            return cls(actor, [])
        page = (await replace(actor, detail=True).read()).page
        allowed: dict[Frame, list[int]] = {frame: [] for frame in actor.tab.page.frames if frame.url}
        for control in page.controls if page else ():
            held = actor.tab.refs.get(control.ref)
            if held and judge_control(control, actor.tab.page.url).effect < Effect.DESTROY:
                allowed.setdefault(held.frame, []).append(held.local_id)
        for frame, numbers in allowed.items():
            with suppress(Error):
                await scripts.call(frame, "guardScripts", numbers)
        return cls(actor, list(allowed))

    async def check(self) -> None:
        for frame in self.frames if not self.actor.tab.dialog else ():
            with suppress(Error):
                if stopped := await scripts.call(frame, "stoppedByGuard"):
                    raise RefusedError(
                        f"Refused: the script's click on {label(Node.model_validate(stopped[0]))}. The rest of it ran. "
                        "Here a script may click only controls that are in view and harmless. Use click for any other."
                    )
