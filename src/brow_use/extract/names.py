"""Names a screen as a user would, without the data of the record that happened to be on it."""

import re
from collections import Counter
from dataclasses import dataclass, field

from brow_use.model.appmap import Edge, Screen

_TITLE_PARTS = re.compile(r"\s+[-|·•—–:»›]+\s+")
_VERBS = ("edit", "change", "add", "new", "create", "view", "delete", "update")


@dataclass
class Clues:
    data: set[str] = field(default_factory=set)
    """Texts known to be a record's: the row or the address that led here."""
    headings: set[str] = field(default_factory=set)
    """Of all visits."""
    tab: str = ""
    opener: str = ""
    """The name of the control that first led here, unless that is data."""


def title_parts(title: str) -> list[str]:
    return _TITLE_PARTS.split(title)


def name_screens(screens: list[Screen], clues: dict[str, Clues], edges: list[Edge]) -> None:
    """Gives each a name that no other has."""
    titled = Counter(part for screen in screens for part in set(_TITLE_PARTS.split(screen.title)))
    headed = Counter(screen.heading for screen in screens if screen.kind == "page")
    common = {text for counts in (titled, headed) for text, count in counts.items() if count > max(2, len(screens) / 3)}
    by_id = {screen.id: screen for screen in screens}
    for screen in screens:
        own, parent = clues[screen.id], by_id.get(screen.parent_id or "")
        if screen.kind == "tab" and parent and parent.name:
            screen.name = f"{parent.name}: {own.tab}"
        elif screen.kind == "dialog":
            screen.name = _without_data(screen.heading, own.data) or own.opener or "Dialog"
        else:
            screen.name = _page_name(screen, own, common, is_shared=headed[screen.heading] > 1)
            if len(screen.name.split()) > 3 and "{" not in screen.url_pattern:
                screen.name = _menu_label(screen, by_id, edges) or screen.name
    counts = Counter(screen.name.casefold() for screen in screens)
    taken: set[str] = set()
    for screen in screens:
        name = screen.name
        if counts[name.casefold()] > 1:
            parent = by_id.get(screen.parent_id or "")
            words = [
                word for word in _path_words(screen.url_pattern) if singular(word).casefold() not in name.casefold()
            ]
            detail = parent.name if parent else " ".join(words[-2:])
            name = f"{name} ({detail})" if detail else name
        screen.name = next(
            n for i in range(1, len(screens) + 2) if (n := name if i == 1 else f"{name} {i}").casefold() not in taken
        )
        taken.add(screen.name.casefold())


def singular(word: str) -> str:
    for ending, stem in (
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
        ("s", ""),
    ):
        if word.endswith(ending) and len(word) > 3:
            return word.removesuffix(ending) + stem
    return word


def _menu_label(screen: Screen, screens: dict[str, Screen], edges: list[Edge]) -> str:
    """What the navigation calls a page whose heading is a sentence: "Orders" for "Select order to change"."""
    labels = Counter(
        edge.name
        for edge in edges
        if edge.target == screen.id and edge.name and edge.name.casefold() not in _VERBS
        if any(c.id == edge.control_id and (c.shared or c.in_menu) for c in screens[edge.source].controls)
    )
    return next((label for label, _ in labels.most_common() if len(label) < len(screen.name)), "")


def _page_name(screen: Screen, clues: Clues, common: set[str], *, is_shared: bool) -> str:
    titles = [part for part in _TITLE_PARTS.split(screen.title) if part not in common]
    texts = [*titles[:1], screen.heading] if is_shared else [screen.heading, *titles[:1]]
    texts = [text for text in texts if text and text not in common and len(text) <= 60]
    if "{" not in screen.url_pattern:
        worded = (re.sub(r"\s*\(?\b\d+\)?$", "", text) for text in texts if re.search(r"[^\W\d]", text))
        return next(worded, "") or clues.opener or _from_address(screen.url_pattern)
    is_label = screen.heading in texts and len(clues.headings) == 1 and not re.search(r"\d", screen.heading)
    if is_label and _without_data(screen.heading, clues.data) == screen.heading and (clues.data or clues.opener):
        first = screen.heading.split()[0].casefold()
        if first in _VERBS and len(screen.heading.split()) <= 3 and ":" not in screen.heading:
            return screen.heading
    return _from_address(screen.url_pattern)


def _from_address(pattern: str) -> str:
    """`/orders/{id}` is "Order details", `/orders/{id}/edit` "Edit order", `/orders/{id}/history` "Order history"."""
    before, variable, after = re.sub(r"\?.*?(?=\{|$)", "", pattern).rpartition("{")
    views = re.findall(r"[?&]\w+=([^&{]+)", pattern)
    last = [*_path_words(after.partition("}")[2] if variable else after), *(_words(view) for view in views)]
    if not variable:
        return " ".join(last[-2:]).capitalize() or "Home"
    owners = _path_words(before)
    noun = singular(owners[-1]) if owners else "item"
    if last and last[-1] in _VERBS:
        return " ".join([last[-1], noun, *last[:-1]]).capitalize()
    return " ".join([noun, *(last or ["details"])]).capitalize()


def _path_words(pattern: str) -> list[str]:
    segments = re.split(r"[/#!]", pattern.partition("?")[0])
    return [words for segment in segments if "{" not in segment and (words := _words(segment))]


def _words(segment: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.\w{2,5}$", "", segment))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def _without_data(text: str, data: set[str]) -> str:
    shorter = text
    for value in sorted(data, key=lambda value: (-len(value), value)):
        shorter = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "", shorter) if value else shorter
    shorter = re.sub(r"\S*\d\S*", "", shorter)
    if shorter == text:
        return text
    return re.sub(r"\s+(for|of|to|on|from)$", "", " ".join(shorter.split()).strip(" :-–—·#?\"'“”()"))
