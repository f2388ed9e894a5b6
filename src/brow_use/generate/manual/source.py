"""A run's data for the manual and the viewer, with blurred text removed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from brow_use.extract.extraction import load_map, load_trace
from brow_use.extract.trace import Trace
from brow_use.generate.manual.privacy import Redactor, is_distinctive
from brow_use.model.appmap import AppMap
from brow_use.model.step import Step
from brow_use.text.personal import kinds_in, personal_data
from brow_use.workspace.paths import Workspace


@dataclass
class ManualSource:
    """The map and the steps, without the text that was blurred."""

    app_map: AppMap
    trace: Trace
    redactor: Redactor
    """The redactor for text that belongs to no one screen."""
    redactors: dict[str | None, Redactor]
    private: set[str]
    """All the texts that were blurred, on any screen."""

    @classmethod
    def load(cls, workspace: Workspace, run_key: str, also_private: Iterable[str] = ()) -> "ManualSource":
        """`also_private` are texts that another run of the app has blurred."""
        app_map = load_map(workspace, run_key)
        trace = load_trace(workspace, app_map.session_id)
        private: dict[str | None, set[str]] = defaultdict(set, {None: set(filter(is_distinctive, also_private))})
        for step in trace.steps() if app_map.app.blur else ():
            private[step.screen_id].update(step.page.private if step.page else ())
            # What was typed and sent, or said in passing, may be on no page that was read.
            told = [step.action.value or "", unquote(step.action.url or ""), *step.dialogs, app_map.intent or ""]
            told += [message.text for message in step.messages]
            private[None] |= personal_data(told, kinds_in(app_map.app.blur), step.page.lang if step.page else "")
        redactor = Redactor(text for texts in private.values() for text in texts if is_distinctive(text))
        redactors = {
            key: Redactor((t for t in texts if not is_distinctive(t)), redactor) for key, texts in private.items()
        }
        app_map.screens = [redactors.get(screen.id, redactor).over(screen) for screen in app_map.screens]
        app_map.edges = [redactors.get(edge.source, redactor).over(edge) for edge in app_map.edges]
        for name in ("skipped", "frontier", "blocked", "gaps", "findings"):
            entries = [redactors.get(entry.screen_id, redactor).over(entry) for entry in getattr(app_map, name)]
            setattr(app_map, name, entries)
        app_map.navigation = redactors.get(app_map.start_screen_id, redactor).over(app_map.navigation)
        for index, resource in enumerate(app_map.resources):
            texts = (text for s in app_map.screens if s.resource_id == resource.id for text in private.get(s.id, ()))
            app_map.resources[index] = Redactor(texts, redactor).over(resource)
        app_map.intent = app_map.intent and Redactor(t for texts in private.values() for t in texts).text(
            app_map.intent
        )
        return cls(app_map, trace, redactor, redactors, set().union(*private.values()))

    def steps(self) -> Iterator[Step]:
        screens: dict[int | None, str | None] = {}
        for step in self.trace.steps():
            screens[step.step_id] = step.screen_id
            shown = self.redactors.get(step.screen_id, self.redactor).over(step)
            before = self.redactors.get(screens.get(step.from_step_id), self.redactor)
            shown.action, shown.reason = before.over(shown.action), before.text(shown.reason)
            yield shown

    @cached_property
    def pictured(self) -> dict[int, Step]:
        """Returns the steps that a manual uses: each screen's first, and all steps of a guided run."""
        firsts = {screen.step_id for screen in self.app_map.screens}
        is_led = self.app_map.command != "explore"
        return {step.step_id: step for step in self.steps() if is_led or step.step_id in firsts}
