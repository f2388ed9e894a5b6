"""Decides which actions have been tried often enough, and which can wait until all else is done. No I/O."""

from collections import Counter
from collections.abc import Hashable

from brow_use.explore.families import FORM_HELPERS, family_of, kin_of, may_differ_by_screen, may_only_unfold
from brow_use.explore.tasks import CrawlTask
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import parse_url

_BARREN_FAMILIES = 3
_IDLE_FAMILIES = 7


class GiveUpPolicy:
    def __init__(self, screen_index: ScreenIndex, max_loop_hits: int) -> None:
        self._screen_index = screen_index
        self._max_hits = max_loop_hits
        self._hits: Counter[Hashable] = Counter()
        """For each family, how often it has led to a known screen."""
        self._tried: Counter[Hashable] = Counter()
        self._idle_controls: set[str] = set()
        self._idle_presses: Counter[str] = Counter()
        """For each screen, how many clicks in a row have shown no new one."""
        self._barren = 0
        """How many samples in a row have shown nothing new."""

    def samples_taken(self, family: Hashable) -> int:
        return self._tried[family]

    def room_for(self, family: Hashable) -> int:
        """Returns how many tasks of a family to start at once. Only form helpers get more than one."""
        return self._max_hits - self._hits[family] if family == FORM_HELPERS else 1

    def note_result(self, task: CrawlTask, *, is_new: bool, gained: bool, stayed: bool = False) -> None:
        """Counts a task's result. `is_new` means a new screen, and `gained` that a known one offered more to try."""
        family = task.family
        self._tried[family] += task.was_sample
        if not is_new and (task.kind == "open" or not gained or family == FORM_HELPERS):
            self._hits[family] += 1
        if task.kind == "click" and not is_new and not gained and not may_differ_by_screen(task.control):
            self._idle_controls.add(task.control.id)
        if may_only_unfold(task):
            screen = task.source.screen_id
            self._idle_presses[screen] = 0 if is_new else self._idle_presses[screen] + 1
        if task.kind == "open" and not task.was_sample and not is_new:
            self._hits.update(kin_of(task, stayed=stayed))
        if task.was_sample:
            self._barren = 0 if is_new or gained else self._barren + 1

    def begin(self, task: CrawlTask) -> None:
        """Fixes the task's family. Call it before its page is identified, which may change the pattern of its URL."""
        task.family, task.was_sample = family_of(task, self._screen_index), self._is_sample(task)

    def _is_sample(self, task: CrawlTask) -> bool:
        """Tells whether the task will probably show a known screen with other data."""
        if task.kind != "open":
            return task.kind == "search" or task.minor
        return bool(self._screen_index.at_pattern(task.url))

    def can_wait(self, task: CrawlTask, family: Hashable) -> bool:
        """Tells whether to put the task off. A second record is tried early, in case the first was empty."""
        is_second_record = task.kind == "open" and not parse_url(task.url).query and not self._tried[family]
        return self._is_sample(task) and not (is_second_record and self._barren < _BARREN_FAMILIES)

    def is_exhausted(self, task: CrawlTask, family: Hashable) -> bool:
        if task.kind == "click" and task.control.id in self._idle_controls:
            return True
        if self._idle_presses[task.source.screen_id] >= _IDLE_FAMILIES * self._max_hits and may_only_unfold(task):
            return True
        if not self._is_sample(task):
            kin = kin_of(task, stayed=True) if task.kind == "open" else [family]
            return any(self._hits[one] >= self._max_hits for one in kin)
        # In an app where other data has long shown nothing new, one sample of each family is enough.
        return self._hits[family] >= (1 if self._barren >= _BARREN_FAMILIES * self._max_hits else self._max_hits)
