"""Waits for the page, and answers its dialogs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from playwright.async_api import Error

from brow_use.aria.quoting import quoted
from brow_use.browser import scripts
from brow_use.browser.launch import first_line
from brow_use.browser.refs import REF
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.model.errors import ActionError, NotFoundError, UsageError
from brow_use.model.step import Action
from brow_use.policy.patterns import matches

State = Literal["visible", "hidden", "enabled", "attached", "detached"]
_POLL_SECONDS = 0.04


async def wait_for(
    actor: TabActor,
    *,
    text: str | None = None,
    target: str | None = None,
    url: str | None = None,
    state: State = "visible",
    timeout_ms: int = 10_000,
) -> Outcome:
    """Waits for a text or a target to reach `state`, and for the page's URL to match `url`."""
    actor.require_no_dialog()
    page = actor.tab.page
    conditions: dict[str, Callable[[], Awaitable[bool]]] = {}
    if text:
        conditions[f"the text {quoted(text, 80)} to be {state}"] = lambda: _matches_in_state(actor, "", text, state)
    if target and REF.fullmatch(target):
        conditions[f"{target} to be {state}"] = lambda: _ref_in_state(actor, target, state)
    elif target:
        conditions[f"{target} to be {state}"] = lambda: _matches_in_state(actor, target, "", state)
    if url:

        async def arrived() -> bool:
            return matches(url, page.url)

        conditions[f"the URL to match {url}"] = arrived
    if not conditions:
        raise UsageError("Say what to wait for: a text, a target or a url.")

    async def work() -> None:
        deadline = time.monotonic() + timeout_ms / 1000
        for what, holds in conditions.items():
            while not await holds():
                if time.monotonic() > deadline:
                    raise ActionError(
                        f"Waited {timeout_ms / 1000:g} s in vain for {what}. Take a snapshot to see the page."
                    )
                await asyncio.sleep(_POLL_SECONDS)

    selector = target or (f"text={text}" if text else None)
    return await actor.perform(Action(kind="wait_for", value=selector and f"{state} {selector}", url=url or ""), work())


async def answer_dialog(actor: TabActor, accept: bool, text: str | None = None) -> Outcome:
    dialog = actor.tab.dialog
    if dialog is None:
        raise NotFoundError("No dialog of the browser's is open. One that the page draws itself has buttons to click.")
    actor.rules.begin_action(may_confirm=True)
    if accept and dialog.type in ("confirm", "prompt"):
        actor.rules.check_confirm(dialog.message)
    answer = dialog.default_value if text is None else actor.with_secrets(text, actor.tab.page.url)
    actor.tab.dialog = None
    value = "dismiss" if not accept else "accept" if text is None else f"accept {actor.masker.text(text)}"
    return await actor.perform(
        Action(kind="handle_dialog", value=value), dialog.accept(answer) if accept else dialog.dismiss()
    )


async def _matches_in_state(actor: TabActor, selector: str, text: str, state: State) -> bool:
    found = False
    for frame in actor.tab.page.frames:
        live = frame.locator(selector) if selector else frame.get_by_text(text)
        if state not in ("attached", "detached"):
            live = live.filter(visible=True)
        if state == "enabled":
            live = live.and_(frame.locator(":not(:disabled):not([aria-disabled=true])"))
        try:
            found = found or bool(frame.url and await scripts.untraced(frame, live.count))
        except Error as error:
            if "selector" in first_line(error):
                raise UsageError(
                    f"{selector} is neither a ref nor a Playwright selector ({first_line(error)})."
                ) from None
            if frame.parent_frame is None:  # Between two pages, nothing is known yet.
                return False
    return found != (state in ("hidden", "detached"))


async def _ref_in_state(actor: TabActor, ref: str, state: State) -> bool:
    if state in ("hidden", "detached"):
        with suppress(NotFoundError):
            return not (await actor.finder.find(ref)).seen.visible and state == "hidden"
        return True
    seen = (await actor.finder.find(ref)).seen
    return state == "attached" or (seen.visible and not (state == "enabled" and seen.disabled))
