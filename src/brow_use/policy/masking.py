"""Keeps secrets out of output: by their place, and by their value where that is distinctive."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Self

from brow_use.policy import places
from brow_use.policy.credentials import is_distinctive, is_placeholder, is_secret_header
from brow_use.policy.disguises import Haystack, Needle, needles_for

__all__ = ["MASK", "Masker", "is_distinctive"]

MASK = "***"
_MOST_LEARNT = 512
_LONGEST_VALUE = 8192


class Masker:
    def __init__(self, secrets: Mapping[str, str] = MappingProxyType({}), *, capacity: int = _MOST_LEARNT) -> None:
        """`secrets` maps names to values. Past `capacity`, the unnamed value learnt longest ago is forgotten."""
        self._capacity = capacity
        self._named: dict[str, str] = {}
        self._unnamed: dict[str, None] = {}
        self._needles: dict[str, list[Needle]] = {}
        self._haystack: Haystack | None = None
        for name, value in secrets.items():
            self.learn(value, name)

    @classmethod
    def from_values(cls, values: Mapping[str, str | None], *, capacity: int = _MOST_LEARNT) -> Self:
        masker = cls(capacity=capacity)
        for value, name in values.items():
            masker.learn(value, name)
        return masker

    def values(self) -> dict[str, str | None]:
        """Each known value and its name, in clear: store this only where the user alone can read it."""
        return {**self._unnamed, **self._named}

    def learn(self, value: str, name: str | None = None) -> None:
        """A value keeps the first name that it was given."""
        value = value[:_LONGEST_VALUE]
        if not value or value in self._named or is_placeholder(value):
            return
        is_new = value not in self._unnamed
        self._unnamed.pop(value, None)
        if name:
            self._named[value] = name
        else:
            self._unnamed[value] = None
        if (is_new or name) and is_distinctive(value):
            # A secret read from a file often ends in a newline that the page never sees.
            self._needles[value] = needles_for(value.strip(), self.label(value))
            self._haystack = None
        if len(self._unnamed) > self._capacity:
            oldest = next(iter(self._unnamed))
            del self._unnamed[oldest]
            self._needles.pop(oldest, None)
            self._haystack = None

    def knows(self, value: str) -> bool:
        """It is exactly a known value, distinctive or not."""
        return value in self._named or value in self._unnamed

    def label(self, value: str) -> str:
        """What to write in the place of a value that is known to be secret."""
        if is_placeholder(value):
            return value
        return f"{{secret:{self._named[value]}}}" if value in self._named else MASK

    def text(self, s: str) -> str:
        """Masks the distinctive values: plain, escaped for JSON, HTML or a URL, and in base64. JSON stays valid."""
        if not self._needles:
            return s
        if self._haystack is None:
            self._haystack = Haystack(needle for needles in self._needles.values() for needle in needles)
        return self._haystack.replace(s)

    def url(self, s: str) -> str:
        """For an address, or a text with addresses in it."""
        return places.in_urls(self.text(s), self._hide)

    def headers(self, headers: Mapping[str, str]) -> dict[str, str]:
        return {name: MASK if is_secret_header(name) else self.url(value) for name, value in headers.items()}

    def body(self, text: str, content_type: str) -> str:
        return self.text(places.in_body(text, content_type, self._hide))

    def _hide(self, _name: str, value: str) -> str:
        return self.label(value)
