"""Finds the pass's own record again: its row, its page and its edit form. Each must show the record's name."""

from contextlib import suppress

from playwright.async_api import Error

from brow_use.aria.rows import data_groups, pieces
from brow_use.aria.summary import main_heading
from brow_use.extract.url_words import last_words
from brow_use.generate.tests.tables import cells_by_column
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import without_anchor
from brow_use.model.appmap import AppMap
from brow_use.model.control import Control
from brow_use.model.resource import Resource
from brow_use.model.tree import Node
from brow_use.model.trial import MARKED, FieldValue, Move, Sighting
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import OwnRecord, ids_in
from brow_use.policy.words import EDIT
from brow_use.sandbox.form import TrialError, fields_on
from brow_use.sandbox.tab import SandboxTab
from brow_use.text.values import means


class RecordFinder:
    def __init__(self, tab: SandboxTab, app_map: AppMap, resource: Resource, record: OwnRecord) -> None:
        self.searches = bool(resource.search)
        self.name = record.names[0]
        """The name that the record has now."""
        self._tab, self._record, self._resource = tab, record, resource
        self._list = tab.screens[resource.screens.list or ""]
        explored = (screen for screen in app_map.screens if not screen.in_sandbox)
        links = (
            url for s in explored for url in (s.url, *(c.url for c in s.controls if not MARKED.search(str(c.row))))
        )
        self._older = set(map(without_anchor, links))
        """The URLs that the app had before the record was made, and that are so not its own."""
        self._editors = {edge.control_id for edge in app_map.edges if edge.target == resource.screens.edit}

    async def in_list(self) -> Node | None:
        """Opens the list, searches it, and returns the record's row."""
        await self._tab.show(self._list)
        box = next((c for c in self._tab.page.controls if c.id == self._resource.search), None)
        self.searches = self.searches and box is not None
        if box and self.searches:
            await self._tab.search(box, self.name)
        return self._row()

    async def first_sight(self) -> Node | None:
        """Like `in_list`, but does without the search if that does not look at the field which has the name."""
        if (row := await self.in_list()) is None and self.searches:
            self.searches = False
            row = await self.in_list()
            self.searches = row is None
        return row

    def controls_in(self, row: Node) -> list[Control]:
        refs = {node.ref for node in row.walk()}
        return [control for control in self._tab.page.controls if control.ref in refs]

    async def open(self, row: Node) -> list[Move]:
        """Goes from the row to the record's own page or dialog. Returns no moves if the row leads to none."""
        safe = [c for c in self.controls_in(row) if not judge_control(c, self._tab.page.url).effect and not c.new_tab]
        links = [c for c in safe if c.role not in ("checkbox", "radio") and not c.popup and not c.download]
        way = next((c for c in links if self._record.is_named_in(c.name)), None) or next(
            filter(self._edits, links), None
        )
        if way is None:
            return []
        moves = [await self._tab.click(way)]
        return moves if self.is_on_own_page() else []

    def is_on_own_page(self) -> bool:
        """Tells whether the page is about the record, and not a list that has it. If so, its URL's ids are its own."""
        tab, page = self._tab, self._tab.page
        root, screen = screen_root(page.tree), tab.screens.get(tab.screen_id)
        texts = [page.title, page.headline, main_heading(root)]
        # The page of a related record may show this one too, as a customer's shows a new note.
        if screen is None or screen.resource_id == self._resource.id:
            texts += [node.value or "" for node in root.walk() if node.role == "textbox" and not _looks_up(node, tab)]
            texts += [node.text() for node in root.walk() if node.role == "definition"]
        ids = ids_in(page.url) - self._record.around
        is_older = bool(ids) and without_anchor(page.url) in self._older
        is_own = self._record.is_named_in(" ".join(texts)) and not is_older
        if is_own and not self._record.ids:
            self._record.ids = ids
        return is_own

    def is_on_own_form(self) -> bool:
        values = (self._tab.node_of(group[0]).value or "" for group in fields_on(self._tab))
        return any(map(self._record.is_named_in, values)) and self.is_on_own_page()

    async def to_form(self, row: Node) -> list[Move]:
        """Goes from the row to the record's edit form. Returns no moves if there is none."""
        has_editor = any(map(self._edits, self.controls_in(row)))
        if moves := await self.open(row):
            if self.is_on_own_form():
                return moves
            own = [c for c in self._tab.controls if not c.row and (self._edits(c) or self.is_subpage(c))]
            if way := max(own, key=self._edits, default=None):
                moves.append(await self._tab.click(way))
                if self.is_on_own_form():
                    return moves
        if has_editor and (again := await self.in_list()):
            moves = [await self._tab.click(next(filter(self._edits, self.controls_in(again))))]
            if self.is_on_own_form():
                return moves
        return []

    def is_subpage(self, link: Control) -> bool:
        """Tells whether the link leads to the record's own settings, where some apps edit and delete it."""
        is_own = bool(link.url) and self._record.is_meant_by(link.url) and not judge_control(link).effect
        return is_own and last_words(link.url.partition("?")[0]) in ("settings", "edit")

    async def sight(self, values: list[FieldValue]) -> Sighting:
        """Finds the record, and compares its row and its edit form with the values that it was given."""
        row = await self.first_sight()
        if row is None:
            raise TrialError("the list does not show the record that was saved")
        named = [text.strip() for text in pieces(row) if self.name in text]
        links = [c.name for c in self.controls_in(row) if c.name in named and c.role == "link"]
        texts = {str(value.value) for value in values if value.kind in ("text", "choice", "number")}
        cells = cells_by_column(self._tab.page.tree, row)
        seen = Sighting(searches=self.searches, row_key=next(iter(links), min(named, key=len, default=self.name)))
        seen.cells = {column: text for column, text in cells.items() if text in texts and text != seen.row_key}
        seen.to_form = await self.to_form(row)
        if seen.to_form:
            seen.form_id = self._tab.screen_id
            for value in (value for value in values if value.kind not in ("password", "file")):
                await self._compare(value, seen)
            # The app may have put the name into a field itself, as a title that it takes from a file.
            given = {value.control.id for value in (*seen.held, *seen.lost)}
            for control in (group[0] for group in fields_on(self._tab) if group[0].id not in given):
                if control.role == "textbox" and self._tab.node_of(control).value == self.name:
                    await self._compare(FieldValue(control=control, value=self.name), seen)
        return seen

    async def _compare(self, given: FieldValue, seen: Sighting) -> None:
        control = self._tab.same_as(given.control)
        live = await self._tab.live(control) if control else None
        if control is None or live is None or await live.count() != 1:
            return
        with suppress(Error):  # A widget that is no input has no value for a test to compare.
            if given.kind == "flag":
                held: str | bool = await live.is_checked()
            elif control.input_type == "select":
                held = " ".join(" ".join(await live.locator("option:checked").all_inner_texts()).split())
            else:
                held = await live.input_value()
            # An app may tidy a value, as by making a path of it.
            is_kept = held == given.value or means(str(held), str(given.value)) or str(given.value) in str(held)
            now = given.model_copy(update={"control": control, "value": held if is_kept else given.value})
            (seen.held if is_kept else seen.lost).append(now)

    def _row(self) -> Node | None:
        tree = self._tab.page.tree
        rows = [row for group in data_groups(tree) for row in group.rows if self.name in row.text().casefold()]
        # A lone card is like no other, and so is no row. A link that only repeats the search is none either.
        links = (c for c in self._tab.controls if self.name in c.name and self.name not in c.url.partition("?")[2])
        lone = [self._tab.node_of(c) for c in links if c.role == "link"]
        return next((row for row in rows if any(node.is_control for node in row.walk())), next(iter(lone), None))

    def _edits(self, control: Control) -> bool:
        said = words_of(control.name or control.hint)
        is_edit = control.id in self._editors or any(command.leads for command in commands_in(said, (EDIT,)))
        return is_edit and control.role in ("link", "button", "generic", "menuitem") and not control.submits


def _looks_up(node: Node, tab: SandboxTab) -> bool:
    return any(
        c.ref == node.ref and (c.shapes_view or (c.is_lookup and c.region != "dialog")) for c in tab.page.controls
    )
