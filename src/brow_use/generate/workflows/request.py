"""The arguments of a request for a workflow function."""

from dataclasses import dataclass
from typing import Literal

StepAction = Literal["goto", "click", "fill", "select", "check", "upload", "press", "hover", "expect"]
ParameterType = Literal["string", "number", "boolean", "choice"]
"""A `choice` is one of the options that a run saw where the parameter is used."""


@dataclass(frozen=True)
class WorkflowStep:
    action: StepAction
    target: str = ""
    """A screen for `goto`, and otherwise a control: by its id, by its name or as `button "Save"`."""
    value: str | None = None
    """The value to enter, in which `{name}` stands for a parameter."""
    row: str | None = None
    screen: str | None = None
    """Where the step takes place, if the step before it has an outcome that was never seen."""


@dataclass(frozen=True)
class Workflow:
    name: str
    goal: str
    parameters: dict[str, ParameterType]
    steps: list[WorkflowStep]
