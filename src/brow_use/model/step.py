"""The record of a run inside its trace zip: brow-use/run.json and brow-use/steps.jsonl."""

from typing import Literal

from pydantic import Field

from brow_use.model.app import Viewport
from brow_use.model.control import Control
from brow_use.model.record import Record, now
from brow_use.model.run import Command
from brow_use.model.tree import Node
from brow_use.model.trial import Trial

TRACE_VERSION = 1
MANIFEST_ENTRY = "brow-use/run.json"
STEPS_ENTRY = "brow-use/steps.jsonl"
START = "start"
"""The task of the steps with which the explorer opens the app and signs in."""
IS_A_FILE = "is a file"
"""The `error` of a step that downloaded a file where a page was expected."""

ActionKind = Literal[
    "navigate", "click", "type", "select", "check", "press_key", "hover", "scroll", "drag", "upload", "wait_for",
    "handle_dialog", "evaluate", "fetch", "extract", "sign_in",
]  # fmt: skip


class Action(Record):
    """One action on a page. A `navigate` with a control opened that link's URL."""

    kind: ActionKind
    control: Control | None = None
    url: str = ""
    value: str | None = None
    """The text, choice or key, masked: a secret stays `{secret:NAME}`."""
    submit: bool = False
    onto: Control | None = None
    """Where a drag ended."""


class HiddenLink(Record):
    """A link that is in the markup but not shown, as in a closed menu."""

    name: str
    url: str
    hint: str = ""
    in_menu: bool = False
    among_places: bool = False
    among_actions: bool = False
    commands: bool = False
    painted: str | None = None
    menu: str = ""
    menu_parents: tuple[str, ...] = ()

    def as_control(self) -> Control:
        return Control(id="", role="link", **self.model_dump(by_alias=False))


class PageState(Record):
    url: str
    title: str
    headline: str = ""
    """The text in the largest type near the top, which a person takes for the title even where it is no heading."""
    lang: str = ""
    tree: Node
    status: int | None = None
    content_type: str = "text/html"
    viewport: Viewport = Viewport()
    controls: list[Control] = []
    has_facts: bool = False
    """Whether the tree holds what `controls` were computed from. In a trace of release 0.1 it does not."""
    hidden_links: list[HiddenLink] = []
    awaits_scrolling: bool = False
    """Whether the page may load more when it is scrolled down."""
    live: bool = False
    """Whether the page uses a WebSocket."""
    aria_hash: str = ""
    private: list[str] = []
    """The texts that the app's `blur` setting hides in the screenshot."""


class Request(Record):
    method: str
    url: str
    resource_type: str = ""
    status: int | None = None
    failure: str = ""


class RequestTrigger(Record):
    """What caused a request, whether or not it was blocked. Its headers and body are in the trace's network log."""

    method: str
    url: str
    at: float
    """When it was sent, in seconds since the epoch. This tells it from others to the same URL."""
    cause: Literal["loading", "viewing", "press"]
    page_url: str = ""
    control_name: str = ""
    at_login: bool = False


class Blocked(Record):
    method: str
    url: str
    reason: str
    screen_id: str | None = None
    operation: str = ""
    """The name of the request's operation, if its protocol has one."""
    allow: list[str] = []
    """The narrowest `--allow-request` patterns that would let it through. It is empty for a proven write."""
    is_out_of_bounds: bool = Field(default=False, exclude=True)
    """Whether a tab was kept from going to the URL, although the request itself was harmless."""

    @property
    def kind(self) -> tuple[str, str, str]:
        """What it has in common with the same request for other values."""
        return self.method, self.url.partition("?")[0], self.operation


class Created(Record):
    """A record that the app made because a link to it was opened."""

    link_url: str
    record_url: str
    excluded: str
    """The pattern in the app's `exclude` that keeps every run from that link and similar ones."""


class Message(Record):
    """A message that the page showed, such as "The user was added"."""

    kind: Literal["error", "success", "alert", "status"]
    text: str


class Step(Record):
    """One action and the page after it."""

    step_id: int
    timestamp: str = Field(default_factory=now)
    """When it ended."""
    seconds: float | None = None
    action: Action
    from_step_id: int | None = None
    """The step whose page the action was done on, or None for a URL that was opened directly."""
    task: str | None = Field(default=None, validation_alias="errand", serialization_alias="errand")
    """The key of the explorer's task, by which a resumed run recognises it. It is None for a step taken by hand."""
    reason: str = ""
    page: PageState | None = None
    addressable: bool = True
    """False if opening the page's URL was seen to show something else."""
    screen_id: str | None = None
    """The screen that the step shows, or None if the action failed, left the app or reached no screen."""
    url_pattern: str = ""
    screenshot: str | None = None
    """The screenshot's name in the zip. The explorer takes one only of a new screen."""
    error: str | None = None
    unreachable: bool = False
    """Whether the server did not answer, so that a resumed run tries the step again."""
    dialogs: list[str] = []
    messages: list[Message] = []
    """What the page answered to a step that was taken by hand."""
    console_errors: list[str] = []
    requests: list[Request] = []
    blocked: list[Blocked] = []
    triggers: list[RequestTrigger] = []
    created: Created | None = None
    in_sandbox: bool = False
    """Whether the sandbox pass took it."""

    @property
    def is_action(self) -> bool:
        """Tells whether the step counts towards `--max-actions`. Signing in and the sandbox pass do not."""
        return self.task != START and not self.in_sandbox


SkipKind = Literal["unsafe", "outside", "excluded", "repeat", "file", "failed", "budget", "idle"]


class Skipped(Record):
    """A control that the explorer skipped. `count` includes the similar ones that it stands for."""

    screen_id: str
    role: str
    name: str
    url: str = ""
    kind: SkipKind
    reason: str
    count: int = 1
    also_on: list[str] = []
    """The other screens that those are on."""

    def stand_for(self, screen_id: str) -> None:
        """Counts one more similar control, which is on that screen."""
        self.count += 1
        if screen_id not in (self.screen_id, *self.also_on):
            self.also_on.append(screen_id)


class AppInfo(Record):
    id: str
    name: str
    url: str
    description: str = ""
    username: str | None = None
    blur: list[str] = []


class Manifest(Record):
    version: int = TRACE_VERSION
    session_id: str
    command: Command
    app: AppInfo | None = None
    intent: str | None = None
    started_at: str
    termination_reason: str | None = None
    url_patterns: dict[str, str] = {}
    """Each screen's pattern, with all that was learnt by the end of the run."""
    link_targets: dict[str, str] = {}
    """The screen behind each URL that was seen in a link, whether or not it was opened."""
    skipped: list[Skipped] = []
    skipped_at_start: list[Skipped] = []
    """Every skipped control of the start screen and its menus, whereas `skipped` lists similar controls once."""
    frontier: list[Skipped] = []
    created: list[Created] = []
    blocked: list[Blocked] = []
    """One blocked request of each kind, as the explorer's tabs met them. A tab that only retraces its way stores no
    step, and may be the first to hear of what another tab's popup or a service worker sent."""
    banners: list[Control] = []
    """The buttons with which the explorer closed a cookie banner or an announcement."""
    trials: list[Trial] = []
    """What a sandbox pass tried."""
    admissions: dict[str, bool] = {}
