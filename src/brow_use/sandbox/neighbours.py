"""Reads from the map what tells a resource's new record from all others."""

import re

from brow_use.model.appmap import AppMap, Screen
from brow_use.model.resource import Resource
from brow_use.model.trial import MARKED
from brow_use.policy.ownership import Neighbours, kind_in, segments_of, steps_of


def neighbours_of(app_map: AppMap, resource: Resource) -> Neighbours:
    screens = {screen.id: screen for screen in app_map.screens}
    kinds = {one.id: _kinds(one, screens) for one in app_map.resources}
    # The project that a list is in is a record too, and the app's own words are none.
    places = [screens[key].url for key in (resource.screens.list, resource.screens.create) if key in screens]
    fixed = {
        part for url in (*places, *(screen.url_pattern for screen in app_map.screens)) for part in segments_of(url)
    }
    links = (c.url for screen in app_map.screens for c in screen.controls if c.row and c.row.varies and c.url)
    shown = (screen.url for screen in app_map.screens if screen.shows_record)
    records = {step for url in (*links, *shown) if not MARKED.search(url) for step in _naming_steps(url, fixed)}
    return Neighbours(kinds[resource.id], set().union(*kinds.values()), records)


def _naming_steps(url: str, fixed: set[str]) -> list[tuple[str, str]]:
    """Returns the first step whose word is not one of the app's own."""
    return [(before, part) for before, part in steps_of(url) if part not in fixed][:1]


def _kinds(resource: Resource, screens: dict[str, Screen]) -> set[str]:
    own = [screens[key] for key in (resource.screens.details, resource.screens.edit) if key in screens]
    labels = [label for screen in own for label in re.findall(r"([^/?&=]+)[/=]\{", screen.url_pattern)[-1:]]
    listed = segments_of(screens[resource.screens.list].url)[-1:] if resource.screens.list in screens else []
    # `/edit.php` lists posts, and names no kind.
    listed = [part for part in listed if kind_in(part) != part.lower() or kind_in(part) == kind_in(resource.name)]
    labels = [label for label in labels if kind_in(label) not in ("edit", "view", "show", "detail")]
    return {kind_in(text) for text in (resource.name, *labels, *listed)} - {""}
