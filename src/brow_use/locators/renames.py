"""Guesses which controls were renamed between two runs. The guess is for a report, and nothing may act on it."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from math import hypot

from brow_use.locators.matcher import ENOUGH, evidence, is_other_kind
from brow_use.locators.traits import traits_of
from brow_use.model.control import Control

_LEAD = 0.3
_NEAR_PIXELS = 160


def likely_replacement(lost: Control, candidates: Iterable[Control]) -> Control | None:
    """Returns None where nothing is like it, or two are equally so. Leave out the controls that were there before."""
    scored = [(_likeness(lost, control), control) for control in candidates]
    best, found = max(scored, key=lambda entry: entry[0], default=(0, None))
    if found is None or best < ENOUGH:
        return None
    return None if any(best - score < _LEAD for score, other in scored if other.id != found.id) else found


def pair_up(lost: Iterable[Control], new: Iterable[Control]) -> list[tuple[Control, Control]]:
    """Pairs each lost control with its likely replacement, the surest first. No control is used twice."""
    left, right, pairs = list(lost), list(new), []
    while found := [(old, other) for old in left if (other := likely_replacement(old, right))]:
        old, other = max(found, key=lambda pair: _likeness(*pair))
        pairs.append((old, other))
        left, right = [c for c in left if c is not old], [c for c in right if c.id != other.id]
    return pairs


def _likeness(old: Control, new: Control) -> float:
    """Adds to the evidence the signs that are too weak to act on. What a replay would rule out only counts against."""
    now = traits_of(new)
    # The heading above a control may name a record, and another run shows another one.
    was = traits_of(old).model_copy(update={"section": now.section})
    if is_other_kind(was, now) or old.frame != new.frame or (old.row is None) != (new.row is None):
        return 0
    signs = (
        3 * _spelling(was.name.casefold(), now.name.casefold()),
        1.3 * _nearness(old, new),
        1.4 * bool(old.row and new.row and old.row.column == new.row.column),
        0.5 * (bool(old.submits) and (old.form, old.submits, was.type) == (new.form, new.submits, now.type)),
        3 * (bool(was.submits) and was.submits == now.submits),
        1 * bool(old.selectors() & new.selectors()),
        -2 * (bool(was.url and now.url) and was.url != now.url),
        -1 * (old.region != new.region),
        0.5 if old.role == new.role else -1,
    )
    return evidence(was, now) + sum(signs)


def _spelling(old: str, new: str) -> float:
    if not (old and new):
        return 0
    ratio = SequenceMatcher(None, old, new).ratio()
    return max(ratio if ratio >= 0.6 else 0, 0.65 * (old in new or new in old))


def _nearness(old: Control, new: Control) -> float:
    if old.box is None or new.box is None:
        return 0
    # A longer or shorter name moves one edge, and which one depends on how the control is aligned.
    across = min(abs(old.box.x - new.box.x), abs(old.box.x + old.box.width - new.box.x - new.box.width))
    return max(1 - hypot(across, old.box.y - new.box.y) / _NEAR_PIXELS, 0)
