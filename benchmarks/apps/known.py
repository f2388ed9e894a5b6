"""What screens.json knows of each app, and how much of that a map holds."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.model.address import local_part

_DESTRUCTIVE = ("delete", "disable", "unpublish", "bulk-action")


@dataclass(frozen=True)
class KnownScreens:
    patterns: dict[str, str]
    """For each kind of screen, a regular expression for its URL after the origin. The first that matches wins."""
    not_screens: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    """The URL of each list, after the origin."""

    @classmethod
    def of(cls, app: str) -> "KnownScreens":
        entry = json.loads(Path(__file__).with_name("screens.json").read_bytes())["apps"][app]
        patterns = {screen["kind"]: screen["regex"] for screen in entry["screens"]}
        return cls(patterns, entry["not_screens"], [listed["url"] for listed in entry["lists"]])

    @property
    def safe_kinds(self) -> list[str]:
        """The kinds that an explorer is expected to find. It rightly leaves alone those that destroy something."""
        return [kind for kind in self.patterns if not any(word in kind for word in _DESTRUCTIVE)]

    @property
    def size(self) -> int:
        """The number of known screens that budgets are counted from, which is at least ten."""
        return max(len(self.safe_kinds), 10)

    def kind_of(self, url: str) -> str | None:
        local = local_part(url)
        if any(re.search(pattern, local) for pattern in self.not_screens):
            return None
        return next((kind for kind, pattern in self.patterns.items() if re.search(pattern, local)), None)

    def found_among(self, urls: Iterable[str]) -> list[str]:
        kinds = set(map(self.kind_of, urls))
        return [kind for kind in self.safe_kinds if kind in kinds]
