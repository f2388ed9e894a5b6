"""Chooses the parts of a screen that a test would use."""

from collections import Counter
from dataclasses import replace

from brow_use.generate.code.chain import NAME, in_frames
from brow_use.generate.inventory.choice import OBSCURE
from brow_use.generate.inventory.part import Part, called, is_field, is_outside, overlap, words_for
from brow_use.generate.inventory.rows import before_record
from brow_use.generate.page_objects.part_names import VERBS, tidied, without_repeats
from brow_use.identity.urls import list_role, parse_url, without_anchor
from brow_use.model.address import origin_of
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.tree import CHROME_ROLES, CONTROL_ROLES
from brow_use.policy.choices import is_yes
from brow_use.policy.paging_words import direction_named
from brow_use.text.labels import data_kind, label

_LONGEST_NAME = 5
"""A link or a button with more words than this is a sentence, and no command."""
_FEWEST_WITH_FURNITURE = 4
_FEWEST_IN_TOOLBAR = 5
_LARGEST_ICON = 48


class Offer:
    def __init__(self, app_map: AppMap) -> None:
        screens = {screen.id: screen for screen in app_map.screens}
        shared = {(screen.id, c.id) for screen in app_map.screens for c in screen.controls if c.shared}
        self._username, self._start = app_map.app.username or "", app_map.start_screen_id
        self._in_menu = {edge.target for edge in app_map.edges if (edge.source, edge.control_id) in shared}
        # The way by which the run first came to each screen that has no plain URL.
        firsts = {edge.target: edge for edge in app_map.edges[::-1] if edge.evidence != "seen"}
        plain = {key for key, screen in screens.items() if not screen.route and "{" not in screen.url_pattern}
        self._ways = {(e.source, e.control_id) for key, e in firsts.items() if key not in plain | self._in_menu}
        panels = Counter(name for s in app_map.screens for name in {label(c.name) for c in s.controls if _is_panel(c)})
        self._furniture = {name for name, count in panels.items() if count >= _FEWEST_WITH_FURNITURE}

    def of(self, parts: list[Part], screen: Screen) -> list[Part]:
        """Returns copies of the parts that are worth a member, and of the menus and rows that hold those."""
        title = title_link(parts, screen)
        wanted = [part for part in parts if part is title or self._is_useful(part, screen, has_title=bool(title))]
        for _ in range(2):  # A menu may be in a row.
            openers = {opener for part in wanted for opener in part.control.via}
            keys = {part.chain.start.method for part in wanted if part.chain.start} | {part.key for part in wanted}
            wanted = [p for p in parts if p.key in keys or (p.is_control and openers & {c.id for c in p.controls})]
        found = without_repeats([tidied(part, screen, self._username) for part in wanted])
        crumbs = (p for p in parts if _is_crumb(p.control) and not p.control.via and not is_link_to_itself(p, screen))
        return [*found, *[_breadcrumbs(part.control, screen) for part in crumbs][:1]]

    def _is_useful(self, part: Part, screen: Screen, *, has_title: bool) -> bool:
        control = part.control
        if not part.is_control:
            return part.kind == "root" or (bool(control.row and control.row.column) and not has_title)
        if screen.is_login and control.region in CHROME_ROLES and control.role == "link" and self._is_home(part):
            return False  # Signed out, it leads back to the login.
        if control.role == "link" and _is_aside(control, screen) and part.targets:
            return any(target.parent_id == screen.id for target in part.targets)
        if any((screen.id, one.id) in self._ways for one in part.controls) and part.targets:
            return not (_is_crumb(control) or "://" in control.name) and (part.is_named or screen.kind != "dialog")
        if _is_crumb(control) or (control.role == "link" and _is_aside(control, screen)):
            return False
        if part.kind == "family" and control.row and control.role != "link" and not part.targets:
            return False  # It would be `getByRole` under another name.
        is_bare = (
            part.words == ("row",) and control.role == "button" and not (control.painted or before_record(control))
        )
        if part.kind == "in-row" and is_bare and not part.targets:
            return False
        if is_outside(part) and not (
            control.row or control.in_menu or control.via or (is_field(control) and part.is_named)
        ):
            return False  # It is for the keyboard, or a decoy for password managers.
        if control.role == "textbox" and not part.is_named and _is_hidden_from_roles(control):
            return False  # It is a decoy too.
        if _is_stand_in(control, screen):
            return False
        is_obscure = part.cost >= OBSCURE or (part.is_fragile and (control.role == "generic" or not part.is_named))
        if is_obscure and not (part.targets or control.submits or is_field(control)):
            return False
        if _is_beside_field(control, screen) and not part.targets:
            return False
        if part.kind == "family" and (data_kind(control.name) or "://" in control.name) and not turns_page(control):
            return False
        if control.shared or control.role == "tab":
            is_used = part.targets or is_field(control) or _is_command(part) or control.role in ("link", "tab")
            return bool(is_used and part.words)
        if is_in_preview(control, screen) or self._is_behind_furniture(control, screen):
            return False
        if data_kind(control.name) == "date":
            return False
        if control.role == "listbox" and not (control.input_type or control.form):
            return False
        if is_field(control):
            return bool(part.words or control.row) and not (control.row and control.shapes_view)
        if control.row:
            is_fixed = not control.row.varies or control.row.is_action or bool(control.via)
            is_button = control.role == "button" and not control.popup
            return _is_command(part) or (is_fixed and (is_button or (control.among_actions and bool(part.targets))))
        if control.role == "link":
            return self._is_useful_link(part, screen, has_title=has_title)
        if any(target.id != screen.id for target in part.targets):
            return part.is_named
        if control.role not in CONTROL_ROLES or not part.words:
            is_command = _is_command(part) or direction_named(" ".join(part.words))
            return bool(is_command) and control.role not in ("heading", "list") and not _is_in_toolbar(control, screen)
        is_idle = {"expanded", "collapsed", "pressed"} & set(control.states) or part.words[0] == "toggle"
        is_tool = (control.form or (control.in_menu and not control.via)) and not _is_command(part)
        if _is_in_toolbar(control, screen):
            return False
        is_long = len(called(control).split()) > _LONGEST_NAME
        return bool(control.submits) or not (is_idle or ((is_tool or is_long) and not control.shapes_view))

    def _is_home(self, part: Part) -> bool:
        return any(target.id == self._start for target in part.targets)

    def _is_useful_link(self, part: Part, screen: Screen, *, has_title: bool) -> bool:
        control, targets = part.control, {target.id for target in part.targets}
        is_entry = control.in_menu and not control.scripted and part.kind == "control"
        if control.shapes_view or turns_page(control) or (is_entry and not is_named_by_url(control)):
            return bool(part.words)
        if part.kind == "family":
            is_list = bool(targets) or len(part.controls) > 2
            return is_list and not (control.via or has_title or targets & self._in_menu)
        if screen.kind == "dialog" and control.scripted and is_yes(control.name):
            return True
        if is_link_to_itself(part, screen) or is_named_by_url(control):
            return False
        if _is_command(part):
            return True
        is_label = len(label(control.name).split()) <= 3 and not control.volatile
        return is_label and (bool(targets - self._in_menu) or (control.among_actions and not control.via))

    def _is_behind_furniture(self, control: Control, screen: Screen) -> bool:
        """Tells whether it is in a panel that many screens have, such as Help, and is no filter or action."""
        opener = next((c for c in screen.controls if c.id == control.via[0]), None) if control.via else None
        if opener is None or opener.row or opener.shapes_view or label(opener.name) not in self._furniture:
            return False
        is_entry = control.role != "link" or not control.scripted
        is_action = opener.in_menu or control.among_actions or control.role.startswith("menuitem")
        return not (is_entry and is_action) and not (control.form and control.form == opener.form)


def title_link(parts: list[Part], screen: Screen) -> Part | None:
    """Returns the link by which a row of the main list leads to its own record, or the row if it does so itself."""
    ranked = []
    for index, part in enumerate(parts):
        control, row = part.control, part.control.row
        if part.kind not in ("in-row", "family") or row is None or control.via or control.shapes_view:
            continue
        is_key = control.name == row.key or (bool(control.name) and row.key in control.name and not row.is_action)
        is_data = is_key or (row.varies and not control.new_tab)
        is_link = control.role == "link" and control.url.startswith("http") and is_data
        is_way = is_link or (control.role in ("row", "listitem", "generic") and part.targets)
        is_record = row.column or ((part.targets or screen.role == "list") and "current" not in control.states)
        if is_way and is_record and (is_key or not control.among_actions) and not is_in_preview(control, screen):
            ranked.append((not row.column, not is_key, not any(t.shows_record for t in part.targets), index))
    return parts[min(ranked)[-1]] if ranked else None


def is_link_to_itself(part: Part, screen: Screen) -> bool:
    control = part.control
    is_same = bool(control.url) and without_anchor(control.url) == without_anchor(screen.url)
    is_link = control.role == "link" and part.kind == "control" and not part.actions
    is_link = is_link and not (control.scripted and _is_command(part))
    return is_link and is_same and all(target.id in (screen.id, screen.parent_id) for target in part.targets)


def is_named_by_url(link: Control) -> bool:
    """Tells whether the link's text is a segment of its URL, as a record's key is and a label is not."""
    return not link.shared and link.name in parse_url(link.url).segments


def is_in_preview(control: Control, screen: Screen) -> bool:
    """Tells whether it is in a frame that shows a whole other page, beside the screen's own controls."""
    if not control.frame or all(other.frame for other in screen.controls):
        return False
    return any(other.frame == control.frame and other.region in ("banner", "contentinfo") for other in screen.controls)


def _is_in_toolbar(control: Control, screen: Screen) -> bool:
    """Tells whether it is in a row of icons in a form, or in a row of buttons that sits on an editor."""
    if (box := control.box) is None or control.submits or control.row:
        return False
    level = (c for c in screen.controls if c.box and c.box.y == box.y and not (c.submits or c.row))
    line = [c for c in level if c.via[:1] == control.via[:1] or not c.via]
    fields = (c.box for c in screen.controls if c.role == "textbox" and c.box and c.box.height > 2 * box.height)
    if any(0 <= field.y - box.y - box.height < box.height and field.x <= box.x for field in fields):
        return control.role == "button" and sum(c.role == "button" for c in line) >= _FEWEST_IN_TOOLBAR
    small = [c for c in line if c.box and max(c.box.width, c.box.height) <= _LARGEST_ICON]
    icons = {other.id for other in small if other.form or other.region == "dialog"}
    return control.id in icons and len(icons) >= _FEWEST_IN_TOOLBAR


def _is_beside_field(link: Control, screen: Screen) -> bool:
    """Tells whether a scripted link only helps to fill the text field before it, as a calendar's icon does."""
    if not (link.role == "link" and (link.scripted or link.new_tab) and link.form and link.box) or link.row:
        return False
    middle = link.box.y + link.box.height / 2
    boxes = (c.box for c in screen.controls if c.role == "textbox" and (c.form, c.via) == (link.form, link.via))
    return any(box and box.y < middle < box.y + box.height and box.x < link.box.x for box in boxes)


def _is_stand_in(control: Control, screen: Screen) -> bool:
    """Tells whether it only serves a widget: a radio button that catches keys, or a button under a file input."""
    if control.role == "radio":
        return bool(control.form) and not control.field_name and sum(c.role == "radio" for c in screen.controls) == 1
    inputs = (c for c in screen.controls if c.input_type == "file" and c.id != control.id)
    return control.role == "button" and not is_field(control) and any(overlap(control, other) for other in inputs)


def _is_hidden_from_roles(control: Control) -> bool:
    return all(query.by == "css" for locator in control.locators for query in locator.queries[-1:])


def turns_page(link: Control) -> bool:
    return any(list_role(key) == "paging" for key, _ in parse_url(link.url).query)


def _is_panel(control: Control) -> bool:
    return control.popup and not control.via and not control.shared and not is_field(control)


def _is_crumb(control: Control) -> bool:
    return control.in_breadcrumb and control.role == "link"


def _breadcrumbs(link: Control, screen: Screen) -> Part:
    trail = in_frames(link.frame).then("getByRole", link.region, name=link.region_name, exact=True)
    chain = trail.then("getByRole", "link", name=NAME, exact=True).then("first")
    part = Part("breadcrumbs/link/*", "family", ("breadcrumb",), chain, [link], ("link",), sample=link.name)
    return replace(part, topic="breadcrumbs", actions=[("open", "breadcrumb")], screens=[screen])


def _is_aside(link: Control, screen: Screen) -> bool:
    """Tells whether the link leaves the app, or only jumps to a place on the page."""
    plain = without_anchor(link.url)
    jumps = link.url.rstrip("#") != plain and plain == without_anchor(screen.url)
    return jumps or (link.url.startswith("http") and origin_of(link.url) != origin_of(screen.url))


def _is_command(part: Part) -> bool:
    words = words_for(part.control)
    is_short = len(called(part.control).split()) <= _LONGEST_NAME + 2 * bool(part.control.row)
    return part.control.commands or (bool(words) and words[0] in VERBS and words[0] != "toggle" and is_short)
