"""The log of actions, from which results are explained and playbooks are recorded."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache

from pydantic import TypeAdapter

from brow_use.drive.outcome import Outcome
from brow_use.locators.traits import Traits, recorded_traits
from brow_use.model.effects import Effects
from brow_use.model.step import Action, PageState
from brow_use.policy.masking import Masker

ACTIONS_KEPT = 1000


@dataclass(frozen=True, slots=True)
class LoggedAction:
    """An action that was carried out."""

    action: Action
    url: str
    """The URL of the page after the action."""
    title: str = ""
    url_before: str = ""
    tab: int = 0
    run: str | None = None
    traits: Traits | None = None
    """The facts by which its control is known again."""
    arguments: Mapping[str, object] = field(default_factory=dict)
    has_effects: bool = False
    """It sent more than GET requests, or fetched a file."""
    effects: Effects | None = None

    @property
    def is_entry(self) -> bool:
        """Whether it only sets a field."""
        return self.action.kind in ("type", "select", "check") and not self.action.submit

    def masked(self, masker: Masker) -> "LoggedAction":
        """Returns a copy to be written down. A value may have turned out to be a secret since it was logged."""
        # A script is no URL, though `;token=read()` looks like a part of one.
        mask = masker.text if self.action.kind == "evaluate" else masker.url
        return replace(
            self,
            action=Action.model_validate_json(mask(self.action.model_dump_json())),
            url=masker.url(self.url),
            title=masker.text(self.title),
            url_before=masker.url(self.url_before),
            traits=self.traits and Traits.model_validate_json(masker.url(self.traits.model_dump_json())),
            effects=self.effects and _effects_type().validate_json(masker.url(json.dumps(asdict(self.effects)))),
            arguments=json.loads(masker.text(json.dumps(dict(self.arguments)))),
        )


def log_entry(
    outcome: Outcome, before: PageState | None, effects: Effects, masker: Masker, run_id: str | None
) -> LoggedAction:
    """Builds the log's entry for an action. `before` is the page that the action was done on."""
    return LoggedAction(
        outcome.action,
        masker.url(outcome.tab.page.url),
        outcome.page.title if outcome.page else "",
        before.url if before else "",
        outcome.tab.id,
        run_id,
        recorded_traits(outcome.action.control, before) if outcome.action.control else None,
        outcome.arguments,
        any(request.method != "GET" for request in outcome.requests) or bool(outcome.downloads),
        effects,
    )


@cache
def _effects_type() -> TypeAdapter[Effects]:
    return TypeAdapter(Effects)
