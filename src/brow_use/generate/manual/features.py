"""Groups screens into features, the manual's chapters: by URL, then by the app's navigation, then by their text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from brow_use.extract.names import record_kinds
from brow_use.generate.manual.markdown import slug, unique
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.manual.wording import spaced
from brow_use.model.appmap import Screen
from brow_use.model.record import Record
from brow_use.text.inflection import singular
from brow_use.text.labels import HIDDEN, data_kind, label

OWN_PAGES = frozenset({"readme", "page-transitions", "how-to"})
FIRST, LAST = "Getting started", "Other screens"

_COMFORTABLE = 10
"""A feature with more pages than this is split, where its URLs allow."""
_OWN_FEATURE = 4
_FILLER = frozenset(
    "table list row field button tab dialog detail item new add edit search save cancel the and".split()
)

Path = tuple[str, ...]


class ChosenFeature(Record):
    """A feature that a model or a person put together."""

    name: str
    title: str
    screens: list[str] = []


@dataclass
class Feature:
    name: str
    """The name of the feature's file, without the suffix."""
    title: str
    screens: list[Screen]
    """The screens in reading order: the entry screen first, and each followed by those that it leads to."""


def group_screens(ways: Transitions, choices: Sequence[ChosenFeature] = ()) -> list[Feature]:
    """Groups the screens into features. Every screen is in exactly one."""
    screens = ways.screens
    paths = _paths([screen for screen in screens.values() if screen.parent_id not in screens], ways.start)
    kinds = record_kinds(screens.values())
    paths = {key: _from_record(path, kinds) for key, path in paths.items()}
    opening = [s for s in screens.values() if s.id in paths and (s.is_login or s.id == ways.start)]
    groups = _split([screens[key] for key in paths if screens[key] not in opening], paths, 0)
    groups = [part for group in groups for part in _relieved(group, ways, paths)]
    groups, strays = (
        [g for g in groups if _stands_alone(g, ways)],
        [s for g in groups if not _stands_alone(g, ways) for s in g],
    )
    groups = [_entry_first(group, ways) for group in groups]
    others: list[Screen] = []
    titled = [(FIRST, opening), *((_full_title(g, ways, paths, kinds), g) for g in groups), (LAST, others)]
    for screen in sorted(strays, key=lambda screen: screen.step_id):
        _home_of(screen, groups, ways, others).append(screen)
    for screen in screens.values():
        if screen.id not in paths:
            next((group for _, group in titled if screens[screen.parent_id or ""] in group), others).append(screen)
    taken = set(OWN_PAGES)
    features = [
        Feature(unique(slug(title, "feature"), taken), title, group) for title, group in _told_apart(titled) if group
    ]
    features = _with_choices(features, choices, ways)
    for feature in features:
        feature.screens = _in_reading_order(feature.screens, ways)
    return features


def _paths(pages: list[Screen], start: str) -> dict[str, Path]:
    """Returns the segments of each page's URL pattern, without the prefix that most of the app's pages share."""
    paths = {}
    for page in pages:
        parts = re.split(r"[/#!]|[?&]\w+=", re.sub(r"\{[^}]*\}", "*", page.url_pattern))
        paths[page.id] = tuple(re.sub(r"\.\w{2,5}$", "", part) for part in parts if part.strip("-"))
    base = paths.get(start, ())
    while base and sum(path[: len(base)] == base for path in paths.values()) <= 0.7 * len(paths):
        base = base[:-1]
    return {key: path[len(base) :] if path[: len(base)] == base else path for key, path in paths.items()}


def _from_record(path: Path, kinds: dict[str, str]) -> Path:
    """Cuts a path to start at the record that it names, so that /acme and /org/acme/teams are grouped together."""
    at = max((index for index, part in enumerate(path) if spaced(part).lower() in kinds), default=0)
    return path[at:]


def _split(pages: list[Screen], paths: dict[str, Path], depth: int) -> list[list[Screen]]:
    branches: dict[str, list[Screen]] = defaultdict(list)
    rest: list[Screen] = []
    for page in pages:
        path = paths[page.id]
        (branches[singular(path[depth])] if len(path) > depth else rest).append(page)
    if depth == 0:  # Screens at the app's own URL have only the navigation to tell them apart.
        return [[page] for page in rest] + [g for branch in branches.values() for g in _split(branch, paths, 1)]
    modules = [key for key, branch in branches.items() if len(branch) > 1 and any(page.is_module for page in branch)]
    if len(pages) <= _COMFORTABLE and len(modules) < 2:
        return [pages]
    groups = []
    for key, branch in branches.items():
        parts = _split(branch, paths, depth + 1) if len(branch) > 2 or key in modules else [branch]
        if key == "*" and rest:  # A record's own pages belong with the list of such records.
            rest += parts.pop(0)
        elif rest and key not in modules and all("*" in paths[page.id][depth:] for page in branch):
            rest, parts = rest + branch, []  # With no page of its own to enter by, it is no feature.
        elif len(branch) <= 2 and key not in modules:
            rest += parts.pop()
        groups += parts
    return [rest, *groups] if rest else groups


def _relieved(group: list[Screen], ways: Transitions, paths: dict[str, Path]) -> list[list[Screen]]:
    """Splits the larger branches off a feature that is still too long, even if they have only pages of records."""
    if len(group) <= 2 * _COMFORTABLE:
        return [group]
    parts = zip(*(paths[page.id] for page in group), strict=False)
    depth = len(list(takewhile(lambda same: len(set(same)) == 1, parts)))
    branches: dict[Path, list[Screen]] = defaultdict(list)
    for page in group:
        branches[tuple(map(singular, paths[page.id][depth : depth + 1]))].append(page)
    large = [branch for key, branch in branches.items() if len(branch) >= _OWN_FEATURE and key not in ((), ("*",))]
    rest: list[Screen] = []
    for branch in (branch for branch in branches.values() if branch not in large):
        sources = {way.edge.source for page in branch for way in ways.arriving[page.id]}
        is_bound = all("*" in paths[page.id][depth:] for page in branch)
        leading = [other for other in large if is_bound and any(page.id in sources for page in other)]
        listed = singular(branch[0].name)
        homes = sorted(leading, key=lambda other: -sum(page.id in sources for page in other))
        homes += [other for other in large if any(page.details_of == listed for page in other)]
        next(iter(homes), rest).extend(branch)
    return [part for part in (rest, *large) if part]


def _stands_alone(group: list[Screen], ways: Transitions) -> bool:
    on_show = [way for way in ways.arriving[group[0].id] if way.is_shared and not way.edge.via]
    return len(group) > 1 or group[0].is_module or bool(on_show)


def _home_of(stray: Screen, groups: list[list[Screen]], ways: Transitions, others: list[Screen]) -> list[Screen]:
    """Returns the feature for a screen that is in none: the one that links to it, or that uses the same words."""
    sources = {way.edge.source for way in ways.arriving[stray.id] if not way.is_shared}
    if any(way.is_shared for way in ways.arriving[stray.id]):
        sources = set()  # The app offers it everywhere, so one more link to it says little.
    words = _words(f"{stray.name} {stray.heading}")

    def kinship(group: list[Screen]) -> float:
        leads = any(screen.id in sources for screen in group)
        named = sum(bool(words & _words(screen.short_name)) for screen in group) / len(group)
        ours, theirs = _words(stray.summary), _words(" ".join(screen.summary for screen in group))
        is_subject = bool(words) and words == _words(group[0].name)  # "New client" beside "Client details".
        return leads + is_subject + 2 * named + len(ours & theirs) / max(len(ours), 4)

    best = max(groups, key=kinship, default=None)
    return best if best and kinship(best) >= 0.75 else others


def _words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d_]{3,}", text.casefold())} - _FILLER


def _entry_first(group: list[Screen], ways: Transitions) -> list[Screen]:
    """Moves the group's entry screen to the front. A list is preferred to its records and forms."""
    ids, kinds = {screen.id for screen in group}, {screen.details_of for screen in group}

    def rank(screen: Screen) -> tuple[object, ...]:
        depth = len([part for part in re.split(r"[/?]", screen.url_pattern) if part])
        is_dead_end = not any(way.edge.target in ids for way in ways.leaving[screen.id])
        is_form = screen.url_pattern.rstrip("/").endswith(("/new", "/add", "/create"))
        steps = len(ways.route(screen.id)) or len(ways.screens)
        is_record = screen.shows_record and singular(screen.name) not in kinds
        return screen.kind != "page", is_form, is_record, depth, is_dead_end, steps, screen.step_id

    entry = min(group, key=rank)
    return [entry, *(screen for screen in group if screen is not entry)]


def _full_title(group: list[Screen], ways: Transitions, paths: dict[str, Path], kinds: dict[str, str]) -> str:
    """Returns a feature's title, never using the name of a record or of the user who recorded the run."""
    title = _title(group, ways, paths)
    path = paths[group[0].id]
    if kind := kinds.get(spaced(path[0]).lower() if path else ""):
        title = group[0].short_name if title.lower() in kinds else title
        return f"{kind}: {title}" if len(path) > 1 else kind
    return "Your pages" if ways.username and title.casefold() == ways.username.casefold() else title


def _title(group: list[Screen], ways: Transitions, paths: dict[str, Path]) -> str:
    """Returns the feature's name in the navigation, or else its first screen's."""
    entry = group[0]
    parts = zip(*(paths[screen.id] for screen in group), strict=False)
    shared = [same[0] for same in takewhile(lambda same: len(set(map(singular, same))) == 1, parts) if same[0] != "*"]
    word = spaced(shared[-1]) if shared else ""
    ins = sorted((way for way in ways.arriving[entry.id] if way.in_menu), key=ways.effort)
    names = [label(way.edge.name) for way in ins if "*" not in paths[entry.id]]
    names = [name for name in names if 0 < len(name) <= 40 and HIDDEN not in name and not data_kind(name)]
    own = entry.details_of if entry.details_of and len(group) > 1 else entry.short_name
    stems = {stem[:4] for stem in _words(word)}
    fitting = (name for name in (*names, own) if stems & {stem[:4] for stem in _words(name)})
    is_part = len(paths[entry.id]) > len(shared) and "*" not in paths[entry.id]
    if len(group) == 1:
        return next(fitting, [*names, own][0])
    return next(fitting, word.capitalize() if word and is_part else own)


def _told_apart(named: list[tuple[str, list[Screen]]]) -> list[tuple[str, list[Screen]]]:
    seen: set[str] = set()
    result = []
    for title, group in named:
        others = (screen.name for screen in group)
        title = next((name for name in (title, *others) if name.casefold() not in seen), title)
        seen.add(title.casefold())
        result.append((title, group))
    return result


def _with_choices(features: list[Feature], choices: Sequence[ChosenFeature], ways: Transitions) -> list[Feature]:
    for choice in choices:
        screens = [ways.screens[key] for key in choice.screens if key in ways.screens]
        chosen = next((feature for feature in features if feature.name == choice.name), None)
        if chosen is None:
            features.append(chosen := Feature(choice.name, choice.title, []))
        for feature in features:
            feature.screens = [screen for screen in feature.screens if screen.id not in choice.screens]
        chosen.title, chosen.screens = choice.title, screens + chosen.screens
    prose_only = {choice.name for choice in choices if not choice.screens}
    return [feature for feature in features if feature.screens or feature.name in prose_only]


def _in_reading_order(group: list[Screen], ways: Transitions) -> list[Screen]:
    ordered = [screen for screen in group if screen.is_login]
    left = {screen.id: screen for screen in sorted(group, key=lambda s: s.kind != "page") if not screen.is_login}
    is_long = len(group) > _COMFORTABLE

    def rank(screen: Screen) -> tuple[bool, bool, int]:
        """Puts a long feature's lists first, so that the many pages of one record do not bury them."""
        return screen.kind == "page", is_long and screen.shows_record, screen.step_id

    while left:
        entry = left.get(ways.start) or next(iter(left.values()))
        children: dict[str, list[Screen]] = defaultdict(list)
        for key, way in ways.tree(entry.id, left).items():
            children[way.edge.source].append(left[key])
        stack = [entry]
        while stack:
            ordered.append(screen := left.pop(stack.pop().id))
            stack += sorted(children[screen.id], key=rank, reverse=True)
    return ordered
