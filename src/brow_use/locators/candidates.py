"""Builds a control's candidate locators, and counts how many elements each matches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from brow_use.aria.rows import pieces
from brow_use.model.control import Locator, Query
from brow_use.model.tree import CELL_ROLES, CHROME_ROLES, DIALOG_ROLES, FIELD_ROLES, TABLE_ROLES, Node
from brow_use.text.numbers import has_counter, has_lone_number, without_numbers

_SCOPES = CHROME_ROLES | DIALOG_ROLES | TABLE_ROLES | {
    "main", "form", "region", "search", "group", "tabpanel", "tablist", "menu", "toolbar", "radiogroup", "columnheader",
}  # fmt: skip
_ROW_ROLES = frozenset({"row", "listitem", "article"})
_BLOCK_ROLES = _ROW_ROLES | {"group", "columnheader", "heading"}
_UNNAMED_ROLES = frozenset({"listitem", "paragraph", "term", "definition", "list", "status", "alert", "caption"})
"""A clickable element of such a role is called by its text, but has no name for `getByRole`."""
_ORDER = ("role", "label", "testid", "placeholder", "text", "css")
_SCOPES_TRIED = 3
_LONGEST_KEY = 120


class RoleIndex:
    """Answers `getByRole` for one frame's tree."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._listed: dict[int, list[Node]] = {}
        self._counts: dict[int, Counter[tuple[str, str | None, bool]]] = {}
        self._block_texts: dict[tuple[int, str], Counter[str]] = {}
        # A block may be most of the page, and is asked about by each control in it.
        self._texts: dict[int, list[str]] = {}
        self._test_ids: dict[int, Counter[str]] = {}
        self._twins: dict[tuple[str, str | None, bool], dict[int, int]] = {}

    def candidates(self, node: Node, ancestors: Sequence[Node], row: tuple[Node, str] | None = None) -> list[Locator]:
        """Returns the node's locators: unique ones first, and among them role before label, test id, text and CSS."""
        is_listed = node.role != "generic" and not node.unlisted
        found = list(self._in_row(node, ancestors, *row)) if row else []
        if is_listed and (node.role not in _UNNAMED_ROLES or not (node.facts and node.facts.unwritten)):
            found += self._by_role(node, ancestors, in_row=row is not None)
        found += node.facts.locators if node.facts else []
        if row is None and not any(_is_lasting(locator) for locator in found):
            found += self._in_block(node, ancestors)
        found.sort(key=lambda locator: (locator.matches != 1, _rank(locator)))
        if found and found[0].matches != 1 and len(found[0].queries) == 1:
            query = found[0].queries[0]
            if query.by == "role" and not query.has_text:
                twins = self._twins_of(node, query)
                found.append(Locator(queries=[query], matches=len(twins), nth=twins.get(id(node))))
        return found

    def _by_role(self, node: Node, ancestors: Sequence[Node], *, in_row: bool) -> list[Locator]:
        query = _query(node, counters=not in_row)
        found = [Locator(queries=[query], matches=matches)] if (matches := self._count(self._root, query)) else []
        if in_row:
            return found
        for ancestor in [a for a in reversed(ancestors) if a.role in _SCOPES and not a.unlisted][:_SCOPES_TRIED]:
            # A page has one main part, and its name is the title of the day.
            scope = Query(by="role", value="main") if ancestor.role == "main" else _query(ancestor, counters=True)
            if self._count(self._root, scope) == 1:
                found.append(Locator(queries=[scope, query], matches=self._count(ancestor, query)))
        if any(locator.matches == 1 for locator in found):
            return found
        # The number is what tells "Address line 1" from "Address line 2".
        if query.any_number and self._count(self._root, exact := _query(node, counters=False)) == 1:
            return [*found, Locator(queries=[exact], matches=1)]
        return found

    def _in_block(self, node: Node, ancestors: Sequence[Node]) -> list[Locator]:
        """Returns a locator for one of several identical controls, scoped to the nearest block with a unique text."""
        for block in [a for a in reversed(ancestors) if a.role in _BLOCK_ROLES or a.selector][:_SCOPES_TRIED]:
            query = self._alone_in(block, node)
            labels = (text for text in self._texts_of(block) if text != node.name and not has_lone_number(text))
            if query and (scopes := self._scopes_of(block, ancestors, [*islice(labels, 3)], in_table=False)):
                return [Locator(queries=[*scopes, query], matches=1)]
        return []

    def _alone_in(self, block: Node, node: Node) -> Query | None:
        query = _query(node, counters=True)
        is_listed = node.role != "generic" and not node.unlisted and not query.has_text
        if is_listed and node.name and self._count(block, query) == 1:
            return query
        if by_test_id := self._by_test_id(block, node):
            return by_test_id
        return query if is_listed and self._count(block, query) == 1 else None

    def _in_row(self, node: Node, ancestors: Sequence[Node], item: Node, key: str) -> Iterator[Locator]:
        if item.role not in _ROW_ROLES and not item.selector:
            return
        texts = sorted(self._texts_of(item), key=lambda text: text != key)
        scopes = self._scopes_of(item, ancestors, texts, in_table=True)
        if not scopes:
            return
        if item is node:
            yield Locator(queries=scopes, matches=1)
            return
        if by_test_id := self._by_test_id(item, node):
            yield Locator(queries=[*scopes, by_test_id], matches=1)
        if node.role == "generic" or node.role in _UNNAMED_ROLES or node.unlisted:
            if node.name and self._texts_of(item).count(node.name) == 1:
                yield Locator(queries=[*scopes, Query(by="text", value=node.name)], matches=1)
        else:
            query, any_name = _query(node, counters=False), Query(by="role", value=node.role)
            counted = _query(node, counters=True)
            query = counted if self._count(item, counted) == 1 else query
            yield Locator(queries=[*scopes, query], matches=self._count(item, query))
            # For a control whose name is the row's data, which no other row shares.
            cell = next((a for a in reversed(ancestors) if a.role in CELL_ROLES and not a.unlisted), None)
            if self._count(item, any_name) == 1:
                if node.name:
                    yield Locator(queries=[*scopes, any_name], matches=1)
            elif cell and self._count(cell, any_name) == 1:
                cells = [id(other) for other in self._below(item) if other.role == cell.role]
                if id(cell) in cells:
                    column = Query(by="role", value=cell.role, nth=cells.index(id(cell)) if len(cells) > 1 else None)
                    yield Locator(queries=[*scopes, column, any_name], matches=1)

    def _scopes_of(self, block: Node, ancestors: Sequence[Node], texts: list[str], *, in_table: bool) -> list[Query]:
        """Returns the queries that find only this block by one of the texts, inside its table if that has a name."""
        if block.unlisted:
            return []
        within, scopes = self._root, []
        table = next((a for a in reversed(ancestors) if a.role in TABLE_ROLES), None)
        if in_table and table and table.name and not table.unlisted:
            scope = _query(table, counters=True)
            if self._count(self._root, scope) == 1:
                within, scopes = table, [scope]
        kind = block.selector or block.role
        counts = self._blocks_by_text(within, kind, is_css=bool(block.selector))
        text = next((text for text in texts if counts[text] == 1 and any(map(str.isalnum, text))), None)
        return [*scopes, Query(by="css" if block.selector else "role", value=kind, has_text=text)] if text else []

    def _blocks_by_text(self, scope: Node, kind: str, *, is_css: bool) -> Counter[str]:
        """Counts for each text the blocks that have it, among those of a role or a CSS selector."""
        if (id(scope), kind) not in self._block_texts:
            blocks = [n for n in scope.walk() if n.selector == kind] if is_css else self._below(scope)
            self._block_texts[id(scope), kind] = Counter(
                piece for n in blocks if is_css or n.role == kind for piece in _texts_in(n)
            )
        return self._block_texts[id(scope), kind]

    def _twins_of(self, node: Node, query: Query) -> dict[int, int]:
        """Returns the position of each node that the query matches, by the node's `id()`."""
        name = None if query.name is None else _key(node, query)
        key = (node.role, name, query.any_number)
        if key not in self._twins:
            alike = (n for n in self._below(self._root) if n.role == node.role and name in (None, _key(n, query)))
            self._twins[key] = {id(twin): position for position, twin in enumerate(alike)}
        return self._twins[key]

    def _by_test_id(self, block: Node, node: Node) -> Query | None:
        if not (node.facts and node.facts.test_id):
            return None
        if id(block) not in self._test_ids:
            self._test_ids[id(block)] = Counter(other.facts.test_id for other in block.walk() if other.facts)
        is_alone = self._test_ids[id(block)][node.facts.test_id] == 1
        return Query(by="testid", value=node.facts.test_id) if is_alone else None

    def _texts_of(self, block: Node) -> list[str]:
        if id(block) not in self._texts:
            self._texts[id(block)] = _whole_texts(block)
        return self._texts[id(block)]

    def _below(self, scope: Node) -> list[Node]:
        if id(scope) not in self._listed:
            found = []
            stack = scope.elements()[::-1]
            while stack:
                node = stack.pop()
                if not node.unlisted and node.role != "generic":
                    found.append(node)
                if node.role != "iframe":
                    stack += node.elements()[::-1]
            self._listed[id(scope)] = found
        return self._listed[id(scope)]

    def _count(self, scope: Node, query: Query) -> int:
        if query.has_text:
            return self._blocks_by_text(scope, query.value, is_css=False)[query.has_text]
        if id(scope) not in self._counts:
            counts: Counter[tuple[str, str | None, bool]] = Counter()
            for node in self._below(scope):
                counts[node.role, None, False] += 1
                if name := _name_of(node):
                    counts[node.role, name, False] += 1
                    counts[node.role, without_numbers(name), True] += 1
            self._counts[id(scope)] = counts
        asked = without_numbers(query.name) if query.name and query.any_number else query.name
        return self._counts[id(scope)][query.value, asked, query.any_number]


def _is_lasting(locator: Locator) -> bool:
    last = locator.queries[-1]
    is_vague = last.by == "css" or (last.by == "role" and not last.name and not last.has_text)
    return locator.matches == 1 and not is_vague


def _texts_in(block: Node) -> set[str]:
    """Returns the texts that `getByText` may find in a block. A field's name is often that of a label beside it."""
    others = (node.name if node.role in FIELD_ROLES else _painted_link(node) for node in block.walk())
    return {*pieces(block), *filter(None, others)}


def _painted_link(node: Node) -> str:
    """Returns the text of a link whose label says more: the "Anna" of "Anna (Edit)"."""
    painted = node.facts.painted if node.role == "link" and node.facts and node.facts.unwritten else None
    return painted if painted and painted in node.name and not node.children else ""


def _whole_texts(node: Node) -> list[str]:
    """Returns the texts below a node that are each the whole text of one element, so that `getByText` finds them."""
    if not node.children:
        is_written = not (node.facts and node.facts.unwritten)
        shown = node.name if node.role not in FIELD_ROLES and node.role != "img" and is_written else _painted_link(node)
        return [shown] if 0 < len(shown) <= _LONGEST_KEY else []
    if len(node.children) == 1 and isinstance(text := node.children[0], str):
        return [text] if len(text) <= _LONGEST_KEY else []
    return [*node.captions, *(text for child in node.elements() for text in _whole_texts(child))]


def _query(node: Node, *, counters: bool) -> Query:
    if node.role in _UNNAMED_ROLES:
        return Query(by="role", value=node.role, has_text=node.name or None)
    name = _name_of(node)
    return Query(by="role", value=node.role, name=name or None, any_number=counters and has_counter(name))


def _name_of(node: Node) -> str:
    return (node.facts and node.facts.accessible_name) or node.name


def _key(node: Node, query: Query) -> str:
    return without_numbers(_name_of(node)) if query.any_number else _name_of(node)


def _rank(locator: Locator) -> float:
    last = locator.queries[-1]
    if last.by == "role" and last.name is None and last.has_text is None:
        return _ORDER.index("text") + 0.5  # "The only button" stays true only until there is a second.
    return _ORDER.index(last.by)
