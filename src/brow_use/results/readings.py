"""What the scripts of js/ report about a list and its surroundings."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal, Self


@dataclass(frozen=True)
class Cell:
    text: str = ""
    link: str = ""
    kind: Literal["", "tick", "action"] = ""
    buttons: list[str] = field(default_factory=list)
    """The labels of the buttons that follow the text."""
    items: list[str] = field(default_factory=list)
    """Its values, where the markup sets several apart, as it does tags that are links."""
    blurred: bool = False
    """One of the app's `blur` selectors covers it, or a part of it."""


@dataclass(frozen=True)
class CardField(Cell):
    key: str = ""
    """Its place in the card's markup, or its label."""
    name: str = ""
    value_name: str = ""
    """What its value alone suggests for a name, such as "Date"."""
    labelled: bool = False
    label: str = ""
    """With `after`: the two sides of a colon, which may be a label and its value, or just a text with a colon."""
    after: str = ""
    heading: str = ""
    """The small heading that it stands under, which may be a label or another field."""
    is_heading: bool = False
    is_button: bool = False
    glue: bool = False
    """It is a loose text between other fields, such as "opened" and "by"."""


@dataclass(frozen=True)
class RawRow:
    cells: dict[int, Cell] = field(default_factory=dict)
    fields: list[CardField] = field(default_factory=list)
    across: Literal["", "heading", "note"] = ""
    """It is one cell as wide as the table, and no record."""
    pinned: Literal["", "top", "bottom"] = ""
    is_bold_end: bool = False
    """It is the last row that is drawn, and bolder than the one above it."""
    link: str = ""
    index: int = 0
    """Its stated place in the whole list, from 1. 0 where the markup does not say."""
    at: float = 0
    """In pixels from the top of all that scrolls."""

    @classmethod
    def parse(cls, raw: dict[str, Any]) -> Self:
        cells = {int(column): Cell(**cell) for column, cell in raw.get("cells", {}).items()}
        raw.update(cells=cells, fields=[CardField(**one) for one in raw.get("fields", [])])
        return cls(**raw)

    @property
    def parts(self) -> list[Cell]:
        return [*self.cells.values(), *self.fields]

    @property
    def content(self) -> tuple[str, ...]:
        """What it is known by. A box that selects it may be ticked meanwhile."""
        return (self.link, *(text for part in self.parts if part.kind != "tick" for text in (part.text, part.link)))


@dataclass(frozen=True)
class Column:
    names: list[str] = field(default_factory=list)
    """From the top header row down."""
    selects: bool = False
    """Its header is a checkbox."""
    hidden: Literal["", "folded", "hidden"] = ""
    """A folded column is hidden only because the screen is too narrow for it."""


@dataclass(frozen=True)
class Window:
    """The rows that are drawn at one moment."""

    columns: dict[int, Column]
    rows: list[RawRow]
    has_grown: bool = False
    """`rows` are only those that were added since the last reading."""
    height: int = 0
    viewport: int = 0
    stated_columns: int = 0
    stated_rows: int = 0
    is_swept: bool = False
    """The grid was scrolled from side to side to draw all its columns."""

    @classmethod
    def parse(cls, text: str) -> Self:
        raw = json.loads(text)
        columns = {int(index): Column(**column) for index, column in raw["columns"].items()}
        return cls(**raw | {"columns": columns, "rows": [RawRow.parse(row) for row in raw["rows"]]})


@dataclass(frozen=True)
class FoundList:
    score: float
    name: str
    mark: dict[str, str]
    """By which the list is known on its next page."""


@dataclass(frozen=True)
class NearbyControl:
    """A control, a bare number or an option of a drop-down, outside the rows."""

    number: int
    text: str = ""
    name: str = ""
    marks: str = ""
    """Its classes and its icon, or the label of an option."""
    arrow: Literal["", "next", "previous"] = ""
    """Where the outline of its icon points."""
    rel: str = ""
    url: str = ""
    distance: int = 0
    """How many levels up from the list it takes to hold it too."""
    is_after: bool = True
    in_pager: bool = False
    group: int = 0
    """The same for siblings."""
    posts: bool = False
    sends: list[str] = field(default_factory=list)
    """The names of the hidden fields that it posts, and its own."""
    is_wordless: bool = False
    is_option: bool = False
    enabled: bool = True
    current: bool = False


@dataclass(frozen=True)
class Caption:
    text: str
    distance: int = 0
    in_pager: bool = False
    beside: list[int] = field(default_factory=list)
    """The numbers of the controls that share a bar with it."""


@dataclass(frozen=True)
class ListSurroundings:
    controls: list[NearbyControl] = field(default_factory=list)
    """The nearest first, as `texts` are."""
    texts: list[Caption] = field(default_factory=list)
    url: str = ""
    row_count: int = 0
    hidden_rows: int = 0
    rows_elsewhere: int = 0
    """In other tables with the same columns. 0 where a target chose this one."""
    headings: list[str] = field(default_factory=list)
    """Those above the list. With `values`, they tell which record a page is about."""
    values: list[str] = field(default_factory=list)
    is_searched: bool = False
    """A box above the list holds a word."""

    @classmethod
    def parse(cls, text: str) -> Self:
        raw = json.loads(text)
        controls = [NearbyControl(**control) for control in raw["controls"]]
        return cls(**raw | {"controls": controls, "texts": [Caption(**caption) for caption in raw["texts"]]})
