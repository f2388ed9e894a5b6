"""Finds the selects that say how a filter compares, as "contains" and "is less than" do, and hold no value of it."""

from collections.abc import Sequence
from itertools import pairwise

from brow_use.extract.visible import visible_label
from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES
from brow_use.policy.lexicon import Lexicon, words_of

_COMPARISONS = Lexicon(
    en="equal, equals, not equal, exact, contains, starts, ends, begins, like, less than, greater than, is not",
    de="gleich, ungleich, enthält, beginnt, kleiner als, größer als",
    fr="égal, contient, commence, inférieur, supérieur", es="igual, contiene, empieza, menor que, mayor que",
)  # fmt: skip
_SIGNS = frozenset("= == != <> < <= > >= ≠ ≤ ≥".split())


def without_operators(controls: Sequence[Control]) -> list[Control]:
    """Leaves those selects out. The field after one takes its label, if it has none but a placeholder."""
    heirs = {
        field.id: field.model_copy(update={"name": "", "painted": None, "label": visible_label(operator)})
        for operator, field in pairwise(control for control in controls if control.role in FIELD_ROLES)
        if _is_operator(operator) and visible_label(operator) and _lacks_label(field)
    }
    return [heirs.get(control.id, control) for control in controls if not _is_operator(control)]


def _is_operator(control: Control) -> bool:
    said = [option.strip() in _SIGNS or bool(_COMPARISONS.occurs_in(words_of(option))) for option in control.options]
    return sum(said) > max(1, len(said) / 2)


def _lacks_label(field: Control) -> bool:
    return visible_label(field) in ("", field.placeholder)
