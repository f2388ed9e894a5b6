"""The queue of the tasks that the explorer has yet to try, in their order. It does no I/O."""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from brow_use.explore.families import FORM_WORDS, family_of, is_form_link
from brow_use.explore.give_up import GiveUpPolicy, TaskResult
from brow_use.explore.skips import SkipList
from brow_use.explore.tasks import CrawlTask, address_key
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.step import Skipped
from brow_use.model.tree import CHROME_ROLES
from brow_use.policy.new_records import speaks_of_making

# Everything of one phase comes before anything of the next.
_MENU, _START_PAGE, _BRANCHES, _ELSEWHERE, _LONG_SHOTS = range(5)
_Rank = tuple[int, float, float, int]
_COMMON_WORDS = frozenset("about also from have into that their them they this what where which with your".split())
_LOOKED_AHEAD = 400
_SHARE_OF_AN_AREA = 0.8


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
        self._families: set[Hashable] = set()
        self._areas: Counter[tuple[str, ...]] = Counter()
        """How many links of the start screen's navigation begin with each first segment."""
        self._forms_in_menu: dict[Hashable, bool] = {}
        """For each submenu of which an entry was opened, whether any such has had a create form."""

    def take_in(self, task: CrawlTask | None, offers: Iterable[CrawlTask], *, is_new: bool, stayed: bool) -> None:
        """Adds the tasks that a page offers, and learns from them what the task that led there was worth."""
        fresh = [found for found in offers if self.offer(found)]
        # A gesture is offered on every screen of its kind, and a row's controls in every list.
        plain = [found for found in fresh if not found.action and not found.control.row]
        novel = [found for found in plain if family_of(found, self._screen_index) not in self._families]
        self._families.update(family_of(found, self._screen_index) for found in novel)
        if task is None:
            return
        opened_ways = any(found.kind == "open" for found in plain) or any(f.control.is_menu_entry for f in novel)
        self.policy.note_result(task, TaskResult(is_new, bool(fresh), bool(novel), opened_ways, stayed))
        if is_new and (menu := _submenu_of(task)):
            self._forms_in_menu[menu] = self._forms_in_menu.get(menu, False) or any(map(is_form_link, fresh))

    def offer(self, task: CrawlTask) -> bool:
        """Adds a task and returns whether it is new. A visible link replaces a hidden one with the same URL."""
        waiting = self._waiting.get(task.key)
        if task.key in self._offered and not (waiting and waiting.hidden and not task.hidden):
            return False
        self._offered.add(task.key)
        self._waiting[task.key] = task
        control = task.control
        if task.kind == "open" and task.source.is_start and control.is_menu_entry:
            self._areas[parse_url(task.url).segments[:1]] += 1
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
            later = self._put_off(task, family, rank)
            if self.policy.is_exhausted(task, family):
                self._drop(task, family, "others like it led to known screens")
            elif rank[:2] < later[:2]:
                heapq.heappush(self._heap, (later, task))
            elif self.policy.can_afford(task, family) or self.policy.doubt(task, family) is None:
                return self._waiting.pop(task.key)
            else:
                self._drop(task, family, "was a long shot, and the run had spent enough on those")
        return None

    def _put_off(self, task: CrawlTask, family: Hashable, rank: _Rank) -> _Rank:
        """Returns a task's rank by what the run has learnt since it was offered."""
        # Every family gets its first long shot before any gets its second.
        if (doubt := self.policy.doubt(task, family)) is not None:
            return _LONG_SHOTS, doubt, *rank[2:]
        if self._is_elsewhere(task):
            return _ELSEWHERE, 0, *rank[2:]
        # Entries whose neighbours had nothing to create are reports, and come after the other lists' forms.
        if self._forms_in_menu.get(_submenu_of(task)) is False:
            return _START_PAGE, 1, *rank[2:]
        return rank

    def _is_elsewhere(self, task: CrawlTask) -> bool:
        """Tells whether a task leaves the part of the origin that the navigation is in, as for a CMS's public site."""
        [(area, count)] = self._areas.most_common(1) or [((), 0)]
        if count < max(_SHARE_OF_AN_AREA * self._areas.total(), 3) or (task.source.is_start and _phase(task) == _MENU):
            return False
        return parse_url(task.url or task.source.url).segments[:1] != area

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
        ranked: list[tuple[_Rank, Hashable, CrawlTask]] = []
        for rank, task in heapq.nsmallest(_LOOKED_AHEAD, self._heap):
            # A link that may make a record is not opened on a guess.
            if self._waiting.get(task.key) is not task or speaks_of_making(task.control.name, task.url):
                continue
            family = family_of(task, self._screen_index)
            later = max(rank, self._put_off(task, family, rank))
            if not self.policy.is_exhausted(task, family) and (
                later[0] < _LONG_SHOTS or self.policy.can_afford(task, family)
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
                left[family].count += 1
            elif not self.policy.is_exhausted(task, family):
                left[family] = task.skipped("budget", reason)
        return list(left.values())

    def _in_order(self) -> Iterator[CrawlTask]:
        return (task for _, task in sorted(self._heap) if self._waiting.get(task.key) is task)


def _submenu_of(task: CrawlTask) -> Hashable:
    """Returns the submenu that a link of the start screen's navigation is in, if any."""
    is_entry = task.kind == "open" and task.source.is_start and task.control.is_menu_entry
    return task.source.opener.id if is_entry and task.source.opener else None


def _phase(task: CrawlTask) -> int:
    control = task.control
    if task.source.depth <= 1 and is_form_link(task) and not (task.source.is_start and control.region in CHROME_ROLES):
        return _START_PAGE
    if not task.source.is_start or task.kind not in ("open", "click", "hover"):
        return _BRANCHES
    segments = parse_url(task.url).segments
    is_branch = any(map(is_id, segments)) or bool(FORM_WORDS.intersection(segments[-1:]))
    opener = (
        task.source.trail[0].control if task.source.trail and control.id not in task.source.shown_before else control
    )
    if opener.in_menu or opener.is_menu_entry or opener.region in CHROME_ROLES:
        return _START_PAGE if task.hidden or control.region == "contentinfo" or (is_branch and control.row) else _MENU
    return _START_PAGE if task.kind == "open" and not task.hidden and not is_branch else _BRANCHES


def _cost(task: CrawlTask) -> float:
    """Returns a task's cost: its depth, plus a few levels if its kind seldom leads to a screen."""
    if task.kind == "open":
        return (
            task.source.depth + (2.5 if task.hidden else 0) + (0.5 if task.control.row and task.source.is_start else 0)
        )
    if task.control.role == "tab" or _follows_up(task):
        return task.source.depth + 0.5
    return task.source.depth + (1.5 if task.kind in ("tick", "fill") or task.control.role == "row" else 3.5)


def _follows_up(task: CrawlTask) -> bool:
    """Tells whether a task uses what a ticked row or a filled field has made possible."""
    source = task.source
    is_prepared = bool(source.trail) and source.trail[-1].kind in ("tick", "fill")
    return is_prepared and (task.control.id not in source.shown_before or bool(task.control.submits or task.action))


def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{4,}", text.casefold())
    # Scripts without spaces are compared by pairs of characters.
    pairs = [
        run[i : i + 2]
        for run in re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+", text)
        for i in range(len(run) - 1)
    ]
    return frozenset([*(word.removesuffix("s")[:6] for word in words if word not in _COMMON_WORDS), *pairs])
