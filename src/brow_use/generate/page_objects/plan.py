"""The planned classes and members, independent of the output language."""

from dataclasses import dataclass, field
from typing import Literal

from brow_use.generate.code.chain import Chain, Param
from brow_use.generate.code.words import Words
from brow_use.generate.inventory.address import Address
from brow_use.generate.inventory.part import Part
from brow_use.model.appmap import AppMap, Screen

FieldType = Literal["text", "number", "flag", "choices", "either", "radio"]


@dataclass(frozen=True)
class FormField:
    words: Words
    type: FieldType
    """`choices` is a list of texts, and `either` one text or a list."""
    part: Part
    openers: tuple[Chain, ...] = ()
    """The tab or the buttons that bring the field into view."""
    options: tuple[str, ...] = ()
    """All the values that it takes, where they are the app's own words."""


@dataclass
class MemberPlan:
    key: str
    kind: Literal["locator", "component", "method", "form", "rows", "cell", "value", "delegate"]
    """A `delegate` passes its call on to the component's method that its one step names."""
    names: list[Words]
    """The candidate names, the best first."""
    params: list[Param] = field(default_factory=list)
    steps: list[Chain] = field(default_factory=list)
    """A locator's one chain, a method's statements, or those that follow the fields of a form."""
    before: list[Chain] = field(default_factory=list)
    """The steps that the caller of a method has taken by then, such as the click that shows the method's form."""
    returns: str | None = None
    """The key of the class that the method returns."""
    new_tab: bool = False
    downloads: bool = False
    """Whether the method returns the download that its last step starts."""
    redraws: bool = False
    """Whether the method changes what a list shows, and so waits for that."""
    fields: list[FormField] = field(default_factory=list)
    part: Part | None = None
    note: str = ""


@dataclass
class ClassPlan:
    key: str
    """`screen <id>` or `component <name>`, as the tag in the class's comment has it."""
    words: Words
    title: str
    screens: list[Screen]
    """The class's screen or, for a component, the screens that share it."""
    parts: list[Part]
    components: list["ClassPlan"] = field(default_factory=list)
    members: list[MemberPlan] = field(default_factory=list)
    address: Address | None = None
    heading: str = ""
    """The text of the screen's h1, unless that is data."""
    folded_into: str = ""
    """For a tab of a form or a copy of a screen, the key of the class that stands for it. Its own class is written
    only where it exists."""

    @property
    def screen(self) -> Screen:
        return self.screens[0]

    @property
    def is_component(self) -> bool:
        return self.key.startswith("component")

    def member(self, key: str) -> MemberPlan | None:
        return next((member for member in self.members if member.key == key), None)

    def part_for(self, control_id: str) -> Part | None:
        return next((p for p in self.parts if p.is_control and any(c.id == control_id for c in p.controls)), None)


@dataclass
class PageObjectPlan:
    app_map: AppMap
    classes: dict[str, ClassPlan]
    parts: dict[str, list[Part]]
    """All parts of each screen by its id, including those that went to a component."""

    def of_screen(self, screen_id: str) -> ClassPlan:
        return self.classes[screen_key(screen_id)]


def screen_key(screen_id: str) -> str:
    return f"screen {screen_id}"
