"""Tells a control that one run lacks because of other data, or of a remembered view, from one that has changed."""

from collections import Counter

from brow_use.generate.inventory.history import was_out_of_sight
from brow_use.generate.inventory.part import Part, called
from brow_use.generate.inventory.screen import filter_key
from brow_use.generate.page_objects.offer import is_in_preview
from brow_use.identity.urls import is_id, list_role, parse_url
from brow_use.model.address import local_part
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.text.labels import may_hold_data
from brow_use.text.language import mentions

_MOSTLY = 0.8
_MANY = 10


def is_data(part: Part, here: Screen, there: Screen) -> bool:
    """Tells whether other data, or another path through the app, explains that `there` lacks the part."""
    control = part.control
    if part.kind == "family" or not part.is_named or (control.row and control.row.varies):
        return True
    # A picker may offer the newest records, each as a box whose value is its id.
    if is_id(control.choice) and any(c.id == control.id and c.row and c.row.varies for c in here.controls):
        return True
    # A test id that many links share marks the records of a list that was not known as one.
    alike = sum(c.test_id == control.test_id and c.role == "link" for c in here.controls) if control.test_id else 0
    if alike >= _MANY and not (control.shared or control.in_menu):
        return True
    if is_in_preview(control, here) or any(was_out_of_sight(one, here, there) for one in part.controls):
        return True
    # A command for the chosen rows shows only in a run that got to choose one.
    if control.volatile and any(action.kind == "check" for target in part.targets for action in target.route):
        return True
    # It is there all the same, but that run knew it for data.
    if any(c.id == control.id and (control.row or called(c) == called(control)) for c in there.controls):
        return True
    if any(_has_lost_badge(control, c) or _names_other_record(control, c) for c in there.controls):
        return True
    # A list of recent records links to the one that is shown.
    if control.url and control.name == here.heading and local_part(control.url) == local_part(here.url):
        return here.heading != there.heading and local_part(here.url) != local_part(there.url)
    # A side panel that was left shut may leave another button that opens it.
    if "collapsed" in control.states and any(mentions(control.name, one.name) for one in _left_shut(there, here)):
        return True
    has_other_record = here.shows_record and local_part(here.url) != local_part(there.url)
    is_unfollowed = control.role == "link" and not part.targets and not control.shared
    leads_to_record = any(map(is_id, parse_url(control.url).segments[-1:])) and not control.scripted
    # A record's tag searches for itself, and its entry in a list beside it shows its date or its sender.
    searched = (value for key, value in parse_url(control.url).query if list_role(key) == "search")
    is_tag = bool(control.name) and any(control.name in value for value in searched)
    is_key = control.name in set(parse_url(here.url).segments) - set(parse_url(there.url).segments)
    if is_key and (here.shows_record or there.shows_record):
        return True
    if has_other_record and (is_tag or (leads_to_record and may_hold_data(control.name))):
        return True
    return _is_paging(part, here) or (is_unfollowed and (has_other_record or leads_to_record))


def _has_lost_badge(one: Control, other: Control) -> bool:
    """Tells whether two are one entry of a menu, with and without a mark such as "(New)" that its use clears."""
    short, long = sorted((one, other), key=lambda control: len(control.name))
    is_marked = long.name.startswith(f"{short.name} (") and long.painted == short.name
    return is_marked and (one.role, one.region) == (other.role, other.region) and one.in_menu


def _names_other_record(one: Control, other: Control) -> bool:
    """Tells whether two links fill the same cell, and lead to two records. In a table of one row nothing varies."""
    if not (one.row and other.row and one.row.column) or (one.row.key, one.row.column) != (
        other.row.key,
        other.row.column,
    ):
        return False
    ours, theirs = parse_url(one.url).segments, parse_url(other.url).segments
    differing = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    return len(ours) == len(theirs) and len(differing) == 1 and all(map(is_id, differing[0]))


def blocks_around(control: Control) -> set[tuple[str, str]]:
    """Returns the role and the name of each named block around the control."""
    scopes = (query for locator in control.locators for query in locator.queries[:-1])
    return {(query.value, query.name) for query in scopes if query.by == "role" and query.name}


def _left_shut(here: Screen, there: Screen) -> list[Control]:
    """Returns the toggles that are open `here` and shut `there`."""
    is_on = {"pressed", "expanded"}.intersection
    others = {control.id: control for control in there.controls}
    return [c for c in here.controls if is_on(c.states) and c.id in others and not is_on(others[c.id].states)]


def shut_panels(here: Screen, there: Screen) -> set[tuple[str, str]]:
    """Returns the blocks that `there` mostly lacks, if it shows a toggle shut that is open `here`.

    Apps remember for each user whether a side panel was left open.
    """
    if not _left_shut(here, there):
        return set()
    others = {control.id for control in there.controls}
    shown = [control for control in here.controls if not control.via]
    kept = Counter(block for control in shown if control.id in others for block in blocks_around(control))
    lost = Counter(block for control in shown if control.id not in others for block in blocks_around(control))
    return {block for block, count in lost.items() if count > _MOSTLY * (count + kept[block])}


def narrows(part: Part, screen: Screen) -> bool:
    """Tells whether the part is a filter, which a list offers only for the values that it holds."""
    return bool(filter_key(part.control, screen))


def _is_paging(part: Part, screen: Screen) -> bool:
    """Tells whether the part belongs to a pager, which a list has only while it is long."""
    here, there = parse_url(screen.url), parse_url(part.control.url)
    turns = here.segments == there.segments and any(list_role(key) == "paging" for key, _ in there.query - here.query)
    return turns or "pagina" in part.control.region_name.casefold()
