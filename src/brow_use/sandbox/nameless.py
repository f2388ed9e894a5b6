"""Finds the record that an app made of an empty form. It has no name, so it is known by being the one new row."""

from brow_use.aria.rows import data_groups
from brow_use.model.tree import Node
from brow_use.policy.ownership import ids_in
from brow_use.sandbox.finding import RecordFinder


class NamelessFinder(RecordFinder):
    _before: tuple[str, ...] = ()

    async def note_rows(self) -> None:
        """Reads the list as it is before the form is sent."""
        self.searches = False
        await self._tab.show(self._list)
        self._before = tuple(map(_identity, self._rows()))

    def note_landing(self) -> None:
        """Takes the id from the page that saving led to, if that is the page of such a record and no known one's."""
        screen, url = self._tab.screens.get(self._tab.screen_id), self._tab.page.url
        is_records = screen and screen.resource_id == self._resource.id and screen.role in ("details", "edit")
        if is_records and not self._record.ids and not self.was_there(url):
            self._record.ids = self._record.id_in(url)

    def is_on_own_page(self) -> bool:
        return self._record.is_meant_by(self._tab.page.url)

    def _row(self) -> Node | None:
        rows = self._rows()
        new = [row for row in rows if _identity(row) not in self._before]
        # Otherwise somebody else is at work too, the rows change by themselves, or one has come from another page.
        if len(new) != 1 or len(rows) != len(self._before) + 1:
            return None
        urls = [control.url for control in self.controls_in(new[0]) if not self.was_there(control.url)]
        ids = {one for url in urls for one in self._record.id_in(url)}
        if len(ids) == 1 and not self._record.ids:
            self._record.ids = ids
        return new[0] if self._record.ids & ids or (self._record.ids and not ids) else None

    def _rows(self) -> list[Node]:
        tree = self._tab.page.tree
        rows = [row for group in data_groups(tree) for row in group.rows if _links(row) or group.columns]
        inside = {id(node) for row in rows for node in row.walk()}
        # A lone item is like no other, and so is in no group.
        return rows + [n for n in tree.walk() if n.role == "listitem" and id(n) not in inside and _links(n)]


def _identity(row: Node) -> str:
    """Returns the numbers in a row's links, or else its text, which may change as "a minute ago" does."""
    return " ".join(sorted({one for url in _links(row) for one in ids_in(url) if one.isdecimal()})) or row.text()


def _links(row: Node) -> list[str]:
    return [node.url for node in row.walk() if node.url and ids_in(node.url)]
