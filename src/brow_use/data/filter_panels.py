"""Opens what is behind a live list's Filters buttons, and reads how its fields are set."""

from dataclasses import dataclass, field

from brow_use.data.other_views import field_values
from brow_use.drive.actions import Click, perform
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import ActionError, NotFoundError, RefusedError
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import means_search, only_names_filters
from brow_use.results.table import cited
from brow_use.verify.visitor import Visitor, first_sentence

_MOST_BUTTONS = 8


@dataclass(frozen=True)
class Panel:
    button: Control
    controls: list[Control] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    """What each field holds, by its id."""
    fault: str = ""
    """Why it did not open."""

    @property
    def name(self) -> str:
        return cited(visible_label(self.button) or self.button.hint)


async def read_panels(visitor: Visitor, screen: Screen) -> list[Panel]:
    """Begins and ends at the list as the menu opens it."""
    panels = []
    for button in _buttons_of(screen):
        try:
            panels.append(await _open(visitor, button))
        except (ActionError, NotFoundError, RefusedError) as error:  # The rows can be read all the same.
            panels.append(Panel(button, fault=first_sentence(error)))
        await visitor.open(screen)
    return panels


def _buttons_of(screen: Screen) -> list[Control]:
    """Returns those that may open filters. The fields of a panel that is no dialog are checked as the list's own."""
    known = {opener for control in screen.controls if control.region != "dialog" for opener in control.via}
    buttons = (c for c in screen.controls if c.role == "button" or (c.role == "link" and c.scripted))
    own = (c for c in buttons if not (c.shared or c.row or c.via or c.submits))
    usable = (c for c in own if c.id not in known and "disabled" not in c.states and not judge_control(c).effect)
    return sorted(filter(_may_open_filters, usable), key=lambda c: not c.popup)[:_MOST_BUTTONS]


def _may_open_filters(button: Control) -> bool:
    name = visible_label(button) or button.hint
    return means_search(name) if button.popup or "collapsed" in button.states else only_names_filters(name)


async def _open(visitor: Visitor, recorded: Control) -> Panel:
    before = await visitor.read()
    if (button := next((c for c in before.controls if c.id == recorded.id), None)) is None:
        raise NotFoundError("The page no longer has that button.")
    await visitor.touch()
    await perform(await visitor.actor(), Click(button.ref))
    after, shown = await visitor.read(), {control.id for control in before.controls}
    controls, values = [c for c in after.controls if c.id not in shown and not c.row], field_values(after)
    if parse_url(after.url).segments != parse_url(before.url).segments:  # Another page's fields are no filters.
        return Panel(recorded)
    return Panel(recorded, controls, {control.id: values[control.id] for control in controls})
