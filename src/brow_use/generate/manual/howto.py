"""Turns a guided run into numbered steps with screenshots."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from brow_use.generate.manual.markdown import address, bold, escape, sentence
from brow_use.generate.manual.pictures import Callout, MarkedScreenshot, box_on
from brow_use.generate.manual.source import ManualSource
from brow_use.generate.manual.wording import word_action
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Box
from brow_use.model.step import Step
from brow_use.text.labels import one_line


@dataclass(frozen=True)
class Guide:
    file: str
    title: str
    source: ManualSource | str
    """The run, or the page as it was last generated where the run is not at hand."""


@dataclass
class Instruction:
    number: int
    text: str
    picture: MarkedScreenshot | None = None
    """The screenshot that follows the instruction. It also marks the earlier instructions that have none."""


@dataclass
class HowTo:
    instructions: list[Instruction] = field(default_factory=list)
    result: MarkedScreenshot | None = None
    confirmation: str = ""
    """What the app answered to the last change."""
    last_screen: str | None = None
    screens: list[str] = field(default_factory=list)
    """The screen on which each instruction is carried out."""


def task_of(app_map: AppMap) -> str:
    return sentence(one_line(app_map.intent or "", 160).rstrip(".")) or "The recorded task"


def how_to(source: ManualSource, screens: Mapping[str, Screen], *, tells_login: bool) -> HowTo:
    """Returns the instructions for a run, without the steps that failed and those that only an agent takes.

    `screens` give the names to use. Unless it `tells_login`, signing in is one instruction.
    """
    guide, steps, run = HowTo(), source.pictured, source.app_map.session_id
    done = _without_failed_tries([step for step in steps.values() if not step.error and word_action(step.action)])
    if not tells_login and (skipped := _login_steps(done, steps, screens)):
        guide.instructions.append(Instruction(1, f"Open {address(source.app_map.app.url)} and sign in."))
        done = done[skipped:]
    sharing: list[tuple[Instruction, Step]] = []
    for step, following in zip(done, [*done[1:], None], strict=False):
        before, answer = steps.get(step.from_step_id or 0), _answer(step, steps)
        # The next screen may come in a popup, or be the one behind a popup that has closed.
        is_on_screen = before is not None and step.screen_id in (None, before.screen_id)
        shown = steps.get(following.from_step_id or 0, step) if following and is_on_screen else step
        instruction = Instruction(len(guide.instructions) + 1, _text(step, before, screens.get(shown.screen_id or "")))
        if answer and step is not done[-1]:
            instruction.text += f" The app answers: “{escape(answer, 200)}”"
        guide.confirmation = answer
        guide.instructions.append(instruction)
        guide.screens += [before.screen_id] if before and before.screen_id else []
        if not (before and before.screenshot and _box(before, step)):
            sharing = []
            continue
        # The fields of a form share the screenshot that shows them filled in.
        is_same_view = sharing and sharing[-1][1].screen_id == before.screen_id and _fills(sharing[-1][1])
        if is_same_view and all(_box(before, earlier) for _, earlier in sharing):
            sharing[-1][0].picture = None
        else:
            sharing = []
        sharing.append((instruction, step))
        marks = tuple(Callout(box, told.number) for told, taken in sharing if (box := _box(before, taken)))
        instruction.picture = MarkedScreenshot(run, before.screenshot, marks, is_cropped=True)
    ending = [step for step in steps.values() if step.screenshot and not step.error]
    # A toast may be gone by the time of the last screenshot.
    telling = [step for step in ending if guide.confirmation in (message.text for message in step.messages)]
    if last := next(reversed(telling or ending), None):
        guide.result, guide.last_screen = MarkedScreenshot(run, last.screenshot or ""), last.screen_id
    return guide


def _without_failed_tries(steps: list[Step]) -> list[Step]:
    """Leaves out a click that the app answered with an error, where the same control was used again later."""

    def is_retried(index: int, step: Step) -> bool:
        control = step.action.control
        later = (other.action.control for other in steps[index + 1 :])
        is_refused = step.action.kind == "click" and any(message.kind == "error" for message in step.messages)
        return bool(is_refused and control and any(other and other.id == control.id for other in later))

    return [step for index, step in enumerate(steps) if not is_retried(index, step)]


def _login_steps(done: list[Step], steps: dict[int, Step], screens: Mapping[str, Screen]) -> int:
    """Counts the steps at the start that only open the app and sign in, unless they are all that there is."""
    logins = {key for key, screen in screens.items() if screen.is_login}
    count = 0
    for index, step in enumerate(done):
        before = steps.get(step.from_step_id or 0)
        if before and before.screen_id in logins:
            count = index + 1
        elif step.screen_id not in logins:
            return count
    return 0


def _answer(step: Step, steps: dict[int, Step]) -> str:
    """Returns the message that followed a step, also one that came only while the agent waited."""
    has_written = any(request.method != "GET" for request in step.requests)
    shown, last = list(step.messages), step
    while (later := steps.get(last.step_id + 1)) and not word_action(later.action):
        shown, last = shown + later.messages, later
    # While a page is only viewed, a status says such things as "20 results".
    kinds = ("success", "error", "alert", "status") if has_written else ("success", "error")
    return next((message.text for kind in kinds for message in reversed(shown) if message.kind == kind), "")


def _fills(step: Step) -> bool:
    action = step.action
    is_choice = action.control is not None and action.control.role in ("checkbox", "radio", "switch")
    return (action.kind in ("type", "select", "check", "upload") or is_choice) and not action.submit


def _box(picture: Step, step: Step) -> Box | None:
    control = step.action.control
    return box_on(picture.page, control.id, control.row) if control and picture.page else None


def _text(step: Step, before: Step | None, screen: Screen | None) -> str:
    text = sentence(word_action(step.action)) + "."
    if screen and (before is None or before.screen_id not in (None, screen.id)):
        text += f" You see {bold(screen.name)}."
    if step.action.kind != "handle_dialog":
        text += "".join(f" A message appears: “{escape(message, 200)}”" for message in step.dialogs[:1])
    return text
