"""The types of map.json and the aria log."""

from typing import Literal

from pydantic import Field

from brow_use.model.app import Viewport
from brow_use.model.control import Control, Row
from brow_use.model.record import Record
from brow_use.model.resource import NavigationEntry, Resource, ScreenRole
from brow_use.model.run import Command
from brow_use.model.step import Action, ActionKind, AppInfo, Blocked, Created, SkipKind, Skipped
from brow_use.model.trial import Trial

MAP_VERSION = 1


class Screen(Record):
    id: str
    name: str
    """The name to show, without a record's data, such as "Edit order". Code reads its parts from the next fields."""
    short_name: str = ""
    """The name without the qualifier."""
    qualifier: str = ""
    """What tells the screen from others of its name: the "Team" of "Issues (Team)"."""
    tab_name: str = ""
    """For a tab, the part of the name that is not its page's."""
    details_of: str = ""
    """On a record's own page and its tabs, the kind of record: the "Order" of "Order details"."""
    shows_record: bool = False
    """Whether its URL chooses one record of many, so that what it shows may be that record's data."""
    record_noun: str = ""
    """What its URL calls that record, in the singular and in lower case."""
    resource_id: str | None = None
    """The resource that the screen is about. A tab or a dialog has that of its page, unless it is about another."""
    role: ScreenRole | None = None
    """What the screen does with its resource."""
    kind: Literal["page", "dialog", "tab"] = "page"
    parent_id: str | None = None
    """The page that a dialog or tab belongs to."""
    copy_of: str | None = None
    """The screen that this one repeats, on another page or at another URL. A manual and page objects have only that."""
    url: str
    url_pattern: str
    """The URL's pattern without the origin. `{name}` stands for one segment, and `{name*}` for several."""
    title: str
    heading: str = ""
    summary: str
    step_id: int
    screenshot: str | None = None
    """The screenshot's path, relative to the workspace."""
    viewport: Viewport = Viewport()
    is_module: bool = False
    """Whether the app's top-level navigation leads here."""
    is_login: bool = False
    on_website: bool = False
    """Whether it is on the website that the app manages, so that all it shows is content."""
    in_sandbox: bool = False
    """Whether only a sandbox pass got here, with a record that is gone now."""
    entry_url: str
    route: list[Action] = []
    """The actions that lead here after opening `entry_url`. It is empty if the screen has a URL of its own."""
    controls: list[Control] = []
    """The controls of all visits, the first visit's first. A control that each row has is listed once."""


class Edge(Record):
    source: str = Field(alias="from")
    target: str = Field(alias="to")
    action: ActionKind
    control_id: str = ""
    """A control of the source screen. Empty for a key press, and for a link that never showed."""
    role: str = ""
    name: str = ""
    in_row: bool = False
    row: Row | None = None
    """The row whose control was used."""
    via: list[str] = []
    """The names of the menus or panels to open first."""
    evidence: Literal["clicked", "followed", "seen"]
    """How the edge is known.

    It is `clicked` if the control was used, `followed` if the link's URL was opened, and `seen` if the link was not
    used from this screen but its URL is that of a known screen.
    """
    step_id: int | None = None
    gesture: str = ""
    """`double` or `right`, for a click of that kind."""


class Finding(Record):
    kind: Literal["broken-link", "server-error", "console-error", "unnamed-control"]
    screen_id: str | None = None
    url: str = ""
    detail: str
    count: int = 1
    step_id: int | None = None
    """The first step that showed it."""
    also_on: list[str] = []
    """The other screens that have it."""


GapReason = SkipKind | Literal["same-screen", "no-effect", "not-tried", "blocked"]


class Gap(Record):
    """Something that the run did not reach, or that it captured in a broken state."""

    kind: Literal["navigation", "failed-request", "blocked-request"]
    """A `navigation` gap is a menu entry that led to no screen of its own. The others are a screen's requests."""
    screen_id: str
    """The screen that has the entry, or that was captured without the request's answer."""
    name: str
    """The entry's name, or the request's method and operation."""
    url: str = ""
    reason: GapReason
    detail: str
    """The reason in words: "leads out of the app"."""
    remedy: str = ""


class AppMap(Record):
    version: int = MAP_VERSION
    session_id: str
    command: Command
    app: AppInfo
    intent: str | None = None
    started_at: str
    termination_reason: str | None = None
    actions: int = 0
    """How many steps the run took, beside opening the app and signing in."""
    start_screen_id: str | None = None
    """Where a signed-in user starts."""
    lang: str = ""
    """The language of the app's own words, such as `de`. It is `und` if it is only known not to be English."""
    gaps: list[Gap] = []
    navigation: list[NavigationEntry] = []
    """The app's menus, in the app's order."""
    resources: list[Resource] = []
    screens: list[Screen] = []
    edges: list[Edge] = []
    skipped: list[Skipped] = []
    blocked: list[Blocked] = []
    created: list[Created] = []
    frontier: list[Skipped] = []
    findings: list[Finding] = []
    banners: list[Control] = []
    """The buttons that close a cookie banner or an announcement, which a new visitor meets."""
    trials: list[Trial] = []
    """What a sandbox pass tried with each resource."""
    admissions: dict[str, bool] = {}
    """For each screen that only another user's run reached, whether a sandbox pass could open it."""


class AriaLogLine(Record):
    step_id: int
    screen_id: str | None
    url: str
    title: str
    aria_summary: str
    aria_tree: str
    timestamp: str
