"""A field that is being set, as js/entries.js follows it in the page."""

from dataclasses import dataclass, field
from typing import Any, Literal

from playwright.async_api import ElementHandle, Error, Frame

from brow_use.browser import scripts
from brow_use.model.record import Record

Kind = Literal["text", "rich", "code", "segment", "slider", "tick", "select", "list", "dropdown", "combobox", "menu"]
"""A `list` shows its options all the time, a `dropdown` opens them, and a `combobox` also takes text.
A `menu` is anything else, whose options may run a command and leave no value to check."""

_LEFT_THE_PAGE = ("context was destroyed", "Cannot find context", "detached")


class Option(Record):
    label: str
    disabled: bool = False
    selected: bool = False
    multiple: bool = False
    link: bool = False


class FieldState(Record):
    """What a field holds and shows. It is not masked."""

    text: str = ""
    shown: list[str] = []
    """The texts that its widget paints, such as the chosen options."""
    hidden: list[str] = []
    """The values of the hidden inputs in its widget."""
    lacks_hidden_value: bool = False
    """It looks like an autocomplete, and the hidden input beside it is empty."""
    options: list[Option] = []
    sure: bool = False
    """The options are known to be this field's. Otherwise they merely appeared while it was being set."""
    popup: bool = False
    calendar: bool = False
    expanded: bool = False
    focused: bool = False
    invalid: bool = False

    @property
    def values(self) -> list[str]:
        return [value for value in (self.text, *self.shown) if value]


@dataclass
class Entry:
    frame: Frame
    name: str
    """How messages call the field."""
    key: str
    kind: Kind
    is_inline: bool
    """The page gave it the focus, so it may be an inline editor, which closes when the focus leaves."""
    before: FieldState
    asked: str = ""
    """The text that was typed, if any."""
    is_secret: bool = False
    chosen: list[str] = field(default_factory=list)
    """The labels of the options that were chosen, if any."""
    committed: FieldState | None = None
    """What it held when its value was confirmed."""

    @classmethod
    async def begin(cls, frame: Frame, handle: ElementHandle, name: str, *, chooses: bool = False) -> "Entry":
        """With `chooses`, a text field is taken for a combobox."""
        found = await scripts.call(frame, "beginEntry", handle, chooses)
        before = FieldState.model_validate(found["state"])
        return cls(frame, name, found["key"], found["kind"], found["isInline"], before)

    async def step(self, name: str, *args: object) -> Any:
        """Runs one of the script's steps. Returns None once the field has left the page."""
        try:
            return await scripts.call(self.frame, "entryStep", self.key, name, *args)
        except Error as error:
            if any(sign in error.message for sign in _LEFT_THE_PAGE):
                return None
            raise

    async def state(self, step: str = "state", *args: object) -> FieldState | None:
        found = await self.step(step, *args)
        return None if found is None else FieldState.model_validate(found)

    async def part(self, name: str, *args: object) -> ElementHandle | None:
        return (await scripts.call_for_handle(self.frame, "entryPart", self.key, name, *args)).as_element()
