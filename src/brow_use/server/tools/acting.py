"""Tools that act on a page."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from brow_use.model.errors import BrowUseError, UsageError
from brow_use.server.arguments import MaxChars
from brow_use.server.call import REPLY_LIMIT, Call
from brow_use.server.registry import Arguments, tool

if TYPE_CHECKING:
    from brow_use.drive.outcome import Outcome


class FieldValue(Arguments):
    target: str
    value: bool | str | list[str]


def _reply(call: Call, verb: str, outcome: "Outcome") -> str:
    from brow_use.drive.rules import describe

    control = outcome.action.control
    return call.replies.after(outcome, f"{verb} {describe(control)}." if control else "")


@tool("browser")
async def navigate(call: Call, url: str, max_chars: MaxChars = REPLY_LIMIT) -> str:
    """Open a URL (or a /path of the current site), or go "back", "forward" or "reload". Returns the snapshot."""
    from brow_use.drive import actions

    outcome = await call.driver.act(actions.Navigate(url))
    return call.replies.after(outcome, whole=not outcome.downloads, max_chars=max_chars)


@tool("browser")
async def click(
    call: Call,
    target: Annotated[str, Field(description="A ref such as @e12, or a Playwright selector")],
    double: bool = False,
    button: Literal["left", "right", "middle"] = "left",
    modifiers: list[Literal["Alt", "Control", "Meta", "Shift"]] | None = None,
    x: Annotated[float | None, Field(description="With y: pixels from the element's top left")] = None,
    y: float | None = None,
) -> str:
    """Click an element. Waits for what that sets off, and returns what changed."""
    from playwright.async_api import Position

    from brow_use.drive import actions

    if (x is None) != (y is None):
        raise UsageError("Give both x and y, or neither.")
    position = None if x is None or y is None else Position(x=x, y=y)
    outcome = await call.driver.act(actions.Click(target, button, double, modifiers or (), position))
    return _reply(call, "Clicked", outcome)


@tool("browser", name="type")
async def type_text(
    call: Call, target: str, text: str, submit: Annotated[bool, Field(description="Press Enter afterwards")] = False
) -> str:
    """Replace a field's text; fails unless the field keeps it. Also for editors, sliders and dates (2026-03-31).
    {secret:NAME} types a secret that you never see."""
    from brow_use.drive import actions

    outcome = await call.driver.act(actions.Type(target, text, submit))
    return _reply(call, "Typed in", outcome)


@tool("browser")
async def fill_form(
    call: Call,
    fields: Annotated[list[FieldValue], Field(min_length=1)],
    submit: Annotated[str | None, Field(description="A target to click afterwards")] = None,
) -> str:
    """Fill several fields in order: text for a text field, an option for a select, true or false for a checkbox or
    radio. Submits only if all still hold their values."""
    from brow_use.aria.quoting import counted
    from brow_use.drive import actions
    from brow_use.drive.fields import confirm_form

    outcomes: list[Outcome] = []
    is_confirmed = False
    try:
        for field in fields:
            outcomes.append(await call.driver.act(actions.Fill(field.target, field.value)))
        if entries := [outcome.entry for outcome in outcomes if outcome.entry]:
            outcomes[-1].notes += await confirm_form(await call.driver.actor(), entries)
        is_confirmed = True
        if submit:
            outcomes.append(await call.driver.act(actions.Click(submit)))
    except BrowUseError as error:
        # A click that failed may have reached the app all the same. Its own error says what is known.
        unsent = ", and did not submit" if submit and not is_confirmed else ""
        raise BrowUseError(f"Filled {len(outcomes)} of {len(fields)} fields{unsent}. {error}") from None
    *earlier, last = outcomes
    for outcome in reversed(earlier):
        last.absorb(outcome)
    return call.replies.after(last, f"Filled {counted(len(fields), 'field')}{' and submitted' * bool(submit)}.")


@tool("browser")
async def select(
    call: Call, target: str, value: Annotated[str | list[str], Field(description="The option's text, or several")]
) -> str:
    """Choose in a native or custom select, list box or autocomplete: opens it, searches or scrolls, and picks the
    option. It replaces earlier choices."""
    from brow_use.drive import actions

    values = [value] if isinstance(value, str) else value
    return _reply(call, "Chose in", await call.driver.act(actions.Select(target, values)))


@tool("browser")
async def press_key(
    call: Call, key: str, target: str | None = None, repeat: Annotated[int, Field(ge=1, le=500)] = 1
) -> str:
    """Press a key or a chord (Enter, Escape, ArrowDown, Control+A), in the target or where the focus is."""
    from brow_use.drive import actions

    outcome = await call.driver.act(actions.PressKey(key, target, repeat))
    return call.replies.after(outcome, f"Pressed {outcome.action.value}.")


@tool("browser")
async def hover(call: Call, target: str) -> str:
    """Move the pointer onto an element, to open its menu or tooltip."""
    from brow_use.drive import actions

    return _reply(call, "Pointing at", await call.driver.act(actions.Hover(target)))


@tool("browser")
async def scroll(
    call: Call,
    target: str | None = None,
    direction: Literal["down", "up", "left", "right", "top", "bottom"] | None = None,
    pixels: Annotated[int | None, Field(gt=0, description="Default: one screenful")] = None,
) -> str:
    """Scroll the open dialog or the page, or the panel that holds the target; a target alone is brought into view.
    Needed only for content that loads on scrolling: snapshots and clicks reach the rest."""
    from brow_use.drive import actions

    return call.replies.after(await call.driver.act(actions.Scroll(target, direction, pixels)))


@tool("browser")
async def drag(call: Call, target: str, to: str | None = None, dx: float = 0, dy: float = 0) -> str:
    """Drag an element onto the target `to`, or by dx and dy pixels, or both."""
    from brow_use.drive import actions

    return _reply(call, "Dragged", await call.driver.act(actions.Drag(target, to, (dx, dy))))


@tool("browser")
async def upload(call: Call, target: str, paths: list[str]) -> str:
    """Give files of the workspace to a file field, or to the button that opens the file chooser."""
    from brow_use.drive import actions

    return call.replies.after(await call.driver.act(actions.Upload(target, paths)))


@tool("browser", reads_only=True)
async def wait_for(
    call: Call,
    text: str | None = None,
    target: str | None = None,
    state: Literal["visible", "hidden", "enabled", "attached", "detached"] = "visible",
    url: Annotated[str | None, Field(description="Part of the URL, or a glob")] = None,
    timeout: Annotated[int, Field(gt=0, le=110_000, description="ms")] = 10_000,
) -> str:
    """Wait until a text or a target is in a state, or the URL matches. Only for slow things: actions wait by
    themselves."""
    from brow_use.drive import actions

    outcome = await call.driver.act(actions.WaitFor(text, target, url, state, timeout))
    return call.replies.after(outcome, "Done waiting.")


@tool("browser")
async def handle_dialog(
    call: Call, accept: bool, text: Annotated[str | None, Field(description="For a prompt")] = None
) -> str:
    """Answer the browser's own alert, confirm or prompt."""
    from brow_use.drive import actions
    from brow_use.policy.credentials import secret_field_name

    dialog = (await call.driver.actor()).tab.dialog
    if dialog and text and secret_field_name([dialog.message], text):
        call.state.masker.learn(text)
    outcome = await call.driver.act(actions.AnswerDialog(accept, text))
    return call.replies.after(outcome, "Accepted." if accept else "Dismissed.")


@tool("browser", needs_user=True)
async def permit(call: Call, target: Annotated[str, Field(description="As the refusal gave it")]) -> str:
    """Allow one action that deletes, deactivates or pays, with its "Are you sure?". Call it only when the user asked
    for just that."""
    from brow_use.drive.rules import is_request, key_of

    actor = await call.driver.actor()
    if target == "dialog" or is_request(target):
        actor.rules.permit(target)
        return f"Permitted, once: {target}."
    element = await actor.find(target)
    actor.rules.permit(key_of(element.control))
    return f"Permitted, once: {element}."
