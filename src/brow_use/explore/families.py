"""Groups crawl tasks into families: tasks that differ only in their data, and so are given up together."""

import re
from collections.abc import Hashable

from brow_use.explore.tasks import CrawlTask
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.control import Control
from brow_use.model.tree import CHROME_ROLES, MENU_ITEM_ROLES
from brow_use.policy.purpose import means_continue
from brow_use.text.numbers import without_numbers

FORM_WORDS = frozenset({"add", "new", "create", "edit"})
FORM_HELPERS = "form helpers"
"""The family of date pickers, steppers and the like, which help to fill a field and seldom lead anywhere."""

_BRANCH_DEPTH = 3
_LONGEST_COMMAND = 3


def family_of(task: CrawlTask, screen_index: ScreenIndex) -> Hashable:
    if task.kind == "open":
        return _of_link(task, screen_index)
    if task.kind != "click":
        return task.kind
    control, opener = task.control, task.source.opener
    if control.role == "tab":  # Each section of a page may have the same tabs.
        return task.source.scope, re.sub(r"~\d+$", "", control.id)
    if task.minor:
        return frozenset({"sort"})
    if _helps_a_form(control) or (opener and _helps_a_form(opener)):
        return FORM_HELPERS
    if opener and control.role not in MENU_ITEM_ROLES and not control.in_menu and not may_differ_by_screen(control):
        return "panel", opener.id
    is_data = control.row and control.row.varies
    return (task.source.scope, control.id) if is_data else (control.role, without_numbers(control.name or control.hint))


def kin_of(task: CrawlTask, *, stayed: bool) -> list[Hashable]:
    """Returns the families of a link with no known URL pattern. `stayed` means that it led back to its own screen."""
    control, segments = task.control, parse_url(task.url).segments
    kin: list[Hashable] = []
    if control.row:
        kin.append(("column", task.source.scope, control.id))
    if stayed:
        kin.append(("siblings", task.source.screen_id, segments[:-1]))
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
        return screen_index.patterns.of(place)
    if stays and control.region_name and not control.row:
        return control.region, control.region_name
    own = frozenset(key for key in changed if not list_role(key))
    if own and control.row:  # A record's number may be a parameter too.
        return screen_index.patterns.of(place), own
    return own or frozenset(map(list_role, changed))
