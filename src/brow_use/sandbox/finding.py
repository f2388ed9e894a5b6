"""Finds the pass's own record again: its row, its page and its edit form. Each must show the record's name."""

from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus

from brow_use.aria.rows import data_groups
from brow_use.aria.summary import main_heading
from brow_use.extract.url_words import path_words, view_words
from brow_use.generate.tests.list_checks import next_page
from brow_use.generate.tests.support import MOST_PAGES, PAGER_END
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import parse_url, without_anchor
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap
from brow_use.model.control import Control
from brow_use.model.errors import RefusedError
from brow_use.model.resource import Resource
from brow_use.model.tree import Node
from brow_use.model.trial import MARKED, Move
from brow_use.policy.addresses import is_record_id
from brow_use.policy.commands import commands_in
from brow_use.policy.lexicon import words_of
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import OwnRecord, ids_in
from brow_use.policy.verdict import Effect
from brow_use.policy.words import EDIT
from brow_use.sandbox.fields import fields_on
from brow_use.sandbox.form import FAILURES, TrialError
from brow_use.sandbox.menus import shut_menus
from brow_use.sandbox.tab import SandboxTab

# Most routes are written in English, whatever the app's language.
_EDIT_ROUTES = frozenset({"edit", "settings"})
_LATE_SECONDS = 2


class RecordFinder:
    def __init__(self, tab: SandboxTab, app_map: AppMap, resource: Resource, record: OwnRecord) -> None:
        self.searches = bool(resource.search)
        self.name = record.names[0]
        """The name that the record has now."""
        self.pager: Control | None = None
        """The list's Next, once the record is known to be on a later page."""
        self.has_selector = False
        """Whether the record's row was seen with a checkbox that selects it."""
        self.fault = ""
        """Why the record's own page could not be used, if the app failed to show it."""
        self._tab, self._record, self._resource = tab, record, resource
        self._list = tab.screens[resource.screens.list or ""]
        explored = (screen for screen in app_map.screens if not screen.in_sandbox)
        links = (
            url for s in explored for url in (s.url, *(c.url for c in s.controls if not MARKED.search(str(c.row))))
        )
        self._older = set(map(without_anchor, links))
        """The URLs that the app had before the record was made, and that are so not its own."""
        self._has_page_id = False
        self._sure_turns = 0
        """How often Next must turn the page even without the record, as is known from where that was last seen."""
        self._ways_to_form: list[int | None] = [0, None, 1]
        """The choices for `_follow_to_form` that are not known to fail."""
        self._editors = {edge.control_id for edge in app_map.edges if edge.target == resource.screens.edit}

    async def in_list(self) -> Node | None:
        """Opens the list, searches it, and returns the record's row."""
        await self._tab.show(self._list)
        box = next((c for c in self._tab.page.controls if c.id == self._resource.search), None)
        self.searches = self.searches and box is not None
        if box and self.searches:
            await self._tab.search(box, self.name)
        return self._row() or (await self._on_later_page() if self.pager else None)

    async def _on_later_page(self) -> Node | None:
        """Raises unless it finds the row or the list's end, since None is taken as proof that the record is gone."""
        tab = self._tab
        with tab.unrecorded():
            for turns in range(MOST_PAGES):
                onward, shown = next_page(tab.page.controls), tab.page.tree.text()
                live = await tab.live(onward) if onward else None
                if onward is None or (live and await live.locator(PAGER_END).count()):
                    return None
                await tab.click(onward)
                if (tab.page.status or 0) >= HTTPStatus.BAD_REQUEST:
                    raise TrialError(f"a page of the list answers with HTTP {tab.page.status}")
                if tab.page.tree.text() == shown and not tab.blocked:
                    await tab.wait_until(lambda: False, _LATE_SECONDS)
                if row := self._row():
                    has_company = any(row in group.rows and len(group.rows) > 1 for group in data_groups(tab.page.tree))
                    self._sure_turns = turns + 1 if has_company else turns
                    return row
                if tab.page.tree.text() == shown:
                    # Some pagers never disable their Next.
                    if tab.blocked or turns < self._sure_turns:
                        raise TrialError("the list's Next turns no page")
                    return None
        raise TrialError(f"the list has more than {MOST_PAGES} pages")

    async def first_sight(self) -> Node | None:
        """Like `in_list`, but turns the pages if there is no search, or it does not look at the name's field."""
        if (row := await self.in_list()) is None and self.searches:
            self.searches = False
            row = await self.in_list()
            self.searches = row is None
        if row is None and not self.pager and (pager := next_page(self._list.controls)):
            searched, self.searches, self.pager = self.searches, False, pager
            with suppress(*FAILURES):
                row = await self.in_list()
            if row is None:
                self.searches, self.pager = searched, None
        return row

    async def is_found_by(self, text: str) -> bool:
        box = next((c for c in self._tab.page.controls if c.id == self._resource.search), None)
        if box is not None:
            await self._tab.search(box, text)
        return box is not None and self._row() is not None

    def controls_in(self, row: Node) -> list[Control]:
        refs = {node.ref for node in row.walk()}
        return [control for control in self._tab.page.controls if control.ref in refs]

    async def open(self, row: Node) -> list[Move]:
        """Goes from the row to the record's own page or dialog. Returns no moves if the row leads to none."""
        safe = [c for c in self.controls_in(row) if not judge_control(c, self._tab.page.url).effect and not c.new_tab]
        links = [c for c in safe if c.input_type not in ("checkbox", "radio") and not c.popup and not c.download]
        named = [c for c in links if self._record.is_named_in(c.name)]
        named.sort(key=lambda c: (c.role in ("checkbox", "radio"), c.scripted))  # A tile may have such a role.
        ways = [*named, *self._editing(links), *(c for c in links if self._record.is_meant_by(c.url))]
        moves = [await self.click_in_row(ways[0])] if ways else []
        if moves and (self._tab.page.status or 0) >= HTTPStatus.BAD_REQUEST:
            self.fault = f"its page answers with HTTP {self._tab.page.status}"
            return []
        return moves if moves and self.is_on_own_page() else []

    def learn_id_in(self, row: Node) -> None:
        """A record with no page has its id only in its row's Edit and Delete links."""
        links = (c for c in self.controls_in(row) if c.url)
        urls = (c.url for c in links if is_routed_to_edit(c.url) or judge_control(c).effect is Effect.DESTROY)
        ids = {key for url in urls for key in ids_below(self._list.url, url)}
        older = {key for url in self._older for key in ids_below(self._list.url, url)}
        if len(ids) == 1 and not self._record.ids and ids.isdisjoint(older | self._record.around):
            self._record.ids = ids

    async def click_in_row(self, control: Control) -> Move:
        return (await self._tab.click(control)).model_copy(update={"in_row": True})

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
        is_older = bool(ids) and self.was_there(page.url)
        is_own = self._record.is_named_in(" ".join([*texts, page.url.partition("?")[0]])) and not is_older
        if is_own and not self._has_page_id and (found := self._record.id_in(page.url)):
            # A response may only have mentioned the record, as a feed of activity does.
            self._record.adopt_page(page.url, found)
            self._has_page_id = True
        return is_own

    def is_on_own_form(self, opener: Control | None = None) -> bool:
        """A form that cannot rename the record may lack its name. Then the link to it must have said whose it is."""
        fields = [group[0] for group in fields_on(self._tab)]
        fixed = [c for c in self._tab.all_controls if fields and c.role == "textbox" and c.form == fields[0].form != ""]
        is_named = any(self._record.is_named_in(self._tab.node_of(field).value or "") for field in (*fields, *fixed))
        is_linked = opener is not None and self._is_subpage(opener) and any(c.role == "textbox" for c in fields)
        return (is_named or is_linked) and self.is_on_own_page()

    async def to_form(self, row: Node) -> list[Move]:
        """Goes from the row to the record's edit form. Returns no moves if there is none."""
        for index, way in enumerate(self._ways_to_form):
            again = await self.in_list() if index else row
            with suppress(RefusedError):  # One way that is barred leaves the others.
                if again and (moves := await self._follow_to_form(again, way)):
                    self._ways_to_form = [way]
                    return moves
        self._ways_to_form = []
        return []

    async def _follow_to_form(self, row: Node, choice: int | None) -> list[Move]:
        """Uses the row's own control for editing or, with a `choice`, that one of those on the record's page."""
        if choice is None:
            editors = self._editing(self.controls_in(row))
            moves = [await self.click_in_row(editors[0])] if editors else []
            return moves if moves and self.is_on_own_form(editors[0]) else []
        moves = await self.open(row)
        if not moves or self.is_on_own_form(moves[0].control):
            return moves
        moves += await self._open_menu_with_editor()
        tabs = filter(self._is_subpage, self._tab.page.controls)  # They are shared with other records' pages.
        editors = self._editing([c for c in self._tab.controls if not c.row or self._record.is_meant_by(c.url)])
        for way in [*editors, *(c for c in tabs if c not in editors)][choice : choice + 1]:
            moves.append(await self._tab.click(way))
            return moves if self.is_on_own_form(way) else []
        return []

    async def _open_menu_with_editor(self) -> list[Move]:
        """Opens the menu that holds the way to the edit form, if the markup or the map shows that one does."""
        tab = self._tab

        def has_editor(controls: Iterable[Control]) -> bool:
            return any(not c.row and (c.id in self._editors or self._is_subpage(c)) for c in controls)

        screen = tab.screens.get(tab.screen_id)
        hidden = [link.as_control() for link in tab.page.hidden_links]
        hidden += [c for c in (screen.controls if screen else ()) if c.via and not c.via_hover]
        if has_editor(tab.page.controls) or not has_editor(hidden):
            return []
        for menu in shut_menus([c for c in tab.controls if not c.row]):
            with suppress(*FAILURES):
                move = await tab.click(menu)
                if has_editor(tab.page.controls):
                    return [move]
        return []

    def _is_subpage(self, link: Control) -> bool:
        """Tells whether the link leads to the record's own settings, where some apps edit and delete it."""
        is_own = bool(link.url) and self._record.is_meant_by(link.url) and not judge_control(link).effect
        return is_own and is_routed_to_edit(link.url)

    def was_there(self, url: str) -> bool:
        return without_anchor(url) in self._older

    def _row(self) -> Node | None:
        tree = self._tab.page.tree
        rows = [row for group in data_groups(tree) for row in group.rows if self.name in row.text().casefold()]
        # A lone card is like no other, and so is no row. A link that only repeats the search is none either.
        links = (c for c in self._tab.controls if self.name in c.name and self.name not in c.url.partition("?")[2])
        tiles = (c for c in links if c.role in ("link", "checkbox", "option") and not c.input_type)
        lone = [_holder(tree, self._tab.node_of(c)) for c in sorted(tiles, key=lambda c: c.role != "link")]
        return next((row for row in rows if any(node.is_control for node in row.walk())), next(iter(lone), None))

    def _editing(self, controls: list[Control]) -> list[Control]:
        """Returns those that may open the edit form, the likeliest first. Add and Upload are among the verbs too."""

        def may_edit(control: Control) -> bool:
            said = words_of(control.name or control.hint)
            is_edit = control.id in self._editors or any(command.leads for command in commands_in(said, (EDIT,)))
            is_pressed = control.role in ("link", "button", "generic", "menuitem") and not control.submits
            url, record = "" if control.scripted else control.url, self._record
            is_of_another = record.ids and ids_in(url) - record.around and not record.ids & ids_in(url)
            is_elsewhere = url and (self.was_there(url) or (is_of_another and not record.is_meant_by(url)))
            return (is_edit or self._is_subpage(control)) and is_pressed and not is_elsewhere

        def rank(c: Control) -> tuple[object, ...]:
            return c.id not in self._editors, not is_routed_to_edit(c.url), bool(c.form), len(words_of(c.name))

        return sorted(filter(may_edit, controls), key=rank)


def ids_below(list_url: str, url: str) -> set[str]:
    """Returns the ids in a URL that adds one word to the list's: `/7/edit`, `/delete/7` or `/edit?id=7`."""
    above, place = parse_url(list_url).segments, parse_url(url)
    rest = place.segments[len(above) :]
    if place.segments[: len(above)] != above or sum(not is_record_id(part) for part in rest) != 1:
        return set()
    return set(filter(is_record_id, [*rest, *(value for key, value in place.query if key in ("id", "pk"))]))


def is_routed_to_edit(url: str) -> bool:
    route = MARKED.sub("", local_part(url)) if url else ""
    return not _EDIT_ROUTES.isdisjoint((*path_words(route)[-2:], *view_words(route)))


def _holder(tree: Node, link: Node) -> Node:
    """Returns the item of a list that has the link and other controls, or else the link."""
    items = (node for node in tree.walk() if node.role in ("listitem", "article"))
    holders = [item for item in items if any(node is link for node in item.walk())]
    return holders[-1] if holders and sum(node.is_control for node in holders[-1].walk()) > 1 else link


def _looks_up(node: Node, tab: SandboxTab) -> bool:
    return any(
        c.ref == node.ref and (c.shapes_view or (c.is_lookup and c.region != "dialog")) for c in tab.page.controls
    )
