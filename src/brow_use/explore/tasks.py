"""Turns a page's links and controls into crawl tasks, and skips the unsafe ones."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode, urlsplit

from brow_use.aria.rows import data_groups, pieces
from brow_use.aria.summary import own_nodes
from brow_use.explore.gestures import gestures_on
from brow_use.explore.surroundings import dismisses, surroundings_of
from brow_use.identity.urls import parse_url, without_anchor
from brow_use.model.address import is_url_of
from brow_use.model.app import App
from brow_use.model.control import Control
from brow_use.model.step import IS_A_FILE, Action, PageState, Skipped
from brow_use.model.tree import CELL_ROLES, CHROME_ROLES, MENU_ITEM_ROLES
from brow_use.policy.addresses import SWITCHES_LANGUAGE
from brow_use.policy.allowances import allows_link
from brow_use.policy.meaning import judge_control
from brow_use.policy.patterns import matches
from brow_use.policy.purpose import means_search, means_sign_in
from brow_use.policy.triggers import is_usable_when_live
from brow_use.policy.verdict import HARMLESS, Effect, Verdict
from brow_use.text.dates import is_date

Kind = Literal["open", "click", "hover", "search", "double", "context", "tick", "fill", "scroll"]

_FILE = re.compile(
    r"\.(pdf|zip|gz|tgz|bz2|xz|7z|rar|tar|bundle|csv|tsv|xlsx?|docx?|pptx?|od[tsp]|json|xml|rss|atom|ics|txt|log|diff|patch"
    r"|png|jpe?g|gif|svg|webp|ico|mp[34]|mov|avi|webm|wav|exe|dmg|msi|apk|iso|db|sqlite|parquet|woff2?)$",
    re.IGNORECASE,
)
# Harmless, but they lead nowhere, and some would change how all later screens look.
_POINTLESS = re.compile(
    r"\b(theme|(dark|light) mode|print|copy|download|export|full ?screen|refresh|reload|zoom|skip to|back to top)\b",
    re.IGNORECASE,
)
# What the markup calls a drawn checkbox or switch, or the handles of a grid or a chart.
_WIDGET_PART = re.compile(r"check-?box|\bswitch\b|drag|resiz|scroll", re.IGNORECASE)
_UNFINISHED = frozenset({"undefined", "null", "NaN", "[object Object]"})
_PRESSED_ROLES = MENU_ITEM_ROLES | {"button", "tab", "treeitem", "link"}


@dataclass(frozen=True)
class ReplayPath:
    """A URL to open, and the actions to repeat there."""

    url: str
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True)
class CrawlState:
    """A state of a screen that the explorer has been in, and can get back to."""

    step_id: int
    screen_id: str
    url: str
    state: str
    """The page's aria hash."""
    ways: tuple[ReplayPath, ...]
    """The paths that lead back to this state, the shortest first."""
    scope: str
    """States that share their controls, such as the tabs of one page, have one scope."""
    depth: int
    is_start: bool = False
    """Whether this is the start screen, perhaps with a menu open."""
    echo: int = 0
    """How many known screens in a row led here."""
    score: float = 0
    trail: tuple["CrawlTask", ...] = ()
    """The tasks that showed more of the screen, one after the other, and so led to this state."""
    shown_before: frozenset[str] = frozenset()
    """The ids of the controls that could be used before the last of them."""
    shown: frozenset[str] = frozenset()
    shown_at_start: frozenset[str] = frozenset()

    @property
    def opener(self) -> Control | None:
        return self.trail[-1].control if self.trail else None


@dataclass(frozen=True)
class Places:
    """A set of links with like URLs, each of which may lead to a screen of its own."""

    key: Hashable
    is_likely: bool


@dataclass(eq=False)
class CrawlTask:
    kind: Kind
    key: str
    source: CrawlState
    control: Control
    url: str = ""
    action: Action | None = None
    """What to do, where that is more than to click or to open a URL."""
    hidden: bool = False
    """Whether the link is in the markup, but was not visible."""
    minor: bool = False
    score: float = field(default=0, init=False)
    family: Hashable = field(default=None, init=False)
    places: Places | None = field(default=None, init=False)
    was_sample: bool = field(default=False, init=False)
    was_long_shot: bool = field(default=False, init=False)

    @property
    def control_key(self) -> str:
        """The same for all tasks on one control."""
        return self.key.partition(" ")[2]

    def skipped(self, kind: str, reason: str) -> Skipped:
        return _skipped(self.source, self.control, kind, reason)

    def __str__(self) -> str:
        verbs = {
            "open": "Follow", "click": "Select", "hover": "Point at", "double": "Double-click", "tick": "Tick",
            "context": "Right-click", "fill": "Fill in", "scroll": "Scroll down from",
            "search": f'Search for "{self.action and self.action.value}" in',
        }  # fmt: skip
        return f"{verbs[self.kind]} {self.control}"


def address_key(url: str, back_to: str = "") -> str:
    """Returns a key that is equal for URLs which differ only in the order or the encoding of their parts.

    A parameter that names `back_to`, the page that the link is on, is the way back. Its value is left out.
    """
    place = parse_url(url)
    query = [(key, "" if back_to and is_url_of(value, back_to) else value) for key, value in place.query]
    return f"open {place.origin}/{'/'.join(place.segments)}?{urlencode(sorted([*place.view, *query]))}"


def tasks_on(page: PageState, source: CrawlState, app: App) -> Iterator[CrawlTask | Skipped]:
    """Yields a task or a skip for each control of the page, or of its dialog if one is open."""
    around = surroundings_of(page, app)
    usable: list[Control] = []
    for control in page.controls:
        if control.ref in around.out_of_reach or "disabled" in control.states:
            continue
        if control.ref in around.languages:
            yield _skipped(source, control, "unsafe", SWITCHES_LANGUAGE.reason)
        elif control.ref in around.answers:
            yield _skipped(source, control, "unsafe", judge_control(control).reason or "says yes to a dialog")
        elif control.ref in around.editing:
            yield _skipped(source, control, "unsafe", "could write into an editor")
        elif control.url and not control.scripted and not control.frame:
            usable.append(control)
            yield from _for_link(page, source, app, control, hidden=False)
        else:
            usable.append(control)
            for found in _for_control(page, source, app, control):
                if isinstance(found, CrawlTask):
                    found.minor = found.minor or control.ref in around.minor
                yield found
    for link in page.hidden_links if not around.has_dialog else []:
        yield from _for_link(page, source, app, link.as_control(), hidden=True)
    yield from _for_gestures(page, source, usable)


def _for_gestures(page: PageState, source: CrawlState, usable: list[Control]) -> Iterator[CrawlTask]:
    last = source.trail[-1].action if source.trail else None
    for gesture in gestures_on(page, usable, lambda: _search_word(page), last):
        control = gesture.action.control
        assert control
        is_safe = gesture.kind in ("scroll", "context") or not judge_control(control, page.url).effect
        if is_safe and not _is_search_box(control) and (not page.live or is_usable_when_live(control)):
            row = f" {control.row.index}" if gesture.kind == "tick" and control.row else ""
            key = f"{gesture.kind} {source.scope} {'' if gesture.kind == 'scroll' else control.id}{row}"
            yield CrawlTask(gesture.kind, key, source, control, action=gesture.action)


def _for_link(
    page: PageState, source: CrawlState, app: App, control: Control, *, hidden: bool
) -> Iterator[CrawlTask | Skipped]:
    url = without_anchor(control.url)
    if not url.startswith("http") or url == without_anchor(page.url):
        return
    if not app.owns(url):
        yield _skipped(source, control, "outside", "leads out of the app")
    elif excluded := exclusion_of(app, url):
        yield _skipped(source, control, "excluded", excluded)
    elif (verdict := _judge(control, page, app)).effect:
        yield _skipped(source, control, "unsafe", verdict.reason)
    elif _UNFINISHED.intersection(parse_url(url).segments):
        yield _skipped(source, control, "failed", "has a URL that the page's script left unfinished")
    elif control.download or (_FILE.search(urlsplit(url).path) and not (control.row and control.row.varies)):
        yield _skipped(source, control, "file", IS_A_FILE)
    else:
        yield CrawlTask("open", address_key(url, back_to=page.url), source, control, url=url, hidden=hidden)


def _for_control(page: PageState, source: CrawlState, app: App, control: Control) -> Iterator[CrawlTask | Skipped]:
    if control.row and control.row.index > 0:
        return
    # A menu that the start screen lacks may be a page's own, with other entries on each.
    is_own = control.role == "tab" or (control.popup and control.id not in source.shown_at_start)
    scope = "shared" if control.region in CHROME_ROLES and not is_own else source.scope
    key = f"shared {control.role} {control.hint} {control.trail}" if control.trail else f"{scope} {control.id}"
    if control.submits and source.trail and source.trail[-1].kind == "fill":
        key += f" after {source.trail[-1].control.id}"
    if _is_search_box(control):
        if not page.live and (word := _search_word(page)):
            action = Action(kind="type", control=control, value=word, submit=True)
            yield CrawlTask("search", f"search {key}", source, control, action=action)
        return
    is_pressed = control.role in _PRESSED_ROLES or "clickable" in control.states
    if not is_pressed or control.input_type in ("file", "reset"):
        return
    is_link = control.url.startswith("http") and not control.scripted
    if (verdict := _judge(control, page, app)).effect:
        yield _skipped(source, control, "unsafe", verdict.reason)
    elif is_link and not app.owns(control.url):
        yield _skipped(source, control, "outside", "leads out of the app")
    elif is_link and (excluded := exclusion_of(app, control.url)):
        yield _skipped(source, control, "excluded", excluded)
    elif page.live and not is_usable_when_live(control):
        yield _skipped(source, control, "unsafe", "could change something over the page's WebSocket")
    elif reason := _why_idle(control, source):
        yield _skipped(source, control, "idle", reason)
    elif not _is_covered(control, source):
        is_time_stamp = control.role == "button" and is_date(control.name)  # It shows the exact time, or a calendar.
        is_minor = is_time_stamp or (dismisses(control) and bool(control.region))
        yield CrawlTask("click", f"click {key}", source, control, minor=is_minor)
        if control.hover and (control.popup or not source.opener):
            action = Action(kind="hover", control=control)
            is_menu = control.popup or control.is_menu_entry
            yield CrawlTask("hover", f"hover {key}", source, control, action=action, minor=not is_menu)


def _judge(control: Control, page: PageState, app: App) -> Verdict:
    """Judges a control. Outside a table, a row's control is also judged as a command, since menus look like rows."""
    verdict = judge_control(control, page.url)
    if control.row and not verdict.effect and not (control.row.column and control.name == control.row.key):
        verdict = judge_control(
            control.model_copy(update={"row": None, "among_places": True, "among_actions": False}), page.url
        )
    return HARMLESS if verdict.effect is Effect.WRITE and allows_link(control.url, app.allow_requests) else verdict


def _why_idle(control: Control, source: CrawlState) -> str:
    """Returns why a harmless control is taken for no way to a screen, or an empty string."""
    # In the navigation, "Print queue" and "Export jobs" are parts of the app.
    is_place = control.role == "tab" or (
        control.among_places and re.fullmatch(r"(print|export) \w+", control.name, re.I)
    )
    if not is_place and _POINTLESS.search(control.name_or_hint):
        return "prints, copies, downloads or changes the look, by its name"
    if control.role in ("menuitemcheckbox", "menuitemradio") or {"pressed", "checked"} & set(control.states):
        return "switches an option on or off"
    if control.is_current and control.role == "link" and not (control.popup or control.hover or source.is_start):
        return "is marked as the page that it is on"
    if control.role == "generic" and not control.name and _WIDGET_PART.search(control.hint):
        return "is a checkbox, a switch or a handle, by its markup"
    return ""


def _is_covered(control: Control, source: CrawlState) -> bool:
    """Tells whether what the control shows is on the page already, or is tried in another way than by a click on it."""
    if {"selected", "expanded"} & set(control.states):
        return True
    if not control.name and (control.role in ("generic", *CELL_ROLES) or (control.role == "row" and control.trail)):
        return control.role != "generic" or (
            control.box is not None and min(control.box.width, control.box.height) <= 1
        )
    # A search is tried through its box, and a login form through the sign-in.
    is_search = means_search(control.name_or_hint) and not (source.trail and source.trail[-1].kind == "fill")
    return bool(control.submits) and (is_search or means_sign_in(control.name))


def _is_search_box(control: Control) -> bool:
    if (
        control.role not in ("searchbox", "textbox", "combobox")
        or control.input_type not in ("search", "text")
        or control.row
    ):
        return False
    if "readonly" in control.states or (control.submits == "post" and control.role != "searchbox"):
        return False
    return (
        control.role == "searchbox"
        or control.field_name == "q"
        or means_search(f"{control.name} {control.placeholder}")
    )


def _search_word(page: PageState) -> str:
    """Returns a word that a search should find, from the page's data or else from its text."""
    rows = [row for group in data_groups(page.tree) for row in group.rows]
    own = [text for node in own_nodes(page.tree) for text in node.children if isinstance(text, str)]
    counts = Counter(text for row in rows for text in set(pieces(row)))
    texts = [text for text, count in counts.items() if count == 1] or list(counts) or own
    return next(
        (word for text in texts for word in re.findall(r"[^\W\d_]{3,}|[\u3040-\u9fff\uac00-\ud7af]{2}", text)), ""
    )


def exclusion_of(app: App, url: str) -> str:
    if pattern := next((pattern for pattern in app.exclude if matches(pattern, url)), None):
        return f"matches the excluded {pattern}"
    if app.include and not any(matches(pattern, url) for pattern in app.include):
        return "matches nothing that is included"
    return ""


def _skipped(source: CrawlState, control: Control, kind: str, reason: str) -> Skipped:
    url = "" if control.scripted else control.url
    values = {"screen_id": source.screen_id, "role": control.role, "name": control.name_or_hint, "url": url}
    return Skipped.model_validate({**values, "kind": kind, "reason": reason})
