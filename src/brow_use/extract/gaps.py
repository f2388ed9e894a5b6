"""Finds what a run did not reach, and the screens that it captured in a broken state."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from brow_use.identity.urls import ParsedUrl, parse_url
from brow_use.model.appmap import Gap, GapReason, Screen
from brow_use.model.control import Control
from brow_use.model.step import Manifest, Request, Step
from brow_use.model.tree import CONTROL_ROLES, FIELD_ROLES
from brow_use.policy.addresses import SWITCHES_LANGUAGE
from brow_use.policy.meaning import judge_control
from brow_use.policy.words import SIGN_OUT
from brow_use.text.numbers import without_numbers

_MENU_REGIONS = frozenset({"navigation", "menubar", "complementary"})
_NEEDED_TO_DRAW = frozenset({"document", "fetch", "xhr", "script", "stylesheet"})
_LONGEST_MENU = 9
"""A pop-up with more entries, whose tried ones led nowhere, lists choices such as time zones."""
_SHOW_IT = "Show the way once with /bu:explore-guided."
# In the order in which gaps are told: first those that most likely hide a screen.
_REMEDIES: dict[GapReason, str] = {
    "failed": "Check that it works in the app, then explore again.",
    "budget": "Go on with explore --resume and a larger budget.",
    "repeat": "Explore again with a higher --max-loop-hits, or start at its URL.",
    "same-screen": "If it is a screen of its own, start an exploration at its URL.",
    "not-tried": _SHOW_IT,
    "no-effect": _SHOW_IT,
    "unsafe": "If it only opens a screen, show the way once with /bu:explore-guided.",
    "excluded": "To explore it, change the app's include and exclude.",
    "idle": _SHOW_IT,
    "outside": "If it belongs to the app, add its origin to the app's origins.",
    "file": "Download it in a guided run or an instruction.",
}
_EntryKey = ParsedUrl | str


@dataclass(frozen=True)
class _Result:
    """The screen and URL that using a control led to."""

    screen_id: str
    url: str
    stayed: bool = False
    """Whether the control was clicked or hovered over, and neither the screen nor the URL changed."""
    is_new: bool = False
    is_alias: bool = False
    """Whether a link's own URL, once loaded, shows the very page that another URL did."""


class GapFinder:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._results: dict[_EntryKey, _Result] = {}
        self._after_step: dict[int | None, _Result] = {}
        self._hidden_entries: dict[str, list[Control]] = {}
        """For each screen, the links of its closed menus."""
        self._hashes: dict[str, str] = {}
        self._broken: list[Gap] = []
        self._of_every_page: set[tuple[str, ...]] = set()
        """What failed as the app was opened is told once, and not again for each screen."""

    def read(self, step: Step, *, is_new: bool) -> None:
        page, control = step.page, step.action.control
        if page is None or step.screen_id is None:
            return
        before = self._after_step.get(step.from_step_id)
        is_unmoved = before is not None and (before.screen_id, before.url) == (step.screen_id, page.url)
        stayed = is_unmoved and step.action.kind != "navigate"  # A link may be another URL for the same page.
        place = parse_url(page.url)  # With a query it may be a filter, which other data would tell apart.
        is_loaded = step.action.kind == "navigate" and parse_url(step.action.url) == place and not place.query
        is_alias = is_loaded and bool(page.aria_hash) and self._hashes.get(step.screen_id) == page.aria_hash
        self._hashes.setdefault(step.screen_id, page.aria_hash)
        result = self._after_step[step.step_id] = _Result(step.screen_id, page.url, stayed, is_new, is_alias)
        # Pointing at a control may do nothing where clicking it leads on.
        if control and not (stayed and step.action.kind == "hover"):
            self._results.setdefault(_key(control), result)
        self._results.setdefault(place, result)
        if is_new:
            self._hidden_entries[step.screen_id] = [link.as_control() for link in page.hidden_links if link.in_menu]
            found = _behind(step, step.screen_id)
            self._broken += [gap for gap in found if _likeness(gap) not in self._of_every_page]
            if not step.is_action:
                self._of_every_page.update(map(_likeness, found))

    def all(self, screens: dict[str, Screen], start_id: str | None) -> list[Gap]:
        """Returns all gaps. Navigation is checked only in an exploration, which sets out to reach everything."""
        start = screens.get(start_id or "")
        if start is None or self._manifest.command != "explore":
            return self._broken
        missed = sorted(self._in_navigation(start, screens), key=lambda gap: list(_REMEDIES).index(gap.reason))
        return [*self._broken, *missed]

    def _in_navigation(self, start: Screen, screens: dict[str, Screen]) -> Iterator[Gap]:
        entries = _entries(start, self._hidden_entries[start.id])
        results = {key: result for key in entries if (result := self._results.get(key))}

        def is_its_own(result: _Result) -> bool:
            return not result.stayed and (
                result.is_new or parse_url(result.url) == parse_url(screens[result.screen_id].url)
            )

        choices: dict[tuple[str, ...], list[Gap]] = {}
        taken = {start.id, *(result.screen_id for result in results.values() if is_its_own(result))}
        for key, control in entries.items():
            result = results.get(key)
            reason: GapReason
            if result is None:
                reason, detail = self._why_not_reached(control)
                if detail == SWITCHES_LANGUAGE.reason:  # No screen is behind it.
                    continue
            elif is_its_own(result) or result.is_alias or key == parse_url(start.url):
                continue
            elif result.stayed:
                reason, detail = "no-effect", "showed nothing new"
            elif result.screen_id in taken:
                reason, detail = "same-screen", f"was taken for the screen {result.screen_id}"
            else:
                taken.add(result.screen_id)
                continue
            name, url = control.name_or_hint, "" if control.scripted else control.url
            remedy = _REMEDIES[reason]
            gap = Gap(
                kind="navigation", screen_id=start.id, name=name, url=url, reason=reason, detail=detail, remedy=remedy
            )
            if control.via and not url and reason in ("no-effect", "repeat", "budget"):
                choices.setdefault(tuple(control.via), []).append(gap)
            else:
                yield gap
        for gaps in choices.values():
            is_list_of_choices = len(gaps) > _LONGEST_MENU and any(gap.reason == "no-effect" for gap in gaps)
            yield from _one_for_each_reason(gaps) if is_list_of_choices else gaps

    def _why_not_reached(self, control: Control) -> tuple[GapReason, str]:
        manifest, key = self._manifest, _key(control)
        for skipped in (*manifest.skipped_at_start, *manifest.skipped):
            is_named_so = (skipped.role, skipped.name) == (control.role, control.name_or_hint)
            if parse_url(skipped.url) == key if isinstance(key, ParsedUrl) else is_named_so:
                return skipped.kind, skipped.reason
        if manifest.termination_reason != "frontier-empty":
            return "budget", f"was not reached before the run ended: {manifest.termination_reason or 'interrupted'}"
        return "not-tried", "was taken for a repeat, or for a control that leads to no screen"


def _one_for_each_reason(gaps: list[Gap]) -> Iterator[Gap]:
    for reason in dict.fromkeys(gap.reason for gap in gaps):
        first, *others = (gap for gap in gaps if gap.reason == reason)
        if others:
            first.detail += f", and stands for {len(others)} more of its menu"
        yield first


def _key(control: Control) -> _EntryKey:
    """Returns the key of a navigation entry. Links to one URL are one entry, on whichever screen they are."""
    return (
        parse_url(control.url)
        if control.url.startswith("http") and not control.scripted
        else control.trail or control.id
    )


def _entries(start: Screen, hidden: list[Control]) -> dict[_EntryKey, Control]:
    """Returns the entries of the start screen's menus, with a menu's button replaced by that menu's entries."""
    # A pager and a footer are often marked up as navigation, but are not the app's.
    controls = [c for c in start.controls if not (c.row or c.shapes_view or _is_in_footer(c, start.controls))]
    # Where an app has no landmarks, its navigation is what nearly every screen has.
    in_menus = {c.id for c in controls if c.in_menu or c.region in _MENU_REGIONS or (c.shared and not c.region)}
    in_menus -= {control.id for control in controls if control.via}  # A pop-up is navigation only if its button is.
    openers = {opener for control in controls for opener in control.via}
    entries: dict[_EntryKey, Control] = {}
    for control in (*(c for c in controls if in_menus.intersection((c.id, *c.via))), *hidden):
        key = _key(control)
        opens_menu = not isinstance(key, ParsedUrl) and (control.id in openers or "expanded" in control.states)
        is_idle = bool({"disabled", "selected", "current"}.intersection(control.states))
        is_field = control.role in FIELD_ROLES or control.role == "option" or _sends_search(control, controls)
        is_part = bool(control.trail) and not control.name  # The arrow or the star in a tree's line.
        signs_out = judge_control(control) == SIGN_OUT.verdict
        if not (opens_menu or is_idle or is_field or is_part or signs_out or _is_wrapper(control, controls)):
            entries.setdefault(key, control)
    return entries


def _sends_search(button: Control, controls: list[Control]) -> bool:
    return button.submits == "get" and any(c.role in FIELD_ROLES and c.form == button.form for c in controls)


def _is_in_footer(control: Control, controls: list[Control]) -> bool:
    """Without the landmark, a footer shows as a pop-up's button below all the content, such as a language picker."""
    if control.region or not (control.popup and control.box):
        return control.region == "contentinfo"
    tops = [other.box.y for other in controls if other.region == "main" and other.box and not other.via]
    return bool(tops) and max(tops) < control.box.y


def _is_wrapper(control: Control, controls: list[Control]) -> bool:
    """Tells whether the control is only a clickable element around or inside a control that has a role."""
    if control.role in CONTROL_ROLES or (box := control.box) is None:
        return False
    x, y = box.x + box.width / 2, box.y + box.height / 2
    proper = (other.box for other in controls if other.role in CONTROL_ROLES and other.via == control.via)
    return any(b and b.x <= x <= b.x + b.width and b.y <= y <= b.y + b.height for b in proper)


def _behind(step: Step, screen_id: str) -> list[Gap]:
    """Returns the requests that were blocked or failed in the step that captured a screen, similar ones once."""
    gaps = [
        Gap(
            kind="blocked-request",
            screen_id=screen_id,
            name=f"{blocked.method} {blocked.operation}".strip(),
            url=blocked.url,
            reason="blocked",
            detail="may be a read, but was blocked",
            remedy=_allowing(blocked.allow),
        )
        for blocked in step.blocked
        if blocked.allow
    ]
    gaps += [
        Gap(
            kind="failed-request",
            screen_id=screen_id,
            name=request.method,
            url=request.url,
            reason="failed",
            detail=f"answers with HTTP {request.status}" if request.status else f"failed with {request.failure}",
            remedy=_REMEDIES["failed"],
        )
        for request in step.requests
        if _has_failed(request, step)
    ]
    return list({_likeness(gap): gap for gap in gaps}.values())


def _likeness(gap: Gap) -> tuple[str, ...]:
    return gap.name, without_numbers(urlsplit(gap.url).path), gap.detail


def _allowing(patterns: list[str]) -> str:
    options = " ".join(f"--allow-request {shlex.quote(pattern)}" for pattern in patterns)
    return f"If it only reads, explore again with {options}"


def _has_failed(request: Request, step: Step) -> bool:
    if request.resource_type not in _NEEDED_TO_DRAW:
        return False
    if request.status is None:  # A page cancels the requests that it no longer needs.
        return bool(request.failure) and "ERR_ABORTED" not in request.failure
    # Until the user has signed in, 401 is how a server asks for that.
    is_challenge = request.status == 401 and not step.is_action
    return request.status >= 400 and not is_challenge
