"""An action of a task with the page before and after it, and the steps and the log that such moves make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from brow_use.drive.action_log import LoggedAction
from brow_use.locators.traits import recorded_traits
from brow_use.model.control import Control
from brow_use.model.effects import Effects, PageView
from brow_use.model.step import Action, PageState, Step


@dataclass(eq=False)
class Sight:
    """A tab's page at one moment."""

    page: PageState
    picture: bytes | None = None
    view: PageView = field(default_factory=PageView)

    def control(self, ref: str) -> Control | None:
        return next((control for control in self.page.controls if ref and control.ref == ref), None)


@dataclass(eq=False)
class Move:
    step: Step
    """The action with its requests and messages. It has no page and no place in the run yet."""
    tab: int
    before: Sight | None
    after: Sight | None
    """None if the person went on before the page could be looked at."""
    effects: Effects = field(default_factory=Effects)
    arguments: dict[str, object] = field(default_factory=dict)
    spot: str = ""
    was: str | None = None
    is_idle: bool = False
    """These three are as in its `Gesture`."""

    @property
    def action(self) -> Action:
        return self.step.action

    @property
    def has_effects(self) -> bool:
        return self.effects.may_write or self.effects.has_download

    @property
    def opens_url(self) -> bool:
        return self.action.kind == "navigate" and bool(self.action.url)

    @property
    def answers_dialog(self) -> bool:
        return self.action.kind == "handle_dialog"

    def logged(self) -> LoggedAction:
        before, control = self.before.page if self.before else None, self.action.control
        return LoggedAction(
            self.action,
            self.effects.after.url,
            url_before=before.url if before else "",
            tab=self.tab,
            traits=recorded_traits(control, before) if control else None,
            arguments=self.arguments,
            has_effects=self.has_effects,
            effects=self.effects,
        )


def steps_of(moves: Sequence[Move]) -> list[tuple[Step, bytes | None]]:
    """Returns a run's steps with their screenshots. The page of each is the one that the next was taken on."""
    steps: list[tuple[Step, bytes | None]] = []
    shown: dict[int, tuple[Sight | None, int]] = {}

    def add(step: Step, tab: int, sight: Sight | None, source: int | None) -> None:
        placed = {"step_id": len(steps) + 1, "from_step_id": source, "page": sight and sight.page}
        steps.append((step.model_copy(update=placed), sight.picture if sight else None))
        shown[tab] = sight, len(steps)

    for move, following in zip(moves, [*moves[1:], None], strict=False):
        last, source = shown.get(move.tab, (None, None))
        if (
            move.before and move.before is not last and not move.opens_url and not move.answers_dialog
        ):  # A popup, or the tab that opened it.
            add(Step(step_id=0, action=Action(kind="wait_for")), move.tab, move.before, source or len(steps) or None)
            source = len(steps)
        goes_on = following and following.tab == move.tab and following.before and not following.opens_url
        after = following.before if following and goes_on else move.after
        after = None if following and following.answers_dialog else after  # As in a tool's step.
        add(move.step, move.tab, after, None if move.opens_url else source)
    return steps
