"""Decides from their shapes whether two pages with like URLs are one screen."""

from enum import Enum, auto

from brow_use.identity.shape import PageShape, likeness, overlap, same_layer
from brow_use.identity.urls import ParsedUrl

ALIKE = 0.75
"""The likeness at which pages with different URLs may be one screen."""
_APART, _TOGETHER = 0.35, 0.5
"""The overlap below which pages with one pattern are two screens, and from which they are one."""
_NEARLY_ALL = 0.9
ENOUGH_FEATURES = 3


class ShapeMatch(Enum):
    SAME = auto()
    OTHER = auto()
    TIE = auto()


def is_default_view(place: ParsedUrl, shape: PageShape, known_place: ParsedUrl, known: PageShape) -> bool:
    """Tells whether a URL with a view such as `?tab=overview` shows the same as the URL without it."""
    is_same_path = (place.origin, place.segments) == (known_place.origin, known_place.segments)
    if not is_same_path or bool(place.view) == bool(known_place.view):
        return False
    is_telling = len(shape.features) >= ENOUGH_FEATURES and likeness(shape, known) >= _NEARLY_ALL
    return is_telling and shape.heading == known.heading


def is_same_dialog(one: PageShape, other: PageShape) -> bool:
    """Tells whether two dialogs are one. "Edit Anna" and "Edit Ben" are, while "Add user" and "Edit user" are not."""
    if one.heading == other.heading:
        return bool(one.heading) or overlap(one, other) >= _TOGETHER
    return one.heading.split()[:1] == other.heading.split()[:1] and likeness(one, other) >= ALIKE


def _is_emptied(shape: PageShape, full: PageShape) -> bool:
    """Tells whether a list has lost its table and gained no form, as it does when a filter finds nothing.

    A filter bar gains fields for the filter that is set, but keeps its others, and needs no further button.
    """

    def of_kind(kind: str, features: frozenset[str]) -> frozenset[str]:
        return frozenset(feature for feature in features if feature.startswith(f"{kind} "))

    columns = of_kind("column", full.features)
    if not columns or of_kind("column", shape.features):
        return False
    tools, gained = full.features - columns, shape.features - full.features
    kept, buttons = tools & shape.features, of_kind("button", gained)
    if len(gained - buttons) > 1:
        return not buttons and len(of_kind("field", kept)) >= ENOUGH_FEATURES and 2 * len(kept) > len(tools)
    return bool(kept) or not (tools and buttons and of_kind("field", gained))


def _is_filtered(shape: PageShape, known: PageShape) -> bool:
    """Tells whether two answers at one path are one list. An empty one may lack its heading, which counts the rows."""
    if shape.heading != known.heading and shape.heading and known.heading:
        return False
    is_contained = overlap(shape, known) >= _NEARLY_ALL and len(shape.features & known.features) >= ENOUGH_FEATURES
    return (is_contained and shape.heading == known.heading) or _is_emptied(shape, known) or _is_emptied(known, shape)


def compare_shapes(place: ParsedUrl, shape: PageShape, known_place: ParsedUrl, known: PageShape) -> ShapeMatch:
    """Decides whether two pages with one URL pattern are the same screen."""
    if not same_layer(shape, known):
        return ShapeMatch.OTHER
    if shape.dialog:
        return ShapeMatch.SAME if is_same_dialog(shape, known) else ShapeMatch.OTHER
    gained, lost = shape.features - known.features, known.features - shape.features
    other_heading = shape.heading != known.heading
    other_question = place.segments == known_place.segments and place.keys != known_place.keys
    if place == known_place:
        # A side panel that folds away may take the first heading with it, and leave a button to bring it back.
        is_promoted = f"heading {shape.heading}" in lost or f"heading {known.heading}" in gained
        is_folded = not shape.heading and len(gained) == 1 and min(gained).startswith("button ")
        has_enough = overlap(shape, known) >= _TOGETHER and len(shape.features & known.features) > ENOUGH_FEATURES
        if (is_promoted or is_folded) and has_enough:
            return ShapeMatch.SAME
        # With no URL to go by, what was replaced tells: a menu that opens only adds.
        if other_heading and (
            (gained and lost and likeness(shape, known) < ALIKE)
            or len(shape.features & known.features) < ENOUGH_FEATURES
        ):
            return ShapeMatch.OTHER if gained or lost or not shape.features else ShapeMatch.TIE
        if len(gained) > 1 and len(lost) > 1 and likeness(shape, known) < _TOGETHER:
            return ShapeMatch.OTHER
    elif other_question and _is_filtered(shape, known):
        return ShapeMatch.SAME
    elif other_question and gained and lost and likeness(shape, known) < _TOGETHER:
        return ShapeMatch.OTHER
    elif other_heading and bool(shape.features) != bool(known.features) and place.segments == known_place.segments:
        return ShapeMatch.OTHER  # A page with no controls is no emptier view of one that is called differently.
    shared = overlap(shape, known)
    if shared >= _TOGETHER:
        return ShapeMatch.SAME
    return ShapeMatch.OTHER if shared < _APART else ShapeMatch.TIE
