"""The order in which tasks are worth trying, by what a user would look at first. It does no I/O."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from brow_use.explore.families import FORM_WORDS, is_form_link
from brow_use.explore.tasks import CrawlTask
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.tree import CHROME_ROLES

# Everything of one phase comes before anything of the next.
_MENU, _START_PAGE, _BRANCHES, _ELSEWHERE, LONG_SHOTS = range(5)
_COMMON_WORDS = frozenset("about also from have into that their them they this what where which with your".split())
_SHARE_OF_AN_AREA = 0.8


class Rank(NamedTuple):
    phase: int
    place: float
    """Within the phase."""
    cost: float
    arrival: int


class TaskOrder:
    def __init__(self, description: str) -> None:
        self._wanted = _stems(description)
        self._arrivals = itertools.count()
        self._areas: Counter[tuple[str, ...]] = Counter()
        """How many links of the start screen's navigation begin with each first segment."""
        self._forms_in_menu: dict[Hashable, bool] = {}
        """For each submenu of which an entry was opened, whether any such has had a create form."""

    def admit(self, task: CrawlTask) -> Rank:
        """Scores a new task against the description of the run, and returns its rank."""
        segments = parse_url(task.url).segments
        if _is_navigation(task):
            self._areas[segments[:1]] += 1
        task.score = len(self._wanted & _stems(f"{task.control.name} {' '.join(segments)}")) or task.source.score / 2
        phase = _phase(task)
        return Rank(phase, 0 if phase == _MENU else -task.score, _cost(task), next(self._arrivals))

    def note_new_screen(self, task: CrawlTask, offers: Iterable[CrawlTask]) -> None:
        if menu := _submenu_of(task):
            self._forms_in_menu[menu] = self._forms_in_menu.get(menu, False) or any(map(is_form_link, offers))

    def revise(self, task: CrawlTask, rank: Rank, doubt: int | None) -> Rank:
        """Returns a task's rank by what the run has learnt since it was offered."""
        # Every family gets its first long shot before any gets its second.
        if doubt is not None:
            return rank._replace(phase=LONG_SHOTS, place=doubt)
        if self._is_elsewhere(task):
            return rank._replace(phase=_ELSEWHERE, place=0)
        # Entries whose neighbours had nothing to create are reports, and come after the other lists' forms.
        if self._forms_in_menu.get(_submenu_of(task)) is False:
            return rank._replace(phase=_START_PAGE, place=1)
        return rank

    def _is_elsewhere(self, task: CrawlTask) -> bool:
        """Tells whether a task leaves the part of the origin that the navigation is in, as for a CMS's public site."""
        [(area, count)] = self._areas.most_common(1) or [((), 0)]
        if count < max(_SHARE_OF_AN_AREA * self._areas.total(), 3) or (task.source.is_start and _phase(task) == _MENU):
            return False
        framed = task.control.url if task.control.frame and not task.control.scripted else ""
        return parse_url(task.url or framed or task.source.url).segments[:1] != area


def _is_navigation(task: CrawlTask) -> bool:
    return task.kind == "open" and task.source.is_start and task.control.is_menu_entry


def _submenu_of(task: CrawlTask) -> Hashable:
    """Returns the submenu that a link of the start screen's navigation is in, if any."""
    return task.source.opener.id if _is_navigation(task) and task.source.opener else None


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
