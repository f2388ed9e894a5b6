"""What the explorer has yet to try, in what order, and what it has tried often enough. No I/O."""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterator

from brow_use.aria.rows import without_numbers
from brow_use.explore.errands import Errand
from brow_use.identity.atlas import Atlas
from brow_use.identity.place import is_id, list_role, place_of
from brow_use.model.step import Skipped
from brow_use.model.tree import CHROME_ROLES

# Everything of one phase comes before anything of the next.
_MENU, _START_PAGE, _BRANCHES, _SAMPLES = range(4)
_Rank = tuple[int, float, float, int]
_COMMON_WORDS = frozenset("about also from have into that their them they this what where which with your".split())
_FORM_WORDS = frozenset({"add", "new", "create", "edit"})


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
        self._offered.add(f"open {url}")
        self._waiting.pop(f"open {url}", None)

    def pop(self) -> Errand | None:
        while self._heap:
            rank, errand = heapq.heappop(self._heap)
            if self._waiting.get(errand.key) is not errand:
                continue
            if self._is_exhausted(errand):
                del self._waiting[errand.key]
                self.skip(errand.skipped("repeat", "others like it led to known screens"), self._family(errand))
            elif rank[0] != _SAMPLES and self._is_sample(errand):
                heapq.heappush(self._heap, ((_SAMPLES, -errand.score, *rank[2:]), errand))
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
        found: list[Errand] = []
        families = Counter([self._family(current)])
        leading = [
            (rank, e) for rank, e in heapq.nsmallest(40 * count + 200, self._heap) if self._waiting.get(e.key) is e
        ]
        for _, errand in sorted(leading, key=lambda entry: entry[0][0] == _SAMPLES or self._is_sample(entry[1])):
            family = self._family(errand)
            # An address of a new pattern makes its like samples, so only one of them is worth starting.
            room = self._max_hits - self._hits[family] if errand.kind != "open" or self._is_sample(errand) else 1
            if len(found) < count and families[family] < room and not self._is_exhausted(errand):
                families[family] += 1
                found.append(errand)
        return found

    def landed_on_known(self, errand: Errand) -> None:
        self._hits[self._family(errand)] += 1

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
            family = self._family(errand)
            if family in left:
                left[family].count += 1
            elif not self._is_exhausted(errand):
                left[family] = errand.skipped("budget", reason)
        return list(left.values())

    def _in_order(self) -> Iterator[Errand]:
        return (errand for _, errand in sorted(self._heap) if self._waiting.get(errand.key) is errand)

    def _is_sample(self, errand: Errand) -> bool:
        """Whether it will probably show a known screen with other data."""
        if errand.kind != "open":
            return errand.kind == "search"
        return bool(self._atlas.at_pattern(errand.url))

    def _is_exhausted(self, errand: Errand) -> bool:
        if errand.kind == "open" and not self._is_sample(errand):
            return False
        return self._hits[self._family(errand)] >= self._max_hits

    def _family(self, errand: Errand) -> Hashable:
        """Actions that differ only in their data. Sorting, paging and searching are each one family in all the app."""
        control = errand.control
        if errand.kind == "search":
            return "search" if control.region not in CHROME_ROLES else ("search", control.id)
        if errand.kind != "open":
            if control.role == "tab" or errand.spot.is_start or (control.in_menu and not control.popup):
                return errand.spot.scope, without_numbers(control.name), errand.kind
            if (
                control.form
                and not control.popup
                and control.region != "dialog"
                and not _FORM_WORDS & _stems(control.name, 3)
            ):
                return "form", errand.spot.scope
            return (
                errand.kind,
                control.role,
                "row" if control.row and control.row.varies else without_numbers(control.name or control.hint),
            )
        place, here = place_of(errand.url), place_of(errand.spot.url)
        pattern = self._atlas.patterns.of(place)
        changed = {key for key, _ in (place.query ^ here.query if place.segments == here.segments else place.query)}
        if not changed:
            return pattern
        roles = frozenset(list_role(key) or key for key in changed)
        if place.segments == here.segments and control.region_name and not control.row:
            return control.region, control.region_name
        return (
            roles
            if all(map(list_role, changed))
            else (pattern, frozenset(key for key in changed if not list_role(key)))
        )


def _phase(errand: Errand) -> int:
    control = errand.control
    if not errand.spot.is_start or errand.kind == "search":
        return _BRANCHES
    segments = place_of(errand.url).segments
    is_branch = any(map(is_id, segments)) or bool(_FORM_WORDS.intersection(segments[-1:]))
    if control.in_menu or control.region in CHROME_ROLES:
        return _START_PAGE if errand.hidden or control.region == "contentinfo" or (is_branch and control.row) else _MENU
    return _START_PAGE if errand.kind == "open" and not errand.hidden and not is_branch else _BRANCHES


def _cost(errand: Errand) -> float:
    """Breadth first, with what seldom leads to a screen put off by a level or two."""
    if errand.kind == "open":
        return (
            errand.spot.depth
            + (2.5 if errand.hidden else 0)
            + (0.5 if errand.control.row and errand.spot.is_start else 0)
        )
    return errand.spot.depth + (0.5 if errand.control.role == "tab" or errand.kind == "hover" else 2)


def _stems(text: str, shortest: int = 4) -> frozenset[str]:
    words = re.findall(rf"[^\W\d_]{{{shortest},}}", text.casefold())
    # Scripts without spaces are compared by pairs of characters.
    pairs = [
        run[i : i + 2]
        for run in re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+", text)
        for i in range(len(run) - 1)
    ]
    return frozenset([*(word.removesuffix("s")[:6] for word in words if word not in _COMMON_WORDS), *pairs])
