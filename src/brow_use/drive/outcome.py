"""The outcome of an action: the new page, downloads, dialogs and blocked requests."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from brow_use.browser.entry import Entry
from brow_use.browser.logs import Exchange
from brow_use.browser.tab import Tab
from brow_use.model.step import Action, Blocked, PageState, Request, RequestTrigger, Step

if TYPE_CHECKING:
    from brow_use.drive.watching import EffectWatch


@dataclass
class Outcome:
    action: Action
    tab: Tab
    page: PageState | None = None
    """It is None while a dialog is open, or while the next page has yet to arrive."""
    pending: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    dialogs: list[str] = field(default_factory=list)
    console_errors: list[str] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list, repr=False)
    """The live requests behind `requests`, with nothing masked or left out."""
    blocked: list[Blocked] = field(default_factory=list)
    triggers: list[RequestTrigger] = field(default_factory=list)
    popups: list[Tab] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    """Where each was saved, relative to the workspace; or its name, where the tab saves nothing."""
    result: str = ""
    """What a script or a request gave back."""
    seconds: float | None = None
    """How long the action took. Only `Driver.act` sets it."""
    watch: "EffectWatch | None" = None
    """Tells what has followed the action so far. Only `Driver.act` sets it."""
    arguments: dict[str, object] = field(default_factory=dict)
    """What it takes to do the action again, beyond what `action` holds. Masked, and named as in a playbook."""
    entry: Entry | None = field(default=None, repr=False)
    """The field that the action set, by which its value can be checked again."""

    def absorb(self, earlier: "Outcome") -> None:
        """Adds the events of an earlier action, so that one reply can cover both."""
        for name in ("notes", "console_errors", "requests", "blocked", "triggers", "popups", "downloads"):
            setattr(self, name, getattr(earlier, name) + getattr(self, name))

    def as_step(self, from_step_id: int | None) -> Step:
        return Step(
            step_id=0,
            seconds=self.seconds,
            action=self.action,
            from_step_id=from_step_id,
            page=self.page,
            dialogs=self.dialogs,
            console_errors=self.console_errors,
            requests=self.requests,
            blocked=self.blocked,
            triggers=self.triggers,
        )
