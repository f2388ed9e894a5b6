"""Finds the shared navigation: the header, sidebar and footer that most screens have."""

from collections import Counter, defaultdict
from itertools import combinations

from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.tree import CHROME_ROLES
from brow_use.text.labels import label
from brow_use.text.numbers import without_numbers

FEWEST_SCREENS = 3
_SHARE_IN_MENU = 0.6
"""The share of screens that must have a menu entry. It is over a half, so that one section's menu is not shared."""
_SHARE_ELSEWHERE = 0.7
_SCROLLBAR_WIDTH = 20


def is_in_navigation(control: Control) -> bool:
    """Tells whether the control is in a menu or a landmark, other than a breadcrumb."""
    return (control.region in CHROME_ROLES or control.in_menu) and not control.in_breadcrumb


def is_shared(control: Control, count: int, total: int) -> bool:
    """Tells whether a control that `count` of `total` screens have belongs to the shared navigation."""
    if is_in_navigation(control):
        return count >= max(min(FEWEST_SCREENS, total), 2, _SHARE_IN_MENU * total)
    return control.region != "main" and not control.row and count >= max(FEWEST_SCREENS, _SHARE_ELSEWHERE * total)


def mark_shared(screens: list[Screen]) -> None:
    """Sets `shared` on each control, and gives a header's menus their entries on every screen that has them."""
    pages = [screen for screen in screens if screen.kind != "dialog" and not screen.is_login]
    # The many filters of one list count once, so that its section's menu does not pass for the app's.
    places: dict[object, set[tuple[str, str]]] = defaultdict(set)
    for page in pages:
        url = parse_url(page.url)
        place = page.id if page.route else (url.segments, url.view, page.title)
        places[place] |= {_key(control) for control in page.controls if not control.via}
    counts = Counter(key for keys in places.values() for key in keys)
    for screen in (screen for screen in screens if screen.kind != "dialog"):
        for control in screen.controls:
            control.shared = is_shared(control, counts[_key(control)], len(places))
    for control in _opening_own_menus(pages):
        control.shared = False
    entries: dict[str, tuple[Control, Control]] = {}
    for page in pages:
        known = {control.id: control for control in page.controls}
        for control in page.controls:
            if control.via and (opener := known.get(control.via[0])) and opener.shared:
                control.shared = True
                entries.setdefault(control.id, (control, opener))
    # The explorer opens such a menu on one screen only.
    for page in pages:
        known = {control.id: control for control in page.controls}
        for control, opener in entries.values():
            is_missing = control.id not in known and all(key in known for key in control.via)
            if is_missing and _is_same_opener(opener, known[opener.id]):
                known[control.id] = control
                page.controls.append(control)


def _opening_own_menus(pages: list[Screen]) -> list[Control]:
    """Returns the buttons outside the navigation that were seen to offer other entries on one page than on another."""
    menus: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for page in pages:
        for control in (control for control in page.controls if len(control.via) == 1 and not control.row):
            menus[control.via[0]][page.id].add(control.id)
    varying = {key for key, seen in menus.items() if any(a - b and b - a for a, b in combinations(seen.values(), 2))}
    return [c for page in pages for c in page.controls if c.id in varying and not is_in_navigation(c)]


def _is_same_opener(one: Control, other: Control) -> bool:
    """Tells a header's menu from a button that each list has, such as Filter, which opens other entries each time."""
    if is_in_navigation(one) or one.box is None or other.box is None:
        return True
    return abs(one.box.x - other.box.x) + abs(one.box.y - other.box.y) <= _SCROLLBAR_WIDTH


def acts_alike_everywhere(control: Control) -> bool:
    """Tells whether the control does the same on every screen that has it, so that the explorer uses it on one only."""
    return control.shared or (control.region in CHROME_ROLES and control.role != "tab" and bool(control.name))


def _key(control: Control) -> tuple[str, str]:
    """Returns the key by which controls are counted. A menu's entry goes by its label, so that repeats of it match."""
    name = label(control.name or control.field_name) if control.in_menu or control.region in CHROME_ROLES else ""
    name = without_numbers(name) if control.options else name  # Its label may tell the time of the last refresh.
    return name or control.id, "" if control.scripted else control.url
