"""Actions as values, and `perform`: the one way to do one, for the tools, the explorer, verify and replay."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from playwright.async_api import Position

from brow_use.drive import fields, keyboard, navigation, pointer, scripting, uploads, waiting
from brow_use.drive.actor import TabActor
from brow_use.drive.line_entry import finish_open_field
from brow_use.drive.outcome import Outcome
from brow_use.drive.targets import Target
from brow_use.model.step import Action


@dataclass(frozen=True)
class Navigate:
    url: str
    """A URL, or back, forward or reload."""
    timeout_ms: float = navigation.ANSWER_MS


@dataclass(frozen=True)
class Click:
    target: Target
    button: pointer.Button = "left"
    double: bool = False
    modifiers: Sequence[pointer.Modifier] = ()
    position: Position | None = None


@dataclass(frozen=True)
class Type:
    target: Target
    text: str
    submit: bool = False


@dataclass(frozen=True)
class Fill:
    """Types, selects or checks, as the field needs."""

    target: Target
    value: str | bool | list[str]


@dataclass(frozen=True)
class Select:
    target: Target
    values: Sequence[str]


@dataclass(frozen=True)
class Check:
    target: Target
    checked: bool


@dataclass(frozen=True)
class PressKey:
    key: str
    target: Target | None = None
    repeat: int = 1


@dataclass(frozen=True)
class Hover:
    target: Target


@dataclass(frozen=True)
class Scroll:
    target: Target | None
    direction: pointer.Direction | None
    pixels: int | None = None


@dataclass(frozen=True)
class Drag:
    target: Target
    onto: Target | None
    by: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class Upload:
    target: Target
    paths: Sequence[str]


@dataclass(frozen=True)
class WaitFor:
    text: str | None = None
    target: str | None = None
    url: str | None = None
    state: waiting.State = "visible"
    timeout_ms: int = 10_000


@dataclass(frozen=True)
class AnswerDialog:
    accept: bool
    text: str | None = None


@dataclass(frozen=True)
class Evaluate:
    script: str
    target: Target | None = None
    argument: object = None


@dataclass(frozen=True)
class Routine:
    """Several actions that count as one step, such as signing in or following a list through its pages."""

    title: str
    run: Callable[[TabActor], Awaitable[Outcome]]


LiveAction = (
    Navigate | Click | Type | Fill | Select | Check | PressKey | Hover | Scroll | Drag | Upload | WaitFor
    | AnswerDialog | Evaluate | Routine
)  # fmt: skip


async def perform(actor: TabActor, action: LiveAction) -> Outcome:
    """Checks the rules, acts in the actor's tab, and waits for what that sets off. It records nothing."""
    if isinstance(action, Click | Type | Fill | Select | Check):
        await finish_open_field(actor, action.target)
    elif not isinstance(action, Hover | Scroll | WaitFor):
        actor.tab.open_entry = None
    match action:
        case Navigate(url, timeout_ms):
            return await navigation.navigate(actor, url, timeout_ms=timeout_ms)
        case Click(target, button, double, modifiers, position):
            return await pointer.click(
                actor, target, button=button, count=1 + double, modifiers=modifiers, position=position
            )
        case Type(target, text, submit):
            return await fields.type_text(actor, target, text, submit=submit)
        case Fill(target, value):
            return await fields.fill(actor, target, value)
        case Select(target, values):
            return await fields.select(actor, target, values)
        case Check(target, checked):
            return await fields.set_checked(actor, target, checked)
        case PressKey():
            return await keyboard.press_key(actor, action.key, action.target, action.repeat)
        case Hover(target):
            return await pointer.hover(actor, target)
        case Scroll():
            return await pointer.scroll(actor, action.target, action.direction, action.pixels)
        case Drag(target, onto, by):
            return await pointer.drag(actor, target, onto, by)
        case Upload(target, paths):
            return await uploads.upload(actor, target, paths)
        case WaitFor():
            return await waiting.wait_for(actor, **vars(action))
        case AnswerDialog():
            return await waiting.answer_dialog(actor, action.accept, action.text)
        case Evaluate():
            return await scripting.evaluate(actor, action.script, action.target, action.argument)
        case Routine():
            return await action.run(actor)


def repeat_of(recorded: Action, target: Target | None = None) -> LiveAction:
    """Returns the action that repeats a recorded one, on its own control unless another target is given."""
    target, value = target or recorded.control, recorded.value or ""
    if recorded.kind == "scroll":
        return Scroll(target, "bottom")
    if target is None or recorded.kind == "press_key":
        return PressKey(value, target)
    repeats: dict[str, LiveAction] = {
        "hover": Hover(target),
        "type": Type(target, value, recorded.submit),
        "select": Select(target, value.split("\n")),
        "check": Check(target, value != "false"),
    }
    how = value.split("+")
    return repeats.get(recorded.kind, Click(target, "right" if "right" in how else "left", "double" in how))


def title_of(action: LiveAction) -> str:
    """Returns the action's title in the trace viewer. It leaves out typed text, which may be a secret."""
    if isinstance(action, Routine):
        return action.title
    subject = action.url if isinstance(action, Navigate) else getattr(action, "target", None)
    verbs = {Type: "type in", Select: "select in", Upload: "upload to", PressKey: "press a key in", WaitFor: "wait for"}
    verb = (
        "answer the dialog"
        if isinstance(action, AnswerDialog)
        else verbs.get(type(action), type(action).__name__.lower())
    )
    return f"{verb} {subject}" if subject else verb.removesuffix(" in").removesuffix(" for")
