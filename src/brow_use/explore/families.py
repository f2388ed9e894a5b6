"""Groups crawl tasks into families: tasks that differ only in their data, and so are given up together."""

import re
from collections.abc import Hashable

from brow_use.explore.tasks import CrawlTask, Places
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import is_id, list_role, parse_url
from brow_use.model.control import Control
from brow_use.model.tree import CELL_ROLES, CHROME_ROLES, MENU_ITEM_ROLES
from brow_use.policy.purpose import means_continue
from brow_use.text.numbers import without_numbers

FORM_WORDS = frozenset({"add", "new", "create", "edit"})
FORM_HELPERS = "form helpers"
"""The family of date pickers, steppers and the like, which help to fill a field and seldom lead anywhere."""

_FORM_ENDS = [(word,) for word in FORM_WORDS]
_BRANCH_DEPTH = 3
_LONGEST_COMMAND = 3


def family_of(task: CrawlTask, screen_index: ScreenIndex) -> Hashable:
    if task.kind == "open":
        return _of_link(task, screen_index)
    if task.kind in ("tick", "fill"):  # One step of several shows nothing by itself.
        return task.kind, task.key if task.kind == "tick" else task.control.id
    if task.kind != "click":
        return task.kind
    control, opener = task.control, task.source.opener
    if control.role == "tab":  # Each section of a page may have the same tabs.
        return task.source.scope, re.sub(r"~\d+$", "", control.id)
    if task.minor:
        return frozenset({"sort" if control.shapes_view else control.role})
    if control.trail:
        return (control.trail if control.name else "in a menu"), control.role, control.hint
    if task.source.trail and task.source.trail[-1].action and task.source.trail[-1].kind != "hover":
        opener = None  # What a ticked row, a filled field or a right click brings out is no panel.
    if _helps_a_form(control) or (opener and _helps_a_form(opener)):
        return FORM_HELPERS
    is_in_panel = opener is not None and control.id not in task.source.shown_before
    if (
        opener
        and is_in_panel
        and control.role not in MENU_ITEM_ROLES
        and not control.in_menu
        and not may_differ_by_screen(control)
    ):
        return "panel", opener.id
    is_data = control.row and control.row.varies
    return (task.source.scope, control.id) if is_data else (control.role, without_numbers(control.name or control.hint))


def look_of(task: CrawlTask) -> Hashable:
    """Returns what a task has in common with others on like markup, or None where that says nothing of its chances."""
    control = task.control
    if task.kind not in ("open", "click"):
        return task.kind
    if task.kind == "open" or control.role == "tab" or (control.is_menu_entry and not control.popup):
        return None
    if control.row and (control.role == "row" or control.role in CELL_ROLES):
        return "row"
    return None if _leads_on(control) or not control.look else (control.role, control.look, control.popup)


def places_of(task: CrawlTask, screen_index: ScreenIndex) -> Places | None:
    """Returns the set of a link that stands in no list of records, and does more than rearrange a known screen."""
    control, place, patterns = task.control, parse_url(task.url), screen_index.patterns
    known = screen_index.at_pattern(task.url) if task.kind == "open" else []
    if not known or control.row or control.shapes_view or control.in_breadcrumb or patterns.is_listed(place):
        return None
    nearest = min((parse_url(screen.url) for screen in known), key=lambda url: len(url.query ^ place.query))
    keys = frozenset(key for key, _ in place.query - nearest.query if not list_role(key))
    if keys & patterns.parameters.screen_keys:
        return Places((task.source.screen_id, control.section, keys), is_likely=True)
    if not keys and place.segments == nearest.segments:
        return None
    if not keys or (task.source.is_start and control.is_menu_entry):
        return Places((patterns.of(place), keys), is_likely=True)
    return Places(keys, is_likely=False)


def is_form_link(task: CrawlTask) -> bool:
    """Tells whether a link on a list leads one step below it, with no id, as the link to its create form does."""
    if task.kind != "open" or task.hidden or task.control.row:
        return False
    here, there = parse_url(task.source.url).segments, parse_url(task.url).segments
    is_below = bool(here) and len(there) > len(here) and there[: len(here)] == here
    return not any(map(is_id, there)) and (is_below or (not task.control.is_menu_entry and there[-1:] in _FORM_ENDS))


def is_menu_or_tab(task: CrawlTask) -> bool:
    """Tells whether a task uses a tab, or an entry of the start screen's menus or of a tree."""
    control = task.control
    return control.role == "tab" or bool(control.trail) or (task.source.is_start and control.is_menu_entry)


def menu_of(task: CrawlTask) -> Hashable:
    """Returns the pop-up that a clicked entry came out with, or None."""
    opener = task.source.opener
    is_entry = task.kind == "click" and task.control.id not in task.source.shown_before
    return (task.source.scope, opener.id) if opener and opener.popup and is_entry else None


def kin_of(task: CrawlTask, *, stayed: bool) -> list[Hashable]:
    """Returns the families of a link with no known URL pattern. `stayed` means that it led back to its own screen."""
    control, segments = task.control, parse_url(task.url).segments
    kin: list[Hashable] = []
    if control.row:
        kin.append(("column", task.source.scope, control.id))
    if stayed:
        kin.append(("siblings", task.source.screen_id, segments[:-1]))
    if "=" in control.name:  # A URL that is spelt out, as in the examples of an API's reference.
        kin.append(("spelt out", segments))
    if len(segments) > _BRANCH_DEPTH:
        kin.append(("namesakes", control.name, segments[:_BRANCH_DEPTH]))
    return kin


def may_differ_by_screen(control: Control) -> bool:
    """Tells whether the same control may do more on the next screen than it did on this one."""
    return (
        control.role == "tab"
        or control.row is not None
        or control.popup
        or _leads_on(control)
        or control.region == "dialog"
    )


def may_only_unfold(task: CrawlTask) -> bool:
    """Tells whether the task clicks content that promises no other screen, such as an accordion's header."""
    control = task.control
    is_menu = control.in_menu or control.region in CHROME_ROLES or control.role in (*MENU_ITEM_ROLES, "tab")
    is_menu = is_menu or control.among_places
    is_command = _leads_on(control) and len(re.findall(r"\w+", control.name)) <= _LONGEST_COMMAND
    return task.kind == "click" and not (is_menu or control.row or is_command)


def _helps_a_form(control: Control) -> bool:
    return bool(control.form) and not (
        control.row or control.popup or control.submits or control.region == "dialog" or _leads_on(control)
    )


def _leads_on(control: Control) -> bool:
    return bool(FORM_WORDS.intersection(re.findall(r"\w+", control.name.casefold()))) or means_continue(control.name)


def _of_link(task: CrawlTask, screen_index: ScreenIndex) -> Hashable:
    """Returns a link's family. A parameter means the same all over an app, so all sort links are one family."""
    control, place, here = task.control, parse_url(task.url), parse_url(task.source.url)
    stays = place.segments == here.segments
    changed = {key for key, _ in (place.query ^ here.query if stays else place.query)}
    if not changed or not screen_index.at_pattern(task.url):
        return screen_index.patterns.of(place), place.stems
    if stays and control.region_name and not control.row:
        return control.region, control.region_name
    own = frozenset(key for key in changed if not list_role(key))
    if own and control.row:  # A record's number may be a parameter too.
        return screen_index.patterns.of(place), own
    return own or frozenset(map(list_role, changed))
