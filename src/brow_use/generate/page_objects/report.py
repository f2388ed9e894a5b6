"""Reports what generating page objects created, changed and kept."""

from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from pydantic.alias_generators import to_camel

from brow_use.aria.quoting import counted

Lang = Literal["ts", "python"]

_LISTED = 8


@dataclass
class GenerationReport:
    session_id: str
    folder: str
    lang: Lang
    classes: list[dict[str, str]] = field(default_factory=list)
    """The name map: each class with its screen and its file."""
    locators: int = 0
    fragile: int = 0
    """Locators that rest on position or styling."""
    smoke_test: str = ""
    created: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    unparsed: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Members that differ from what would be generated, because someone edited them."""
    pruned: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    """Members that someone took out of their files, and that stay out."""
    redirected: list[str] = field(default_factory=list)
    """A sentence for each method that now leads to another class."""
    notes: list[str] = field(default_factory=list)

    def repeated(self) -> "GenerationReport":
        """Returns what generating once more would report."""
        return replace(self, created=[], changed=[], removed=[], added=[], updated=[], pruned=[], redirected=[])

    def as_json(self) -> dict[str, object]:
        return {to_camel(name): value for name, value in asdict(self).items()}

    def lines(self) -> list[str]:
        files = f"{counted(len(self.created), 'file')} written, {len(self.changed)} changed"
        lines = [
            f"{counted(len(self.classes), 'class')} with {counted(self.locators, 'locator')} in {self.folder}: "
            + (f"{files}." if self.created or self.changed or self.removed else "nothing changed.")
        ]
        if self.fragile:
            rest = "1 locator rests" if self.fragile == 1 else f"{self.fragile} locators rest"
            lines.append(f"{rest} on position or styling; a comment marks each.")
        for title, names in (
            ("Added", self.added),
            ("Updated", self.updated),
            ("Kept as edited", self.kept),
            ("Left out, as deleted", self.deleted),
            ("Pruned", self.pruned),
            ("No longer in the app, but kept (pruning drops what nobody has edited or used)", self.stale),
        ):
            if names:
                more = f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)
                lines.append(f"{title}: {', '.join(names[:_LISTED])}{more}")
        lines += [*self.redirected, *self.notes]
        lines += [
            f"Left alone: {self.folder}/{file}, because {problem}. Fix it and generate again."
            for file, problem in self.unparsed.items()
        ]
        return lines
