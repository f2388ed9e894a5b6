"""The one way into a tool: checks the arguments, takes the lock, masks and caps the reply, words the errors."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from brow_use.model.errors import BrowUseError, UsageError
from brow_use.server.call import REPLY_LIMIT, Call, State
from brow_use.server.registry import Reply, Tool, all_tools
from brow_use.workspace.files import explain

_log = logging.getLogger(__name__)
_ERROR_LIMIT = 4000


@dataclass(frozen=True)
class Result:
    reply: Reply
    is_error: bool = False


class Dispatcher:
    def __init__(self, state: State) -> None:
        self.tools = all_tools()
        self.workspace = state.workspace
        self._state = state
        self._browser_lock = asyncio.Lock()
        self._running: set[asyncio.Task[Result]] = set()

    async def call(
        self, name: str, arguments: Mapping[str, Any], progress: Callable[[int, int | None, str], None]
    ) -> Result:
        # In a task of its own, a cancelled call is cancelled only once, and so can still save its work.
        work = asyncio.create_task(self._call(name, arguments, progress))
        self._running.add(work)
        work.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            work.cancel()
            raise

    async def _call(
        self, name: str, arguments: Mapping[str, Any], progress: Callable[[int, int | None, str], None]
    ) -> Result:
        try:
            tool = self._tool(name)
            checked = _checked(tool, arguments)
            result = await self._run(tool, Call(self._state, progress), checked)
        except BrowUseError as error:
            return self._error(str(error))
        except OSError as error:
            return self._error(f"{name} failed: {error}. {self.workspace.warning or 'Fix that and try again.'}")
        except Exception as error:
            _log.exception("%s failed", name)
            return self._error(
                f"{name} failed unexpectedly, so its outcome is unknown: {type(error).__name__}: {error}"
            )
        reply = result if isinstance(result, Reply) else Reply(result)
        # A tool that takes maxChars pages through its own reply.
        limit = None if "max_chars" in checked else REPLY_LIMIT
        return Result(Reply(self._fit_to_send(self._state.masker.url(reply.text), limit), reply.jpegs))

    async def close(self) -> None:
        for work in self._running:
            if not work.cancelling():
                work.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        if self._state.started_driver:
            await self._state.started_driver.close()

    async def _run(self, tool: Tool, call: Call, arguments: dict[str, Any]) -> Any:
        if tool.kind == "browser":
            async with self._browser_lock:
                result = await tool.function(call, **arguments)
                await self._learn_cookies()
                return result

        def work() -> Any:
            if tool.kind == "file":
                from brow_use.record.recovery import recover

                recover(call.workspace)
            return tool.function(call, **arguments)

        return await asyncio.to_thread(work)

    async def _learn_cookies(self) -> None:
        """Gives the browser's cookies to the masker, since a page may repeat one in a link or in its text."""
        from brow_use.drive.page_secrets import learn_cookies

        driver = self._state.started_driver
        browser = driver.pool.in_use if driver else None
        # An open dialog holds back every call to its tab.
        if browser and browser.is_alive and not any(tab.dialog for tab in browser.tabs):
            await learn_cookies(browser, self._state.masker)

    def _tool(self, name: str) -> Tool:
        if name not in self.tools:
            raise UsageError(
                f"There is no tool {name}. The nearest: {', '.join(get_close_matches(name, self.tools, 3, 0))}."
            )
        return self.tools[name]

    def _error(self, message: str) -> Result:
        driver = self._state.started_driver
        notices = driver.pool.in_use.take_notices() if driver and driver.pool.in_use else []
        return Result(Reply(self._fit_to_send("\n".join([*notices, message]), _ERROR_LIMIT)), is_error=True)

    def _fit_to_send(self, text: str, limit: int | None) -> str:
        driver = self._state.started_driver
        warnings = driver.take_warnings() if driver else []
        return _capped(self._state.masker.text("\n".join([*warnings, text])), limit)


def _checked(tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    known = list(tool.schema.get("properties", {}))
    takes = f"It takes: {', '.join(known)}." if known else "It takes none."
    if unknown := [name for name in arguments if name not in known]:
        raise UsageError(f"{tool.name} has no argument {', '.join(unknown)}. {takes}")
    try:
        return dict(
            tool.arguments.model_validate({name: value for name, value in arguments.items() if value is not None})
        )
    except ValidationError as error:
        raise UsageError(f"Bad arguments for {tool.name}: {explain(error)}. {takes}") from None


def _capped(text: str, limit: int | None) -> str:
    text = text.encode("utf-8", "replace").decode()
    if limit is None or len(text) < limit:
        return text
    kept = text[: limit - 120]
    closing = "\n</page>" if kept.rfind("<page>\n") > kept.rfind("\n</page>") else ""
    return f"{kept}{closing}\nCut: {len(text) - len(kept)} more characters. Ask for less at a time."
