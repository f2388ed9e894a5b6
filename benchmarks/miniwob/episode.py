"""One MiniWoB task, as a solver sees it: the instruction, the tools and their replies."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from mcp import Client

from benchmarks.serving import ToolFailedError, call

_START = "Math.seedrandom('{seed}'); core.EPISODE_MAX_TIME = 120000; core.startEpisodeReal(); core.getUtterance()"
_SCORE = "WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : 0"
_TOOLS = frozenset(
    {"snapshot", "click", "type", "fill_form", "select", "press_key", "hover", "scroll", "drag", "wait_for"}
)


class Episode:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.goal = ""
        self.page = ""
        """The snapshot, as last read."""

    async def start(self, url: str, seed: int) -> None:
        await self._permitting("navigate", url=url)
        instruction = _unfenced(await call(self._client, "evaluate", script=_START.format(seed=seed)))
        self.goal = instruction.replace('\\"', '"')
        await self.look()

    async def score(self) -> float:
        return float(_unfenced(await call(self._client, "evaluate", script=_SCORE)))

    async def look(self) -> str:
        self.page = _unfenced(await self.use("snapshot", maxChars=0))
        return self.page

    def asked(self, pattern: str) -> tuple[str, ...]:
        """The groups of a pattern in the instruction."""
        return groups(pattern, self.goal)

    def refs(self, before: str) -> list[str]:
        """Each ref that follows the pattern `before`, and perhaps a hint."""
        return [found["ref"] for found in re.finditer(rf"(?:{before})(?: \([^@\n]*\))? (?P<ref>@e\d+)", self.page)]

    def ref(self, before: str, nth: int = 0) -> str:
        if not (found := self.refs(before)):
            raise LookupError(f"{before} is not on the page")
        return found[nth]

    async def click(self, before: str, nth: int = 0) -> None:
        await self.act("click", target=self.ref(before, nth))

    async def type(self, before: str, text: str, nth: int = 0) -> None:
        await self.act("type", target=self.ref(before, nth), text=text)

    async def submit(self) -> None:
        await self.use("click", target=self.ref('button "Submit"'))

    async def act(self, tool: str, /, **arguments: Any) -> None:
        """A script cannot piece changes together as a model does, and so reads the page again."""
        await self.use(tool, **arguments)
        await self.look()

    async def use(self, tool: str, /, **arguments: Any) -> str:
        """A solver gets no script, no markup and no selector: only what a snapshot shows, and its refs."""
        targets = [arguments[name] for name in ("target", "to") if name in arguments]
        if tool not in _TOOLS or not all(re.fullmatch(r"@e\d+", target) for target in targets):
            raise ValueError(f"A solver may not call {tool} with {arguments}.")
        return await self._permitting(tool, **arguments)

    async def _permitting(self, tool: str, /, **arguments: Any) -> str:
        """Some tasks ask to delete or to buy. The task is the user's word, which `permit` passes on."""
        try:
            return await call(self._client, tool, **arguments)
        except ToolFailedError as error:
            if not (asked := re.search(r'permit\(target="(.*?)"\)', str(error))):
                raise
        await call(self._client, "permit", target=asked[1])
        return await call(self._client, tool, **arguments)


Solver = Callable[[Episode], Awaitable[None]]
SOLVERS: dict[str, Solver] = {}


def solves(*tasks: str) -> Callable[[Solver], Solver]:
    def register(solver: Solver) -> Solver:
        SOLVERS.update(dict.fromkeys(tasks, solver))
        return solver

    return register


def named(name: str, role: str = "") -> str:
    """A pattern for the control with exactly this name."""
    return f'{role} "{re.escape(name)}"'


def groups(pattern: str, text: str) -> tuple[str, ...]:
    if not (found := re.search(pattern, text, re.MULTILINE)):
        raise LookupError(f"{pattern} is not in {text[:200]!r}")
    return found.groups()


def _unfenced(reply: str) -> str:
    return reply.partition("<page>\n")[2].rpartition("\n</page>")[0]
