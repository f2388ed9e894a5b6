"""Describes the lists of a screen: their columns, and the controls that search, filter, sort and page them."""

from dataclasses import dataclass, field

from brow_use.extract.filters import filters_of, search_field
from brow_use.extract.survey import Survey
from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.forms import Field, choices, entry_of
from brow_use.generate.manual.wording import name_of
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import Resource
from brow_use.policy.choices import judge_choice
from brow_use.policy.paging_words import direction_drawn, direction_named
from brow_use.policy.purpose import means_search
from brow_use.text.labels import is_label


@dataclass(frozen=True)
class Bulk:
    """How to act on the rows that are ticked."""

    choice: Control
    button: Control | None


@dataclass
class Listing:
    columns: list[str] = field(default_factory=list)
    search: Control | None = None
    filters: list[tuple[Field, list[Control]]] = field(default_factory=list)
    sorts_by_heading: bool = False
    is_paged: bool = False
    bulk: Bulk | None = None

    @property
    def told(self) -> set[str]:
        """The ids of the controls that it describes."""
        bulk = (self.bulk.choice, self.bulk.button) if self.bulk else ()
        controls = (self.search, *bulk, *(control for _, group in self.filters for control in group))
        return {control.id for control in controls if control}


def listing_of(survey: Survey, screen: Screen, resource: Resource | None, records: set[str]) -> Listing:
    """Describes a screen's list. `resource` is the one whose list it is, if any."""
    controls = [control for control in screen.controls if not (control.shared or control.row)]
    listing = Listing(resource.columns if resource else survey.evidence[screen.id].columns)
    is_bare = not (resource or listing.columns)
    if (not resource and screen.role in ("create", "edit")) or (is_bare and not _only_asks(controls)):
        return Listing()
    by_id = {control.id: control for control in screen.controls}
    if not is_bare:
        listing.search = by_id.get(resource.search) if resource else search_field(survey, screen)
    # A field in another pop-up searches that pop-up's choices.
    if listing.search and not all(key in by_id and means_search(by_id[key].name) for key in listing.search.via):
        listing.search = None
    listing.bulk = _bulk(screen, controls)
    for found in resource.filters if resource else filters_of(survey, screen, listing.search):
        group = [by_id[key] for key in found.control_ids if key in by_id]
        if (
            not group
            or not is_label(found.name)
            or listing.told & set(found.control_ids)
            or _acts_on_rows(group[0], screen)
        ):
            continue
        if group[0].role == "slider":  # It sets a size far more often than it filters.
            continue
        if not listing.search and not found.values and means_search(found.name):
            listing.search = group[0]
        else:
            entry = choices(found.values, records) if found.values else entry_of(group[0])
            listing.filters.append((Field(found.name, entry), group))
    listing.sorts_by_heading = any(not is_field(c) and name_of(c) in listing.columns and _sorts(c) for c in controls)
    listing.is_paged = any(not control.via and _turns_page(control, controls) for control in controls)
    return listing


def _only_asks(controls: list[Control]) -> bool:
    """Tells whether a page with no table has a form that narrows it, as a feed or a search page does, and no other."""
    fields = list(filter(is_field, controls))
    return len(fields) > 1 and all(field.is_lookup and not field.frame for field in fields)


def button_of(field: Control, screen: Screen) -> Control | None:
    """Returns the button that sends a field: the next submit button of its form."""
    following = screen.controls[screen.controls.index(field) :]
    buttons = (c for c in following if c.submits and not is_field(c) and not c.row and c.form == field.form != "")
    return next((button for button in buttons if is_label(name_of(button)) and button.painted != ""), None)


def _acts_on_rows(field: Control, screen: Screen) -> bool:
    """Tells a field such as "Change role to" from a filter. It is sent with the ticked rows, and not by a search."""
    has_ticks = any(c.row and c.role == "checkbox" and c.form == field.form != "" for c in screen.controls)
    button = button_of(field, screen) if has_ticks and is_field(field) else None
    return button is not None and not means_search(name_of(button))


def _bulk(screen: Screen, controls: list[Control]) -> Bulk | None:
    if any(control.row and control.role == "checkbox" for control in screen.controls):
        for control in controls:
            if any(judge_choice(option, control.name).effect for option in control.options):
                return Bulk(control, button_of(control, screen))
    return None


def _sorts(control: Control) -> bool:
    return not control.url or any(list_role(key) == "sort" for key, _ in parse_url(control.url).query)


def _turns_page(control: Control, controls: list[Control]) -> bool:
    name = name_of(control)
    is_in_query = any(list_role(key) == "paging" for key, _ in parse_url(control.url).query)
    if name.isdigit():
        return is_in_query
    if direction_named(name) == "previous" and not (is_in_query or control.shapes_view):
        # In many languages the word is also that of a Back button.
        return any(direction_named(name_of(other)) == "next" for other in controls)
    return bool(direction_named(name) or direction_drawn(name))
