"""One member of a page object, and its possible names."""

import re
from dataclasses import dataclass, field
from typing import Literal

from brow_use.generate.code.chain import NAME, Chain, member
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.choice import FRAGILE, ChosenLocator
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES, MENU_ITEM_ROLES
from brow_use.policy.meaning import judge_control
from brow_use.text.labels import without_help
from brow_use.text.numbers import has_counter

_LONGEST_HINT = 3
_SUFFIXES = {
    "textbox": "input", "searchbox": "input", "spinbutton": "input", "listbox": "list", "generic": "button",
    "treeitem": "item", "listitem": "item", "columnheader": "header", "img": "icon",
}  # fmt: skip


@dataclass
class Part:
    key: str
    """A key that is the same in every run, and on every screen that has the part."""
    kind: Literal["control", "family", "group", "row", "in-row", "root"]
    """A `family` is a set of similar controls that are told apart by name, and a `group` the radio buttons or the
    checkboxes of one field. A `root` is the dialog itself."""
    words: Words
    chain: Chain
    controls: list[Control]
    """The controls that the part stands for. The first is the sample."""
    suffix: Words = ()
    context: Words = ()
    """The words that tell the part from others of the same name."""
    sample: str | None = None
    """If the part takes a name as its argument, a name that matched one element in the run."""
    cost: float = 0
    choices: list[ChosenLocator] = field(default_factory=list)
    targets: list[Screen] = field(default_factory=list)
    topic: Literal["", "list", "breadcrumbs"] = ""
    """The component that takes the part over if several screens have it."""
    actions: list[Words] = field(default_factory=list)
    """The names for its method, where its purpose is known."""
    tab: "Part | None" = None
    """The tab that shows it, in a form that is spread over tabs."""
    block: Chain | None = None
    """The block of a form that holds it, for a control in a line that the form can have several times."""
    screens: list[Screen] = field(default_factory=list)
    """The screens that have it, in a class that stands for several."""

    @property
    def control(self) -> Control:
        return self.controls[0]

    @property
    def is_named(self) -> bool:
        control = self.control
        return bool(control.name or control.label or control.placeholder or control.test_id)

    @property
    def is_fragile(self) -> bool:
        return self.cost >= FRAGILE

    @property
    def is_control(self) -> bool:
        return self.kind not in ("group", "row", "root")

    def is_on(self, screen: Screen) -> bool:
        return any(other.id == screen.id for other in self.screens)

    def leads_to(self, screen: Screen) -> bool:
        return any(target.id == screen.id for target in self.targets)

    def use(self, owner: str | None = None) -> Chain:
        """Returns the chain that uses this part, from code that has the parameter `name`."""
        return member(self.key, *([] if self.sample is None else [NAME]), owner=owner)


def is_field(control: Control) -> bool:
    return control.role in FIELD_ROLES or control.input_type == "file"


def is_outside(part: Part) -> bool:
    """Tells whether a style sheet keeps the part far outside the window."""
    return any(c.box and min(c.box.x + c.box.width, c.box.y + c.box.height) < -1000 for c in part.controls)


def overlap(one: Control, other: Control) -> bool:
    a, b = one.box, other.box
    if a is None or b is None or one.via != other.via:
        return False
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def called(control: Control) -> str:
    """Returns what a person would call the control. A file input's own name is the browser's, and is ignored."""
    name = "" if control.input_type == "file" and control.name == "Choose File" else control.name
    captions = (query.has_text for locator in control.locators for query in locator.queries[::-1] if not control.row)
    caption = next(filter(None, captions), "") if control.role in ("menu", "combobox") else ""
    # A long hint is a list of class names, which says nothing.
    hint = control.hint if len(re.findall(r"[^\W_]+", control.hint)) <= _LONGEST_HINT else ""
    return name or control.label or control.placeholder or control.test_id or caption or hint or control.field_name


def words_for(control: Control, text: str | None = None) -> Words:
    text = without_help(called(control) if text is None else text)
    numbers = is_field(control) or not has_counter(text)
    for candidate in (re.sub(r"\s*\(.*\)\W*$", "", text), text, control.test_id, control.field_name):
        if words := words_of(candidate, numbers=numbers):
            return words
    return ()


def suffix_for(control: Control) -> Words:
    if control.input_type in ("select", "file"):
        return ("select",) if control.input_type == "select" else ("input",)
    return ("menu", "item") if control.role in MENU_ITEM_ROLES else (_SUFFIXES.get(control.role, control.role),)


def landmarks(parts: list[Part]) -> list[Part]:
    """Returns the visible parts, ordered by how well they show that this screen is open."""

    def is_shown(part: Part) -> bool:
        box = part.control.box
        return bool(box and box.width > 4 and box.height > 4 and box.x >= 0 and box.y >= 0)

    def merit(part: Part) -> tuple[bool, ...]:
        control = part.control
        is_main = control.region in ("main", "dialog", "") and not control.in_menu
        return (
            part.kind != "root",
            part.is_fragile,
            control.volatile,
            not is_main,
            not (is_field(control) or control.submits),
            # A command such as "Mark read" comes and goes with the record's state.
            not control.submits and bool(judge_control(control).effect),
        )

    plain = (
        part for part in parts if part.kind in ("control", "root") and not part.control.via and not part.control.row
    )
    return sorted((part for part in plain if part.kind == "root" or is_shown(part)), key=merit)
