"""Runs a caller's script in the page."""

import json
import re
from contextlib import nullcontext

from playwright.async_api import Error

from brow_use.aria.quoting import quoted
from brow_use.browser.launch import first_line
from brow_use.drive.actor import TabActor
from brow_use.drive.outcome import Outcome
from brow_use.drive.page_secrets import is_asked_for_by_name, without_credentials
from brow_use.drive.script_guard import ScriptGuard
from brow_use.drive.targets import Target
from brow_use.model.errors import ActionError
from brow_use.model.step import Action
from brow_use.policy.embedded import in_embedded

_SCRIPT_SECONDS = 30


def _as_own_task(script: str) -> str:
    """Keeps what the script sets off from being put down to a timer of the page that ran just before it."""
    is_declaration = re.match(r"\s*(async\s*)?function[\s(]", script)  # Playwright brackets it only at the very start.
    return 'void globalThis[Symbol.for("brow-use")]?.endTurn();\n' + (f"({script}\n)" if is_declaration else script)


async def evaluate(actor: TabActor, script: str, target: Target | None = None, argument: object = None) -> Outcome:
    """Runs an expression or a function. A function gets the target's element, if any, and then `argument`."""
    actor.require_no_dialog()
    element = await actor.find(target) if target else None
    actor.rules.begin_action()
    if actor.tab.is_live and element:
        actor.rules.check_entry(element.control, is_live=True)
    in_embedded(script, actor.masker.learn_from)
    actor.before_secret()
    values: list[object] = []
    guard = await ScriptGuard.around_scripts(actor)

    async def work() -> None:
        running = (element.handle if element else actor.tab.page).evaluate(_as_own_task(script), argument)
        try:
            values.append(await actor.tab.unless_dialog(running, _SCRIPT_SECONDS))
        except Error as error:
            if actor.tab.is_gone:
                raise
            if "context was destroyed" not in error.message:
                raise ActionError(f"The script failed: {quoted(first_line(error), 500)}") from None

    action = Action(kind="evaluate", control=element and element.control, value=actor.masker.text(script))
    watching = actor.browser.interceptor.script_requests.running(actor.tab) if actor.guards_scripts else nullcontext()
    async with actor.failing_clearly("The script"), watching:
        outcome = await actor.perform(action, work())
    await guard.check()
    if values:
        [value] = values
        try:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
        except ValueError:
            raise ActionError("The script ran, but its result refers to itself. Return plain data.") from None
        if is_asked_for_by_name(script, text):
            actor.masker.learn_token(text)
        if actor.masker.knows(text) and re.search(r"pass|\.value\b", script, re.IGNORECASE):
            outcome.result = actor.masker.label(text)
        else:
            kind = "text/html" if text.lstrip().startswith("<") else "application/json"
            outcome.result = await without_credentials(actor, text, kind, script=script)
    return outcome
