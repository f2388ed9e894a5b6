"""Tells which screen of the map a live page shows, whatever its data."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from brow_use.aria.summary import main_heading
from brow_use.generate.inventory.address import looks_generated
from brow_use.identity.shape import general, screen_root
from brow_use.identity.urls import ParsedUrl, is_id, parse_url
from brow_use.model.address import origin_of
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.step import PageState

_VARIABLE = re.compile(r"\{[a-z]+\d*\*?\}")
_CLEAR_LEAD = 0.25
_ALIKE = 0.6
"""The share of controls from which a page at another URL may still be the screen."""


@dataclass(frozen=True)
class Landing:
    """What is kept of a live page to tell its screen."""

    url: str
    status: int
    is_dialog: bool
    heading: str
    control_ids: frozenset[str]
    selected_ids: frozenset[str]

    @classmethod
    def on(cls, page: PageState) -> "Landing":
        root = screen_root(page.tree)
        shown = [control for control in page.controls if root is page.tree or control.region == "dialog"]
        return cls(
            page.url,
            page.status or 200,
            root is not page.tree,
            general(main_heading(root)),
            frozenset(_id_of(control, in_dialog=root is not page.tree) for control in shown),
            frozenset(control.id for control in shown if "selected" in control.states),
        )


class ScreenRecognizer:
    def __init__(self, app_map: AppMap, url_now: Callable[[str], str]) -> None:
        self._screens, self._url_now = app_map.screens, url_now
        shared = {control.id for screen in self._screens for control in screen.controls if control.shared}
        self._own_ids = {
            s.id: {_id_of(c, in_dialog=s.kind == "dialog") for c in s.controls if not (c.via or c.volatile)} - shared
            for s in self._screens
        }
        self._shared_dialogs = {screen.copy_of for screen in self._screens if screen.kind == "dialog"}
        self._known_ids = set().union(*self._own_ids.values())
        # A screen may be at more than its pattern: a tree's root has no id, and its branches have.
        urls = {(s.id, c.id): c.url for s in self._screens for c in s.controls if c.url and not c.scripted}
        opened = ((e.target, urls.get((e.source, e.control_id))) for e in app_map.edges if e.evidence == "followed")
        self._opened_at = {(target, _for_any_id(url_now(url))) for target, url in opened if url}

    def shows(self, landing: Landing, screen: Screen) -> bool:
        """Tells whether the page passes for the screen or a copy of it, and no other screen fits it clearly better."""
        best = self.likeliest(landing)
        same = (other for other in self._screens if (other.copy_of or other.id) == (screen.copy_of or screen.id))
        scores = [self._score(landing, other) for other in same if self._may_be(landing, other)]
        return best is not None and bool(scores) and self._score(landing, best) - max(scores) < _CLEAR_LEAD

    def likeliest(self, landing: Landing) -> Screen | None:
        possible = (screen for screen in self._screens if self._may_be(landing, screen))
        return max(possible, key=lambda screen: self._score(landing, screen), default=None)

    def share_shown(self, landing: Landing, screen: Screen) -> float:
        """Returns the share of the screen's own controls that the page has."""
        own = self._own_ids[screen.id]
        return len(own & landing.control_ids) / len(own) if own else 1

    def is_at(self, url: str, screen: Screen) -> bool:
        """Tells whether the URL is one of the screen's, for any record."""
        pattern = parse_url(self._url_now(origin_of(screen.url) + screen.url_pattern))
        return self._is_recorded(url, screen) or _fits(parse_url(url), pattern)

    def _is_recorded(self, url: str, screen: Screen) -> bool:
        return parse_url(url) == parse_url(self._url_now(screen.url))

    def _may_be(self, landing: Landing, screen: Screen) -> bool:
        if landing.status >= 400 or landing.is_dialog != (screen.kind == "dialog"):
            return False
        is_there = self.is_at(landing.url, screen) or (screen.id, _for_any_id(landing.url)) in self._opened_at
        # A chooser has other rows, and may have other tools, on each page that opens it.
        if screen.id in self._shared_dialogs and landing.heading:
            is_there |= landing.heading in (general(screen.heading), general(screen.short_name))
        return is_there or self._likeness(landing, screen) >= _ALIKE

    def _likeness(self, landing: Landing, screen: Screen) -> float:
        # A control that no screen was recorded with is new or is data, and speaks for none of them.
        own, live = self._own_ids[screen.id], landing.control_ids & self._known_ids
        return len(own & live) / len(own | live) if own | live else 0

    def _score(self, landing: Landing, screen: Screen) -> float:
        # The same dialog opens over many pages.
        weight_of_url = 0.1 if landing.is_dialog else 0.3
        tabs = {control.id for control in screen.controls if "selected" in control.states and control.role == "tab"}
        return (
            self._likeness(landing, screen)
            + weight_of_url * self.is_at(landing.url, screen)
            + 0.1 * self._is_recorded(landing.url, screen)
            + 0.2 * (general(screen.heading) == landing.heading)
            - 0.3 * bool((tabs & landing.control_ids) - landing.selected_ids)
        )


def _id_of(control: Control, *, in_dialog: bool) -> str:
    """A dialog's table is numbered after its namesakes on the page behind it, which may be any page."""
    return re.sub(r"^([^/]*) \d+/", r"\1/", control.id) if in_dialog and control.row else control.id


def _for_any_id(url: str) -> tuple[object, ...]:
    parsed = parse_url(url)
    return parsed.origin, tuple("" if is_id(part) else part for part in parsed.segments), parsed.view, parsed.keys


def _fits(url: ParsedUrl, pattern: ParsedUrl) -> bool:
    wanted, given = pattern.segments, url.segments
    if wanted and wanted[-1].endswith("*}"):
        given = given[: len(wanted)]
    if url.origin != pattern.origin or len(wanted) != len(given) or not all(map(_stands_for, wanted, given)):
        return False
    asked, sent = dict((*pattern.view, *pattern.query)), dict((*url.view, *url.query))
    has_own_view = all(key in asked for key, _ in url.view)
    return has_own_view and all(key in sent and _stands_for(value, sent[key]) for key, value in asked.items())


def _stands_for(wanted: str, given: str) -> bool:
    return wanted == given or bool(_VARIABLE.fullmatch(wanted)) or (looks_generated(wanted) and looks_generated(given))
