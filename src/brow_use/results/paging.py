"""Decides which control turns a list's pages, and what the pager tells of the list's end."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlsplit

from brow_use.policy.lexicon import words_of
from brow_use.policy.paging_words import (
    Direction,
    asks_for_more_rows,
    direction_drawn,
    direction_mentioned,
    direction_named,
    is_icon_of,
    leads_far,
    says_just_more,
)
from brow_use.results.readings import ListSurroundings, NearbyControl
from brow_use.results.totals import PageCounter, counters_in, names_page, without_counter

_PAGE_KEY = re.compile(r"(^|[\W_])(page|paged|pg)(_?(no|num|number|index))?\]?$", re.IGNORECASE)
_OFFSET_KEY = re.compile(r"(^|[\W_])(offset|start|skip|cursor)\]?$", re.IGNORECASE)
_NEAR = 3
_HIGHEST_GUESSED_PAGE = 1000
"""A higher number is more likely a year or an id."""


@dataclass(frozen=True)
class Pager:
    page: int | None = None
    """The number that is marked as the current one."""
    next: NearbyControl | None = None
    more: NearbyControl | None = None
    first: NearbyControl | None = None
    previous: NearbyControl | None = None
    highest_page: int = 0
    has_ended: bool = False
    """Its Next is disabled, or the current page is the highest."""
    unknown: NearbyControl | None = None
    """A control of a pager in which neither a way on nor the end could be made out."""


def pager_of(around: ListSurroundings) -> Pager:
    counters = counters_in(around)
    nearby = [_with_counter(control, counters) for control in _with_ranges_numbered(around)]
    numbers = _page_numbers(nearby)
    marked = [n for n, c in numbers.items() if c.current] or [n for n, c in numbers.items() if not c.enabled]
    page = marked[0] if len(marked) == 1 else None
    groups = {control.group for control in numbers.values()}
    nearby = [replace(c, in_pager=True) if c.group in groups else c for c in nearby if not c.is_option]
    # A wizard's Next sends a form, and so may that of a pager.
    controls = [c for c in nearby if not c.posts or c.in_pager or any(map(_is_paging_key, c.sends))]
    if numbers:  # A Next that is farther off than the numbers leads to something else.
        controls = [c for c in controls if c.in_pager or c.distance <= min(n.distance for n in numbers.values())]
    close = [c for c in controls if c.in_pager or (c.distance <= _NEAR and c.is_after)]
    by_place = _by_place([c for c in close if c.in_pager], counters)

    def by_number(number: int) -> list[NearbyControl]:
        return [numbers[number]] if page and number in numbers and number != page else []

    def by_url(step: int) -> list[NearbyControl]:
        guessed = [c for c in close if _guessed_steps(around, c.url) == step]
        return [c for c in controls if _steps(around, c.url) == step] or guessed

    def ellipsis(step: int) -> list[NearbyControl]:
        """The "…" straight after the last number, or before the first, which shows further numbers."""
        own = numbers[page] if page else None
        dots = (c for c in close if c.enabled and re.fullmatch(r"\.{2,}|…|•••", c.text))
        return [c for c in dots if own and c.group == own.group and c.number == own.number + step]

    onward = _surest(
        [c for c in controls if "next" in c.rel.split() or _is_called(c, "next")],
        by_number((page or 0) + 1),
        [c for c in close if _shows(c, "next")],
        ellipsis(1),
        by_url(1),
        # A pager with no single arrow uses the double one for its next page.
        [c for c in close if direction_drawn(c.text) == "last"],
        by_place[1:],
    )
    back = _surest(
        [c for c in controls if "prev" in c.rel.split() or _is_called(c, "previous")],
        [c for c in reversed(close) if _shows(c, "previous")],
        by_number((page or 0) - 1),
        ellipsis(-1),
        by_url(-1),
        [c for c in close if direction_drawn(c.text) == "first"],
        by_place[:1],
    )
    more = _surest([c for c in nearby if c.is_after and _loads_more(c)])
    first = _surest(by_number(1), [c for c in close if _is_called(c, "first")])
    has_ended = not onward.enabled if onward else page is not None and page == max(numbers)
    hints = [c for c in nearby if c.in_pager or _is_called(c, "next")] + [c for c in close if _may_lead_on(around, c)]
    unclear = (c for c in hints if c.enabled and not c.current and not c.text.isdigit())
    unknown = None if onward or back or more or has_ended else next(unclear, None)
    onward, more, first, back = (way if way and way.enabled else None for way in (onward, more, first, back))
    return Pager(page, onward, more, first, back, max(numbers, default=0), has_ended, unknown)


def is_other_record(before: ListSurroundings, after: ListSurroundings, step: int) -> bool:
    """Tells whether a Next (step 1) or a Previous (-1) led to a neighbouring record, and not to a page of the list."""
    page, ranges = pager_of(before).page, [[c.current for c in counters_in(a) if c.is_sure] for a in (before, after)]
    if (page and pager_of(after).page == page + step) or ranges[0] != ranges[1] or _steps(before, after.url):
        return False
    headings = [[words_of(without_counter(text)) for text in around.headings] for around in (before, after)]
    changes = sum(one != other for one, other in zip(before.values, after.values, strict=False))
    return headings[0] != headings[1] or changes > (urlsplit(before.url).path == urlsplit(after.url).path)


def _surest(*kinds: list[NearbyControl]) -> NearbyControl | None:
    """The nearest of the surest kind. Where that is disabled the list ends, whatever else looks like a way on."""
    found = next((kind for kind in kinds if kind), None)
    return min(found, key=lambda c: (not c.in_pager, c.distance, not c.is_after)) if found else None


def _with_counter(control: NearbyControl, counters: list[PageCounter]) -> NearbyControl:
    """What shares a bar with "1-50 of 120" belongs to a pager. A bare "1 / 4" may as well count a wizard's steps."""
    is_counted = any(control.number in c.beside and (c.is_sure or not control.posts) for c in counters)
    return replace(control, in_pager=True) if is_counted else control


def _with_ranges_numbered(around: ListSurroundings) -> list[NearbyControl]:
    """Gives the controls of a pager such as "1-25 | 26-50 | 51-60" the numbers of their pages."""
    groups: defaultdict[int, list[tuple[NearbyControl, int, int]]] = defaultdict(list)
    for control in around.controls:
        if found := re.fullmatch(r"(\d+) ?[-–] ?(\d+)", control.text):
            groups[control.group].append((control, int(found[1]), int(found[2])))
    pages: dict[int, int] = {}
    for ranges in groups.values():
        size = max(last - first + 1 for _, first, last in ranges)
        # Ranges of prices or ages do not span just the rows that are shown.
        shown = [last - first + 1 for control, first, last in ranges if control.current or not control.enabled]
        if len(ranges) > 1 and shown == [around.row_count] and size > 1 and all(r[1] % size == 1 for r in ranges):
            pages |= {control.number: first // size + 1 for control, first, _ in ranges}
    return [replace(c, text=str(pages[c.number])) if c.number in pages else c for c in around.controls]


def _page_numbers(controls: list[NearbyControl]) -> dict[int, NearbyControl]:
    groups: defaultdict[int, dict[int, NearbyControl]] = defaultdict(dict)
    for control in controls:
        if control.text.isdecimal() and (not control.is_option or _chooses_page(control)):
            groups[control.group][int(control.text)] = control
    # Years and page sizes are rows of numbers too. The pager of a long list may begin at 11, after an ellipsis.
    dotted = {control.group for control in controls if control.text in ("...", "…")}
    pagers = [
        group
        for key, group in groups.items()
        if any(number + 1 in group for number in group) and any(c.enabled for c in group.values())
        if 1 in group or key in dotted or all(c.in_pager for c in group.values())
    ]
    return min(pagers, key=lambda group: not next(iter(group.values())).in_pager, default={})


def _chooses_page(option: NearbyControl) -> bool:
    """A drop-down of 1 to 12 may as well choose a month or a quantity."""
    is_below = option.is_after and option.distance <= _NEAR and not option.posts and not option.name.strip()
    is_named = any(_is_paging_key(name) or _may_name_page(name) for name in option.name.split())
    return option.in_pager or is_below or is_named or names_page(option.marks)


def _may_name_page(key: str) -> bool:
    return key == "p" or names_page(key)


def _changed_parameter(url: str, other_url: str) -> tuple[str, str, str]:
    """Returns the name and both values of the one parameter in which two URLs differ, or three empty strings."""
    here, there = urlsplit(url), urlsplit(other_url)
    own, other = dict(parse_qsl(here.query)), dict(parse_qsl(there.query))
    changed = [(key, own.get(key, ""), other.get(key, "")) for key in own | other if own.get(key) != other.get(key)]
    return changed[0] if other_url and here.path == there.path and len(changed) == 1 else ("", "", "")


def _difference(before: str, after: str, default: str) -> int:
    before, after = before or default, after or default
    return int(after) - int(before) if re.fullmatch(r"\d{1,9} \d{1,9}", f"{before} {after}") else 0


def _guessed_steps(around: ListSurroundings, url: str) -> int:
    """As `_steps`, for a parameter such as `p`, which may as well name a record."""
    key, before, after = _changed_parameter(around.url, url)
    return _difference(before, after, "1") if _may_name_page(key) else 0


def _may_lead_on(around: ListSurroundings, link: NearbyControl) -> bool:
    """Tells whether a lone link changes a cursor, or moves a parameter of any name on by a page or by its rows."""
    key, before, after = _changed_parameter(around.url, link.url)
    if not after or link.text.isdecimal() or sum(c.group == link.group for c in around.controls) > 2:
        return False
    is_next_number = _difference(before, after, "1") == 1 and int(after) < _HIGHEST_GUESSED_PAGE
    return is_next_number or _difference(before, after, "0") == around.row_count > 1 or _is_paging_key(key)


def _is_paging_key(name: str) -> bool:
    return bool(_PAGE_KEY.search(name) or _OFFSET_KEY.search(name))


def _steps(around: ListSurroundings, url: str) -> int:
    """Returns how many pages on a URL leads by its page number or its offset, and 0 if it has neither."""
    (own_path, own), (path, other) = _paging_of(around.url), _paging_of(url)
    for key in own | other if url and path == own_path else ():
        is_page = bool(_PAGE_KEY.search(key))
        if change := other.get(key, int(is_page)) - own.get(key, int(is_page)):
            return change if is_page else round(change / max(around.row_count, 1))
    return 0


def _paging_of(url: str) -> tuple[str, dict[str, int]]:
    parts = urlsplit(url)
    pairs = parse_qsl(parts.query) + re.findall(r"/(page)/(\d+)", parts.path)
    numbers = {key: int(value) for key, value in pairs if value.isascii() and value.isdigit() and _is_paging_key(key)}
    return re.sub(r"/page/\d+", "", parts.path).rstrip("/"), numbers


def _by_place(controls: list[NearbyControl], counters: list[PageCounter]) -> list[NearbyControl]:
    """Returns Previous and Next among two or four bare icons, if they are enabled just as the counter demands."""
    for counter in counters:
        icons = [c for c in controls if c.is_wordless and c.number in counter.beside]
        if counter.is_sure and len(icons) in (2, 4):
            back, on = icons[len(icons) // 2 - 1 :][:2]
            if (back.enabled, on.enabled) == (counter.current > 1, counter.has_more):
                return [back, on]
    return []


def _is_called(control: NearbyControl, direction: Direction) -> bool:
    return direction in (direction_named(control.name), direction_named(control.text))


def _shows(control: NearbyControl, direction: Direction) -> bool:
    if leads_far(f"{control.marks} {control.name}"):
        return False
    is_unworded = not words_of(control.text) or "_" in control.text  # A font may draw "chevron_right".
    has_icon = is_unworded and is_icon_of(direction, f"{control.marks} {control.text}")
    if has_icon or direction in (direction_drawn(control.text), control.arrow):
        return True
    # In a pager, a word or an arrow anywhere in the label will do: "View next 50 messages", "Seuraava ›".
    hints = (direction_mentioned(control.name), *map(direction_drawn, control.text.split()))
    return control.in_pager and direction in hints


def _loads_more(control: NearbyControl) -> bool:
    label = control.name or control.text
    if says_just_more(label):
        return control.distance <= 1
    return asks_for_more_rows(label) and control.distance <= 2 * _NEAR
