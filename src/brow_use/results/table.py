"""Records with named columns. Every value is text, as the page showed it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain, count
from typing import Self

from brow_use.model.errors import UsageError


@dataclass
class Table:
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    blurred: frozenset[str] = frozenset()
    """The columns that the app's `blur` selectors cover."""

    @classmethod
    def of(cls, records: Sequence[Mapping[str, object]]) -> Self:
        """The columns come in the order in which they first occur."""
        columns = list(dict.fromkeys(name for record in records for name in record))
        return cls(columns, [[_as_text(record.get(name)) for name in columns] for record in records])

    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def followed_by(self, more: "Table") -> "Table":
        columns = list(dict.fromkeys([*self.columns, *more.columns]))
        rows = [[record.get(name, "") for name in columns] for record in (*self.records(), *more.records())]
        return Table(columns, rows, self.blurred | more.blurred)

    def only(self, wanted: Sequence[str]) -> "Table":
        """Each is a column's name in any case, or `Old as New` to rename it."""
        chosen = [self._choose(entry) for entry in wanted]
        indexes, names = [index for index, _ in chosen], unique(name for _, name in chosen)
        blurred = frozenset(name for i, name in zip(indexes, names, strict=True) if self.columns[i] in self.blurred)
        return Table(names, [[row[index] for index in indexes] for row in self.rows], blurred)

    def has(self, name: str) -> bool:
        return self._find(name) is not None

    def index_of(self, name: str) -> int:
        found = self._find(name)
        if found is None:
            known = self.columns if len(self.columns) <= 30 else get_close_matches(name, self.columns, 30, 0)
            raise UsageError(f"There is no column {cited(name)}. The columns are: {all_cited(known)}.")
        return found

    def _choose(self, entry: str) -> tuple[int, str]:
        old, word, new = entry.rpartition(" as ")
        if word and self._find(entry) is None:
            return self.index_of(old), new.strip()
        index = self.index_of(entry)
        return index, self.columns[index]

    def _find(self, name: str) -> int | None:
        if name in self.columns:
            return self.columns.index(name)
        wanted = " ".join(name.casefold().split())
        found = [index for index, column in enumerate(self.columns) if column.casefold() == wanted]
        # "Net" for "Price / Net", where no other column ends so.
        found = found or [i for i, column in enumerate(self.columns) if column.casefold().endswith(f" / {wanted}")]
        return found[0] if len(found) == 1 else None


def listed_names(lists: Iterable[str], known: Sequence[str]) -> list[str]:
    """Splits lists of columns at their commas. A known column that has a comma in its name may be given alone."""
    parts = ([text] if Table(list(known)).has(text) else text.split(",") for text in lists)
    return [name.strip() for names in parts for name in names if name.strip()]


def unique(names: Iterable[str]) -> list[str]:
    """A second "Name" becomes "Name 2"."""
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} {number}" for number in count(2))
        taken[next(free for free in chain([name], numbered) if free not in taken)] = None
    return list(taken)


def cited(text: str) -> str:
    """Returns a text of the page as a message cites it."""
    return json.dumps(text if len(text) <= 80 else text[:80] + "…", ensure_ascii=False)


def all_cited(texts: Iterable[str], most: int = 30) -> str:
    """Returns the first few distinct texts, as a message lists them."""
    distinct = list(dict.fromkeys(texts))
    return ", ".join(map(cited, distinct[:most])) + (", …" if len(distinct) > most else "")


def _as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
