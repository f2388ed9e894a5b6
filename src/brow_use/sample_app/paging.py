"""One page of a long list."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
_SIZE = 25


@dataclass(frozen=True)
class ListPage(Generic[T]):
    rows: Sequence[T]
    number: int
    count: int
    first_row: int
    total: int


def paginate(rows: Sequence[T], wanted: str) -> ListPage[T]:
    """Returns the wanted page of rows, or the nearest one that exists."""
    count = max(1, math.ceil(len(rows) / _SIZE))
    try:
        number = min(max(int(wanted), 1), count)
    except ValueError:
        number = 1
    start = (number - 1) * _SIZE
    return ListPage(rows[start : start + _SIZE], number, count, start + 1, len(rows))
