"""What is recorded about a control, so that later layers need no browser."""

from typing import Literal

from brow_use.model.glyphs import without_glyphs
from brow_use.model.record import Record


class Box(Record):
    """A rectangle in CSS pixels, from the top left of the step's screenshot. It may lie outside the screenshot."""

    x: int
    y: int
    width: int
    height: int


class Query(Record):
    """One `getBy…` or `locator()` call. Texts are matched whole and with their case."""

    by: Literal["role", "label", "testid", "placeholder", "text", "css"]
    value: str
    name: str | None = None
    """The accessible name, for `role`."""
    any_number: bool = False
    """Each number in the name or text stands for any number: "Inbox (3)" also finds "Inbox (12)"."""
    has_text: str | None = None
    """Keep only elements that contain one whose whole text is this: the key of a row."""
    nth: int | None = None
    """Which of the matches is meant: the column of a cell."""


class Locator(Record):
    """A chain of queries, each inside the one before it, and how many elements it matched in the live frame."""

    queries: list[Query]
    matches: int
    nth: int | None = None
    """The index of the match that is meant, which is a last resort."""

    @property
    def is_unique(self) -> bool:
        return self.matches == 1 or self.nth is not None


class Facts(Record):
    """What only the live page knows about an element. It becomes part of a `Control`."""

    box: Box | None = None
    label: str = ""
    test_id: str = ""
    field_name: str = ""
    autocomplete: str = ""
    max_length: int = 0
    form: str = ""
    submits: str = ""
    popup: bool = False
    hover: bool = False
    scripted: bool = False
    download: bool = False
    new_tab: bool = False
    unwritten: bool = False
    """Whether its name comes from a label, a title or an image, and not from its text."""
    accessible_name: str = ""
    """For a clickable cell, which is called by the text that it shows, another name that `getByRole` has for it."""
    in_menu: bool = False
    among_places: bool = False
    among_actions: bool = False
    commands: bool = False
    shapes_view: bool = False
    badge: str = ""
    choice: str = ""
    trail: str = ""
    look: str = ""
    has_context_menu: bool = False
    is_lookup: bool = False
    is_empty: bool = False
    painted: str | None = None
    help: str = ""
    starred: bool = False
    menu: str = ""
    menu_parents: tuple[str, ...] = ()
    is_current: bool = False
    locators: list[Locator] = []
    locator_indexes: list[int] = []
    """In a stored tree, the indexes of `locators` among those of the node's control, which replace them."""


class Row(Record):
    """The place of a control in a table or list of data."""

    group: str
    """The name of the table or list within its screen."""
    index: int
    key: str
    """The text that tells this row from the others."""
    column: str = ""
    varies: bool = False
    """Whether the control's name is data, so that other rows call it something else."""
    is_action: bool = False
    """Whether it is a link that acts on its row's record, such as Edit or Refund, and not the one that names it."""


class Control(Record):
    id: str
    """An id that is the same on every visit to the screen, and for the same control in other rows."""
    role: str
    """An ARIA role, or `generic` for something clickable that has none."""
    name: str = ""
    ref: str = ""
    hint: str = ""
    label: str = ""
    painted: str | None = None
    """The lines painted on it, or on a field's label, where they are not its name. It is empty for a mere icon."""
    help: str = ""
    """The app's explanation of a field."""
    starred: bool = False
    """Whether a style sheet marks the field's label as required."""
    placeholder: str = ""
    test_id: str = ""
    field_name: str = ""
    input_type: str = ""
    autocomplete: str = ""
    """The part that the markup gives a field in a sign-in: username, current-password, new-password, one-time-code."""
    max_length: int = 0
    states: tuple[str, ...] = ()
    required: bool = False
    options: tuple[str, ...] = ()
    url: str = ""
    box: Box | None = None
    frame: list[str] = []
    """A CSS selector for each iframe on the way in from the page."""
    region: str = ""
    """The role of the dialog or landmark around it: banner, navigation, complementary, contentinfo, main, dialog."""
    region_name: str = ""
    section: str = ""
    """The name of the fieldset that holds the control, or else of the heading above it."""
    form: str = ""
    """The name of the control's form within the screen."""
    submits: str = ""
    """`get` or `post`, for a form's submit button and its fields."""
    in_menu: bool = False
    """Whether it is in a menu, a tab strip or the like, even if the markup has no landmarks."""
    menu: str = ""
    """The tag and the id or class of the outermost menu around it."""
    menu_parents: tuple[str, ...] = ()
    """The entries and captions of that menu under which it stands, the outermost first."""
    is_current: bool = False
    """Whether the page marks it as the place where the user is."""
    among_places: bool = False
    """Whether it is an entry of the navigation, or a link in a strip of tabs, and not in a menu of actions."""
    among_actions: bool = False
    """Whether it is a link in a menu or a bar of actions, or one that a row shows only on hover."""
    commands: bool = False
    """Whether it is a link that asks for a confirmation, or that a script sends with another method than GET."""
    shapes_view: bool = False
    """Whether it is in a column's header, a pager, a search form or a filter bar."""
    trail: str = ""
    """For a navigation entry that is no link or is in a pop-up menu, its line and those above: `Admin/Users`."""
    look: str = ""
    """For a control that is no link or field, its tag and classes, which others of its kind share."""
    has_context_menu: bool = False
    is_lookup: bool = False
    """Whether it is a field of a form that is sent by GET."""
    is_empty: bool = False
    """Whether it is such a field, and holds nothing."""
    popup: bool = False
    """Whether its markup says that it opens a menu or a panel."""
    hover: bool = False
    """Whether hovering over it may show more."""
    scripted: bool = False
    """Whether it is a link that a script handles, so that its URL does not say what it does."""
    download: bool = False
    new_tab: bool = False
    """Whether its markup says that it opens another tab or window."""
    badge: str = ""
    """The number in its name that the markup sets apart as a count."""
    choice: str = ""
    """The value that a checkbox or a radio button sends."""
    row: Row | None = None
    locators: list[Locator] = []
    """The candidate locators, the most durable first."""
    via: list[str] = []
    """In a map, the ids of the controls that open the menus or panels which hold this one."""
    via_hover: bool = False
    """In a map, whether the last of `via` opens on hover and not on a click."""
    gesture: str = ""
    """In a map, `double` or `right` where such a click led to another screen, and a plain one did not."""
    stays: bool = False
    """In a map, whether the control was used and the screen stayed the same."""
    shared: bool = False
    """In a map, whether it belongs to the header, sidebar or footer that many screens have."""
    volatile: bool = False
    """In a map, whether the screen lacked this control with another record, so that its name may be data."""

    @property
    def in_breadcrumb(self) -> bool:
        return "crumb" in self.region_name.casefold()

    @property
    def is_menu_entry(self) -> bool:
        """Whether it names a part of the app, as breadcrumbs, pagers, footers and a record's actions do not."""
        is_listed = self.in_menu or self.among_places or self.region in ("navigation", "complementary", "menubar")
        # A menu that a button in the content opens has commands and options.
        is_command = (
            (self.among_actions or self.role.startswith("menuitem")) and not self.trail and self.region in ("", "main")
        )
        is_other = is_command or self.row or self.shapes_view or self.in_breadcrumb or self.role == "tab"
        return bool(self.name) and is_listed and not is_other and self.region not in ("contentinfo", "dialog")

    @property
    def name_or_hint(self) -> str:
        return self.name if without_glyphs(self.name) else self.hint

    def selectors(self, *, unique: bool = False) -> set[str]:
        """Returns the CSS selectors that begin its locators or, with `unique`, those with one match."""
        ways = (locator for locator in self.locators if not unique or locator.matches == 1)
        return {way.queries[0].value for way in ways if way.queries[0].by == "css"}

    def __str__(self) -> str:
        role = "clickable" if self.role == "generic" else self.role
        name = without_glyphs(self.name)
        return f'{role} "{name[:80]}"' if name else f"{role} ({self.hint})" if self.hint else role
