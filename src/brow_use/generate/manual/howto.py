"""Turns a guided run into numbered steps with screenshots."""

from dataclasses import dataclass, field

from brow_use.generate.manual.markdown import bold, escape, sentence
from brow_use.generate.manual.pictures import Callout, MarkedScreenshot, box_on
from brow_use.generate.manual.wording import word_action
from brow_use.model.appmap import Screen
from brow_use.model.control import Box
from brow_use.model.step import Step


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
    last_screen: Screen | None = None


def how_to(steps: dict[int, Step], screens: dict[str, Screen]) -> HowTo:
    """Returns the instructions for a run, without the steps that failed and those that only an agent takes."""
    guide = HowTo()
    done = [step for step in steps.values() if not step.error and word_action(step.action)]
    sharing: list[tuple[Instruction, Step]] = []
    for step in done:
        before = steps.get(step.from_step_id or 0)
        instruction = Instruction(len(guide.instructions) + 1, _text(step, before, screens))
        guide.instructions.append(instruction)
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
        instruction.picture = MarkedScreenshot(before.screenshot, marks)
    if last := next((step for step in reversed(steps.values()) if step.screenshot and not step.error), None):
        guide.result, guide.last_screen = MarkedScreenshot(last.screenshot or ""), screens.get(last.screen_id or "")
    return guide


def _fills(step: Step) -> bool:
    action = step.action
    is_choice = action.control is not None and action.control.role in ("checkbox", "radio", "switch")
    return (action.kind in ("type", "select", "check", "upload") or is_choice) and not action.submit


def _box(picture: Step, step: Step) -> Box | None:
    control = step.action.control
    return box_on(picture.page, control.id, control.row) if control and picture.page else None


def _text(step: Step, before: Step | None, screens: dict[str, Screen]) -> str:
    text = sentence(word_action(step.action)) + "."
    screen = screens.get(step.screen_id or "")
    if screen and (before is None or before.screen_id not in (None, screen.id)):
        text += f" You see {bold(screen.name)}."
    if step.action.kind != "handle_dialog":
        text += "".join(f" A message appears: “{escape(message, 200)}”" for message in step.dialogs[:1])
    return text
