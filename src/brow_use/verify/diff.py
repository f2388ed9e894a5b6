"""Finds what changed in an app between two runs. Other data in the same screens is no change."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from brow_use.generate.inventory.history import gone_screens, was_out_of_sight
from brow_use.generate.inventory.part import Part, called
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import filter_key, parts_of
from brow_use.generate.page_objects.offer import is_in_preview
from brow_use.identity.urls import is_id, list_role, parse_url
from brow_use.locators.renames import pair_up
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.text.labels import may_hold_data
from brow_use.text.numbers import without_numbers
from brow_use.text.opposites import are_opposites

_ALIKE = 0.7
_MOSTLY = 0.8
_CLEAR_LEAD = 0.3
_MANY = 10

How = Literal["added", "removed", "renamed", "redirected", "moved"]


@dataclass
class Change:
    how: How
    kind: Literal["screen", "control", "edge"]
    name: str
    role: str = ""
    before: str = ""
    """The former name, URL or target."""
    to: str = ""
    """The screen that an edge leads to, or a screen's URL."""
    screens: list[str] = field(default_factory=list)
    """The ids of the screens on which it happened."""
    parts: list[tuple[str, str]] = field(default_factory=list)
    """The screen and the key of each part of the first run that it touches."""
    page_objects: list[str] = field(default_factory=list)


@dataclass
class Difference:
    changes: list[Change]
    not_compared: list[str]
    """The screens that only one run got to, or at whose URL the second met another view of the page."""


def difference(old: AppMap, new: AppMap) -> Difference:
    before, after = _Side(old), _Side(new)
    pairs = _pair_screens(before, after)
    same = {screen.id: other.id for screen, other in pairs}
    removed = gone_screens(old, new) - set(same)
    added = gone_screens(new, old) - set(same.values())
    folded = before.folded_in(after, removed) | after.folded_in(before, added)
    removed, added = removed - folded, added - folded
    sides: tuple[tuple[How, set[str], AppMap], ...] = (("removed", removed, old), ("added", added, new))
    changes = [
        Change(how, "screen", screen.name, to=screen.url_pattern, screens=[screen.id])
        for how, ids, side in sides
        for screen in side.screens
        if screen.id in ids
    ]
    swapped = [screen.id for screen, other in pairs if _shows_other_view(before, screen, after, other)]
    for screen, other in (pair for pair in pairs if pair[0].id not in swapped):
        if not _has_two_urls(before, screen, after, other):
            changes += _screen_changes(screen, other, before.records, after.records)
        changes += _Comparison(before, after, screen, other, same, removed | added, folded).changes()
    known = {*same, *same.values(), *removed, *added, *folded}
    unknown = [screen.id for screen in (*old.screens, *new.screens) if screen.id not in known]
    return Difference(_gathered(changes), [*unknown, *swapped])


class _Side:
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

    def leads_to(self, url: str, screen: Screen) -> bool:
        """Tells whether this run knew a link with that URL to lead to the screen."""
        ways = self.entrances(screen)
        links = (c for s in self.map.screens for c in s.controls if c.url and (s.id, c.id) in ways and not c.scripted)
        return any(local_part(link.url) == local_part(url) for link in links)

    def own_keys(self, screen: Screen) -> set[str]:
        return {key for key, part in self.parts[screen.id].items() if not part.control.shared}

    def folded_in(self, other: "_Side", ids: set[str]) -> set[str]:
        """Returns the screens that the other run also opened, but merged with a similar screen."""
        return {
            screen.id
            for screen in self.map.screens
            if screen.id in ids and self.own_keys(screen)
            for target in other.behind(screen, self.entrances(screen))
            if (target.heading or target.title) == (screen.heading or screen.title)
            if other.own_keys(target) == self.own_keys(screen)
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


def _pair_screens(before: _Side, after: _Side) -> list[tuple[Screen, Screen]]:
    """Pairs screens by id, and then those that were renamed or moved by their contents."""
    others = {screen.id: screen for screen in after.map.screens}
    pairs = [(screen, others.pop(screen.id)) for screen in before.map.screens if screen.id in others]
    paired = {screen.id for screen, _ in pairs}
    for screen in (screen for screen in before.map.screens if screen.id not in paired):
        scores = {key: _likeness(before, screen, after, other) for key, other in others.items()}
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= _ALIKE:
            pairs.append((screen, others.pop(best)))
    return pairs


def _likeness(before: _Side, old: Screen, after: _Side, new: Screen) -> float:
    shared = _share(before.own_keys(old), after.own_keys(new))
    is_there = old.kind == "page" and (new.url_pattern == old.url_pattern or _has_two_urls(before, old, after, new))
    is_sibling = old.kind != "page" and old.parent_id == new.parent_id
    is_led_to = bool(before.entrances(old) & after.entrances(new))
    signs = is_there + 0.4 * is_led_to + 0.3 * (new.name == old.name) + 0.2 * is_sibling
    return 0.6 * shared + signs if signs and old.kind == new.kind else 0


def _share(keys: set[str], theirs: set[str]) -> float:
    return len(keys & theirs) / len(keys | theirs) if keys | theirs else 0.5


def _shows_other_view(before: _Side, old: Screen, after: _Side, new: Screen) -> bool:
    """Tells whether the page is now much more like another view at its path, as when the app remembers list or grid."""
    now, path = after.own_keys(new), parse_url(old.url).segments
    views = (s for s in before.map.screens if s.kind == old.kind == "page" and parse_url(s.url).segments == path)
    best = max((_share(before.own_keys(view), now) for view in views if view.url != old.url), default=0)
    return best >= _ALIKE and best - _share(before.own_keys(old), now) >= _CLEAR_LEAD


def _has_two_urls(before: _Side, old: Screen, after: _Side, new: Screen) -> bool:
    """Tells whether both runs know one page at two URLs, such as a draft's and the live one, and each kept another."""
    is_other = old.kind == new.kind == "page" and old.url_pattern != new.url_pattern and not (old.route or new.route)
    return is_other and before.leads_to(new.url, old) and after.leads_to(old.url, new)


def _screen_changes(old: Screen, new: Screen, before: Records, after: Records) -> list[Change]:
    changes = []
    # One run may have met two records where the other met one, and so know more of the pattern.
    is_fixed = not (old.shows_record or new.shows_record)
    if old.url_pattern != new.url_pattern and old.kind == "page" and (is_fixed or old.id != new.id):
        changes.append(Change("moved", "screen", new.name, "", old.url_pattern, new.url_pattern, [old.id]))
    titles = [
        "".join(c for c in "".join(r.around_data(s, s.name)) if c.isalpha()) for s, r in ((old, before), (new, after))
    ]
    is_retitled = old.heading != new.heading and (is_fixed or old.kind == "dialog")
    if titles[0] != titles[1] and (is_retitled or (old.kind == "tab" and old.id != new.id)):
        changes.append(Change("renamed", "screen", new.name, "", old.name, new.url_pattern, [old.id]))
    return changes


@dataclass
class _Comparison:
    before: _Side
    after: _Side
    old: Screen
    new: Screen
    same: dict[str, str]
    come_or_gone: set[str]
    folded: set[str]

    def changes(self) -> list[Change]:
        old, new = self.before.parts[self.old.id], self.after.parts[self.new.id]
        kept = [(part, new[key]) for key, part in old.items() if key in new]
        lost = [part for key, part in old.items() if key not in new]
        found = [part for key, part in new.items() if key not in old]
        for part in list(lost):
            if twin := next((other for other in found if self._is_same(part, other)), None):
                kept.append((part, twin))
                lost, found = [p for p in lost if p is not part], [p for p in found if p is not twin]
        panels = _shut_panels(self.old, self.new) | _shut_panels(self.new, self.old)
        lost = [p for p in lost if not (self._is_data(p, self.old, self.new) or panels & _blocks(p.control))]
        found = [p for p in found if not (self._is_data(p, self.new, self.old) or panels & _blocks(p.control))]
        by_control = {id(part.control): part for part in (*lost, *found)}
        pairs = pair_up([part.control for part in lost], [part.control for part in found])
        renamed = [(by_control[id(one)], by_control[id(other)]) for one, other in pairs]
        paired = {id(part) for pair in renamed for part in pair}
        changes = [self._change("renamed", "control", now, was, before=called(was.control)) for was, now in renamed]
        sides: tuple[tuple[How, list[Part], Screen], ...] = (("removed", lost, self.old), ("added", found, self.new))
        for how, parts, screen in sides:
            for part in (part for part in parts if id(part) not in paired and not _narrows(part, screen)):
                touched = part if how == "removed" else None
                changes.append(self._change(how, "control", part, touched))
                changes += [self._change(how, "edge", part, touched, to=target.name) for target in part.targets]
        for was, now in (*kept, *renamed):
            changes += self._edge_changes(was, now)
        return changes

    def _is_same(self, was: Part, now: Part) -> bool:
        """Tells whether a part only changed its key, because it got a twin or its name shows a record's state."""
        if was.kind == "in-row" and was.chain == now.chain and self.before.records.kind_of(self.old, was.control):
            return True
        old, new = was.control, now.control
        is_in_place = old.role == new.role in ("button", "menuitem") and old.region == new.region
        of_record = self.old.shows_record or old.row is not None
        flips = is_in_place and are_opposites(old.name, new.name, noun_optional=of_record)
        # A choice may show an example, such as the time in a format.
        is_same_choice = bool(old.choice) and (old.field_name, old.choice) == (new.field_name, new.choice)
        shows_example = is_same_choice and without_numbers(old.name) == without_numbers(new.name)
        return flips or shows_example or _label(was) == _label(now)

    def _edge_changes(self, was: Part, now: Part) -> list[Change]:
        """Returns the changes in where a control leads. A control that only one run used has none."""
        old, new = ([t for t in part.targets if t.id != here.id] for part, here in ((was, self.old), (now, self.new)))
        if was.kind != "control" and (len(old) != 1 or len(new) != 1 or was.control.name != now.control.name):
            return []
        # Each run may have opened another record, whose tabs end in the same words.
        ends = [parse_url(part.control.url).segments[-1:] for part in (was, now)]
        is_same_link = was.control.url and local_part(was.control.url) == local_part(now.control.url)
        is_same_link = is_same_link or (self.old.shows_record and ends[0] == ends[1] != ())
        if is_same_link and not (self.before.has_used(self.old, was) and self.after.has_used(self.new, now)):
            return []  # One run only guessed from the URL where it leads.
        if any(target.id in self.folded for target in (*old, *new)):
            return []
        if old and new and not {self.same.get(t.id, t.id) for t in old} & {t.id for t in new}:
            return [self._change("redirected", "edge", now, was, before=old[0].name, to=new[0].name)]
        if bool(old) != bool(new) and (target := (old or new)[0]).id in self.come_or_gone:
            return [self._change("removed" if old else "added", "edge", now, was, to=target.name)]
        return []

    @staticmethod
    def _is_data(part: Part, here: Screen, there: Screen) -> bool:
        """Tells whether other data, or another path through the app, explains that `there` lacks the part."""
        control = part.control
        if part.kind == "family" or not part.is_named or (control.row and control.row.varies):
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

    def _change(
        self,
        how: How,
        kind: Literal["control", "edge"],
        part: Part,
        touched: Part | None,
        *,
        before: str = "",
        to: str = "",
    ) -> Change:
        parts = [(self.old.id, touched.key if touched else "")]
        return Change(how, kind, called(part.control), part.control.role, before, to, [self.old.id], parts)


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


def _blocks(control: Control) -> set[tuple[str, str]]:
    """Returns the role and the name of each named block around the control."""
    scopes = (query for locator in control.locators for query in locator.queries[:-1])
    return {(query.value, query.name) for query in scopes if query.by == "role" and query.name}


def _shut_panels(here: Screen, there: Screen) -> set[tuple[str, str]]:
    """Returns the blocks that `there` mostly lacks, if it shows a toggle shut that is open `here`.

    Apps remember for each user whether a side panel was left open.
    """
    is_on = {"pressed", "expanded"}.intersection
    others = {control.id: control for control in there.controls}
    if not any(is_on(c.states) and c.id in others and not is_on(others[c.id].states) for c in here.controls):
        return set()
    shown = [control for control in here.controls if not control.via]
    kept = Counter(block for control in shown if control.id in others for block in _blocks(control))
    lost = Counter(block for control in shown if control.id not in others for block in _blocks(control))
    return {block for block, count in lost.items() if count > _MOSTLY * (count + kept[block])}


def _label(part: Part) -> tuple[str, str, str, bool]:
    return part.control.role, called(part.control), part.control.region, part.sample is None


def _narrows(part: Part, screen: Screen) -> bool:
    """Tells whether the part is a filter, which a list offers only for the values that it holds."""
    return bool(filter_key(part.control, screen))


def _is_paging(part: Part, screen: Screen) -> bool:
    """Tells whether the part belongs to a pager, which a list has only while it is long."""
    here, there = parse_url(screen.url), parse_url(part.control.url)
    turns = here.segments == there.segments and any(list_role(key) == "paging" for key, _ in there.query - here.query)
    return turns or "pagina" in part.control.region_name.casefold()


def _gathered(changes: list[Change]) -> list[Change]:
    """Merges the same change on several screens, such as one to the header, into one."""
    found: dict[tuple[str, ...], Change] = {}
    for change in changes:
        key = (change.how, change.kind, change.role, change.name, change.before, change.to)
        known = found.setdefault(key + tuple(change.screens) * (change.kind == "screen"), change)
        if known is not change:
            known.screens += [screen for screen in change.screens if screen not in known.screens]
            known.parts += change.parts
    return list(found.values())
