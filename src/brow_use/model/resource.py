"""What the map knows of an app beyond its screens: the kinds of record that it keeps, and its menu.

Their names are visible labels. `extract.visible.visible_label` gives that of any control.
"""

from collections.abc import Iterator
from typing import Literal

from brow_use.model.record import Record

ScreenRole = Literal["list", "details", "create", "edit", "other"]


class NavigationEntry(Record):
    name: str
    """The entry's visible label, without a count."""
    screen_id: str | None = None
    """Where it leads. It is None for an entry that only holds others."""
    control_id: str = ""
    source_id: str = ""
    """A screen that has the entry's control."""
    children: list["NavigationEntry"] = []

    def walk(self) -> Iterator["NavigationEntry"]:
        """Yields this entry and all below it, in the menu's order."""
        yield self
        for child in self.children:
            yield from child.walk()


class ResourceScreens(Record):
    """The ids of a resource's screens. One that the run did not reach is None."""

    others: list[str] = []
    list: str | None = None
    details: str | None = None
    create: str | None = None
    edit: str | None = None


class Filter(Record):
    """A way to narrow a resource's list."""

    name: str
    control_ids: list[str]
    """Controls of the list screen: one field, or a link or a button for each of `values`."""
    values: list[str] = []


class FormField(Record):
    """A field of a resource's forms."""

    name: str
    """The field's visible label."""
    control_ids: dict[str, list[str]]
    """For each screen that has the field, its controls there: one, or several for a group of choices."""
    required: bool = False
    options: list[str] = []
    help: str = ""
    """The app's own explanation of the field."""


class Resource(Record):
    """A kind of record that the app keeps, such as users or orders. Its names are in the app's language."""

    id: str
    """A name for commands and files, such as `work-orders`."""
    name: str
    """The word for one record, as it stands alone: "Work order"."""
    plural: str
    screens: ResourceScreens
    columns: list[str] = []
    key_column: str = ""
    """The column that tells one record from another."""
    search: str = ""
    """The id of the list screen's search field."""
    filters: list[Filter] = []
    fields: list[FormField] = []
