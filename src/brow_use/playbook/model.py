"""A playbook and its steps. Times are in milliseconds."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from brow_use.locators.traits import Traits
from brow_use.playbook.expectation import Expectation
from brow_use.results.request import Format

PLAYBOOK_VERSION = 1

Auth = Literal["none", "browser-session", "browser"]
State = Literal["visible", "hidden", "enabled", "attached", "detached"]
Name = Annotated[str, Field(pattern=r"^[^\W\d][\w-]*$")]
Milliseconds = Annotated[int, Field(ge=0, le=3_600_000)]
_AsList = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class PlaybookStep(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    action: ClassVar[str]
    note: str = ""
    line: int = Field(default=0, exclude=True)
    number: str = Field(default="", exclude=True)
    """The step's position, such as `3`, or `3.1` inside a for_each."""

    def __str__(self) -> str:
        return f"step {self.number} ({self.action}, line {self.line})"


class ActingStep(PlaybookStep):
    """A step that does something on a page, so that what follows it can be checked."""

    then: Expectation | None = None
    """What followed it when it was recorded."""

    @property
    def is_entry(self) -> bool:
        """Whether it only sets a field."""
        return self.action in ("select", "check") or (isinstance(self, FillStep) and not self.submit)


class ElementStep(ActingStep):
    selector: str | None = None
    timeout: Milliseconds = 5000
    """How long the selector may take to match."""
    was: Traits | None = None
    """What was recorded about the element, by which it is found when the selector no longer matches."""


class NavigateStep(ActingStep):
    action = "navigate"
    url: str
    timeout: Milliseconds = 30_000


class SignInStep(ActingStep):
    """Opens the URL, and signs in with the secret PASSWORD if the app asks for that."""

    action = "sign_in"
    url: str = "/"
    username: str


class ClickStep(ElementStep):
    action = "click"
    selector: str
    button: Literal["left", "right", "middle"] = "left"
    double: bool = False
    modifiers: Annotated[list[Literal["Alt", "Control", "Meta", "Shift"]], _AsList] = []
    x: float | None = None
    y: float | None = None


class FillStep(ElementStep):
    action = "fill"
    selector: str
    value: str
    submit: bool = False


class SelectStep(ElementStep):
    action = "select"
    selector: str
    value: Annotated[list[str], _AsList]


class CheckStep(ElementStep):
    action = "check"
    selector: str
    checked: bool = True


class KeyStep(ElementStep):
    action = "key"
    key: str
    repeat: Annotated[int, Field(ge=1, le=500)] = 1


class HoverStep(ElementStep):
    action = "hover"
    selector: str


class ScrollStep(ElementStep):
    action = "scroll"
    direction: Literal["down", "up", "left", "right", "top", "bottom"] | None = None
    pixels: Annotated[int, Field(gt=0)] | None = None


class DragStep(ElementStep):
    action = "drag"
    selector: str
    to: str | None = None
    dx: float = 0
    dy: float = 0

    @model_validator(mode="after")
    def _has_a_goal(self) -> Self:
        if not (self.to or self.dx or self.dy):
            raise ValueError("needs `to`, or `dx` and `dy`")
        return self


class UploadStep(ElementStep):
    action = "upload"
    selector: str
    paths: Annotated[list[str], _AsList]


class EvaluateStep(ElementStep):
    """Runs a script in the page. Nothing is substituted into it: a function gets the variables as an argument."""

    action = "evaluate"
    script: str
    output: Name | None = None


class ExtractStep(ElementStep):
    action = "extract"
    format: Format = "md"
    columns: Annotated[list[str], _AsList] = []
    max_pages: Annotated[int, Field(ge=1)] | None = None
    details: bool | str = False
    append: bool = False
    output: Name | None = None


class WaitStep(PlaybookStep):
    action = "wait"
    selector: str | None = None
    state: State = "visible"
    url: str | None = None
    timeout: Milliseconds = 30_000
    ms: Milliseconds | None = None

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not (self.selector or self.url or self.ms is not None):
            raise ValueError("needs `selector`, `url` or `ms`")
        return self


class AssertStep(PlaybookStep):
    action = "assert"
    selector: str
    state: State = "visible"
    timeout: Milliseconds = 5000


class DialogStep(ActingStep):
    action = "dialog"
    accept: bool = True
    text: str | None = None


class SwitchTabStep(PlaybookStep):
    action = "tab"
    to: Literal["newest", "first", "new"] = "newest"


class FetchStep(PlaybookStep):
    action = "fetch"
    url: str
    method: Annotated[str, Field(pattern=r"^[A-Za-z]+$")] = "GET"
    headers: dict[str, str] = {}
    body: Any = None
    """Text is sent as it is; a mapping or a list as JSON."""
    auth: Auth | None = None
    output: Name | None = None
    expect_status: Annotated[list[Annotated[int, Field(ge=100, le=599)]], _AsList] = []


class ForEachStep(PlaybookStep):
    action = "for_each"
    var: Name
    items: Any
    """A list, or the name of a variable that holds one."""
    steps: list[PlaybookStep]


class Playbook(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    version: int = PLAYBOOK_VERSION
    name: str = ""
    description: str = ""
    base_url: str | None = None
    auth: Auth | None = None
    vars: dict[Name, Any] = {}
    stop_on_failure: bool = True
    steps: list[PlaybookStep]


_Known = (
    NavigateStep | SignInStep | ClickStep | FillStep | SelectStep | CheckStep | KeyStep | HoverStep | ScrollStep
    | DragStep | UploadStep | EvaluateStep | ExtractStep | WaitStep | AssertStep | DialogStep
    | SwitchTabStep | FetchStep | ForEachStep
)  # fmt: skip
ACTIONS: dict[str, type[PlaybookStep]] = {kind.action: kind for kind in get_args(_Known)}


def all_steps(steps: Sequence[PlaybookStep]) -> Iterator[PlaybookStep]:
    for step in steps:
        yield step
        if isinstance(step, ForEachStep):
            yield from all_steps(step.steps)


def looped_outputs(playbook: Playbook) -> list[str]:
    """Returns the names of the outputs that are set inside a for_each."""
    names = (getattr(step, "output", None) for step in all_steps(playbook.steps) if "." in step.number)
    return list(dict.fromkeys(filter(None, names)))
