"""What the explorer has yet to try, in what order, and what it has tried often enough. No I/O."""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterator

from brow_use.aria.rows import without_numbers
from brow_use.explore.errands import Errand, address_key
from brow_use.explore.families import FORM_HELPERS, FORM_WORDS, family_of, kin_of, may_differ_by_screen, may_only_unfold
from brow_use.identity.atlas import Atlas
from brow_use.identity.place import is_id, place_of
from brow_use.model.step import Skipped
from brow_use.model.tree import CHROME_ROLES

# Everything of one phase comes before anything of the next.
_MENU, _START_PAGE, _BRANCHES, _SAMPLES = range(4)
_Rank = tuple[int, float, float, int]
_COMMON_WORDS = frozenset("about also from have into that their them they this what where which with your".split())
_LOOKED_AHEAD = 400
_BARREN_FAMILIES = 3
_IDLE_FAMILIES = 7


class Frontier:
    def __init__(self, atlas: Atlas, description: str, max_loop_hits: int) -> None:
        self._atlas = atlas
        self._wanted = _stems(description)
        self._max_hits = max_loop_hits
        self._waiting: dict[str, Errand] = {}
        self._heap: list[tuple[_Rank, Errand]] = []
        self._offered: set[str] = set()
        self._order = itertools.count()
        self._hits: Counter[Hashable] = Counter()
        self._tried: Counter[Hashable] = Counter()
        self._idle_controls: set[str] = set()
        self._idle_presses: Counter[str] = Counter()
        """For each screen, how many presses in a row have shown no new one."""
        self._barren = 0
        self._skipped: dict[Hashable, Skipped] = {}
        self._noted: set[Hashable] = set()

    def offer(self, errand: Errand) -> bool:
        """Returns whether it is new. A link that is now on show takes the place of its hidden twin."""
        waiting = self._waiting.get(errand.key)
        if errand.key in self._offered and not (waiting and waiting.hidden and not errand.hidden):
            return False
        self._offered.add(errand.key)
        self._waiting[errand.key] = errand
        control = errand.control
        errand.score = (
            len(self._wanted & _stems(f"{control.name} {' '.join(place_of(errand.url).segments)}"))
            or errand.spot.score / 2
        )
        phase, cost = _phase(errand), _cost(errand)
        heapq.heappush(
            self._heap, ((phase, -errand.score if phase == _BRANCHES else 0, cost, next(self._order)), errand)
        )
        return waiting is None

    def settle(self, url: str) -> None:
        """The address has been seen, so no link to it needs following."""
        self._offered.add(address_key(url))
        self._waiting.pop(address_key(url), None)

    def pop(self) -> Errand | None:
        while self._heap:
            rank, errand = heapq.heappop(self._heap)
            if self._waiting.get(errand.key) is not errand:
                continue
            family = family_of(errand, self._atlas)
            if self._is_exhausted(errand, family):
                del self._waiting[errand.key]
                self.skip(errand.skipped("repeat", "others like it led to known screens"), family)
            elif self._can_wait(errand, family) and rank[:2] < (
                later := (_SAMPLES, self._tried[family] + errand.minor)
            ):
                # Every family gets its first sample before any gets its second.
                heapq.heappush(self._heap, ((*later, *rank[2:]), errand))
            else:
                return self._waiting.pop(errand.key)
        return None

    def take(self, key: str) -> Errand | None:
        """Out of turn: for a step that a resumed run has already taken."""
        return self._waiting.pop(key, None)

    def put_back(self, errand: Errand) -> None:
        self._offered.discard(errand.key)
        self.offer(errand)

    def likely_next(self, current: Errand, count: int) -> list[Errand]:
        """A guess at what `pop` will give, so that idle tabs can start on it. It has no bearing on the order."""
        if count <= 0:
            return []
        sure: list[Errand] = []
        samples: list[tuple[tuple[float, ...], Hashable, Errand]] = []
        current_family = family_of(current, self._atlas)
        started = Counter([current_family])
        for rank, errand in heapq.nsmallest(_LOOKED_AHEAD, self._heap):
            if self._waiting.get(errand.key) is not errand:
                continue
            family = family_of(errand, self._atlas)
            # Each result may end its family, so one of each is all that is worth starting. Not so a form's helpers.
            room = self._max_hits - self._hits[family] if family == FORM_HELPERS else 1
            if started[family] >= room or self._is_exhausted(errand, family):
                continue
            if self._can_wait(errand, family):
                samples.append(((self._tried[family] + errand.minor, *rank[2:]), family, errand))
                continue
            started[family] += 1
            sure.append(errand)
            if len(sure) >= count:
                break
        first: dict[Hashable, Errand] = {}
        for _, family, errand in sorted(samples, key=lambda sample: sample[0]):
            # A family's second sample waits until it is known to be needed.
            if self._tried[family] <= self._tried[current_family]:
                first.setdefault(family, errand)
        return [*sure, *first.values()][:count]

    def judge(self, errand: Errand, *, is_new: bool, gained: bool, stayed: bool = False) -> None:
        """Takes note of a result: a new screen, or a known one that may have offered more to try."""
        family = errand.family
        self._tried[family] += errand.was_sample
        if not is_new and (errand.kind == "open" or not gained or family == FORM_HELPERS):
            self._hits[family] += 1
        if errand.kind == "click" and not is_new and not gained and not may_differ_by_screen(errand.control):
            self._idle_controls.add(errand.control.id)
        if may_only_unfold(errand):
            screen = errand.spot.screen_id
            self._idle_presses[screen] = 0 if is_new else self._idle_presses[screen] + 1
        if errand.kind == "open" and not errand.was_sample and not is_new:
            self._hits.update(kin_of(errand, stayed=stayed))
        if errand.was_sample:
            self._barren = 0 if is_new or gained else self._barren + 1

    def begin(self, errand: Errand) -> None:
        """Before its result is placed, which may change what its address is taken for."""
        errand.family, errand.was_sample = family_of(errand, self._atlas), self._is_sample(errand)

    def skip(self, skipped: Skipped, likeness: Hashable = None) -> None:
        """Like controls are listed once, and counted."""
        own = (skipped.url or skipped.screen_id, skipped.name, skipped.kind)
        if own not in self._noted:
            self._noted.add(own)
            pattern = self._atlas.patterns.of(place_of(skipped.url)) if skipped.url.startswith("http") else None
            key = (skipped.kind, skipped.reason, likeness or pattern or without_numbers(skipped.name))
            if key in self._skipped:
                self._skipped[key].count += 1
            else:
                self._skipped[key] = skipped

    def skipped(self) -> list[Skipped]:
        return list(self._skipped.values())

    def remaining(self, reason: str) -> list[Skipped]:
        """One entry for each family, in the order in which they would have been tried."""
        left: dict[Hashable, Skipped] = {}
        for errand in self._in_order():
            family = family_of(errand, self._atlas)
            if family in left:
                left[family].count += 1
            elif not self._is_exhausted(errand, family):
                left[family] = errand.skipped("budget", reason)
        return list(left.values())

    def _in_order(self) -> Iterator[Errand]:
        return (errand for _, errand in sorted(self._heap) if self._waiting.get(errand.key) is errand)

    def _is_sample(self, errand: Errand) -> bool:
        """Whether it will probably show a known screen with other data."""
        if errand.kind != "open":
            return errand.kind == "search" or errand.minor
        return bool(self._atlas.at_pattern(errand.url))

    def _can_wait(self, errand: Errand, family: Hashable) -> bool:
        """A second record is worth an early look: the first may have been empty, and have hidden a whole branch."""
        is_second_record = errand.kind == "open" and not place_of(errand.url).query and not self._tried[family]
        return self._is_sample(errand) and not (is_second_record and self._barren < _BARREN_FAMILIES)

    def _is_exhausted(self, errand: Errand, family: Hashable) -> bool:
        if errand.kind == "click" and errand.control.id in self._idle_controls:
            return True
        if self._idle_presses[errand.spot.screen_id] >= _IDLE_FAMILIES * self._max_hits and may_only_unfold(errand):
            return True
        if not self._is_sample(errand):
            kin = kin_of(errand, stayed=True) if errand.kind == "open" else [family]
            return any(self._hits[one] >= self._max_hits for one in kin)
        # In an app where other data has long shown nothing new, one sample of each family is enough.
        return self._hits[family] >= (1 if self._barren >= _BARREN_FAMILIES * self._max_hits else self._max_hits)


def _phase(errand: Errand) -> int:
    control = errand.control
    if not errand.spot.is_start or errand.kind == "search":
        return _BRANCHES
    segments = place_of(errand.url).segments
    is_branch = any(map(is_id, segments)) or bool(FORM_WORDS.intersection(segments[-1:]))
    if control.in_menu or control.region in CHROME_ROLES:
        return _START_PAGE if errand.hidden or control.region == "contentinfo" or (is_branch and control.row) else _MENU
    return _START_PAGE if errand.kind == "open" and not errand.hidden and not is_branch else _BRANCHES


def _cost(errand: Errand) -> float:
    """Breadth first, with what seldom leads to a screen put off by a few levels."""
    if errand.kind == "open":
        return (
            errand.spot.depth
            + (2.5 if errand.hidden else 0)
            + (0.5 if errand.control.row and errand.spot.is_start else 0)
        )
    return errand.spot.depth + (0.5 if errand.control.role == "tab" or errand.kind == "hover" else 3.5)


def _stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{4,}", text.casefold())
    # Scripts without spaces are compared by pairs of characters.
    pairs = [
        run[i : i + 2]
        for run in re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+", text)
        for i in range(len(run) - 1)
    ]
    return frozenset([*(word.removesuffix("s")[:6] for word in words if word not in _COMMON_WORDS), *pairs])
