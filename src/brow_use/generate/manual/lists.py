"""Describes the lists of a screen: their columns, and the controls that filter, sort and page them."""

from collections import Counter
from dataclasses import dataclass, field

from brow_use.aria.panes import all_columns
from brow_use.aria.rows import data_groups
from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.forms import Field, choices, fields_of
from brow_use.generate.manual.wording import name_of, spaced
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.tree import Node
from brow_use.policy.paging_words import direction_drawn, direction_named
from brow_use.text.labels import is_label, label
from brow_use.text.numbers import without_counts


@dataclass(frozen=True)
class TableSummary:
    title: str
    columns: list[str]


@dataclass
class Listing:
    tables: list[TableSummary] = field(default_factory=list)
    has_rows: bool = False
    filters: list[Field] = field(default_factory=list)
    apply: str = ""
    """The button that applies the filters."""
    has_links: bool = False
    """Whether some filters are links, which need no button."""
    sorts: list[str] = field(default_factory=list)
    sorts_by_heading: bool = False
    is_paged: bool = False
    row_actions: list[str] = field(default_factory=list)
    bulk: list[Field] = field(default_factory=list)
    bulk_buttons: list[str] = field(default_factory=list)
    told: set[str] = field(default_factory=set)
    """The ids of the controls that this listing describes."""


def listing_of(screen: Screen, root: Node, controls: list[Control], leading: set[str]) -> Listing:
    """Describes a screen's lists. `leading` are the ids of the controls that open other screens."""
    groups = data_groups(root)
    listing = Listing(has_rows=any(g.columns or any(n.is_control for n in g.parent.walk()) for g in groups))
    for group in groups:
        columns = list(dict.fromkeys(filter(None, map(label, all_columns(group)))))
        if columns and all(table.columns != columns for table in listing.tables):
            is_alone = sum(other.columns == group.columns for other in groups) == 1
            listing.tables.append(TableSummary(label(group.parent.name) if is_alone else "", columns))
    free = [control for control in controls if control.id not in leading]
    _add_fields(listing, [control for control in free if not control.via])
    _add_links(listing, screen, free)
    in_rows = [control for control in free if control.row]
    named = (c for c in in_rows if c.row and not c.row.varies and not c.via and not is_field(c))
    listing.row_actions = list(dict.fromkeys(label(c.name) for c in named if is_label(c.name)))
    listing.told |= {control.id for control in in_rows}
    return listing


def _add_fields(listing: Listing, controls: list[Control]) -> None:
    ticked = {c.form for c in controls if c.row and c.role == "checkbox" and c.form}
    bulk = [c for c in controls if c.form in ticked and not c.row]
    listing.bulk = fields_of([control for control in bulk if control.role != "checkbox"])
    listing.bulk_buttons = [name_of(c) for c in bulk if c.submits and not is_field(c) and c.name]
    listing.told |= {control.id for control in bulk}

    free = [c for c in controls if not c.row and c.id not in listing.told and c.input_type != "password"]
    searching = next((c for c in free if c.role == "searchbox" or c.submits == "get"), None)
    is_search = searching is not None and searching.role == "searchbox"
    if not listing.has_rows and not is_search:
        return
    # A second form that sends by GET is something else, such as an export.
    form = searching.form if searching and searching.submits == "get" else None
    loose = [c for c in free if not c.form and is_field(c)]
    found = [c for c in free if c.form == form or c.role == "searchbox" or (c in loose and c.role != "checkbox")]
    listing.filters = fields_of(found)
    if listing.filters:
        listing.apply = next((name_of(c) for c in found if c.submits and not is_field(c) and c.name), "")
        listing.told |= {control.id for control in (*found, *loose)}


def _turns_page(control: Control, controls: list[Control], key: str) -> bool:
    name = name_of(control)
    if name.isdigit():
        return bool(key)
    if direction_named(name) == "previous" and not (key or control.shapes_view):
        # In many languages the word is also that of a Back button.
        return any(direction_named(name_of(other)) == "next" for other in controls)
    return bool(direction_named(name) or direction_drawn(name))


def _add_links(listing: Listing, screen: Screen, controls: list[Control]) -> None:
    """Adds the filters, sorting and paging that are links to the same page with another query."""
    here = parse_url(screen.url)
    columns = {column for table in listing.tables for column in table.columns}
    queries = {
        control.id: {pair for pair in there.query - here.query if pair[1]}
        for control in controls
        if control.url and not control.scripted and (there := parse_url(control.url)).segments == here.segments
    }
    usual = Counter(pair for pairs in queries.values() for pair in pairs)
    by_key: dict[str, list[str]] = {}
    captions: dict[str, Control] = {}
    caption = None
    for control in (control for control in controls if not control.row):
        name, pairs = name_of(control), queries.get(control.id)
        # Links carry the list's present state along. What sets one apart is what it changes.
        key = min(pairs, key=lambda pair: (usual[pair], pair))[0] if pairs else ""
        if listing.has_rows and not control.via and _turns_page(control, controls, key):
            listing.is_paged = True
        elif name in columns and not is_field(control) and list_role(key) != "facet":
            listing.sorts_by_heading = True
        elif pairs is None:
            # A menu that shows the chosen record, such as a version, is no caption for the links after it.
            is_caption = control.popup and control.name and not control.url and name not in here.segments
            caption = control if is_caption else caption
            continue
        elif control.name and list_role(key) == "sort":
            listing.sorts += [name] * (name not in listing.sorts)
        elif control.name and key and list_role(key) != "paging":
            by_key.setdefault(key, []).append(name)
            if caption and key not in captions and caption not in captions.values():
                captions[key] = caption
        listing.told.add(control.id)
    listing.told |= {caption.id for caption in captions.values()}
    for key, names in by_key.items():
        if len(names) > 1 or key in captions:
            title = name_of(captions[key]) if key in captions else spaced(key).capitalize() or "Show"
            listing.filters = [known for known in listing.filters if known.name != title]
            listing.has_links = True
            listing.filters.append(Field(title, choices(without_counts(names)), options=tuple(names)))
