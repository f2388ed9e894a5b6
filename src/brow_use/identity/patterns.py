"""Learns which segments of an app's URLs are data.

Ids are known by their look. A word is taken for data only on two kinds of evidence together: where it was met (in a
list of records, not in a menu), and that the pages behind two such words have one shape.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import urlsplit

from brow_use.identity.parameters import Parameters
from brow_use.identity.urls import HASH, ParsedUrl, is_id, is_interface_word, parse_url
from brow_use.model.control import Control
from brow_use.policy.paging_words import direction_mentioned
from brow_use.text.inflection import is_plural
from brow_use.text.language import is_same_phrase, mentions

ONE, REST = "\0one", "\0rest"
Segments = tuple[str, ...]
Pattern = tuple[str, Segments, tuple[tuple[str, str], ...]]

_COLLECTIONS = frozenset(
    "u p user people profile branch tag tree blob wiki blog project product post item org repo".split()
)
_SECTIONS = frozenset(
    "settings preferences options docs reports tools analytics stats status notifications pages".split()
)
_ROUTER_WORDS = 2


class Patterns:
    def __init__(self) -> None:
        self.parameters = Parameters()
        self._listed: set[Segments] = set()
        """The paths with an id that rows of data link to, with their ids masked."""
        self._record_words: set[str] = set()
        self._record_places: set[Segments] = set()
        self._namesakes: set[Segments] = set()
        """The records that are called like a part of an app, as the project Billing is."""
        self._menu_targets: set[Segments] = set()
        self._interface_children: defaultdict[Segments, set[str]] = defaultdict(set)
        self._lessons: list[tuple[str, Segments]] = []
        self._learnt: dict[Segments, str] = {}

    def observe(self, url: str, controls: Sequence[Control]) -> None:
        """Notes where on a page each link was found: in a row of data, or in a menu."""
        here = parse_url(url).segments
        columns: defaultdict[str, set[Segments]] = defaultdict(set)
        self.parameters.observe(controls)
        self._namesakes.update(_namesakes_among(controls))
        for control in controls:
            if not control.url.startswith("http") or control.scripted:
                continue
            segments = parse_url(control.url).segments
            for depth, segment in enumerate(segments):
                if self._is_interface(segments, depth):
                    self._interface_children[_masked(segments[:depth])].add(segment)
            if control.row:
                columns[control.id].add(segments)
                self._listed.add(_masked(segments))
                named = set(control.name.casefold().replace(" / ", "/").split("/"))
                # In `/src/main/src` the link's name is the folder, and not the part of the app.
                last = {segment.casefold(): index for index, segment in enumerate(segments)}
                self._note_records(segments, [index for word, index in last.items() if word in named])
            elif segments[:-1] == here[:-1] and direction_mentioned(control.name):
                continue  # "Next sprint" leads to the record beside this one.
            elif segments[-1:] == here[-1:] and not self._record_words.isdisjoint(here[-1:]):
                continue  # "View sprint" leads from a record's form to its page.
            elif (control.in_menu or control.region == "navigation") and segments != here[: len(segments)]:
                self._menu_targets.add(segments)
        for addresses in columns.values():
            for one, other in pairwise(sorted(addresses, key=lambda segments: (len(segments), segments))):
                differing = [i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b]
                # A feed links to all kinds of things. Records of one kind differ in one word, or in an id and its slug.
                if len(one) == len(other) and (len(differing) == 1 or is_id(one[differing[0]])):
                    index = differing[-1]
                    self._record_words.update((one[index], other[index]))
                    if index == len(one) - 1:
                        self._record_places.update((_masked(one), _masked(other)))

    def observe_heading(self, url: str, heading: str) -> None:
        """Notes a record whose heading is its kind and its name, as "Project Apollo" is at `/project/apollo`."""
        segments = parse_url(url).segments
        names_part = any(is_interface_word(word) or is_plural(word) for word in segments[-2:])
        names_part = names_part or segments in self._menu_targets
        if len(segments) > 1 and not names_part and is_same_phrase(heading, " ".join(segments[-2:])):
            self._note_records(segments, [len(segments) - 1])

    def _note_records(self, segments: Segments, indexes: list[int]) -> None:
        for index in indexes:
            self._record_words.add(segments[index])
            self._record_places.add(_masked(segments[: index + 1]))

    def of(self, place: ParsedUrl) -> Pattern:
        return place.origin, self._general(place.segments), self.parameters.view_of(place)

    def is_listed(self, place: ParsedUrl) -> bool:
        """Tells whether the URL names a record of a kind that a list of data links to."""
        has_data = _masked(place.segments) != place.segments and _masked(place.segments) in self._listed
        is_learnt = self._general(place.segments) != _masked(place.segments)
        return has_data or is_learnt or self.parameters.is_listed(place)

    def likely(self, place: ParsedUrl) -> Segments:
        """Returns the pattern's segments as they will probably be once a second record has been seen."""
        raw = place.segments
        return tuple(
            ONE
            if index and segment in self._record_words and _is_collection(raw[index - 1]) and self._may_vary(raw, index)
            else segment
            for index, segment in enumerate(self._general(raw))
        )

    def may_be_data(self, segments: Segments) -> bool:
        """Tells whether the last segment is a word that could stand for a record."""
        return not is_id(segments[-1]) and self._may_vary(segments, len(segments) - 1)

    def lessons_from(self, one: ParsedUrl, other: ParsedUrl) -> list[tuple[str, Segments]] | None:
        """Returns which segments must be data if both URLs show one screen, or None if the URLs rule that out."""
        if (one.origin, self.parameters.view_of(one)) != (other.origin, self.parameters.view_of(other)):
            return None
        a, b = one.segments, other.segments
        general_a, general_b = self._general(a, rest=False), self._general(b, rest=False)
        differing = [i for i, (x, y) in enumerate(zip(general_a, general_b, strict=False)) if x != y]
        if len(a) == len(b):
            fits = all(self._may_vary(a, i) and self._may_vary(b, i) for i in differing)
            return [(ONE, a[:i]) for i in differing] if fits else None
        start = differing[0] if differing else min(len(a), len(b))
        if start == 0 or self._is_router(a[:start]):
            return None
        for segments in (a, b):
            if len(segments) > start and not (self._may_vary(segments, start) and not is_interface_word(segments[-1])):
                return None
        longer = max(a, b, key=len)
        if not differing and not self._may_vary(longer, start - 1):
            # A list and the same list at one of its entries: one screen, but no rule.
            return [] if len(longer) == start + 1 and is_id(longer[start]) else None
        if is_id(longer[start]) and not self._is_record(longer, len(longer) - 1):
            return None  # A word that no list shows is one of the record's tabs, and no file in it.
        return [(REST, longer[:start])] if any(self._is_record(longer, i) for i in range(start, len(longer))) else None

    def learn(self, lessons: list[tuple[str, Segments]]) -> None:
        # One lesson changes the prefix that another is filed under, so all are filed anew, the shortest first.
        self._lessons = sorted({*self._lessons, *lessons}, key=lambda lesson: (len(lesson[1]), lesson))
        self._learnt = {}
        for kind, prefix in self._lessons:
            self._learnt[self._general(prefix)] = kind

    def text(self, url: str) -> str:
        """Returns the URL's pattern as people write it, such as `/orders/{id}/edit`."""
        place, parts = parse_url(url), urlsplit(url)
        used: list[str] = []

        def variable(stem: str) -> str:
            used.append(stem)
            return stem + (str(used.count(stem)) if used.count(stem) > 1 else "")

        path = ""
        for raw, general in zip(place.segments, self._general(place.segments), strict=False):
            if general == HASH:
                path = (
                    path + ("/" if parts.path.endswith("/") else "") + ("#!" if parts.fragment.startswith("!") else "#")
                )
            elif general == REST:
                path += "/{path*}"
            else:
                name = "id" if any(character.isdigit() for character in raw) else "name"
                path += f"/{{{variable(name)}}}" if general == ONE else f"/{raw}"
        if not parts.fragment.removeprefix("!").startswith("/"):
            path = path.replace("#/", "#", 1)
        if HASH not in place.segments and parts.path.endswith("/") and not path.endswith("*}"):
            path += "/"
        query = [f"{key}={value}" for key, value in self.parameters.fixed_of(place)]
        query += [f"{key}={{{variable('id')}}}" for key in self.parameters.record_keys(place)]
        return (path or parts.path or "/") + ("?" + "&".join(query) if query else "")

    def _general(self, segments: Segments, *, rest: bool = True) -> Segments:
        general: Segments = ()
        for index, segment in enumerate(segments):
            learnt = self._learnt.get(general)
            varies = is_id(segment) or (learnt is not None and self._may_vary(segments, index, learnt=True))
            if rest and learnt == REST and (is_id(segments[-1]) or (varies and not is_interface_word(segments[-1]))):
                return (*general, REST)
            general += (ONE if varies else segment,)
        return general

    def _is_record(self, segments: Segments, index: int) -> bool:
        return is_id(segments[index]) or segments[index] in self._record_words

    def _is_interface(self, segments: Segments, index: int) -> bool:
        return is_interface_word(segments[index]) and _masked(segments[: index + 1]) not in self._namesakes

    def _is_router(self, prefix: Segments) -> bool:
        """Tells whether several interface words follow this prefix, so that an unknown word is probably one too."""
        return not prefix or len(self._interface_children.get(_masked(prefix), ())) > _ROUTER_WORDS

    def _may_vary(self, segments: Segments, index: int, *, learnt: bool = False) -> bool:
        segment = segments[index]
        if is_id(segment):
            return True
        if segment == HASH or self._is_interface(segments, index):
            return False
        parent = segments[index - 1].lower() if index else ""
        is_collection = _is_collection(parent)
        is_record = segment in self._record_words
        if (
            is_record
            and self._is_router(segments[:index])
            and _masked(segments[: index + 1]) not in self._record_places
        ):
            return False  # A folder may be called what a part of the app is.
        if segments[: index + 1] in self._menu_targets:
            return is_record and is_collection
        if is_record:
            return parent not in _SECTIONS
        return (learnt or is_collection) and not self._is_router(segments[:index])


def _namesakes_among(controls: Sequence[Control]) -> Iterator[Segments]:
    """Yields the paths that end in an interface word, where one column of a list links to them and to other records."""
    columns: defaultdict[tuple[str, Segments], set[Segments]] = defaultdict(set)
    for control in controls:
        if control.row and control.row.varies and not (control.row.is_action or control.in_menu or control.scripted):
            path = parse_url(control.url).segments
            if len(path) > 1 and _is_collection(path[-2]) and mentions(control.name, path[-1]):
                columns[control.id, path[:-1]].add(_masked(path))
    for paths in columns.values():
        alike = [path for path in paths if is_interface_word(path[-1])]
        yield from alike if 2 * len(alike) <= len(paths) else ()


def _is_collection(segment: str) -> bool:
    word = segment.lower()
    return word in _COLLECTIONS or (word.endswith("s") and word not in _SECTIONS)


def _masked(segments: Segments) -> Segments:
    return tuple(ONE if is_id(segment) else segment for segment in segments)
