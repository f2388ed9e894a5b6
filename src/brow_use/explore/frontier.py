"""The queue of the tasks that the explorer has yet to try, in their order. It does no I/O."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from brow_use.explore.families import family_of
from brow_use.explore.give_up import GiveUpPolicy, TaskResult
from brow_use.explore.order import LONG_SHOTS, Rank, TaskOrder
from brow_use.explore.skips import SkipList
from brow_use.explore.tasks import CrawlTask, address_key
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import parse_url
from brow_use.model.step import Skipped
from brow_use.policy.new_records import speaks_of_making

_LOOKED_AHEAD = 400


class Frontier:
    def __init__(self, screen_index: ScreenIndex, description: str, max_loop_hits: int) -> None:
        self._screen_index = screen_index
        self._order = TaskOrder(description)
        self.policy = GiveUpPolicy(screen_index, max_loop_hits)
        self.skips = SkipList(screen_index)
        self._waiting: dict[str, CrawlTask] = {}
        self._heap: list[tuple[Rank, CrawlTask]] = []
        self._offered: set[str] = set()
        self._families: set[Hashable] = set()

    def take_in(self, task: CrawlTask | None, offers: Iterable[CrawlTask], *, is_new: bool, stayed: bool) -> None:
        """Adds the tasks that a page offers, and learns from them what the task that led there was worth."""
        fresh = [found for found in offers if self.offer(found)]
        # A gesture is offered on every screen of its kind, and a row's controls in every list.
        plain = [found for found in fresh if not found.action and not found.control.row]
        novel = [found for found in plain if family_of(found, self._screen_index) not in self._families]
        self._families.update(family_of(found, self._screen_index) for found in novel)
        if task is None:
            return
        # Off the start screen, entries that are no links may be a help panel's tabs. They count if they find a screen.
        has_entries = task.source.is_start and any(found.control.is_menu_entry for found in novel)
        opened_ways = has_entries or any(found.kind == "open" for found in plain)
        self.policy.note_result(task, TaskResult(is_new, bool(fresh), bool(novel), opened_ways, stayed))
        if is_new:
            self._order.note_new_screen(task, fresh)

    def offer(self, task: CrawlTask) -> bool:
        """Adds a task and returns whether it is new. A visible link replaces a hidden one with the same URL."""
        waiting = self._waiting.get(task.key)
        if task.key in self._offered and not (waiting and waiting.hidden and not task.hidden):
            return False
        self._offered.add(task.key)
        self._waiting[task.key] = task
        heapq.heappush(self._heap, (self._order.admit(task), task))
        return waiting is None

    def has_met(self, url: str) -> bool:
        """Tells whether the URL was visited, or a link to it was offered."""
        return address_key(url) in self._offered

    def settle(self, url: str) -> None:
        """Marks the URL as visited, so that no link to it is followed."""
        self._offered.add(address_key(url))
        self._waiting.pop(address_key(url), None)

    def pop(self) -> CrawlTask | None:
        while self._heap:
            rank, task = heapq.heappop(self._heap)
            if self._waiting.get(task.key) is not task:
                continue
            family = family_of(task, self._screen_index)
            later = self._order.revise(task, rank, self.policy.doubt(task, family))
            if self.policy.is_exhausted(task, family):
                self._drop(task, family, "others like it led to known screens")
            elif rank[:2] < later[:2]:
                heapq.heappush(self._heap, (later, task))
            elif self.policy.can_afford(task, family) or self.policy.doubt(task, family) is None:
                if whole := self._unfiltered(task):
                    heapq.heappush(self._heap, (rank, task))
                return self._waiting.pop((whole or task).key)
            else:
                self._drop(task, family, "was a long shot, and the run had spent enough on those")
        return None

    def _unfiltered(self, task: CrawlTask) -> CrawlTask | None:
        """Returns the waiting link to the same page without a query, so that a list is captured with all its rows."""
        bare, _, query = task.url.partition("?")
        whole = self._waiting.get(address_key(bare)) if task.kind == "open" and query else None
        if whole is None or whole is task or whole.hidden or task.control.in_menu:
            return None
        patterns = self._screen_index.patterns
        is_same = patterns.of(parse_url(bare)) == patterns.of(parse_url(task.url))
        return whole if is_same and not self._screen_index.at_pattern(bare) else None

    def _drop(self, task: CrawlTask, family: Hashable, reason: str) -> None:
        del self._waiting[task.key]
        self.skips.add(task.skipped("repeat", reason), family)

    def take(self, key: str) -> CrawlTask | None:
        """Removes and returns a task out of turn, for a step that a resumed run has already taken."""
        return self._waiting.pop(key, None)

    def put_back(self, task: CrawlTask) -> None:
        self._offered.discard(task.key)
        self.offer(task)

    def likely_next(self, current: CrawlTask, count: int) -> list[CrawlTask]:
        """Predicts the next tasks that `pop` will give, so that idle tabs can start on them."""
        if count <= 0:
            return []
        ranked: list[tuple[Rank, Hashable, CrawlTask]] = []
        for rank, task in heapq.nsmallest(_LOOKED_AHEAD, self._heap):
            # A link that may make a record is not opened on a guess.
            if self._waiting.get(task.key) is not task or speaks_of_making(task.control.name, task.url):
                continue
            family = family_of(task, self._screen_index)
            later = max(rank, self._order.revise(task, rank, self.policy.doubt(task, family)))
            if not self.policy.is_exhausted(task, family) and (
                later.phase < LONG_SHOTS or self.policy.can_afford(task, family)
            ):
                ranked.append((later, family, task))
        started = Counter([family_of(current, self._screen_index)])
        likely = []
        for _, family, task in sorted(ranked, key=lambda entry: entry[0]):
            # A family's next task waits until it is known to be needed.
            started[family] += 1
            if started[family] <= self.policy.room_for(family):
                likely.append(task)
        return likely[:count]

    def remaining(self, reason: str) -> list[Skipped]:
        """Returns one entry for each family that is left, in the order in which they would have been tried."""
        left: dict[Hashable, Skipped] = {}
        for task in self._in_order():
            family = family_of(task, self._screen_index)
            if family in left:
                left[family].stand_for(task.source.screen_id)
            elif not self.policy.is_exhausted(task, family):
                left[family] = task.skipped("budget", reason)
        return list(left.values())

    def _in_order(self) -> Iterator[CrawlTask]:
        return (task for _, task in sorted(self._heap) if self._waiting.get(task.key) is task)
