"""The facts by which a control is known again."""

import re
from collections.abc import Iterable

from pydantic import ConfigDict

from brow_use.model.address import local_part
from brow_use.model.control import Control
from brow_use.model.record import Record
from brow_use.model.step import PageState
from brow_use.model.tree import FIELD_ROLES
from brow_use.text.numbers import count_pattern, marked_count

_MOST_NEIGHBOURS = 30
_TICKED = frozenset({"checkbox", "radio", "switch"})


class Traits(Record):
    """A playbook stores these facts about a step's element as `was`."""

    model_config = ConfigDict(extra="forbid")

    role: str
    name: str = ""
    count: str = ""
    """The number in its name that is a count, and so may vary. Any other number tells which record it is."""
    placeholder: str = ""
    test_id: str = ""
    field: str = ""
    """Its `name` attribute."""
    choice: str = ""
    """The value that a checkbox or a radio button sends."""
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
    twin: bool = False
    """Another control in its section had the same name, so the name alone does not find it."""


def family_of(role: str) -> str:
    """Returns the group of roles within which a control may change: a link may become a button, but no field."""
    return "tick" if role in _TICKED else "field" if role in FIELD_ROLES else "press"


def traits_of(control: Control, others: Iterable[str] = ()) -> Traits:
    alone = [loc.queries[0] for loc in control.locators if loc.matches == 1 and len(loc.queries) == 1]
    return Traits(
        role=control.role,
        name=control.name or control.label or control.hint,
        count=_count_of(control),
        placeholder=control.placeholder,
        test_id=control.test_id,
        field=control.field_name,
        choice=control.choice,
        type=control.input_type if control.input_type != "text" else "",
        url=local_part(control.url) if control.url.startswith("http") and not control.scripted else "",
        css=[q.value for q in alone if q.by == "css" and re.fullmatch(r"#\S+|\[data-.*\]", q.value)],
        submits=control.form if control.submits and control.role == "button" else "",
        section=control.section,
        row=control.row.key if control.row else "",
        others=list(others),
    )


def recorded_traits(control: Control, page: PageState | None) -> Traits:
    """Returns the control's traits, with the controls of its page that might be taken for it, were it gone."""
    if page is None or control.row:
        return traits_of(control)
    traits = traits_of(control, _neighbours_of(control, page))
    alike = (other for other in page.controls if (other.role, other.section) == (control.role, control.section))
    twins = (traits_of(other) for other in alike if other.ref != control.ref and other.name == control.name)
    traits.twin = any(twin.name == traits.name and not (twin.url and twin.url == traits.url) for twin in twins)
    return traits


def name_pattern(traits: Traits) -> str:
    """Returns a regular expression that finds the name with any count, and with its other numbers as they are."""
    return count_pattern(traits.name, traits.count)


def _count_of(control: Control) -> str:
    count = control.badge or marked_count(control.name)
    numbers = re.findall(r"\d[\d.,]*\d|\d", control.name)
    url = local_part(control.url) if control.url.startswith("http") and not control.scripted else ""
    # An entry of the navigation that leads to no record has no record's number in its name.
    if not count and len(numbers) == 1 and control.among_places and url and not re.search("[1-9]", url):
        count = numbers[0]
    is_identity = len(count) > 1 and count in re.findall(r"\d+", url)
    return count if count in numbers and not is_identity and count != control.name.strip() else ""


def _neighbours_of(control: Control, page: PageState) -> tuple[str, ...]:
    """Names the controls of its kind that share a word with it, and then the nearest. A twin gives its own name."""
    family, words = family_of(control.role), set(control.name.casefold().split())
    nodes = [node for node in page.tree.walk() if node.is_control and family_of(node.role) == family]
    own = next((index for index, node in enumerate(nodes) if node.ref == control.ref), None)
    ranked = sorted(
        (not words & set(node.name.casefold().split()), abs(index - (own or 0)), node.name[:80])
        for index, node in enumerate(nodes)
        if index != own and (own is not None or node.name != control.name)
        # A link is known by its URL, so only a like name could mislead.
        if "link" not in (node.role, control.role) or control.scripted or words & set(node.name.casefold().split())
    )
    return tuple(dict.fromkeys(name for *_, name in ranked))[:_MOST_NEIGHBOURS]
