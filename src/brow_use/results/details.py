"""Adds to each record the fields of the page that its link leads to."""

from collections.abc import Callable
from dataclasses import replace

from brow_use.aria.quoting import quoted
from brow_use.browser import scripts
from brow_use.drive.actor import TabActor
from brow_use.drive.navigation import navigate
from brow_use.model.address import origin_of
from brow_use.model.errors import ActionError, UnreachableError, UsageError
from brow_use.policy.addresses import judge_address
from brow_use.policy.login_forms import login_form
from brow_use.results.live_list import blur_of, install
from brow_use.results.shaping import ShapedTable
from brow_use.results.table import Table, unique

_MOST_FAILURES_IN_A_ROW = 5


class Details:
    """What it has read stays, however `read` ends."""

    def __init__(
        self, actor: TabActor, shaped: ShapedTable, column: str | None, list_url: str, rows: list[int]
    ) -> None:
        """`rows` are the indexes of those whose pages to read. All rows together tell which link is a record's own."""
        self._actor, self._list_url = replace(actor, detail=False), list_url
        links = self._links(shaped, column)
        self._urls = [links[index] for index in rows]
        self._columns = [name.lower() for name in shaped.table.columns]
        self._fields: dict[str, dict[str, str]] = {}
        self._blurred: set[str] = set()
        self.unread: list[str] = []

    def __len__(self) -> int:
        return len(self._fields)

    @property
    def found_nothing(self) -> bool:
        return bool(self._fields) and not any(self._fields.values())

    async def read(self, before_each: Callable[[], None]) -> None:
        failures = 0
        for url in dict.fromkeys(filter(None, self._urls)):
            before_each()
            fields = await self._read(url) if self._is_safe(url) else None
            if fields is None:
                self.unread.append(url)
            else:
                self._fields[url] = fields
            failures = failures + 1 if fields is None else 0
            if failures == _MOST_FAILURES_IN_A_ROW:
                raise ActionError(f"{failures} detail pages in a row could not be read; the last was {url[:200]}.")

    def added_to(self, table: Table) -> Table:
        """A field that only repeats a column is left out."""
        found = Table.of([self._fields.get(url, {}) for url in self._urls])
        own = {name.casefold(): index for index, name in enumerate(table.columns)}
        kept = [
            index
            for index, name in enumerate(found.columns)
            if name.casefold() not in own
            or any(
                more[index] not in ("", row[own[name.casefold()]])
                for row, more in zip(table.rows, found.rows, strict=True)
            )
        ]
        names = [
            f"{found.columns[i]} (detail)" if found.columns[i].casefold() in own else found.columns[i] for i in kept
        ]
        rows = [row + [more[index] for index in kept] for row, more in zip(table.rows, found.rows, strict=True)]
        columns = unique([*table.columns, *names])
        added = zip(kept, columns[len(table.columns) :], strict=True)
        return Table(columns, rows, table.blurred | {name for i, name in added if found.columns[i] in self._blurred})

    def _links(self, shaped: ShapedTable, column: str | None) -> list[str]:
        table = shaped.table

        def values(name: str) -> list[str]:
            return [row[table.columns.index(name)] for row in table.rows]

        if column:
            name = table.columns[table.index_of(column)]
            name = f"{name} URL" if f"{name} URL" in shaped.link_columns else name
            if not any(map(origin_of, values(name))):
                raise UsageError(
                    f"The column {quoted(column)} has no links. These have: {', '.join(shaped.link_columns)}."
                )
            return values(name)
        # The record's own link differs from row to row, unlike that of its owner or its category.
        choices = [values(name) for name in shaped.link_columns]
        safe = [urls for urls in choices if self._is_safe(next(filter(None, urls)))]
        if table.rows and not safe:
            raise UsageError("The rows have no links to pages of the app, so there are no details to add.")
        return max(safe, key=lambda urls: len(set(urls)), default=[])

    def _is_safe(self, url: str) -> bool:
        app = self._actor.rules.app
        is_own = origin_of(url) == origin_of(self._list_url) or bool(app and app.owns(url))
        return is_own and not judge_address(url, self._list_url).effect

    async def _read(self, url: str) -> dict[str, str] | None:
        actor = self._actor
        try:
            page = (await navigate(actor, url)).page
        except UnreachableError:
            return None
        if page is None or (page.status or 200) >= 400 or page.url == self._list_url:
            return None
        if page.url != url and (whole := (await replace(actor, detail=True).read()).page) and login_form(whole):
            raise ActionError("The app asked for a login in place of a detail page.")
        frame = actor.tab.page.main_frame
        await install(frame)
        fields: dict[str, str] = {}
        for name, value, is_blurred in await scripts.call(frame, "recordFields", blur_of(actor), self._columns):
            if name := actor.masker.text(name):
                fields[name] = ", ".join(filter(None, (fields.get(name), actor.masker.text(value))))
                if is_blurred:
                    self._blurred.add(name)
        return fields
