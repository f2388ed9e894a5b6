"""Joins what is read, window by window and page by page, into one list with no row lost or doubled."""

import re
from itertools import chain

from brow_use.results.readings import Column, RawRow, Window


class RowBuffer:
    def __init__(self) -> None:
        self.columns: dict[int, Column] = {}
        self.has_gap = False
        """A stated index was skipped, so rows went by unseen."""
        self.was_swept = False
        self.pinned: dict[tuple[str, ...], RawRow] = {}
        """The rows that stay in view, and so come with every window and every page."""
        self._pages: list[list[RawRow]] = [[]]
        self._window: list[RawRow] = []

    def __len__(self) -> int:
        return sum(not row.across for page in self._pages for row in page)

    @property
    def page(self) -> list[RawRow]:
        return self._pages[-1]

    def turn_page(self) -> None:
        self._pages.append([])
        self._window = []

    def drop_page(self) -> None:
        self._pages.pop()

    def add(self, window: Window) -> int:
        """Takes a later view of the current page: scrolled on, or grown. Returns how many records are new."""
        self.columns = window.columns | {i: column for i, column in self.columns.items() if column.names}
        self.pinned |= {row.content: row for row in window.rows if row.pinned and not row.across}
        rows = [row for row in window.rows if not row.pinned]
        if not rows:
            return 0
        # What follows the last record, such as "Loading", may give way to the next one. If not, it is read again.
        for earlier in (self.page, self._window):
            while earlier and earlier[-1].across:
                earlier.pop()
        if window.is_swept:
            self.was_swept = True
            self._fill_in(rows)
        before = self._window
        if window.has_grown:
            new = rows
            before += rows
        else:
            new = self._beyond(before, rows) if before else rows
            if new or not before:
                self._window = list(rows)
        if new and self.page and new[0].index > self.page[-1].index + 1 > 1:
            self.has_gap = True
        self.page.extend(new)
        return sum(not row.across for row in new)

    def rows(self, *, once: bool = False) -> list[RawRow]:
        """With `once`, a record that came again on a later page is left out."""
        again = {id(row) for row in self.repeated()} if once else set()
        ends = [_before_footer(page) for page in self._pages]
        # Wide rows that only ever end a page are its footer: "No more results".
        has_notes = any(row.across for page, end in zip(self._pages, ends, strict=True) for row in page[:end])
        pages = self._pages if has_notes else [page[:end] for page, end in zip(self._pages, ends, strict=True)]
        return [row for row in chain.from_iterable(pages) if id(row) not in again]

    def repeated(self) -> list[RawRow]:
        """Returns the rows that an earlier page had too. Only a link of its own tells such a row from its twin."""
        pages = [[row for row in page if not row.across] for page in self._pages]
        if not _have_own_links(pages):
            return []
        seen: set[tuple[str, ...]] = set()
        found = []
        for page in pages:
            found += [row for row in page if _identity(row) in seen]
            seen.update(map(_identity, page))
        return found

    def _fill_in(self, rows: list[RawRow]) -> None:
        """Adds to rows that were read before the cells that were not drawn then."""
        known = {row.index or round(row.at): row for row in self.page[-2 * len(rows) :]}
        for row in rows:
            if earlier := known.get(row.index or round(row.at)):
                earlier.cells.update(row.cells | earlier.cells)

    def _beyond(self, before: list[RawRow], rows: list[RawRow]) -> list[RawRow]:
        if not rows:
            return []
        if before[-1].index and rows[0].index:
            return [row for row in rows if row.index > self.page[-1].index]
        old, new = [row.content for row in before], [row.content for row in rows]
        # Among equal rows only the position tells which is which; but positions shift as a list measures its rows.
        starts = [i for i, content in enumerate(old) if content == new[0]]
        for start in sorted(starts, key=lambda i: abs(before[i].at - rows[0].at)):
            length = min(len(old) - start, len(new))
            is_past = len(starts) > 1 and rows[0].at > before[-1].at + 1
            if old[start : start + length] == new[:length] and not is_past:
                return rows[length:]
        # A clock or a counter has changed some row, or the windows do not overlap.
        return [row for row in rows if row.at > before[-1].at + 1]


def _before_footer(page: list[RawRow]) -> int:
    return next((index for index in range(len(page), 0, -1) if not page[index - 1].across), 0)


def _links(row: RawRow) -> list[str]:
    return [link for link in (row.link, *(part.link for part in row.parts)) if link]


def _have_own_links(pages: list[list[RawRow]]) -> bool:
    links = [[tuple(_links(row)) for row in page] for page in pages]
    return len(pages) > 1 and all(all(page) and len(set(page)) == len(page) for page in links)


def _identity(row: RawRow) -> tuple[str, ...]:
    """Returns its texts and its links, without a parameter that carries the list's own query along."""
    return (*(part.text for part in row.parts), *(re.sub(r"[?&][^=&]*=[^&]*%3D[^&]*", "", a) for a in _links(row)))
