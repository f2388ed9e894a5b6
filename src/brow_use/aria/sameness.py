"""Whether a control on today's page is the one that a playbook was recorded with. It would rather miss than err."""

import re
from collections.abc import Iterable

from pydantic import ConfigDict

from brow_use.model.address import local_part
from brow_use.model.control import Control
from brow_use.model.record import Record
from brow_use.model.tree import FIELD_ROLES

_WORD = re.compile(r"[^\W_]+")
_TICKED = frozenset({"checkbox", "radio", "switch"})
_FILLERS = frozenset("a an the your my this now here please go to new".split())
_REVERSALS = frozenset("no not don never without undo stop cancel clear reset hide all none nicht kein ne pas".split())
_ENOUGH, _LEAD = 3, 1


class Traits(Record):
    """What is recorded about an element."""

    model_config = ConfigDict(extra="forbid")

    role: str
    name: str = ""
    placeholder: str = ""
    test_id: str = ""
    field: str = ""
    """Its `name` attribute."""
    type: str = ""
    url: str = ""
    css: list[str] = []
    """Selectors by id or by a data attribute that found it alone."""
    submits: str = ""
    """The form that it sends."""
    section: str = ""
    row: str = ""
    others: list[str] = []
    """The names of like controls beside it, none of which is it."""


def family_of(role: str) -> str:
    """A link may become a button, and a text field a search box; a field never becomes a button."""
    return "tick" if role in _TICKED else "field" if role in FIELD_ROLES else "press"


def traits_of(control: Control, others: Iterable[str] = ()) -> Traits:
    alone = [loc.queries[0] for loc in control.locators if loc.matches == 1 and len(loc.queries) == 1]
    return Traits(
        role=control.role,
        name=control.name or control.label or control.hint,
        placeholder=control.placeholder,
        test_id=control.test_id,
        field=control.field_name,
        type=control.input_type if control.input_type != "text" else "",
        url=local_part(control.url) if control.url.startswith("http") and not control.scripted else "",
        css=[q.value for q in alone if q.by == "css" and re.fullmatch(r"#\S+|\[data-.*\]", q.value)],
        submits=control.form if control.submits and control.role == "button" else "",
        section=control.section,
        row=control.row.key if control.row else "",
        others=list(others),
    )


def the_same(was: Traits, candidates: Iterable[Control]) -> Control | None:
    """The one control that is clearly it."""
    ranked = sorted(((_evidence(was, traits_of(c)), c) for c in candidates), key=lambda entry: -entry[0])
    if not ranked or ranked[0][0] < _ENOUGH:
        return None
    (best, found), *rest = ranked
    # Two links to one address do the same.
    rivals = [score for score, other in rest if not (was.url and other.url == found.url)]
    return found if not rivals or best - rivals[0] >= _LEAD else None


def _evidence(was: Traits, now: Traits) -> float:
    if _is_another(was, now):
        return 0
    old, new = _words(was.name), _words(now.name)
    is_field = family_of(was.role) != "press"
    keeps_name = bool(old) and old == new
    # "Export" may become "Export data". "Name" does not become "Last name": that is another field.
    is_reworded = bool(old and new) and not is_field and (old < new or new < old) and len(old ^ new) <= 2
    signs = (
        4 * keeps_name,
        3 * (is_reworded and not (old ^ new) & _REVERSALS and not was.row),
        4 * (bool(was.test_id) and was.test_id == now.test_id),
        3 * bool(set(was.css) & set(now.css)),
        # The radios of a group and the buttons of a form share one field name.
        3 * (bool(was.field) and was.field == now.field and is_field and was.role != "radio" and "[]" not in was.field),
        3 * (bool(was.url) and was.url == now.url),
        3 * (bool(was.placeholder) and was.placeholder == now.placeholder and not was.placeholder[0].isdigit()),
        3 * (bool(was.submits) and was.submits == now.submits and not old & new and not new & _REVERSALS),
        1 * (was.section == now.section),
        0.5 * (was.role == now.role),
    )
    return sum(signs)


def _is_another(was: Traits, now: Traits) -> bool:
    if family_of(was.role) != family_of(now.role) or (was.type == "password") != (now.type == "password"):
        return True
    if was.row != now.row and (was.row or _words(was.name) != _words(now.name) or was.url != now.url):
        return True
    is_marked = bool(set(was.css) & set(now.css) or (was.test_id and was.test_id == now.test_id))
    if was.name in was.others and was.section != now.section and not (is_marked and was.css):
        return True
    if now.name != was.name and now.name in was.others and not (was.url and was.url == now.url):
        return True
    if was.test_id and now.test_id and was.test_id != now.test_id:
        return True
    differs = (was.url and now.url and was.url != now.url) or (was.field and now.field and was.field != now.field)
    return bool(differs) and not is_marked and _words(was.name) != _words(now.name)


def _words(name: str) -> frozenset[str]:
    words = frozenset(_WORD.findall(re.sub(r"\(\d+\)|(?<=\be)-", "", name.casefold())))
    return words - _FILLERS or words
