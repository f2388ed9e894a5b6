"""How a page was reached. A menu or a link of its own may show that a page is a screen, whatever its URL and shape."""

from collections.abc import Sequence
from dataclasses import dataclass

from brow_use.identity.shape import PageShape, general
from brow_use.identity.urls import is_id
from brow_use.model.control import Control
from brow_use.text.language import is_same_phrase, mentions


@dataclass(frozen=True)
class Arrival:
    """The use of a control."""

    label: str
    is_entry: bool
    source: str
    """The screen that it was used on."""
    target: str
    """The link's URL, or the entry's place in its menu."""
    in_row: bool = False
    is_button: bool = False
    """Whether it is neither a link nor an entry, and so does not name the place that it leads to."""


@dataclass(frozen=True)
class Sighting:
    """What a page was called when it was reached."""

    arrival: Arrival | None
    """None if the way says nothing of the page, as a button or the link in a row of data does not."""
    title: str
    shape: PageShape
    listed_in: str = ""
    """The heading of the list whose row led to it."""
    opened_by: str = ""
    """The label of the control that opened it, if it is a dialog."""

    @property
    def is_by_entry(self) -> bool:
        return self.arrival is not None and self.arrival.is_entry

    @property
    def controls(self) -> frozenset[str]:
        """The features of its shape, without the headings."""
        return frozenset(feature for feature in self.shape.features if not feature.startswith("heading "))

    def is_called_after(self, name: str) -> bool:
        return bool(name) and mentions(f"{self.shape.heading} {self.title}", name)

    def is_called_like(self, other: "Sighting") -> bool:
        """Compares titles and headings. Where only one page has a heading, that may be a message: "No results"."""
        if general(self.title) != general(other.title):
            return False
        if bool(self.shape.heading) == bool(other.shape.heading):
            return self.shape.heading == other.shape.heading
        headed = self if self.shape.heading else other
        return headed.arrival is not None and not mentions(headed.shape.heading, headed.arrival.label)


def arrival_by(control: Control | None, source: str | None) -> Arrival | None:
    if control is None or control.shapes_view or control.in_breadcrumb:
        return None
    is_button = not (control.is_menu_entry or (control.url and not control.scripted))
    target = control.trail or control.url or control.id
    return Arrival(control.name, control.is_menu_entry, source or "", target, control.row is not None, is_button)


def are_other_entries(one: Sighting, other: Sighting) -> bool:
    """Tells whether two entries of the navigation led to pages with different headings or titles."""
    a, b = one.arrival, other.arrival
    if not (a and b and a.is_entry and b.is_entry) or a.target == b.target or one.shape.dialog:
        return False
    # One screen may show two records, each with its own "New message".
    are_namesakes = a.source == b.source and _without_ids(a.target) != _without_ids(b.target)
    return (general(a.label) != general(b.label) or are_namesakes) and not one.is_called_like(other)


def _without_ids(target: str) -> list[str]:
    return [part for part in target.split("/") if not is_id(part)]


def are_other_kinds(one: Sighting, other: Sighting) -> bool:
    """Tells whether the records of two lists are each called after their own, as "Edit page" and "Edit post" are."""
    if not (one.is_called_after(one.listed_in) and other.is_called_after(other.listed_in)):
        return False
    return not one.is_called_after(other.listed_in) and not other.is_called_after(one.listed_in)


def are_twins(new: Sighting, known: Sighting) -> bool:
    """Tells whether a page that no menu led to has the name, the tabs and the controls of a known one."""
    is_alike = new.controls == known.controls and new.shape.tabs == known.shape.tabs and new.is_called_like(known)
    return is_alike and not (new.is_by_entry or new.shape.dialog or known.shape.dialog)


def are_neighbours(one: Sighting, other: Sighting) -> bool:
    """Tells whether two links of one screen led to the pages. Links on the pages of two records may well differ."""
    a, b = one.arrival, other.arrival
    return bool(a and b and a.source == b.source and a.label != b.label)


def is_other_place(new: Sighting, known: Sighting) -> bool:
    """Tells two pages apart that have like URLs and are no records of a list: by their controls or their names."""
    own, other = new.controls, known.controls
    if new.shape.dialog or new.listed_in:
        return False
    if new.arrival is None:
        return len(own - other) > 1 and not new.is_called_like(known)
    if own - other and other - own:
        return True
    return not new.is_called_like(known) and (own != other or not (new.shape.features or known.shape.features))


def is_own_page(new: Sighting, values: Sequence[str]) -> bool:
    """Tells whether a page is headed by its link's label, which the values in its URL do not spell.

    A record's URL has its id or its name. A third word for it was given by the app's authors, as to a report.
    """
    heading = new.shape.heading
    if new.arrival is None or new.shape.dialog or not is_same_phrase(heading, new.arrival.label):
        return False
    return bool(values) and not any(is_id(value) or is_same_phrase(heading, value) for value in values)
