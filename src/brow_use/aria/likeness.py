"""Finds the control that has most likely taken the place of one that is gone."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from math import hypot

from brow_use.model.address import local_part
from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES

_ENOUGH = 0.45
_LEAD = 0.05
_NEAR_PIXELS = 160


def likely_replacement(lost: Control, candidates: Iterable[Control]) -> Control | None:
    """None where nothing is like it, or where two are equally so. Leave out the controls that were there before."""
    ranked = sorted(((likeness(lost, other), other) for other in candidates), key=lambda entry: -entry[0])
    if not ranked or ranked[0][0] < _ENOUGH:
        return None
    (best, found), rivals = ranked[0], (score for score, other in ranked if other.id != ranked[0][1].id)
    return found if best - next(rivals, 0) >= _LEAD else None


def pair_up(lost: Iterable[Control], new: Iterable[Control]) -> list[tuple[Control, Control]]:
    """Each lost control with its replacement, the surest first. No control is used twice."""
    left, right, pairs = list(lost), list(new), []
    while found := [(old, other) for old in left if (other := likely_replacement(old, right))]:
        old, other = max(found, key=lambda pair: likeness(*pair))
        pairs.append((old, other))
        left, right = [c for c in left if c is not old], [c for c in right if c.id != other.id]
    return pairs


def likeness(old: Control, new: Control) -> float:
    """0 for no likeness. It takes a name, or two other signs, to pass for the same control."""
    if (old.role in FIELD_ROLES) != (new.role in FIELD_ROLES) or old.frame != new.frame:
        return 0
    if (old.row is None) != (new.row is None) and old.box:
        return 0
    old_name, new_name = (old.name or old.label).casefold(), (new.name or new.label).casefold()
    ratio = SequenceMatcher(None, old_name, new_name).ratio() if old_name and new_name else 0
    is_extended = ratio > 0 and (old_name in new_name or new_name in old_name)
    leads = bool(old.url and new.url and not old.scripted)
    same_address = leads and local_part(old.url) == local_part(new.url)
    signs = (
        (0.15 if old.role == new.role else -0.1),
        0.5 * max(ratio if ratio >= 0.6 else 0, 0.65 * is_extended),
        0.6 * (bool(old.test_id) and old.test_id == new.test_id),
        0.4 * (bool(old.field_name) and old.field_name == new.field_name),
        0.4 * same_address - 0.3 * (leads and not same_address),
        0.15
        * (bool(old.submits) and (old.form, old.submits, old.input_type) == (new.form, new.submits, new.input_type)),
        0.2 * bool(old.selectors() & new.selectors()),
        0.3 * (old.row is not None and new.row is not None and old.row.column == new.row.column),
        0.2 * _nearness(old, new),
        -0.15 * (old.box is not None and old.region != new.region),
    )
    return max(sum(signs), 0)


def _nearness(old: Control, new: Control) -> float:
    if old.box is None or new.box is None:
        return 0
    # A longer or shorter name moves one edge, and which one depends on how the control is aligned.
    across = min(abs(old.box.x - new.box.x), abs(old.box.x + old.box.width - new.box.x - new.box.width))
    return max(1 - hypot(across, old.box.y - new.box.y) / _NEAR_PIXELS, 0)
