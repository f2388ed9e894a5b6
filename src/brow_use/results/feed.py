"""Finds the JSON response that a list was drawn from, which tells of further records and names their fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from brow_use.policy.lexicon import squeezed
from brow_use.results.readings import RawRow

MOST_RESPONSES = 20

_TOTAL_KEY = re.compile(
    r"(odata)?count|total(count|items|results|records|rows|elements|entries|hits|size)?"
    r"|numfound|nbhits|recordsfiltered|(row|record|item)s?count"
)
_MORE_KEY = re.compile(r"has(more|next)(page)?|(odata)?next(page|cursor|link|url)?(token|url)?")
_WRAPPER_KEYS = frozenset({"node", "attributes", "fields", "properties", "data", "_source"})
_SAMPLE = 10
_DEPTH = 5
_FEW_VALUES = 3


@dataclass(frozen=True)
class JsonResponse:
    body: object
    headers: dict[str, str]


@dataclass(frozen=True)
class Feed:
    records: list[dict[str, list[str]]]
    """For each record of the response, the values under each of its keys."""
    shown: dict[int, int]
    """For the index of each row that was drawn from it, the index of its record."""
    totals: list[int]
    has_more: bool

    def is_filtered(self) -> bool:
        """Tells whether one field, such as a status, parts the records that are shown from all the others."""
        indexes = set(self.shown.values())
        for key in self.records[0] if len(indexes) > 1 else ():
            values: dict[bool, set[tuple[str, ...]]] = {True: set(), False: set()}
            for index, record in enumerate(self.records):
                values[index in indexes].add(tuple(record.get(key, ())))
            if len(values[True]) <= min(_FEW_VALUES, len(indexes) // 2) and not values[True] & values[False]:
                return True
        return False

    def key_of(self, texts: Sequence[str]) -> str:
        """Returns the key under which the records hold a column's texts, if there is one."""
        pairs = [(texts[row], self.records[index]) for row, index in self.shown.items() if texts[row]]
        if not any(len(text) > 2 and text not in ("true", "false") for text, _ in pairs):
            return ""
        fitting = (
            key
            for key in pairs[0][1]
            if all(text in r.get(key, ()) or set(text.split(", ")) <= set(r.get(key, ())) for text, r in pairs)
        )
        return next(fitting, "")


def feed_of(responses: Iterable[JsonResponse], rows: Sequence[RawRow]) -> Feed | None:
    """`responses` come newest first, and `rows` are records. The feed is the response that holds the last of them."""
    for response in responses if rows else ():
        for items, holders in _lists_in(response.body, [], _DEPTH):
            records = [_values_of(item) for item in items]
            shown = _matches(records, rows)
            last = range(len(rows) - min(len(rows), len(records), _SAMPLE), len(rows))
            if len(rows) - 1 in shown and sum(row in shown for row in last) * 2 > len(last):
                facts = [(squeezed(key), value) for holder in holders for key, value in _beside(holder)]
                totals = [int(value) for key, value in facts if _TOTAL_KEY.fullmatch(key) and type(value) is int]
                stated = response.headers.get("x-total-count") or response.headers.get("content-range", "")
                totals += map(int, re.findall(r"(?:^|/)(\d+)$", stated))
                has_more = any(value for key, value in facts if _MORE_KEY.fullmatch(key))
                return Feed(records, shown, totals, has_more or 'rel="next"' in response.headers.get("link", ""))
    return None


def _lists_in(value: object, holders: list[dict[str, Any]], depth: int) -> Iterator[tuple[list[Any], list[Any]]]:
    """Yields each list of records, with the two objects that hold it most closely."""
    if isinstance(value, list) and value and all(isinstance(item, dict | list) for item in value):
        yield value, holders[-2:]
        if depth and len(value) < _SAMPLE:  # It may be a batch of answers.
            for item in value:
                yield from _lists_in(item, [], depth - 1)
    elif isinstance(value, dict) and depth:
        for inner in value.values():
            yield from _lists_in(inner, [*holders, value], depth - 1)


def _beside(holder: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Yields the plain values of an object, and those of a part of it that is about paging."""
    for key, value in holder.items():
        if isinstance(value, dict) and re.search(r"meta|pag|links|info|cursor", key, re.IGNORECASE):
            yield from _beside(value)
        elif not isinstance(value, dict | list):
            yield key, value


def _values_of(item: dict[str, Any] | list[Any]) -> dict[str, list[str]]:
    if isinstance(item, list):
        return {"": list(_texts_in(item, _DEPTH))}
    values: dict[str, list[str]] = {}
    for key, value in item.items():
        is_wrapper = key in _WRAPPER_KEYS and isinstance(value, dict)
        values |= _values_of(value) if is_wrapper else {key: list(_texts_in(value, _DEPTH))}
    return values


def _texts_in(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in (value.values() if isinstance(value, dict) else value) if depth else ():
            yield from _texts_in(inner, depth - 1)
    elif value is not None:
        yield " ".join(str(value).split())


def _matches(records: list[dict[str, list[str]]], rows: Sequence[RawRow]) -> dict[int, int]:
    """Pairs a row with the one record that has most of its texts. One text alone may come from a list of choices."""
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for index, record in enumerate(records):
        for texts in record.values():
            for text in texts:
                holders[text].add(index)
    found = {}
    for number in range(max(len(rows) - len(records), 0), len(rows)):
        parts = [getattr(part, "after", "") or part.text for part in rows[number].parts if part.kind != "tick"]
        lines = {line for part in parts for line in part.splitlines()}
        groups = sorted((holders[line] for line in lines if line in holders), key=len)
        scores = Counter({index: sum(index in group for group in groups) for index in groups[0]} if groups else {})
        best = scores.most_common(2) if groups and len(groups[0]) <= _SAMPLE else []
        is_clear = len(best) == 1 or (len(best) == 2 and best[0][1] > best[1][1])
        if is_clear and best[0][1] >= max(min(len(lines), 2), len(lines) / 3):
            found[number] = best[0][0]
    return found
