"""Learns what each kind of action brings, and so which tasks are promising, long shots, or not worth trying. No I/O."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from brow_use.explore.families import (
    FORM_HELPERS,
    family_of,
    is_menu_or_tab,
    kin_of,
    look_of,
    may_differ_by_screen,
    may_only_unfold,
    menu_of,
    places_of,
)
from brow_use.explore.tasks import CrawlTask
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import parse_url
from brow_use.text.numbers import without_numbers

_ACTIONS_PER_SCREEN = 2.9
"""Past this many actions for each screen, only the navigation, tabs and links to new URL patterns are tried."""
_FEWEST_SCREENS_COUNTED = 10
_BARREN_FAMILIES = 3
_IDLE_FAMILIES = 7
_PLACES = "places"


@dataclass(frozen=True)
class TaskResult:
    is_new: bool = False
    """It showed a new screen."""
    gained: bool = False
    """It showed a known screen that offered more to try."""
    is_novel: bool = False
    """Among that was a kind of control or link that the run had not met."""
    opened_ways: bool = False
    """Among that was a link, or an entry of the start screen's menus that the run had not met."""
    stayed: bool = False


class GiveUpPolicy:
    def __init__(self, screen_index: ScreenIndex, max_loop_hits: int) -> None:
        self._screen_index = screen_index
        self._max_hits = max_loop_hits
        self._actions = 0
        self._hits: Counter[Hashable] = Counter()
        """For each family, how often it has led to a known screen."""
        self._tried: Counter[Hashable] = Counter()
        self._samples: Counter[Hashable] = Counter()
        self._finds: Counter[Hashable] = Counter()
        """For each family, how often it has led to a new screen, by itself or through what it opened."""
        self._misses: Counter[Hashable] = Counter()
        """For each look of control, how many of them in a row have found nothing."""
        self._followed: set[Hashable] = set()
        """The label and the URL pattern of each link that was followed."""
        self._opened_lists: set[Hashable] = set()
        """The lists of which a record was opened."""
        self._answered: set[str] = set()
        """The controls whose plain click showed something, so that they need no other gesture."""
        self._failures: Counter[int] = Counter()
        """For the state of each step, how many of its controls in a row could not be used."""
        self._idle_controls: set[str] = set()
        self._idle_entries: Counter[Hashable] = Counter()
        """For each open menu, how many of its entries in a row have shown nothing. It may list time zones."""
        self._idle_presses: Counter[str] = Counter()
        """For each screen, how many clicks in a row have shown no new one."""
        self._wasted = 0
        """How many long shots in a row have found nothing."""
        self._barren = 0
        """How many samples in a row have shown nothing new."""

    def can_afford(self, task: CrawlTask, family: Hashable) -> bool:
        """Tells whether to try a long shot. A control that was never tried is not given up for others' failures."""
        is_untried = task.kind == "click" and not task.minor and not self._tried[family]
        has_patience = is_untried or self._wasted < max(_BARREN_FAMILIES * self._max_hits, self._screens // 4)
        return has_patience and not self._is_overspent

    @property
    def _screens(self) -> int:
        return max(len(self._screen_index.screens), _FEWEST_SCREENS_COUNTED)

    @property
    def _is_overspent(self) -> bool:
        return self._actions >= _ACTIONS_PER_SCREEN * self._screens

    def room_for(self, family: Hashable) -> int:
        """Returns how many tasks of a family to start at once. Only form helpers get more than one."""
        return self._max_hits - self._hits[family] if family == FORM_HELPERS else 1

    def begin(self, task: CrawlTask) -> None:
        """Fixes the task's family. Call it before its page is identified, which may change the pattern of its URL."""
        task.family, task.was_sample = family_of(task, self._screen_index), self._is_sample(task)
        task.places, task.was_long_shot = places_of(task, self._screen_index), self.doubt(task, task.family) is not None

    def note_result(self, task: CrawlTask, result: TaskResult) -> None:
        family, is_new = task.family, result.is_new
        self._actions += 1
        self._tried[family] += 1
        self._samples[family] += task.was_sample
        if task.was_long_shot:
            self._wasted = 0 if is_new or result.opened_ways else self._wasted + 1
        if task.was_sample:
            self._barren = 0 if is_new or result.gained else self._barren + 1
        if not is_new and (not result.is_novel or family == FORM_HELPERS):
            self._hits[family] += 1
        if task.kind == "open":
            self._note_link(task, result)
        else:
            self._note_control(task, result)
        for finder in (*task.source.trail, task) if is_new or (result.opened_ways and task.kind != "open") else ():
            self._finds.update([finder.family, look_of(finder)])
            self._misses[look_of(finder)] = 0

    def note_failure(self, task: CrawlTask) -> None:
        """Takes in that a task showed no page. If several of one state fail, that state was not regained."""
        failures = self._failures[task.source.step_id]
        self.note_result(task, TaskResult())
        self._failures[task.source.step_id] = failures + (task.kind != "open")

    def _note_link(self, task: CrawlTask, result: TaskResult) -> None:
        self._followed.add(self._label_of(task))
        self._opened_lists.add(_list_of(task))
        if task.places:
            has_found = result.is_new or (result.is_novel and task.places.is_likely)
            (self._finds if has_found else self._hits).update([task.places.key, (_PLACES, task.places.is_likely)])
        if not task.was_sample and not result.is_new and not result.is_novel:
            self._hits.update(kin_of(task, stayed=result.stayed))

    def _note_control(self, task: CrawlTask, result: TaskResult) -> None:
        self._misses[look_of(task)] += 1
        self._failures[task.source.step_id] = 0
        if task.kind == "click" and (result.is_new or result.gained):
            self._answered.add(task.control.trail if task.control.trail and result.stayed else task.control_key)
        elif task.kind == "click" and not may_differ_by_screen(task.control):
            self._idle_controls.add(task.control.id + task.control.trail)
        if menu := menu_of(task):
            is_idle = result.stayed and not result.opened_ways
            self._idle_entries[menu] = self._idle_entries[menu] + 1 if is_idle else 0
        if may_only_unfold(task):
            screen = task.source.screen_id
            self._idle_presses[screen] = 0 if result.is_new else self._idle_presses[screen] + 1

    def doubt(self, task: CrawlTask, family: Hashable) -> int | None:
        """Returns None for a promising task, and for a long shot a number that grows as its chances fall."""
        if task.kind == "open":
            is_promising = (
                not self._is_sample(task)
                or self._may_be_a_place(task)
                or self._is_first_record(task)
                or self._is_second_record(task, family)
            )
            return None if is_promising else self._samples[family] + task.minor
        look = look_of(task)
        tried, misses = self._tried[family], self._misses[look]
        if self._failures[task.source.step_id] >= self._max_hits:
            return self._failures[task.source.step_id]
        if (idle := self._idle_entries[menu_of(task)]) >= self._max_hits:
            return idle - self._max_hits
        if task.minor or family == FORM_HELPERS or (tried and self._finds[family] <= self._hits[family]):
            return tried + task.minor + (misses >= self._max_hits)
        if task.kind == "search":  # One in the header or the sidebar may search the whole app, on a page of its own.
            return None if task.control.region and task.control.region != "main" else tried
        has_failed = look is not None and misses >= self._max_hits + self._finds[look] and not self._finds[family]
        if has_failed:
            return misses // self._max_hits - 1
        return 0 if self._is_overspent and not is_menu_or_tab(task) else None

    def is_exhausted(self, task: CrawlTask, family: Hashable) -> bool:
        if task.kind == "click" and task.control.id + task.control.trail in self._idle_controls:
            return True
        if self._idle_entries[menu_of(task)] >= _BARREN_FAMILIES * self._max_hits:
            return True
        if task.kind == "tick" and self._misses[task.kind] > self._max_hits and not self._finds[task.kind]:
            return True
        if task.kind in ("hover", "double") and {task.control_key, task.control.trail} & self._answered:
            return True
        if task.control.trail and not task.control.name and task.control.trail in self._answered:
            return True  # The arrow of a tree's line that unfolds by itself.
        if self._idle_presses[task.source.screen_id] >= _IDLE_FAMILIES * self._max_hits and may_only_unfold(task):
            return True
        if task.kind == "open" and (self._may_be_a_place(task) or self._is_first_record(task)):
            return False
        if not self._is_sample(task):
            kin = kin_of(task, stayed=True) if task.kind == "open" else [family]
            return any(self._hits[one] >= self._max_hits + self._finds[one] for one in kin)
        # In an app where other data has long shown nothing new, one sample of each family is enough.
        return self._hits[family] >= (1 if self._barren >= _BARREN_FAMILIES * self._max_hits else self._max_hits)

    def _is_sample(self, task: CrawlTask) -> bool:
        """Tells whether the task will probably show a known screen with other data."""
        if task.kind != "open":
            return task.kind == "search" or task.minor
        known, stems = self._screen_index.at_pattern(task.url), parse_url(task.url).stems
        return bool(known) and (not stems or any(stems == parse_url(screen.url).stems for screen in known))

    def _may_be_a_place(self, task: CrawlTask) -> bool:
        """Tells whether a link may lead to a screen of its own, although a known screen has the pattern of its URL."""
        places = places_of(task, self._screen_index)
        if places is None or (self._label_of(task) in self._followed and not task.source.is_start):
            return False
        if places.is_likely:
            return self._hits[places.key] < self._max_hits + 2 * self._finds[places.key]
        # Each unknown parameter gets one try, until several have only filtered a known screen.
        return not self._hits[places.key] and self._hits[_PLACES, False] < self._max_hits + self._finds[_PLACES, False]

    def _is_first_record(self, task: CrawlTask) -> bool:
        """Each list of the navigation has a record opened, since two kinds of record may share one URL pattern."""
        return _list_of(task) is not None and _list_of(task) not in self._opened_lists

    def _is_second_record(self, task: CrawlTask, family: Hashable) -> bool:
        """A second record is tried early, in case the first was empty."""
        is_record = task.control.row is not None and not parse_url(task.url).query
        return is_record and not self._samples[family] and self._barren < _BARREN_FAMILIES

    def _label_of(self, task: CrawlTask) -> Hashable:
        name = task.control.name
        label = without_numbers(name) if any(character.isalpha() for character in name) else name
        return label, self._screen_index.patterns.of(parse_url(task.url))


def _list_of(task: CrawlTask) -> Hashable:
    """Returns the list whose record a link names, if that list's screen is one step from the start."""
    row = task.control.row
    names_record = row is not None and row.varies and not row.is_action and row.key in task.control.name
    return (task.source.screen_id, row.group) if row and names_record and task.source.depth == 1 else None
