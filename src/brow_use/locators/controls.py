"""Lists the controls of a tree, each with its place on the page and its locators."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from brow_use.aria.panes import columns_by_row
from brow_use.aria.render import cells_of
from brow_use.aria.rows import RowGroup, data_groups, pieces
from brow_use.locators.candidates import RoleIndex
from brow_use.model.control import Box, Control, Facts, Row
from brow_use.model.tree import CHROME_ROLES, DIALOG_ROLES, Node
from brow_use.model.trial import MARKED
from brow_use.text.dates import is_date
from brow_use.text.numbers import without_numbers

_REGIONS = CHROME_ROLES | {"main"}
_NO_FACTS = Facts()
_COLOUR = re.compile(r"#(?=\d*[a-f])[0-9a-f]{6}", re.IGNORECASE)


@dataclass(frozen=True)
class _RowPlace:
    node: Node
    group: str
    index: int
    key: str
    columns: list[str]
    constants: frozenset[str]
    """The names that controls have in most rows."""
    shared_urls: frozenset[str]
    """The URLs that several rows link to, such as an author's."""


@dataclass(frozen=True)
class _Place:
    index: RoleIndex
    ancestors: tuple[Node, ...] = ()
    frame: tuple[str, ...] = ()
    offset: tuple[int, int] = (0, 0)
    region: Node | None = None
    fieldset: str = ""
    row: _RowPlace | None = None
    column: str = ""


def controls_of(tree: Node, only: Node | None = None) -> list[Control]:
    """Returns the tree's controls in document order. With `only`, it returns just that node, whatever its role."""
    finder = _Finder(tree, only)
    finder.visit(tree, _Place(RoleIndex(tree)))
    return finder.found


class _Finder:
    def __init__(self, tree: Node, only: Node | None) -> None:
        self.found: list[Control] = []
        self._only = only
        self._heading = ""
        self._ids: Counter[tuple[str, int]] = Counter()
        self._rows: dict[int, _RowPlace] = {}
        names: Counter[str] = Counter()
        for group in data_groups(tree):
            name = without_numbers(group.parent.name) or ("table" if group.parent.role in ("table", "grid") else "list")
            names[name] += 1
            self._rows |= _places(group, name if names[name] == 1 else f"{name} {names[name]}")

    def visit(self, node: Node, place: _Place) -> None:
        if node.role == "unseen":
            return
        if id(node) in self._rows:
            if self._only and (self.found or not any(inner is self._only for inner in node.walk())):
                return
            place = replace(place, row=self._rows[id(node)])
        if node.role == "heading" and not place.row:
            self._heading = node.name
        if node is self._only if self._only else node.is_control:
            self.found.append(self._control(node, place))
        children = node.elements()
        if not children:
            return
        place = self._inside(node, place)
        columns = self._columns(place.row) if place.row and place.row.node is node else {}
        for child in children:
            self.visit(child, replace(place, column=columns[id(child)]) if id(child) in columns else place)

    @staticmethod
    def _columns(row: _RowPlace) -> dict[int, str]:
        found, position = {}, 0
        for cell in cells_of(row.node):
            found[id(cell)] = row.columns[position] if position < len(row.columns) else ""
            position += cell.colspan
        return found

    @staticmethod
    def _inside(node: Node, place: _Place) -> _Place:
        if node.role == "iframe":
            facts = node.facts or _NO_FACTS
            css = [
                found.queries[0].value
                for found in facts.locators
                if found.queries[0].by == "css" and found.matches == 1
            ]
            x, y = (facts.box.x, facts.box.y) if facts.box else (0, 0)
            frame = (*place.frame, css[0] if css else "iframe")
            return replace(
                place,
                index=RoleIndex(node),
                ancestors=(),
                frame=frame,
                offset=(place.offset[0] + x, place.offset[1] + y),
            )
        if node.role == "generic" and not node.selector:
            return place
        region = place.region
        if node.role in DIALOG_ROLES or (node.role in _REGIONS and (region is None or region.role == "main")):
            region = node
        fieldset = node.name if node.role in ("group", "radiogroup") and node.name else place.fieldset
        return _Place(
            place.index, (*place.ancestors, node), place.frame, place.offset, region, fieldset, place.row, place.column
        )

    def _control(self, node: Node, place: _Place) -> Control:
        facts, box = node.facts or _NO_FACTS, None
        if facts.box:
            x, y = facts.box.x + place.offset[0], facts.box.y + place.offset[1]
            box = Box(x=x, y=y, width=facts.box.width, height=facts.box.height)
        region = place.region.role if place.region else ""
        region = "dialog" if region in DIALOG_ROLES else region
        called = without_numbers(node.name or facts.label or node.hint or facts.field_name)[:80]
        row = None
        if at := place.row:
            varies = bool(node.name) and node.name not in at.constants
            is_action = _is_row_action(node, at, varies)
            row = Row(
                group=at.group, index=at.index, key=at.key, column=place.column, varies=varies, is_action=is_action
            )
            stem = f"{at.group}/{place.column}/{node.role}/{'*' if varies else called}"
        else:
            stem = f"{region or 'main'}/{node.role}/{called}"
        counter = (stem, row.index if row else -1)
        self._ids[counter] += 1
        return Control(
            id=stem if self._ids[counter] == 1 else f"{stem}~{self._ids[counter]}",
            role=node.role,
            name=node.name,
            ref=node.ref,
            hint=node.hint,
            label=facts.label,
            painted=facts.painted,
            help=facts.help,
            starred=facts.starred,
            placeholder=node.placeholder,
            test_id=facts.test_id,
            field_name=facts.field_name,
            autocomplete=facts.autocomplete,
            max_length=facts.max_length,
            input_type=node.input_type,
            states=node.states,
            required="required" in node.states,
            options=node.options,
            url=node.url,
            box=box,
            frame=list(place.frame),
            region=region,
            region_name=place.region.name if place.region else "",
            section=place.fieldset or self._heading,
            form=facts.form,
            submits=facts.submits,
            in_menu=facts.in_menu,
            menu=facts.menu,
            menu_parents=facts.menu_parents,
            is_current=facts.is_current,
            among_places=facts.among_places,
            among_actions=facts.among_actions,
            commands=facts.commands,
            shapes_view=facts.shapes_view,
            trail=facts.trail,
            look=facts.look,
            has_context_menu=facts.has_context_menu,
            is_lookup=facts.is_lookup,
            is_empty=facts.is_empty,
            popup=facts.popup,
            hover=facts.hover,
            scripted=facts.scripted,
            download=facts.download,
            new_tab=facts.new_tab,
            badge=facts.badge,
            choice=facts.choice,
            row=row,
            locators=place.index.candidates(node, place.ancestors, (at.node, at.key) if at else None),
        )


def _is_row_action(node: Node, row: _RowPlace, varies: bool) -> bool:
    """Tells whether a link acts on its row: its name is the same in each row, or adds words, as in "Refund order 7"."""
    if not node.url or node.url in row.shared_urls:
        return False
    rest = node.name.casefold().partition(row.key.casefold())[0] if varies and row.key else ""
    return not varies or (rest != node.name.casefold() and any(character.isalpha() for character in rest))


def _places(group: RowGroup, name: str) -> dict[int, _RowPlace]:
    texts = [pieces(row) for row in group.rows]
    counts = Counter(text for row in texts for text in set(row))
    keys = [_key(_written_first(row, own), counts) for row, own in zip(group.rows, texts, strict=True)]
    controls = [
        (node, key) for row, key in zip(group.rows, keys, strict=True) for node in row.walk() if node.is_control
    ]
    if len(group.rows) == 1:  # With nothing to compare, a link that names the row is taken for data, a button not.
        constants = {node.name for node, key in controls if key not in node.name}
    else:
        names = Counter(node.name for node, _ in controls)
        constants = {name for name, count in names.items() if count > 1 and count >= 0.6 * len(group.rows)}
        constants |= {
            node.name
            for node, key in controls
            if node.role == "button" and key not in node.name and names[node.name] > 1
        }
    # All rows may say "2 hours ago", and the name of a test's record is data even in a list of one.
    fixed = frozenset(name for name in constants if not is_date(name) and not MARKED.search(name))
    urls = Counter(url for row in group.rows for url in {node.url for node in row.walk() if node.url})
    shared = frozenset(url for url, count in urls.items() if count > 1)
    return {
        id(row): _RowPlace(row, name, index, key, columns, fixed, shared)
        for index, (row, key, columns) in enumerate(zip(group.rows, keys, columns_by_row(group), strict=True))
    }


def _written_first(row: Node, texts: list[str]) -> list[str]:
    """Puts the names of a row's icons after its texts, since a person knows the row by what is written in it."""
    icons = {n.name for n in row.walk() if n.is_control and n.facts and n.facts.unwritten and not n.facts.painted}
    return sorted(texts, key=lambda text: text in icons)


def _key(texts: list[str], counts: Counter[str]) -> str:
    unique = [text for text in texts if counts[text] == 1 and len(text) <= 120 and not _COLOUR.fullmatch(text)]
    # An avatar's initials are unique only by luck.
    worded = (text for text in unique if any(character.isalpha() for character in text) and len(text.encode()) > 2)
    lasting = (text for text in worded if not is_date(text))
    return next(lasting, unique[0] if unique else texts[0][:120] if texts else "")
