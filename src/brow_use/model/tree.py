"""A page as a tree of roles, names and text."""

from collections.abc import Iterator

from pydantic import Field

from brow_use.model.control import Facts
from brow_use.model.record import Record

FIELD_ROLES = frozenset(
    {"textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "checkbox", "radio", "switch"}
)
MENU_ITEM_ROLES = frozenset({"menuitem", "menuitemcheckbox", "menuitemradio"})
CONTROL_ROLES = FIELD_ROLES | MENU_ITEM_ROLES | {"link", "button", "tab", "option", "treeitem"}
DIALOG_ROLES = frozenset({"dialog", "alertdialog"})
TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
CELL_ROLES = frozenset({"cell", "gridcell", "columnheader", "rowheader"})
CHROME_ROLES = frozenset({"banner", "navigation", "complementary", "contentinfo", "menubar"})


class Node(Record):
    """One element. `generic` is a block with no role, kept because it breaks the line or can be acted on."""

    role: str
    name: str = ""
    children: list["Node | str"] = Field(default_factory=list)
    ref: str = ""
    value: str | None = None
    states: tuple[str, ...] = ()
    """checked, mixed, expanded, collapsed, selected, pressed, current, disabled, readonly, required, invalid,
    modal, busy, password, and what can be done to an element with no role: clickable, draggable, scrollable."""
    url: str = ""
    level: int = 0
    input_type: str = ""
    placeholder: str = ""
    hint: str = ""
    """For a control with no name, or with an icon: what its markup calls it, such as `trash`."""
    options: tuple[str, ...] = ()
    option_count: int = 0
    """How many options a select has, if there are too many to read them all."""
    colspan: int = 1
    rowspan: int = 1
    place: tuple[int, int] | None = None
    """Its row and its column, where it is a cell of a table that is drawn with plain elements."""
    repeated: bool = False
    """Whether it is one of several similar siblings."""
    unlisted: bool = False
    """Whether it is visible but `getByRole` does not find it, because it is aria-hidden or its role is our guess."""
    selector: str = ""
    """For one of several similar blocks with no role, the CSS selector that finds them all."""
    captions: tuple[str, ...] = ()
    """For one of several similar blocks, those of its own texts that `getByText` finds."""
    painted: str | None = None
    """For a heading or a column's header, its painted lines if they are not its name. For a dialog, its title."""
    local_id: int = Field(default=0, exclude=True)
    facts: Facts | None = None
    """The element's live facts. Once the page is read, those that its `Control` repeats are dropped."""
    unseen: tuple[tuple[int, "Node"], ...] = ()
    """The children that nobody sees but `getByRole` counts, each with the index that it had among all children."""

    @property
    def is_control(self) -> bool:
        return self.role in CONTROL_ROLES or "clickable" in self.states

    def elements(self) -> list["Node"]:
        return [child for child in self.children if not isinstance(child, str)]

    def walk(self) -> Iterator["Node"]:
        """Yields this node and all its descendants, in document order."""
        stack: list[Node | str] = [self]
        while stack:
            node = stack.pop()
            if not isinstance(node, str):
                yield node
                stack += node.children[::-1]

    def text(self) -> str:
        """Returns the node's visible text, on one line."""
        if not self.children:
            return self.name
        return " ".join(filter(None, (c.strip() if isinstance(c, str) else c.text() for c in self.children)))
