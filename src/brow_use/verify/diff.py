"""Finds what changed in an app between two runs. Other data in the same screens is no change."""

from dataclasses import dataclass, field
from typing import Literal

from brow_use.generate.inventory.history import gone_screens
from brow_use.generate.inventory.part import Part, called
from brow_use.generate.inventory.records import Records
from brow_use.identity.urls import parse_url
from brow_use.locators.renames import pair_up
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap, Screen
from brow_use.text.numbers import without_numbers
from brow_use.text.opposites import are_opposites
from brow_use.verify.diff_noise import blocks_around, is_data, narrows, shut_panels
from brow_use.verify.diff_pairs import Side, are_one_records_page, has_two_urls, pair_screens, shows_other_view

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
    before, after = Side(old), Side(new)
    pairs = pair_screens(before, after)
    same = {screen.id: other.id for screen, other in pairs}
    removed = gone_screens(old, new) - set(same)
    added = gone_screens(new, old) - set(same.values())
    folded = before.folded_in(after, removed) | after.folded_in(before, added)
    swapped = [screen.id for screen, other in pairs if shows_other_view(before, screen, after, other)]
    removed -= folded | before.only_behind(set(swapped))
    added -= folded | after.only_behind({same[key] for key in swapped})
    sides: tuple[tuple[How, set[str], AppMap], ...] = (("removed", removed, old), ("added", added, new))
    changes = [
        Change(how, "screen", screen.name, to=screen.url_pattern, screens=[screen.id])
        for how, ids, side in sides
        for screen in side.screens
        if screen.id in ids
    ]
    for screen, other in (pair for pair in pairs if pair[0].id not in swapped):
        if not has_two_urls(before, screen, after, other):
            changes += _screen_changes(screen, other, before.records, after.records)
        changes += _Comparison(before, after, screen, other, same, removed | added, folded).changes()
    known = {*same, *same.values(), *removed, *added, *folded}
    unknown = [screen.id for screen in (*old.screens, *new.screens) if screen.id not in known]
    return Difference(_gathered(changes), [*unknown, *swapped])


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
    before: Side
    after: Side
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
        panels = shut_panels(self.old, self.new) | shut_panels(self.new, self.old)
        lost = [p for p in lost if not (is_data(p, self.old, self.new) or panels & blocks_around(p.control))]
        found = [p for p in found if not (is_data(p, self.new, self.old) or panels & blocks_around(p.control))]
        by_control = {id(part.control): part for part in (*lost, *found)}
        pairs = pair_up([part.control for part in lost], [part.control for part in found])
        renamed = [(by_control[id(one)], by_control[id(other)]) for one, other in pairs]
        paired = {id(part) for pair in renamed for part in pair}
        changes = [self._change("renamed", "control", now, was, before=called(was.control)) for was, now in renamed]
        sides: tuple[tuple[How, list[Part], Screen], ...] = (("removed", lost, self.old), ("added", found, self.new))
        for how, parts, screen in sides:
            for part in (part for part in parts if id(part) not in paired and not narrows(part, screen)):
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
        if any(t.id in self.folded for t in (*old, *new)) or any(are_one_records_page(a, b) for a in old for b in new):
            return []
        if old and new and not {self.same.get(t.id, t.id) for t in old} & {t.id for t in new}:
            return [self._change("redirected", "edge", now, was, before=old[0].name, to=new[0].name)]
        if bool(old) != bool(new) and (target := (old or new)[0]).id in self.come_or_gone:
            return [self._change("removed" if old else "added", "edge", now, was, to=target.name)]
        return []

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


def _label(part: Part) -> tuple[str, str, str, bool]:
    return part.control.role, called(part.control), part.control.region, part.sample is None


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
