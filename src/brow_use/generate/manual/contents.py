"""Collects what the manual says about one screen."""

import re
from collections import Counter
from dataclasses import dataclass, field

from brow_use.aria.summary import own_nodes
from brow_use.extract.routes import BACK
from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.forms import Form, as_shown, forms_of, without_records
from brow_use.generate.manual.lists import Listing, listing_of
from brow_use.generate.manual.transitions import Transition, Transitions
from brow_use.generate.manual.wording import name_of
from brow_use.identity.shape import screen_root
from brow_use.identity.urls import is_id, parse_url
from brow_use.model.address import origin_of
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.text.labels import HIDDEN, is_label, label, may_hold_data

_QUOTED_DATA = re.compile(r'( (from|of|for|to))? ["“][^"”]+["”]$')
_REPEATED = 3


@dataclass
class Contents:
    intro: str
    """The sentence with which the screen introduces itself."""
    parts: list[str]
    details: list[str]
    listing: Listing
    forms: list[Form]
    onward: list[Transition] = field(default_factory=list)
    back: str = ""
    menu: list[Transition] = field(default_factory=list)
    """The entries of a menu that several screens have, if this is the first of them."""
    menu_of: Screen | None = None
    """The screen of another feature under which this one's menu is described."""
    actions: list[str] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    openers: dict[str, list[str]] = field(default_factory=dict)


class Describer:
    """Describes screens in reading order, and leaves out what an earlier screen has already said."""

    def __init__(self, app_map: AppMap, ways: Transitions) -> None:
        self._ways = ways
        self._files = {(s.screen_id, s.name) for s in app_map.skipped if s.kind == "file"}
        pages = [screen for screen in app_map.screens if screen.kind == "page"]
        self._way_counts = Counter(key for page in pages for key in {_key(way) for way in ways.own(page.id)})
        self._control_counts = Counter(control.id for page in pages for control in page.controls)
        self._records = {
            edge.name
            for edge in app_map.edges
            if edge.row and edge.row.varies and ways.screens[edge.target].shows_record
            if HIDDEN not in edge.name
        }
        self._menus: dict[tuple[str, str], str] = {}
        self.begin_feature()

    def begin_feature(self) -> None:
        self._said: set[tuple[str, str]] = set()
        self._described: set[str] = set()
        self._has_pointed = False

    def describe(self, screen: Screen, page: PageState) -> Contents:
        parent = self._ways.screens.get(screen.parent_id or "") if screen.kind == "tab" else None
        inherited = {control.id for control in parent.controls if not control.row} if parent else set()
        controls = [c for c in screen.controls if not (c.shared or c.id in inherited or _is_chrome(c))]
        controls = as_shown(controls, page)
        leading = {way.edge.control_id for way in self._ways.leaving[screen.id]}
        root = _scope(screen, page.tree)
        nodes = list(own_nodes(root))
        listing = listing_of(screen, root, controls, leading)
        # A table whose rows lead to different screens is a menu, whose columns mean nothing to a reader.
        rows = (w.edge.row for w in self._ways.own(screen.id) if not self._ways.screens[w.edge.target].shows_record)
        menus = {row.column for row in rows if row and row.varies}
        listing.tables = [table for table in listing.tables if table.columns[0] not in menus]
        rest = [c for c in controls if c.id not in listing.told and (c.submits or c.id not in leading)]
        forms = forms_of([control for control in rest if not control.via])
        for fields in (listing.filters, *(form.fields for form in forms)):
            fields[:] = [without_records(entry, self._records) for entry in fields]
        own = [w for w in self._ways.own(screen.id) if w.edge.control_id not in inherited]
        said = {screen.name, screen.heading, *(form.title for form in forms if len(forms) > 1)}
        said |= {table.title for table in listing.tables}
        parts = [part for part in _parts(screen, nodes) if part not in said]
        contents = Contents(_intro(screen, nodes), parts, _details(root), listing, forms)
        if (contents.intro, "") in self._said:
            contents.intro = ""
        self._said.add((contents.intro, ""))
        self._described.add(screen.id)
        self._add_ways(contents, screen, own)
        in_forms = {key for form in forms for key in form.span}
        self._add_actions(contents, screen, [c for c in rest if not {c.id, *c.via} & (in_forms | leading)])
        return contents

    def _add_ways(self, contents: Contents, screen: Screen, ways: list[Transition]) -> None:
        """Adds one transition to each screen that this one leads to, in the order of the page."""
        position = {control.id: index for index, control in enumerate(screen.controls)}
        best: dict[str, Transition] = {}
        for way in sorted(ways, key=self._ways.effort):
            if way.goes_back:
                contents.back = way.phrase
            elif not (way.is_breadcrumb or way.in_footer or screen.is_login):
                best.setdefault(way.edge.target, way)
        menus = []
        for way in sorted(best.values(), key=lambda way: position.get(way.edge.control_id, len(position))):
            count = self._way_counts[_key(way)]
            if way.in_menu and count > 1 and not way.edge.row:
                if way.edge.target not in self._menus.values():
                    first = self._menus.setdefault(_key(way), screen.id)
                    contents.menu += [way] * (first == screen.id)
                    menus += [first] * (first not in self._described)
            elif count < _REPEATED or _key(way) not in self._said:
                self._said.add(_key(way))
                contents.onward.append(way)
        if len(menus) > 1 and not self._has_pointed:
            contents.menu_of, self._has_pointed = self._ways.screens[Counter(menus).most_common(1)[0][0]], True

    def _add_actions(self, contents: Contents, screen: Screen, controls: list[Control]) -> None:
        by_id = {control.id: control for control in screen.controls}
        named = {button for form in contents.forms for button in form.buttons}
        named |= {label(way.edge.name) for way in self._ways.leaving[screen.id] if not way.edge.row}
        openers = {opener for way in self._ways.leaving[screen.id] if way.control for opener in way.control.via}
        for control in controls:
            name = _QUOTED_DATA.sub("", name_of(control))
            if not _is_action(control, screen) or name.casefold() in BACK or (name in named and not control.via):
                continue
            if self._control_counts[control.id] >= _REPEATED and (control.id, name) in self._said:
                continue
            self._said.add((control.id, name))
            if control.download or (screen.id, control.name) in self._files:
                _add(contents.downloads, name)
            elif not control.via and control.id not in openers:
                _add(contents.actions, name)
            elif len(control.via) == 1 and (opener := by_id.get(control.via[0])) and is_label(opener.name):
                _add(contents.openers.setdefault(name_of(opener), []), name)
        contents.actions = [name for name in contents.actions if name not in contents.openers]


def _key(way: Transition) -> tuple[str, str]:
    return way.phrase, way.edge.target


def _add(names: list[str], name: str) -> None:
    if name not in names:
        names.append(name)


def _scope(screen: Screen, tree: Node) -> Node:
    root = screen_root(tree)
    panels = [node for node in root.walk() if node.role == "tabpanel"] if screen.kind == "tab" else []
    return panels[-1] if panels else root


def _is_chrome(control: Control) -> bool:
    return control.region == "contentinfo" or control.in_breadcrumb


def _is_action(control: Control, screen: Screen) -> bool:
    if is_field(control) or control.role == "option" or not is_label(control.name):
        return False
    if {"selected", "current"} & set(control.states):
        return False
    if not control.url or control.scripted:
        return control.region != "banner"
    # A link to another record is named by that record's data.
    further = set(parse_url(control.url).segments) - set(parse_url(screen.url).segments)
    is_data = control.volatile or any(map(is_id, further)) or control.name in further or "/" in control.name
    return origin_of(control.url) == origin_of(screen.url) and (control.download or not is_data)


def _intro(screen: Screen, nodes: list[Node]) -> str:
    """Returns the sentence below the heading, except on a record's page, where that would be data."""
    if screen.shows_record and screen.kind != "dialog":
        return ""
    start = next((i for i, node in enumerate(nodes) if node.role == "heading" and node.name == screen.heading), -1)
    for node in nodes[start + 1 : start + 4] if start >= 0 else ():
        text = node.text()
        if node.role == "heading" or node.role == "form":
            break
        is_sentence = 20 <= len(text) <= 300 and text[-1] in ".!。" and not may_hold_data(text)
        if node.role == "paragraph" and is_sentence:
            return text
    return ""


def _parts(screen: Screen, nodes: list[Node]) -> list[str]:
    headings = [node for node in nodes if node.role == "heading" and node.name != screen.heading]
    names = [label(n.name) for n in headings if is_label(n.name) and n.name not in screen.title and not n.elements()]
    return list(dict.fromkeys(names))


def _details(root: Node) -> list[str]:
    """Returns the terms of the page's description lists, which label a record's values."""
    main = next((node for node in root.walk() if node.role == "main"), root)
    return list(dict.fromkeys(label(n.text()) for n in main.walk() if n.role == "term" and is_label(n.text())))
