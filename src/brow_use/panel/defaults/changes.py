"""Shows, plans, applies and undoes a change to a CLI's defaults."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from brow_use.model.errors import BrowUseError, NotFoundError, RefusedError, UsageError
from brow_use.model.record import Record
from brow_use.panel.agents import AGENTS
from brow_use.panel.agents.base import Model
from brow_use.panel.defaults.layouts import LAYOUTS, Layout
from brow_use.panel.defaults.settings_file import Key, SettingsFile, Syntax
from brow_use.panel.installation import panel_folder
from brow_use.panel.records import Choice
from brow_use.workspace.files import locked, private_folder, read_model, replacing, write_model

_VERSION = 1
_RUNNING = "A running chat is not affected. A project's own settings and a CLI's flags outrank these defaults."


class Change(Record):
    key: Key
    before: str | None
    after: str | None

    @property
    def diff(self) -> list[str]:
        """Is made from the values, since a line of the file may also hold a credential."""
        sides = [("-", self.before), ("+", self.after)] if self.before != self.after else []
        name = ".".join(self.key)
        return [f"{sign} {name} = {json.dumps(value)}" for sign, value in sides if value is not None]


class Applied(Record):
    agent: str
    file: Path
    syntax: Syntax
    is_new: bool
    groups: list[list[Change]]
    """The changes for the model and for the effort. Each group is undone whole or not at all."""

    @property
    def diff(self) -> list[str]:
        return [line for group in self.groups for change in group for line in change.diff]


class History(Record):
    version: int = _VERSION
    applied: list[Applied] = []


class Report(Record):
    """A CLI's defaults as its file has them now, and what was planned or done."""

    agent: str
    file: Path
    model: str
    effort: str
    can_restore: bool
    diff: list[str] = []
    plan: str = ""
    """What `apply` takes: a digest of the file and the changes, so that planning stores nothing."""
    notes: list[str] = []


class Defaults:
    def __init__(self, agent: str, environment: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self._agent, self._environment, self._aliases = agent, environment, aliases

    @classmethod
    async def of(
        cls, agent: str, environment: Mapping[str, str], models: Callable[[str], Awaitable[list[Model]]]
    ) -> "Defaults":
        if agent not in LAYOUTS:
            raise UsageError(f"There is no agent {agent}. Choose one of: {', '.join(LAYOUTS)}.")
        # Only Claude Code itself knows which model `opus` stands for today.
        listed = await models(agent) if agent == "claude" else []
        return cls(agent, environment, {model.id: model.stands_for for model in listed})

    def show(self) -> Report:
        return self._report()

    def plan(self, model: str, effort: str) -> Report:
        file, planned, digest = self._planned(model, effort)
        if not planned.diff:
            return self._report(f"{file.path} has these values already.")
        return self._report(_RUNNING, diff=planned.diff, plan=digest)

    def apply(self, model: str, effort: str, plan: str) -> Report:
        private_folder(panel_folder())
        with locked(_history_file()):
            file, planned, digest = self._planned(model, effort)
            if digest != plan:
                raise RefusedError(
                    f"{file.path} has changed since the plan, or the plan was for other values. "
                    "Nothing was written. Make a new plan."
                )
            history = _history()
            history.applied.append(planned)
            # First the way back is written, and it counts only once the change is made.
            with replacing(_history_file(), private=True) as draft:
                draft.write_text(history.model_dump_json(indent=2) + "\n", encoding="utf-8")
                file.save()
            _read_back(file)
        return self._report(_RUNNING, diff=planned.diff)

    def restore(self) -> Report:
        """Undoes the last change that has not been undone, but for what has been edited since."""
        with locked(_history_file()):
            history = _history()
            last = next((each for each in reversed(history.applied) if each.agent == self._agent), None)
            if last is None:
                raise NotFoundError(f"brow-use has no change to {self._label}'s defaults to undo.")
            file, diff, notes = SettingsFile(last.file, last.syntax), [], []
            for group in last.groups:
                if edited := [".".join(each.key) for each in group if file.get(*each.key) != each.after]:
                    notes.append(f"Kept, because it was edited since: {', '.join(edited)}.")
                    continue
                for change in group:
                    file.set(change.key, change.before)
                    diff += Change(key=change.key, before=change.after, after=change.before).diff
            if diff:
                file.save(keep_empty=not last.is_new)
                _read_back(file)
            write_model(_history_file(), History(applied=[each for each in history.applied if each is not last]))
        return self._report(*notes, _RUNNING, diff=diff).model_copy(update={"file": last.file})

    @property
    def _label(self) -> str:
        return AGENTS[self._agent].about.label

    def _layout(self) -> Layout:
        return LAYOUTS[self._agent](self._environment, self._aliases)

    def _planned(self, model: str, effort: str) -> tuple[SettingsFile, Applied, str]:
        """Returns the file, which is changed in memory only, with the changes and their digest."""
        layout, model, effort = self._layout(), _checked("model", model), _checked("effort", effort)
        if not model and not effort:
            raise UsageError("There is nothing to change. Choose a model, an effort or both.")
        if model and layout.has_providers and not all(model.partition("/")):
            raise UsageError(f"{self._label} names a model as provider/model, and {model} has not both. Add the other.")
        if effort and layout.efforts and effort not in layout.efforts:
            known = ", ".join(layout.efforts)
            raise UsageError(f"{self._label} cannot keep the effort {effort} as a default. Choose one of: {known}.")
        for_model = layout.model_values(model) if model else {}
        for_effort = layout.effort_values(model or layout.model(), effort) if effort else {}
        file, groups = layout.file, []
        for values in (for_model, {key: value for key, value in for_effort.items() if key not in for_model}):
            groups.append([Change(key=key, before=file.get(*key), after=value) for key, value in values.items()])
            for key, value in values.items():
                file.set(key, value)
        is_new = file.content is None
        planned = Applied(agent=self._agent, file=file.path, syntax=file.syntax, is_new=is_new, groups=groups)
        digest = hashlib.sha256(planned.model_dump_json().encode() + (file.content or b"")).hexdigest()
        return file, planned, digest[:12]

    def _report(self, *notes: str, diff: list[str] | None = None, plan: str = "") -> Report:
        layout = self._layout()
        return Report(
            agent=self._agent,
            file=layout.file.path,
            model=layout.model(),
            effort=layout.effort(),
            can_restore=any(each.agent == self._agent for each in _history().applied),
            diff=diff or [],
            plan=plan,
            notes=[*(f"{what} is set, and may outrank these defaults." for what in layout.overrides()), *notes],
        )


def _checked(what: str, value: str) -> str:
    try:
        return TypeAdapter[str](Choice).validate_python(value)
    except ValidationError:
        raise UsageError(f"That {what} is too long, or has a character that no {what} has. Check it.") from None


def _read_back(file: SettingsFile) -> None:
    if SettingsFile(file.path, file.syntax).text != file.text:
        raise BrowUseError(f"{file.path} was written, but another program changed it at once. Look at it.")


def _history_file() -> Path:
    return panel_folder() / "defaults.json"


def _history() -> History:
    return read_model(_history_file(), History, _VERSION) if _history_file().exists() else History()
