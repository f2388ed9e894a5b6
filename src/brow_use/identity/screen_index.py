"""Keeps the screens of one run, and finds the one that a page shows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from brow_use.identity.arrival import (
    Arrival,
    Sighting,
    are_neighbours,
    are_other_entries,
    are_other_kinds,
    are_twins,
    is_other_place,
    is_own_page,
)
from brow_use.identity.articles import have_same_tools, is_article
from brow_use.identity.comparison import (
    ALIKE,
    ENOUGH_FEATURES,
    ShapeMatch,
    compare_shapes,
    is_default_view,
    is_same_dialog,
)
from brow_use.identity.patterns import ONE, REST, Pattern, Patterns, Segments
from brow_use.identity.shape import PageShape, likeness, same_layer, shape_of
from brow_use.identity.urls import HASH, ParsedUrl, list_role, parse_url, without_anchor
from brow_use.model.record import Record
from brow_use.model.step import PageState
from brow_use.policy.login_forms import offers_sign_in

SCREENS_VERSION = 1
_KINDS_IN_A_PATH = 2
_FOLDER_AND_NAME = 2


class KnownScreen(Record):
    """A screen, with the URL and the shape that it had when it was first seen."""

    id: str
    url: str
    shape: PageShape


class ScreensFile(Record):
    version: int = SCREENS_VERSION
    screens: list[KnownScreen] = []


@dataclass(frozen=True)
class _Match:
    screen: KnownScreen
    lessons: list[tuple[str, Segments]] = field(default_factory=list)


def _folder_of(place: ParsedUrl) -> Pattern:
    return place.origin, place.segments[:-1], place.view


class ScreenIndex:
    def __init__(self, earlier: Iterable[KnownScreen] = ()) -> None:
        """`earlier` are the screens of the app's former runs, whose ids are kept."""
        self.screens: dict[str, KnownScreen] = {}
        self.patterns = Patterns()
        self._earlier = {screen.id: screen for screen in earlier}
        self._sightings: dict[str, Sighting] = {}
        """For each screen, how an entry of the navigation first led to it, or else how it was first reached."""
        self._signed_out: set[str] = set()
        """The screens that had a login form. The page that replaces one of them may look much the same."""
        self._shapes_at: dict[tuple[str, ParsedUrl], PageShape] = {}
        """How a screen first looked at each of its URLs, which differ in their records and filters."""
        self._by_hash: dict[str, KnownScreen] = {}
        self._by_url: dict[str, KnownScreen] = {}
        self._by_pattern: defaultdict[Pattern, list[KnownScreen]] = defaultdict(list)
        self._by_path: defaultdict[tuple[str, Segments], list[KnownScreen]] = defaultdict(list)
        self._by_opener: defaultdict[str, list[KnownScreen]] = defaultdict(list)
        """The dialogs that a control of each name has opened, on whichever page."""
        self._children: defaultdict[Segments, set[Segments]] = defaultdict(set)
        self._by_feature: defaultdict[str, list[KnownScreen]] = defaultdict(list)
        self._articles: defaultdict[Pattern, list[KnownScreen]] = defaultdict(list)
        """The screens that are articles, by the path above them."""

    def knows(self, page: PageState, arrival: Arrival | None = None) -> bool:
        """Tells whether the page is certainly a known screen, without changing the index."""
        return self._match(page, self._sighting_of(page, arrival), lambda _: False) is not None

    def place(
        self,
        page: PageState,
        looks_like: Callable[[str], bool],
        unfolded: str | None = None,
        arrival: Arrival | None = None,
    ) -> tuple[KnownScreen, bool]:
        """Returns the page's screen, and whether that is new. `looks_like(screen id)` compares screenshots in a tie.

        `unfolded` is the screen of which the last action opened a section, or ticked a row.
        """
        self.patterns.observe(page.url, page.controls)
        sighting = self._sighting_of(page, arrival)
        shape = sighting.shape
        self.patterns.observe_heading(page.url, shape.heading)
        before = self.screens.get(unfolded or "")
        stays = before and (before.shape.heading, before.shape.dialog) == (shape.heading, shape.dialog)
        match = _Match(before) if before and stays else self._match(page, sighting, looks_like)
        if match and match.lessons:
            self.patterns.learn(match.lessons)
            self._file_anew()
        screen = match.screen if match else self._add(page, sighting)
        first = self._sightings[screen.id]
        if sighting.is_by_entry and not first.is_by_entry:
            self._sightings[screen.id] = sighting
        elif first.is_called_after(sighting.listed_in) and not first.is_called_after(first.listed_in):
            self._sightings[screen.id] = replace(first, listed_in=sighting.listed_in)
        self._by_hash.setdefault(page.aria_hash, screen)
        self._shapes_at.setdefault((screen.id, parse_url(page.url)), shape)
        if not shape.dialog:
            self._by_url.setdefault(without_anchor(page.url), screen)
        self._file(page.url, screen)
        return screen, match is None

    def _sighting_of(self, page: PageState, arrival: Arrival | None) -> Sighting:
        shape = shape_of(page.url, page.tree)
        if arrival is None:
            return Sighting(None, page.title, shape)
        source = self.screens.get(arrival.source) if arrival.in_row else None
        return Sighting(
            None if arrival.in_row or arrival.is_button else arrival,
            page.title,
            shape,
            listed_in=source.shape.heading if source else "",
            opened_by=arrival.label if shape.dialog and not arrival.in_row else "",
        )

    def _add(self, page: PageState, sighting: Sighting) -> KnownScreen:
        place, shape = parse_url(page.url), sighting.shape
        rivals = [screen for screen in self.at_pattern(page.url) if self._is_apart(place, sighting, screen)]
        parameters = self.patterns.parameters
        if rivals and sighting.listed_in:
            parameters.note_other_kind(place)
        for rival in rivals[:1]:
            parameters.note_apart(place, parse_url(rival.url))
        # A rival that no menu leads to may stand for all other values, as one article does for a wiki's.
        own = [parse_url(rival.url) for rival in rivals if self._sightings[rival.id].is_by_entry]
        if sum(map(parameters.learn, [*own, *[place] * (bool(rivals) or sighting.is_by_entry)])):
            self._file_anew()
        screen = KnownScreen(id=self._name(page.url, shape), url=page.url, shape=shape)
        self.screens[screen.id], self._sightings[screen.id] = screen, sighting
        if offers_sign_in(page.controls):
            self._signed_out.add(screen.id)
        self._by_path[place.origin, place.segments].append(screen)
        if sighting.opened_by:
            self._by_opener[sighting.opened_by].append(screen)
        if place.segments:
            self._children[place.segments[:-1]].add(place.segments)
        if is_article(page.tree, shape):
            self._articles[_folder_of(place)].append(screen)
        for feature in shape.features or [""]:
            self._by_feature[feature].append(screen)
        return screen

    def _file_anew(self) -> None:
        self._by_pattern.clear()
        for url, known in [*((s.url, s) for s in self.screens.values()), *self._by_url.items()]:
            self._file(url, known)

    def _is_apart(self, place: ParsedUrl, sighting: Sighting, screen: KnownScreen) -> bool:
        """Tells whether the way to a page shows that it is not this screen."""
        known, other = self._sightings[screen.id], parse_url(screen.url)
        if sighting.shape.heading and self._shapes_at.get((screen.id, place)) == sighting.shape:
            return False
        are_records = all(map(self.patterns.is_listed, (place, other))) and not are_neighbours(sighting, known)
        if (are_other_entries(sighting, known) and not are_records) or are_other_kinds(sighting, known):
            return True
        if place.stems and other.stems and place.stems != other.stems:
            return likeness(sighting.shape, screen.shape) < ALIKE
        asked = {key for key, _ in place.query ^ other.query if not list_role(key)}
        if place.segments != other.segments:
            is_record = any(map(self.patterns.is_listed, (place, other)))
            return not is_record and are_neighbours(sighting, known) and is_other_place(sighting, known)
        if not asked or self.patterns.is_listed(place) or (screen.id, place) in self._shapes_at:
            return False
        # A parameter that only filters leaves the page's name as it is, and one that holds a question has words.
        is_filter = sighting.is_called_like(known) or any(" " in value for _, value in place.query ^ other.query)
        values = [value for key, value in place.query if key in asked]
        return not is_filter and (is_other_place(sighting, known) or is_own_page(sighting, values))

    def note_redirect(self, url: str, screen: KnownScreen) -> None:
        """Notes that opening `url` led to `screen`."""
        if self._by_url.setdefault(without_anchor(url), screen) is screen and not self.at_pattern(url):
            self._file(url, screen)

    def at_pattern(self, url: str) -> list[KnownScreen]:
        return self._by_pattern.get(self.patterns.of(parse_url(url)), [])

    def behind(self, url: str) -> KnownScreen | None:
        """Returns the screen that a URL was seen to show, or else one with the same URL pattern."""
        if known := self._by_url.get(without_anchor(url)):
            return known
        keys = parse_url(url).keys
        pages = [screen for screen in self.at_pattern(url) if not screen.shape.dialog]
        return next((screen for screen in pages if parse_url(screen.url).keys == keys), pages[0] if pages else None)

    def has_twin(self, screen: KnownScreen) -> bool:
        """Tells whether the screen is a dialog that another page has too, as one for notes may be on every page."""
        is_telling = screen.shape.dialog and len(screen.shape.features) >= ENOUGH_FEATURES
        return is_telling and any(other is not screen for other in self._alike(screen.shape))

    def _file(self, url: str, screen: KnownScreen) -> None:
        filed = self._by_pattern[self.patterns.of(parse_url(url))]
        if not any(other is screen for other in filed):
            filed.append(screen)

    def _match(self, page: PageState, sighting: Sighting, looks_like: Callable[[str], bool]) -> _Match | None:
        if known := self._by_hash.get(page.aria_hash):
            return _Match(known)
        place, left = parse_url(page.url), set() if offers_sign_in(page.controls) else self._signed_out

        def possible(screens: Iterable[KnownScreen]) -> Iterator[KnownScreen]:
            return (s for s in screens if s.id not in left and not self._is_apart(place, sighting, s))

        for screen in possible(self._with_like_url(page.url, sighting)):
            verdict = compare_shapes(place, sighting.shape, parse_url(screen.url), screen.shape)
            if verdict is ShapeMatch.OTHER and (seen_here := self._shapes_at.get((screen.id, place))):
                verdict = compare_shapes(place, sighting.shape, place, seen_here)
            if verdict is ShapeMatch.SAME or (verdict is ShapeMatch.TIE and looks_like(screen.id)):
                return _Match(screen)
        for screen in self._by_opener[sighting.opened_by]:
            if is_same_dialog(sighting.shape, screen.shape) and likeness(sighting.shape, screen.shape) >= ALIKE:
                return _Match(screen)
        # Two pages that differ in nothing but their text may be two screens. With a third, the text is data.
        on_path = self._by_path[place.origin, place.segments]
        twins = [s for s in on_path if s.id not in left and are_twins(sighting, self._sightings[s.id])]
        if len(twins) > 1:
            return _Match(twins[-1])
        by_shape = self._match_by_shape(page.url, sighting.shape, possible(self._alike(sighting.shape)))
        return by_shape or self._match_article(page, sighting)

    def _match_article(self, page: PageState, sighting: Sighting) -> _Match | None:
        """Finds the screen that stands for the articles at a path. The first two that a menu names stay screens."""
        place = parse_url(page.url)
        if len(place.segments) < _FOLDER_AND_NAME or not is_article(page.tree, sighting.shape):
            return None
        others = [s for s in self._articles[_folder_of(place)] if have_same_tools(sighting.shape, s.shape)]
        if 2 * len(others) < len(self._children[place.segments[:-1]]):
            return None  # The folder holds the parts of an app, a few of which are texts.
        unnamed = [screen for screen in others if not self._sightings[screen.id].is_by_entry]
        if len(others) > 1 or (unnamed and not sighting.is_by_entry):
            return _Match((unnamed or others)[-1], [(ONE, place.segments[:-1])])
        return None

    def _with_like_url(self, url: str, sighting: Sighting) -> list[KnownScreen]:
        """Returns the screens that the URL may show, the likeliest first."""
        place, shape = parse_url(url), sighting.shape

        def distance(screen: KnownScreen) -> tuple[bool, bool, float]:
            is_elsewhere = (screen.id, place) not in self._shapes_at
            return screen.shape.heading != shape.heading, is_elsewhere, -likeness(screen.shape, shape)

        def is_alike(screen: KnownScreen) -> bool:
            known = self._sightings[screen.id]
            offers_the_same = sighting.arrival is not None and sighting.controls == known.controls
            return (offers_the_same or sighting.is_called_like(known)) and parse_url(screen.url).view == place.view

        # A parameter that was learnt to choose a screen may also filter, or name a record.
        on_path = filter(is_alike, self._by_path[place.origin, place.segments])
        return [*sorted(self.at_pattern(url), key=distance), *on_path]

    def _match_by_shape(self, url: str, shape: PageShape, alike: Iterable[KnownScreen]) -> _Match | None:
        """Finds the screen among those with the page's shape and another URL pattern."""
        place, kin = parse_url(url), self.at_pattern(url)
        for screen in alike:
            known = parse_url(screen.url)
            if shape.dialog and shape.heading and shape == screen.shape:
                return _Match(screen)  # "Settings" is one dialog, over whichever page it opens.
            if is_default_view(place, shape, known, screen.shape) or self._is_variant(place, shape, screen):
                return _Match(screen)
            lessons = self.patterns.lessons_from(place, known)
            if lessons is None or any(screen is other for other in kin) or (not lessons and not shape.features):
                continue
            if not any(
                self._words_name_screens(prefix) or (kind == REST and self._has_parts(place.origin, prefix))
                for kind, prefix in lessons
            ):
                return _Match(screen, lessons)
        return None

    def _alike(self, shape: PageShape) -> list[KnownScreen]:
        # A shape that is alike enough has at least one of the rarest features that it could all lack.
        rarest = sorted(shape.features or [""], key=lambda f: (len(self._by_feature.get(f, ())), f))
        needed = rarest[: int(len(rarest) * (1 - ALIKE)) + 1]
        found = {screen.id: screen for feature in needed for screen in self._by_feature.get(feature, ())}
        alike = [s for s in found.values() if same_layer(s.shape, shape) and likeness(s.shape, shape) >= ALIKE]
        return [s for s in alike if not shape.dialog or is_same_dialog(s.shape, shape)]

    def _is_variant(self, place: ParsedUrl, shape: PageShape, screen: KnownScreen) -> bool:
        """Tells whether the page is a variant one segment below a screen, as `/usage/weekly` may be of `/usage`."""
        known = parse_url(screen.url)
        is_below = (place.origin, place.segments[:-1], place.view) == (known.origin, known.segments, known.view)
        if not is_below or not place.segments or shape != screen.shape:
            return False
        return sum(len(self._by_feature[feature]) == 1 for feature in shape.features) >= ENOUGH_FEATURES

    def _words_name_screens(self, prefix: Segments) -> bool:
        """Tells whether the words after this prefix name different screens, as a database's tables do."""
        return sum(self.patterns.may_be_data(segments) for segments in self._children.get(prefix, ())) > 1

    def _has_parts(self, origin: str, prefix: Segments) -> bool:
        """Tells whether a record below the prefix has several pages, as a run has tabs. Folders and files are two."""
        general = self.patterns.of(ParsedUrl(origin, prefix, (), frozenset()))[1]
        below = {segments for _, segments, _ in self._by_pattern if segments[: len(general)] == general}
        return sum(len(path) > len(general) + 1 and path[-1] not in (ONE, REST) for path in below) > _KINDS_IN_A_PATH

    def _name(self, url: str, shape: PageShape) -> str:
        place = parse_url(url)
        pattern = self.patterns.of(place)
        former = [
            screen
            for screen in self._earlier.values()
            if screen.id not in self.screens and self._was(screen, place, pattern, shape)
        ]
        if former:
            return max(
                former, key=lambda s: (s.url == url, s.shape.heading == shape.heading, likeness(s.shape, shape))
            ).id
        words = [
            "item" if segment in (ONE, REST) else segment for segment in self.patterns.likely(place) if segment != HASH
        ]
        words = [*(words or ["home"]), *(value for _, value in self.patterns.parameters.fixed_of(place))]
        if shape.dialog:
            words += [shape.heading, "dialog"]
        elif self._by_pattern.get(pattern):
            words += shape.tabs[-1:] or sorted(place.keys)[:1] or [shape.heading]
        stem = re.sub(r"[\W_]+", "-", " ".join(words).casefold()).strip("-")[:80] or "screen"
        name, number = stem, 1
        while name in self.screens or name in self._earlier:
            number += 1
            name = f"{stem}-{number}"
        return name

    def _was(self, screen: KnownScreen, place: ParsedUrl, pattern: Pattern, shape: PageShape) -> bool:
        """Tells whether a former run's screen is this one. The app may have moved to another origin since."""
        old = parse_url(screen.url)
        old = ParsedUrl(place.origin, old.segments, old.view, old.query)
        if self.patterns.of(old) == pattern:
            return compare_shapes(place, shape, old, screen.shape) is not ShapeMatch.OTHER
        if not same_layer(screen.shape, shape) or likeness(screen.shape, shape) < ALIKE:
            return False
        return bool(self.patterns.lessons_from(place, old))
