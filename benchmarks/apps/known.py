"""What screens.json and resources.json know of each app, and how much of that a map holds."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from brow_use.model.address import local_part

_DESTRUCTIVE = ("delete", "disable", "unpublish", "bulk-action")


@dataclass(frozen=True)
class KnownResources:
    patterns: dict[str, str] = field(default_factory=dict)
    """For each resource, a regular expression for the URL of its list, after the origin."""
    also: list[str] = field(default_factory=list)
    """The same for other lists, which it is neither right nor wrong to take for resources."""

    @classmethod
    def of(cls, app: str) -> "KnownResources":
        entry = json.loads(Path(__file__).with_name("resources.json").read_bytes())["apps"][app]
        return cls(entry["resources"], entry["also"])

    def judge(self, list_urls: Iterable[str]) -> tuple[list[str], list[str]]:
        """Returns the known resources that have one of these lists, and the URLs that are false or found twice."""
        found: list[str] = []
        false = []
        for url in map(local_part, list_urls):
            name = next((name for name, pattern in self.patterns.items() if re.search(pattern, url)), None)
            if name and name not in found:
                found.append(name)
            elif self.patterns and not any(re.search(pattern, url) for pattern in self.also):
                false.append(url)
        return found, false


@dataclass(frozen=True)
class KnownScreens:
    patterns: dict[str, str]
    """For each kind of screen, a regular expression for its URL after the origin. The first that matches wins."""
    not_screens: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    """The URL of each list, after the origin."""
    resources: KnownResources = field(default_factory=KnownResources)

    @classmethod
    def of(cls, app: str) -> "KnownScreens":
        entry = json.loads(Path(__file__).with_name("screens.json").read_bytes())["apps"][app]
        patterns = {screen["kind"]: screen["regex"] for screen in entry["screens"]}
        return cls(patterns, entry["not_screens"], [listed["url"] for listed in entry["lists"]], KnownResources.of(app))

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
