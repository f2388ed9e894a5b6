"""Lists the links and controls that the explorer skipped."""

from collections.abc import Hashable

from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.urls import parse_url
from brow_use.model.step import Skipped
from brow_use.text.numbers import without_numbers


class SkipList:
    def __init__(self, screen_index: ScreenIndex) -> None:
        self._screen_index = screen_index
        self._skipped: dict[Hashable, Skipped] = {}
        self._noted: set[Hashable] = set()

    def add(self, skipped: Skipped, likeness: Hashable = None) -> None:
        """Adds a skipped control. Similar ones are listed once, and counted."""
        own = (skipped.url or skipped.screen_id, skipped.name, skipped.kind)
        if own not in self._noted:
            self._noted.add(own)
            pattern = self._screen_index.patterns.of(parse_url(skipped.url)) if skipped.url.startswith("http") else None
            key = (skipped.kind, skipped.reason, likeness or pattern or without_numbers(skipped.name))
            if first := self._skipped.get(key):
                first.stand_for(skipped.screen_id)
            else:
                self._skipped[key] = skipped

    def entries(self) -> list[Skipped]:
        return list(self._skipped.values())
