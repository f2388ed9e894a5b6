"""Learns which query parameters of an app choose a screen, and which name a record."""

from collections import defaultdict
from collections.abc import Iterable

from brow_use.identity.urls import ParsedUrl, is_id, is_record_key, list_role, parse_url
from brow_use.model.control import Control

Pair = tuple[str, str]
_Path = tuple[str, ...]


class Parameters:
    def __init__(self) -> None:
        self.screen_keys: set[str] = set()
        """The parameters in which the URLs of two screens have differed."""
        self._views: set[tuple[_Path, Pair]] = set()
        """The values that choose a screen. A number does so only on its own path, and a word on any."""
        self._record_keys: set[tuple[_Path, str]] = set()
        self._listed: set[tuple[_Path, Pair]] = set()
        self._other_kinds: set[tuple[_Path, Pair]] = set()

    def observe(self, controls: Iterable[Control]) -> None:
        """Notes the parameters whose values differ from row to row of a list."""
        columns: defaultdict[tuple[str, _Path, str], set[str]] = defaultdict(set)
        for control in controls:
            if control.row and "?" in control.url:
                place = parse_url(control.url)
                for key, value in place.query:
                    columns[control.id, place.segments, key].add(value)
        for (_, path, key), values in columns.items():
            if len(values) > 1 and not list_role(key):
                self._listed.update((path, (key, value)) for value in values)
                self._record_keys.update([(path, key)] if all(map(is_id, values)) else [])

    def note_apart(self, one: ParsedUrl, other: ParsedUrl) -> None:
        """Takes in that two URLs show different screens."""
        pairs = [(key, value) for key, value in one.query ^ other.query if value and not list_role(key)]
        # Among `?taxonomy=tag&ref=7&return=/posts`, the word is the likelier choice.
        pairs = [(key, value) for key, value in pairs if not (is_id(value) or value.startswith("/"))] or pairs
        self.screen_keys.update(key for key, _ in pairs if one.segments == other.segments)

    def note_other_kind(self, place: ParsedUrl) -> None:
        """Takes in that a record has a screen of its own kind. Its id tells that screen apart, and is still an id."""
        keys = self.record_keys(place)
        self._other_kinds.update((place.segments, pair) for pair in place.query if pair[0] in keys)

    def learn(self, place: ParsedUrl) -> bool:
        """Takes the URL's values of those parameters for a screen's own. Returns whether any pattern changes."""
        pairs = ((key, value) for key, value in place.query if key in self.screen_keys and value)
        views = {(place.segments if is_id(value) else (), (key, value)) for key, value in pairs} - self._views
        self._views |= views
        return bool(views)

    def view_of(self, place: ParsedUrl) -> tuple[Pair, ...]:
        if not self._views:
            return place.view
        learnt = (pair for pair in place.query if {((), pair), (place.segments, pair)} & self._views)
        return tuple(sorted((*place.view, *learnt)))

    def fixed_of(self, place: ParsedUrl) -> list[Pair]:
        """Returns the parameters that every URL of the screen has."""
        return [pair for pair in self.view_of(place) if (place.segments, pair) not in self._other_kinds]

    def record_keys(self, place: ParsedUrl) -> list[str]:
        view = self.fixed_of(place)
        return sorted(
            key
            for key, value in place.query
            if value and (key, value) not in view
            if key.lower() in ("id", "pk", "uuid") or (is_id(value) and self._names_records(place, key))
        )

    def is_listed(self, place: ParsedUrl) -> bool:
        """Tells whether a parameter names a record that a list of data links to."""
        path = place.segments
        # A wiki's `title` names articles that end in a number, and all of its other pages too.
        is_numbered = any((path, key) in self._record_keys and is_id(value) for key, value in place.query)
        return is_numbered or any((path, pair) in self._listed for pair in place.query)

    def _names_records(self, place: ParsedUrl, key: str) -> bool:
        return is_record_key(key) or (place.segments, key) in self._record_keys
