"""Finds which screen of one run is which of another."""

import re
from collections.abc import Iterator

from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.identity.urls import parse_url
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Screen

_ALIKE = 0.7
_CLEAR_LEAD = 0.3
_PLACEHOLDER = re.compile(r"\{\w+\}")


class Side:
    def __init__(self, app_map: AppMap) -> None:
        self.map, self.records = app_map, Records(app_map)
        self.parts = {
            screen.id: {part.key: part for part in parts_of(screen, self.records, each_entry=True) if part.is_control}
            for screen in app_map.screens
        }

    def has_used(self, screen: Screen, part: Part) -> bool:
        """Tells whether the run clicked or followed the link, on this screen or in the header of another."""
        edges = (e for e in self.map.edges if e.evidence != "seen" and (part.control.shared or e.source == screen.id))
        return any(edge.control_id == part.control.id for edge in edges)

    def entrances(self, screen: Screen) -> set[tuple[str, str]]:
        return {(edge.source, edge.control_id) for edge in self.map.edges if edge.target == screen.id}

    def only_behind(self, ids: set[str]) -> set[str]:
        """Returns the screens that only a click on one of these leads to."""
        sources = {s.id: {source for source, _ in self.entrances(s)} - {s.id} for s in self.map.screens if s.route}
        return {key for key, found in sources.items() if found and found <= ids}

    def leads_to(self, url: str, screen: Screen) -> bool:
        """Tells whether this run knew a link with that URL to lead to the screen."""
        ways = self.entrances(screen)
        links = (c for s in self.map.screens for c in s.controls if c.url and (s.id, c.id) in ways and not c.scripted)
        return any(local_part(link.url) == local_part(url) for link in links)

    def own_keys(self, screen: Screen) -> set[str]:
        return {key for key, part in self.parts[screen.id].items() if not part.control.shared}

    def folded_in(self, other: "Side", ids: set[str]) -> set[str]:
        """Returns the screens that the other run also opened, but merged with a similar screen."""

        def is_alike(ours: Screen, theirs: Screen) -> bool:
            is_called_so = (theirs.heading or theirs.title) == (ours.heading or ours.title)
            return is_called_so and other.own_keys(theirs) == self.own_keys(ours) != set()

        return {
            screen.id
            for screen in self.map.screens
            if screen.id in ids
            for target in other.behind(screen, self.entrances(screen))
            if are_one_records_page(screen, target) or is_alike(screen, target)
        }

    def behind(self, screen: Screen, entrances: set[tuple[str, str]]) -> Iterator[Screen]:
        """Returns where this run got by the link or the button that led to another run's screen."""
        for source in self.map.screens:
            for control in source.controls:
                if control.url and not control.scripted:
                    is_way = not screen.route and local_part(control.url) == local_part(screen.url)
                else:
                    is_way = (source.id, control.id) in entrances
                if is_way:
                    yield from self.records.targets(source, control)


def pair_screens(before: Side, after: Side) -> list[tuple[Screen, Screen]]:
    """Pairs screens by id, and then those that were renamed or moved by their contents.

    Two screens with one URL pattern get their ids in the order of their visits, so there the name goes first.
    """
    others = {screen.id: screen for screen in after.map.screens}
    named = {(screen.url_pattern, screen.name): screen.id for screen in after.map.screens}
    partners = {s.id: named.pop(key) for s in before.map.screens if (key := (s.url_pattern, s.name)) in named}
    free = set(others) - set(partners.values())
    partners |= {s.id: s.id for s in before.map.screens if s.id not in partners and s.id in free}
    pairs = [(screen, others.pop(partners[screen.id])) for screen in before.map.screens if screen.id in partners]
    paired = {screen.id for screen, _ in pairs}
    for screen in (screen for screen in before.map.screens if screen.id not in paired):
        scores = {key: _likeness(before, screen, after, other) for key, other in others.items()}
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= _ALIKE:
            pairs.append((screen, others.pop(best)))
    return pairs


def _likeness(before: Side, old: Screen, after: Side, new: Screen) -> float:
    shared = _share(before.own_keys(old), after.own_keys(new))
    is_there = old.kind == "page" and (new.url_pattern == old.url_pattern or has_two_urls(before, old, after, new))
    is_sibling = old.kind != "page" and old.parent_id == new.parent_id
    if is_there and _clicks_to(old) != _clicks_to(new):  # Other buttons show other views at one URL.
        is_there, is_sibling = False, True
    is_led_to = bool(before.entrances(old) & after.entrances(new))
    signs = is_there + 0.4 * is_led_to + 0.3 * (new.name == old.name) + 0.2 * is_sibling
    return 0.6 * shared + signs if signs and old.kind == new.kind else 0


def _clicks_to(screen: Screen) -> list[str]:
    return [action.control.id for action in screen.route if action.control]


def are_one_records_page(one: Screen, other: Screen) -> bool:
    """Tells whether two screens have the URL of one kind of record. Its state may make them look unlike."""
    ours, theirs = (_PLACEHOLDER.sub("{}", screen.url_pattern) for screen in (one, other))
    return ours == theirs and all(s.kind == "page" and s.shows_record and not s.route for s in (one, other))


def _share(keys: set[str], theirs: set[str]) -> float:
    return len(keys & theirs) / len(keys | theirs) if keys | theirs else 0.5


def shows_other_view(before: Side, old: Screen, after: Side, new: Screen) -> bool:
    """Tells whether the page is now much more like another view at its path, as when the app remembers list or grid."""
    now, path = after.own_keys(new), parse_url(old.url).segments
    views = (s for s in before.map.screens if s.kind == old.kind == "page" and parse_url(s.url).segments == path)
    best = max((_share(before.own_keys(view), now) for view in views if view.url != old.url), default=0)
    return best >= _ALIKE and best - _share(before.own_keys(old), now) >= _CLEAR_LEAD


def has_two_urls(before: Side, old: Screen, after: Side, new: Screen) -> bool:
    """Tells whether both runs know one page at two URLs, such as a draft's and the live one, and each kept another."""
    is_other = old.kind == new.kind == "page" and old.url_pattern != new.url_pattern and not (old.route or new.route)
    return is_other and before.leads_to(new.url, old) and after.leads_to(old.url, new)
