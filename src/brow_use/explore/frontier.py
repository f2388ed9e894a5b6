"""The queue of the tasks that the explorer has yet to try, in their order. It does no I/O."""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterator

from brow_use.explore.families import FORM_WORDS, family_of
from brow_use.explore.give_up import GiveUpPolicy
from brow_use.explore.skips import SkipList
from brow_use.explore.tasks import CrawlTask, address_key
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.step import Skipped
from brow_use.model.tree import CHROME_ROLES
from brow_use.policy.new_records import speaks_of_making

# Everything of one phase comes before anything of the next.
_MENU, _START_PAGE, _BRANCHES, _SAMPLES = range(4)
_Rank = tuple[int, float, float, int]
_COMMON_WORDS = frozenset("about also from have into that their them they this what where which with your".split())
_LOOKED_AHEAD = 400


class Frontier:
    def __init__(self, screen_index: ScreenIndex, description: str, max_loop_hits: int) -> None:
        self._screen_index = screen_index
        self._wanted = _stems(description)
        self.policy = GiveUpPolicy(screen_index, max_loop_hits)
        self.skips = SkipList(screen_index)
        self._waiting: dict[str, CrawlTask] = {}
        self._heap: list[tuple[_Rank, CrawlTask]] = []
        self._offered: set[str] = set()
        self._order = itertools.count()

    def offer(self, task: CrawlTask) -> bool:
        """Adds a task and returns whether it is new. A visible link replaces a hidden one with the same URL."""
        waiting = self._waiting.get(task.key)
        if task.key in self._offered and not (waiting and waiting.hidden and not task.hidden):
            return False
        self._offered.add(task.key)
        self._waiting[task.key] = task
        control = task.control
        task.score = (
            len(self._wanted & _stems(f"{control.name} {' '.join(parse_url(task.url).segments)}"))
            or task.source.score / 2
        )
        phase, cost = _phase(task), _cost(task)
        heapq.heappush(self._heap, ((phase, -task.score if phase == _BRANCHES else 0, cost, next(self._order)), task))
        return waiting is None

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
            if self.policy.is_exhausted(task, family):
                del self._waiting[task.key]
                self.skips.add(task.skipped("repeat", "others like it led to known screens"), family)
            elif self.policy.can_wait(task, family) and rank[:2] < (
                later := (_SAMPLES, self.policy.samples_taken(family) + task.minor)
            ):
                # Every family gets its first sample before any gets its second.
                heapq.heappush(self._heap, ((*later, *rank[2:]), task))
            else:
                return self._waiting.pop(task.key)
        return None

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
        sure: list[CrawlTask] = []
        samples: list[tuple[tuple[float, ...], Hashable, CrawlTask]] = []
        current_family = family_of(current, self._screen_index)
        started = Counter([current_family])
        for rank, task in heapq.nsmallest(_LOOKED_AHEAD, self._heap):
            # A link that may make a record is not opened on a guess.
            if self._waiting.get(task.key) is not task or speaks_of_making(task.control.name, task.url):
                continue
            family = family_of(task, self._screen_index)
            if started[family] >= self.policy.room_for(family) or self.policy.is_exhausted(task, family):
                continue
            if self.policy.can_wait(task, family):
                samples.append(((self.policy.samples_taken(family) + task.minor, *rank[2:]), family, task))
                continue
            started[family] += 1
            sure.append(task)
            if len(sure) >= count:
                break
        first: dict[Hashable, CrawlTask] = {}
        for _, family, task in sorted(samples, key=lambda sample: sample[0]):
            # A family's second sample waits until it is known to be needed.
            if self.policy.samples_taken(family) <= self.policy.samples_taken(current_family):
                first.setdefault(family, task)
        return [*sure, *first.values()][:count]

    def remaining(self, reason: str) -> list[Skipped]:
        """Returns one entry for each family that is left, in the order in which they would have been tried."""
        left: dict[Hashable, Skipped] = {}
        for task in self._in_order():
            family = family_of(task, self._screen_index)
            if family in left:
                left[family].count += 1
            elif not self.policy.is_exhausted(task, family):
                left[family] = task.skipped("budget", reason)
        return list(left.values())

    def _in_order(self) -> Iterator[CrawlTask]:
        return (task for _, task in sorted(self._heap) if self._waiting.get(task.key) is task)


def _phase(task: CrawlTask) -> int:
    control = task.control
    if not task.source.is_start or task.kind == "search":
        return _BRANCHES
    segments = parse_url(task.url).segments
    is_branch = any(map(is_id, segments)) or bool(FORM_WORDS.intersection(segments[-1:]))
    if control.in_menu or control.region in CHROME_ROLES:
        return _START_PAGE if task.hidden or control.region == "contentinfo" or (is_branch and control.row) else _MENU
    return _START_PAGE if task.kind == "open" and not task.hidden and not is_branch else _BRANCHES


def _cost(task: CrawlTask) -> float:
    """Returns a task's cost: its depth, plus a few levels if its kind seldom leads to a screen."""
    if task.kind == "open":
        return (
            task.source.depth + (2.5 if task.hidden else 0) + (0.5 if task.control.row and task.source.is_start else 0)
        )
    return task.source.depth + (0.5 if task.control.role == "tab" or task.kind == "hover" else 3.5)


def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{4,}", text.casefold())
    # Scripts without spaces are compared by pairs of characters.
    pairs = [
        run[i : i + 2]
        for run in re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+", text)
        for i in range(len(run) - 1)
    ]
    return frozenset([*(word.removesuffix("s")[:6] for word in words if word not in _COMMON_WORDS), *pairs])
