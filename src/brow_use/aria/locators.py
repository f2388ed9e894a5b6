"""Candidate locators by role and name, with how many elements each finds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from brow_use.aria.rows import pieces, without_numbers
from brow_use.model.control import Locator, Query
from brow_use.model.tree import CHROME_ROLES, DIALOG_ROLES, TABLE_ROLES, Node

_SCOPES = CHROME_ROLES | DIALOG_ROLES | TABLE_ROLES | {
    "main", "form", "region", "search", "group", "tabpanel", "tablist", "menu", "toolbar", "radiogroup", "columnheader",
}  # fmt: skip
_ROW_ROLES = frozenset({"row", "listitem", "article"})
_COUNTER = re.compile(r"(?<![^\W\d_])(?<![-#])\d")
_ORDER = ("role", "label", "testid", "placeholder", "text", "css")
_SCOPES_TRIED = 3


class RoleIndex:
    """Answers `getByRole` for one frame's tree."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._listed: dict[int, list[Node]] = {}
        self._counts: dict[int, Counter[tuple[str, str | None, bool]]] = {}
        self._row_texts: Counter[tuple[str, str]] | None = None

    def candidates(self, node: Node, ancestors: Sequence[Node], row: tuple[Node, str] | None = None) -> list[Locator]:
        """Those that find the element alone come first; among them, role before label, test id, text and CSS."""
        found = list(self._by_role(node, ancestors, row)) if node.role != "generic" and not node.unlisted else []
        found += node.facts.locators if node.facts else []
        found.sort(key=lambda locator: (locator.matches != 1, _rank(locator)))
        if found and found[0].matches != 1 and found[0].queries[-1].by == "role" and len(found[0].queries) == 1:
            query = found[0].queries[0]
            twins = [
                n
                for n in self._below(self._root)
                if n.role == node.role and (query.name is None or _key(n, query) == _key(node, query))
            ]
            position = next((index for index, twin in enumerate(twins) if twin is node), None)
            found.append(Locator(queries=[query], matches=len(twins), nth=position))
        return found

    def _by_role(self, node: Node, ancestors: Sequence[Node], row: tuple[Node, str] | None) -> Iterator[Locator]:
        query = _query(node, counters=row is None)
        if row and row[0].role in _ROW_ROLES and row[1]:
            item, key = row
            scope = Query(by="role", value=item.role, has_text=key)
            if item is node:
                yield Locator(queries=[scope], matches=self._rows_with(item.role, key))
                return
            yield Locator(queries=[scope, query], matches=self._rows_with(item.role, key) * self._count(item, query))
        matches = self._count(self._root, query)
        if matches:
            yield Locator(queries=[query], matches=matches)
        scopes = [a for a in reversed(ancestors) if a.role in _SCOPES and not a.unlisted][:_SCOPES_TRIED]
        for ancestor in scopes if row is None else []:
            scope = _query(ancestor, counters=True)
            if self._count(self._root, scope) == 1:
                yield Locator(queries=[scope, query], matches=self._count(ancestor, query))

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
        if id(scope) not in self._counts:
            counts: Counter[tuple[str, str | None, bool]] = Counter()
            for node in self._below(scope):
                counts[node.role, None, False] += 1
                if node.name:
                    counts[node.role, node.name, False] += 1
                    counts[node.role, without_numbers(node.name), True] += 1
            self._counts[id(scope)] = counts
        name = without_numbers(query.name) if query.name and query.any_number else query.name
        return self._counts[id(scope)][query.value, name, query.any_number]

    def _rows_with(self, role: str, text: str) -> int:
        if self._row_texts is None:
            rows = (node for node in self._below(self._root) if node.role in _ROW_ROLES)
            self._row_texts = Counter((row.role, piece) for row in rows for piece in set(pieces(row)))
        return self._row_texts[role, text]


def _query(node: Node, *, counters: bool) -> Query:
    worded = any(character.isalpha() for character in node.name)
    any_number = counters and worded and bool(_COUNTER.search(node.name))
    return Query(by="role", value=node.role, name=node.name or None, any_number=any_number)


def _key(node: Node, query: Query) -> str:
    return without_numbers(node.name) if query.any_number else node.name


def _rank(locator: Locator) -> float:
    last = locator.queries[-1]
    if last.by == "role" and last.name is None and last.has_text is None:
        return _ORDER.index("text") + 0.5  # "The only button" stays true only until there is a second.
    return _ORDER.index(last.by)
