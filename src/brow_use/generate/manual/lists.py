"""The lists of a screen: their columns, and the means to filter, sort and page them."""

import re
from dataclasses import dataclass, field

from brow_use.aria.rows import data_groups
from brow_use.generate.manual.forms import Field, choices, fields_of, is_field
from brow_use.generate.manual.wording import label, name_of
from brow_use.identity.place import list_role, place_of
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.tree import Node

_PAGER = re.compile(r"(?i)^(\d+|(next|previous|prev|first|last|older|newer)( page)?|[‹›«»<>…]+)$")
_OPERATORS = frozenset({"id", "exact", "eq", "in", "gte", "lte", "gt", "lt", "isnull"})


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]


@dataclass
class Listing:
    tables: list[Table] = field(default_factory=list)
    has_rows: bool = False
    filters: list[Field] = field(default_factory=list)
    apply: str = ""
    """The button that applies the filters."""
    sorts: list[str] = field(default_factory=list)
    sorts_by_heading: bool = False
    is_paged: bool = False
    row_actions: list[str] = field(default_factory=list)
    bulk: list[Field] = field(default_factory=list)
    bulk_buttons: list[str] = field(default_factory=list)
    told: set[str] = field(default_factory=set)
    """The ids of the controls that all this accounts for."""


def listing_of(screen: Screen, root: Node, controls: list[Control], leading: set[str]) -> Listing:
    """`leading` are the ids of the controls that open other screens."""
    groups = data_groups(root)
    listing = Listing(has_rows=any(g.columns or any(n.is_control for n in g.parent.walk()) for g in groups))
    for group in groups:
        columns = list(dict.fromkeys(filter(None, map(label, group.columns))))
        if columns and all(table.columns != columns for table in listing.tables):
            is_alone = sum(other.columns == group.columns for other in groups) == 1
            listing.tables.append(Table(label(group.parent.name) if is_alone else "", columns))
    free = [control for control in controls if control.id not in leading]
    _add_fields(listing, [control for control in free if not control.via])
    _add_links(listing, screen, free)
    in_rows = [control for control in free if control.row]
    named = (c for c in in_rows if c.row and not c.row.varies and not c.via and not is_field(c))
    listing.row_actions = list(dict.fromkeys(label(c.name) for c in named if re.fullmatch(r"\D{2,30}", c.name)))
    listing.told |= {control.id for control in in_rows}
    return listing


def _add_fields(listing: Listing, controls: list[Control]) -> None:
    ticked = {c.form for c in controls if c.row and c.role == "checkbox" and c.form}
    bulk = [c for c in controls if c.form in ticked and not c.row]
    listing.bulk = fields_of([control for control in bulk if control.role != "checkbox"])
    listing.bulk_buttons = [name_of(c) for c in bulk if c.submits and not is_field(c) and c.name]
    listing.told |= {control.id for control in bulk}

    def narrows(control: Control) -> bool:
        if control.row or control.id in listing.told or control.input_type == "password":
            return False
        return control.role == "searchbox" or (listing.has_rows and control.submits == "get")

    found = list(filter(narrows, controls))
    # A second form that sends by GET is something else, such as an export.
    found = [c for c in found if c.form == found[0].form or c.role == "searchbox"]
    listing.filters = fields_of(found)
    if listing.filters:
        listing.apply = next((name_of(c) for c in found if not is_field(c) and c.name), "")
        listing.told |= {control.id for control in found}


def _add_links(listing: Listing, screen: Screen, controls: list[Control]) -> None:
    """Links back to the same page, with another query, are its filters, its sorting and its pages."""
    here = place_of(screen.url)
    columns = {column for table in listing.tables for column in table.columns}
    by_key: dict[str, list[str]] = {}
    titles: dict[str, str] = {}
    caption = ""
    for control in controls:
        name, there = name_of(control), place_of(control.url)
        if listing.has_rows and not control.row and not control.via and _PAGER.match(name):
            listing.is_paged = True
            listing.told.add(control.id)
        elif name in columns and not control.row and not is_field(control) and "facet" not in control.url:
            listing.sorts_by_heading = True
            listing.told.add(control.id)
        elif control.url and not control.scripted and (there.origin, there.segments) == (here.origin, here.segments):
            listing.told.add(control.id)
            keys = sorted({key for key, value in there.query - here.query if value})
            if not keys or not control.name or control.row or any(list_role(key) == "paging" for key in keys):
                continue
            if len(keys) == 1 and list_role(keys[0]) == "sort":
                listing.sorts += [name] * (name not in listing.sorts)
                continue
            key = min(keys, key=lambda key: (list_role(key) == "sort", (key, "") not in here.query))
            by_key.setdefault(key, []).append(name)
            titles.setdefault(key, caption)
        elif control.popup and not control.url:
            caption = control.id
    captions = {control.id: name_of(control) for control in controls if control.name}
    for key, names in by_key.items():
        if len(names) > 1:
            words = " ".join(word for word in re.findall(r"[^\W_]+", key) if word not in _OPERATORS)
            title = captions.get(titles[key], "")
            is_own = title and list(titles.values()).count(titles[key]) == 1
            listing.filters.append(Field(title if is_own else words.capitalize() or "Show", choices(names)))
            listing.told |= {titles[key]} if is_own else set()
