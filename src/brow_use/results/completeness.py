"""Weighs the evidence that a list was read whole, and words what speaks against it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from brow_use.results.collector import Collector
from brow_use.results.feed import Feed, feed_of
from brow_use.results.readings import RawRow
from brow_use.results.shaping import ShapedTable, shape
from brow_use.results.table import all_cited, cited
from brow_use.results.totals import StatedTotal, counters_in, notice_of_cut, offer_of_all

_MOST_NAMES_TOLD = 8


@dataclass
class CheckedList:
    shaped: ShapedTable
    evidence: str = ""
    """A sentence on what shows that it is whole, or that nothing does. Empty where something is missing."""
    confirmed_by: str = ""
    """The page's own total, where it agrees."""
    missing: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    naming: list[str] = field(default_factory=list)
    """Remarks on the columns, for a caller who has not chosen them."""


def check_list(collector: Collector, *, is_cut_short: bool = False) -> CheckedList:
    """Of a list that `is_cut_short`, the signs of further records are no news."""
    buffer = collector.buffer
    read = buffer.rows(once=True)
    rows = _without_sums(read)
    has_sums = len(rows) < len(read)
    count = sum(not row.across for row in rows)
    pinned = [row for row in buffer.pinned.values() if not _is_sum(row, rows)]
    rows = [*(row for row in pinned if row.pinned == "top"), *rows, *(row for row in pinned if row.pinned != "top")]
    feed = feed_of(collector.responses, [row for row in rows if not row.across and row.pinned != "bottom"])
    checked = CheckedList(shape(buffer.columns, rows, feed), missing=list(collector.missing))
    total = collector.total(count)
    agrees = total is not None and total.count in (count, count + len(pinned))
    if not is_cut_short:
        _check_end(checked, collector, total if agrees else None, feed, count)
    if total and not agrees:
        is_short = total.count > count and not is_cut_short
        said = f"The page says {cited(total.text)}" + ("." if collector.has_enough else f", and {count} were read.")
        (checked.missing if is_short else checked.doubts).insert(0, said)
        checked.evidence = ""
    if repeated := len(buffer.repeated()):
        checked.doubts.append(
            f"The list changed while it was read, or its order is not fixed: {repeated} that came twice are kept once."
            " Sort it by a column whose values all differ."
        )
    if pinned:
        checked.doubts.append(f"The grid pins {len(pinned)} of these rows in view. Check that none is a total.")
    if has_sums:
        checked.doubts.append("A bold last row that sums the rows above it is left out.")
    if collector.foreign:
        checked.doubts.append("The page's Next and Previous lead to other records, and were not followed.")
    _check_columns(checked, collector)
    if checked.missing or is_cut_short:
        checked.evidence = checked.confirmed_by = ""
    return checked


def _check_end(
    checked: CheckedList, collector: Collector, agreeing: StatedTotal | None, feed: Feed | None, count: int
) -> None:
    pager, rank = collector.pager, agreeing.rank if agreeing else None
    if collector.buffer.has_gap:
        checked.missing.append("The list's own row numbers have a gap.")
    # "20 results" may count only this page's rows, so nothing but a range outweighs a pager that shows more.
    signs = [] if rank == 0 else _signs_of_pages(collector, count)
    if rank not in (0, 1):
        signs += [collector.loose_end] if collector.loose_end and not agreeing else []
        if pager.unknown and "Next" not in collector.ways:
            label = pager.unknown.name or pager.unknown.text or "an icon"
            signs.append(f"The list may have more pages: its pager, with {cited(label)}, was not understood.")
        signs += _signs_in_feed(feed, count, collector.around.is_searched) if feed else []
    if rank != 0 and (notice := notice_of_cut(collector.around, count)):
        signs.append(f"The page says {cited(notice)}. Filter the list, and take it in parts.")
    is_confirmed = agreeing or pager.has_ended or "Next" in collector.ways or (feed and count in feed.totals)
    if not is_confirmed and (offer := offer_of_all(collector.around, count)):
        signs.append(f"The page offers {cited(offer)}. Click that, and extract again.")
    if not agreeing and (elsewhere := collector.around.rows_elsewhere):
        signs.append(f"Other tables with the same columns have {elsewhere} more rows. Give each table as the target.")
    checked.missing += signs[:1]
    counted = next((c for c in counters_in(collector.around) if not c.is_sure and c.count == count), None)
    if agreeing or counted:
        checked.confirmed_by = agreeing.text if agreeing else counted.text if counted else ""
        checked.evidence = "The page's own total agrees."
    elif feed and count in feed.totals:
        checked.evidence = "The total in the app's response agrees."
    elif pager.has_ended or "Next" in collector.ways or ("Load more" in collector.ways and not pager.more):
        checked.evidence = "Its pager ends there."
    else:
        checked.evidence = "No total or pager confirms that these are all, and nothing on the page shows more."


def _signs_of_pages(collector: Collector, count: int) -> list[str]:
    pager, signs = collector.pager, []
    has_moved = collector.next_is_idle or bool(collector.ways)
    for counter in counters_in(collector.around):
        # Beside a Next that turns no page, "1 / 140" counts records.
        is_met = not counter.is_sure and counter.count == count and has_moved
        has_gone_round = "Next" in collector.ways and counter.count == collector.pages
        if counter.has_more and not (is_met or has_gone_round):
            signs.append(f"The page says {cited(counter.text)}, and {count} were read.")
    if pager.highest_page > max(pager.page or 0, collector.pages):
        signs.append(f"The pager shows a page {pager.highest_page}, which was not reached.")
    return signs


def _signs_in_feed(feed: Feed, count: int, is_searched: bool) -> list[str]:
    if len(feed.records) > count:
        is_explained = is_searched or feed.is_filtered()
        return [] if is_explained else [f"The app's response has {len(feed.records)} records, and {count} were read."]
    # A total that equals the length of the response may count only that.
    is_met = count in feed.totals and count != len(feed.records)
    if (most := max(feed.totals, default=0)) > count and not is_met:
        return [f"The app's response gives a total of {most}, and {count} were read."]
    return ["The app's response says that more records follow."] if feed.has_more and not is_met else []


def _check_columns(checked: CheckedList, collector: Collector) -> None:
    shaped, window, indexes = checked.shaped, collector.window, sorted(collector.buffer.columns)
    if indexes and window.stated_columns > len(indexes):
        said = f"The grid says that it has {window.stated_columns} columns, and shows {len(indexes)}."
        # Where it was scrolled from side to side, or numbers are left out between its columns, the app hides the rest.
        is_choice = window.is_swept or indexes[-1] >= len(indexes)
        (checked.doubts if is_choice else checked.missing).append(said)
    records = [row for row in collector.buffer.rows() if not row.across] if collector.buffer.was_swept else []
    if lacking := sum(not row.cells.keys() >= set(indexes) for row in records):
        checked.missing.append(f"The grid never drew some cells of {lacking} rows.")
    if names := all_cited(shaped.guessed_columns, _MOST_NAMES_TOLD):
        checked.naming.append(f"The page does not label these columns, so their names are guesses: {names}.")
    if names := all_cited(shaped.hidden_columns, _MOST_NAMES_TOLD):
        checked.naming.append(f"The page hides these columns, and `columns` can ask for them: {names}.")


def _without_sums(rows: list[RawRow]) -> list[RawRow]:
    """Leaves out a page's last row where it is bold, and sums that page or all pages so far."""
    kept: list[RawRow] = []
    start = 0
    for row in rows:
        if row.is_bold_end and (_is_sum(row, kept[start:]) or _is_sum(row, kept)):
            start = len(kept)
        else:
            kept.append(row)
    return kept


def _is_sum(candidate: RawRow, rows: list[RawRow]) -> bool:
    """Tells whether a cell of the candidate is the sum of its column, whatever the marks between the digits."""
    for index, cell in candidate.cells.items():
        with suppress(ValueError):
            texts = [cell.text, *(row.cells[index].text for row in rows if index in row.cells and not row.across)]
            whole, *parts = (int(re.sub(r"[^\d-]", "", text)) for text in texts if text)
            if cell.text and len(parts) > 2 and whole == sum(parts) != 0:
                return True
    return False
