"""Finds the other settings of a list's own filters, one of which may show records that the list hides. No I/O."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import unquote_plus

from brow_use.data.criteria import is_called
from brow_use.extract.filters import is_criterion, link_filters, names_action
from brow_use.identity.urls import is_record_key, parse_url
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter, Resource
from brow_use.model.step import PageState
from brow_use.policy.meaning import judge_control

T = TypeVar("T")

_MOST_STATES = 8
"""A select with more options, of which the first is chosen, offers records or dates. It does not begin with one."""
_MOST_VIEWS = 8


@dataclass(frozen=True)
class OtherView:
    filter: str
    value: str
    """What the filter is set to in that view. It is empty where it is cleared."""
    url: str = ""
    field: Control | None = None
    """What opens the view if no URL does: a field, with its `entry`, or a tab."""
    entry: str = ""
    is_narrowed: bool = False
    """Whether the page shows that the filter holds a value now, which may still be "all"."""
    is_drawn: bool = False
    """Whether a script draws the field's choices, so that they are known only once it is open."""
    is_first: bool = False
    """Whether to take the first of those, and not the last."""


def other_views(
    screen: Screen, resource: Resource, page: PageState, columns: Sequence[str], app_map: AppMap, held: dict[str, str]
) -> list[OtherView]:
    """Returns the views that are worth a look, the likeliest first.

    `page` shows the list as the menu opens it, and `held` has the values of the fields in its closed panels.
    """
    shared = {control.id for control in screen.controls if control.shared}
    lists = {other.screens.list for other in app_map.resources} - {screen.id}
    elsewhere = {edge.control_id for edge in app_map.edges if edge.source == screen.id and edge.target in lists}
    own = [control for control in page.controls if control.id not in shared | elsewhere]
    views = [
        *_by_links(screen.model_copy(update={"url": page.url, "controls": page.controls}), own),
        *_by_fields(screen, resource, page, held | field_values(page)),
        *_by_parameters(screen, page.url, own, columns),
        *(_by_tabs(own) if columns else ()),
    ]
    return sorted(views, key=lambda view: not view.is_narrowed)[:_MOST_VIEWS]


def field_values(page: PageState) -> dict[str, str]:
    """Returns what each field holds, by its id. A ticked box holds "on"."""
    shown = {node.ref: "on" if "checked" in node.states else node.value or "" for node in page.tree.walk() if node.ref}
    return {control.id: shown.get(control.ref, "") for control in page.controls}


def _by_links(now: Screen, own: list[Control]) -> Iterator[OtherView]:
    for group, links in link_filters(now, fewest=1):
        others = [
            (value, link)
            for value, link in zip(group.values, links, strict=True)
            if not link.is_current and link in own and _only_shows(link, now.url)
        ]
        is_narrowed = any(link.is_current for link in links)
        for value, link in _ends(others, is_narrowed):
            yield OtherView(group.name, value, link.url, is_narrowed=is_narrowed)


def _by_fields(screen: Screen, resource: Resource, page: PageState, values: dict[str, str]) -> Iterator[OtherView]:
    controls = {control.id: control for control in (*screen.controls, *page.controls)}
    recorded = {control.id: control for control in screen.controls}
    search = [Filter(name=recorded[resource.search].name, control_ids=[resource.search])] if resource.search else []
    for one in (*resource.filters, *search):
        first, *rest = fields = [controls[key] for key in one.control_ids]
        field, value = recorded[first.id], values.get(first.id, "")
        if first.url:
            continue
        if first.role in ("checkbox", "switch") and not rest:
            entry = "off" if "checked" in first.states else "on"
            yield OtherView(one.name, entry, field=field, entry=entry, is_narrowed=entry == "off")
        elif rest:
            is_narrowed = any("checked" in box.states and box.choice for box in fields)
            for box in _ends([box for box in fields if "checked" not in box.states], is_narrowed):
                yield OtherView(one.name, box.name, field=recorded[box.id], entry="on", is_narrowed=is_narrowed)
        elif first.options:
            is_narrowed = value not in ("", first.options[0])
            others = [option for option in first.options if option != (value or first.options[0])]
            for option in _ends(others, is_narrowed) if is_narrowed or len(first.options) <= _MOST_STATES else ():
                yield OtherView(one.name, option, field=field, entry=option, is_narrowed=is_narrowed)
        elif first.role == "combobox" and not first.submits and (value or not first.input_type):
            yield OtherView(one.name, "another choice", field=field, is_drawn=True, is_narrowed=bool(value))
            if value and field.via:
                yield OtherView(one.name, "another choice", field=field, is_drawn=True, is_first=True)
        elif value and first.input_type:
            yield OtherView(one.name, "", field=field, is_narrowed=True)


def _by_parameters(screen: Screen, url: str, own: list[Control], columns: Sequence[str]) -> Iterator[OtherView]:
    """Leaves out a parameter that is named as a column, where the URL has it or the page's links pass it on."""
    urls = sorted({c.url for c in own if c.url and not c.row and _only_shows(c, url)}, key=len)
    passed_on = Counter(pair for link in urls for pair in parse_url(link).query)
    kinds = Counter(key for key, _ in passed_on)
    carried = {pair for pair, count in passed_on.items() if count > 1 and kinds[pair[0]] == 1}
    for key, value in sorted(parse_url(url).query | carried):
        is_the_screens = f"{key}=" in screen.url_pattern and is_record_key(key)
        if is_criterion(key, value) and not is_the_screens and any(is_called(name, key) for name in columns):
            holder = next(one for one in (url, *urls) if (key, value) in parse_url(one).query)
            yield OtherView(key, "", _without(holder, key))


def _by_tabs(own: list[Control]) -> Iterator[OtherView]:
    tabs = [control for control in own if control.role == "tab" and not control.row]
    if chosen := next((tab for tab in tabs if "selected" in tab.states), None):
        for tab in _ends([tab for tab in tabs if "selected" not in tab.states], True):
            yield OtherView(chosen.name, tab.name, field=tab)


def _only_shows(link: Control, page_url: str) -> bool:
    added = parse_url(link.url).query - parse_url(page_url).query
    return not (link.download or link.scripted or names_action(added) or judge_control(link, page_url).effect)


def _ends(others: Sequence[T], is_narrowed: bool) -> Sequence[T]:
    """Returns the last choice, which is "closed" or "all" more often than any other. A set filter earns two more."""
    return [*others[-1:], *others[:-1][:2]] if is_narrowed else others[-1:]


def _without(url: str, key: str) -> str:
    address, _, query = url.rpartition("?")
    return f"{address}?{'&'.join(part for part in query.split('&') if unquote_plus(part.partition('=')[0]) != key)}"
