"""Finds out whether the app opens a list with a filter of its own, by looking for records in the list's other views."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from brow_use.data.criteria import is_called
from brow_use.data.narrowing import Narrowing
from brow_use.data.other_views import OtherView
from brow_use.model.errors import ActionError, NotFoundError, RefusedError, UsageError
from brow_use.results.collector import MOST_ROWS, Collector
from brow_use.results.readings import RawRow
from brow_use.results.table import cited
from brow_use.results.totals import claims_in
from brow_use.verify.visitor import first_sentence


@dataclass(frozen=True)
class DefaultFilterCheck:
    narrowing: Narrowing
    """How the list was narrowed. Each other view is narrowed in the same way."""
    search: str
    filters: dict[str, str]
    rows: Sequence[RawRow]
    """All that was read."""
    cleared: set[str] = field(default_factory=set)
    """The names of the filters that were set to another value, which showed no more."""

    async def shortfall(self, views: Sequence[OtherView], progress: Callable[[str], None]) -> str:
        """Returns why records may be missing, or an empty string."""
        unchecked = ""
        for view in (view for view in views if not self._is_asked_for(view)):
            progress(f"checking the filter {view.filter}")
            try:
                if await self._shows_more(view):
                    return self._finding(view)
            except (ActionError, NotFoundError, RefusedError, UsageError) as error:
                if view.is_narrowed:
                    unchecked = (
                        f"The app opens this list with its filter {cited(view.filter)} set, and what that hides could "
                        f"not be checked: {first_sentence(error)}."
                    )
        return unchecked

    def _is_asked_for(self, view: OtherView) -> bool:
        if view.field and view.field.id == self.narrowing.resource.search:
            return bool(self.search)
        used = [own.name for own in self.narrowing.used]
        # Rows that were filtered by their column were still read under the app's filter of that name.
        names = used if view.value else [*used, *self.filters]
        return any(is_called(view.filter, name) for name in names)

    async def _shows_more(self, view: OtherView) -> bool:
        other = self.narrowing.anew()
        await other.open_view(view)
        has_answered = other.has_asked
        if not await other.live.is_there():
            return False
        await other.apply(self.search, self.filters)
        # Where the app did not do all that it did before, the rows answer another question.
        if other.rest != self.narrowing.rest or not await other.live.is_there():
            return False
        if has_answered:
            self.cleared.add(view.filter)
        known = _keys(self.rows)
        first = _keys((await other.live.read(only_new=False)).rows)
        # A wider view may begin with the same rows. One that begins with other known rows is narrower.
        if first and first == known[: len(first)]:
            totals = claims_in(await other.live.surroundings(), other.live.name)
            if len(first) < len(known) and any(total.rank < 2 and total.count == len(known) for total in totals):
                return False
            collector = Collector(other.live, MOST_ROWS)
            await collector.collect(len(known) + 1)
            first = _keys(collector.buffer.rows(once=True))
        return bool(Counter(first) - Counter(known))

    def _finding(self, view: OtherView) -> str:
        name, value = cited(view.filter), cited(view.value)
        if view.field and view.field.role == "tab":
            return f"These are the records under {name}. There are others under {value}: read those with `extract`."
        how = f"set to {view.value if view.is_drawn else value}" if view.value else "cleared"
        is_known = any(own.name == view.filter for own in self.narrowing.resource.filters)
        remedy = "Give that filter a value." if is_known and view.value else "Open it so, and read it with `extract`."
        return f"The app's own filter {name} hides records: the list has others with it {how}. {remedy}"


def _keys(rows: Sequence[RawRow]) -> list[str]:
    """Returns the text that names each record. Other cells may count or tick, and links carry the filters along."""
    texts = ([part for part in row.parts if part.text and part.kind != "tick"] for row in rows if not row.across)
    return [next((part for part in parts if part.link), parts[0]).text for parts in texts if parts]
