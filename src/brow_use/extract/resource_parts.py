"""Finds a list's search field and filters, and the fields of a resource's forms."""

import re
from collections import defaultdict

from brow_use.extract.survey import form_fields
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter, FormField
from brow_use.model.tree import FIELD_ROLES
from brow_use.text.labels import has_letters, label, one_line
from brow_use.text.language import capitalized
from brow_use.text.numbers import without_counts

_MOST_VALUES = 50


def search_field(screen: Screen) -> Control | None:
    """Returns the field that searches this list, and not the one that searches the menu or the whole app."""
    fields = [c for c in _view_controls(screen) if c.role in ("searchbox", "textbox") or c.input_type == "search"]

    def certainty(field: Control) -> float:
        is_marked = field.role == "searchbox" or list_role(field.field_name) == "search" or "search" in field.hint
        is_alone = len(fields) == 1 and field.input_type in ("", "text") and not field.required
        is_other = list_role(field.field_name) in ("paging", "time") or (field.required and not is_marked)
        return (
            2 * is_marked
            + is_alone
            + bool(field.placeholder)
            - 0.5 * field.shared
            - 0.4 * bool(field.via)
            - 4 * is_other
        )

    best = max(fields, key=certainty, default=None)
    return best if best and certainty(best) > 0 else None


def filters_of(screen: Screen, search: Control | None) -> list[Filter]:
    groups: dict[str, list[Control]] = defaultdict(list)
    for control in _view_controls(screen):
        is_choice = control.role in FIELD_ROLES - {"textbox", "searchbox"} or control.input_type == "date"
        if control is not search and not control.shared and (is_choice or control.is_lookup) and _narrows(control):
            groups[_group_of(control)].append(control)
    fields = [
        Filter(name=_name(group), control_ids=[c.id for c in group], values=_options(group))
        for group in groups.values()
    ]
    return [found for found in (*fields, *_link_filters(screen)) if has_letters(found.name)]


def fields_of(screens: list[Screen]) -> list[FormField]:
    """Joins the fields of a resource's forms and their tabs by their labels, in the order of the first form."""
    fields: dict[tuple[str, int], FormField] = {}
    for screen in screens:
        groups: dict[str, list[Control]] = defaultdict(list)
        for control in form_fields(screen):
            groups[_group_of(control)].append(control)
        names: list[str] = []
        for group in groups.values():
            if not has_letters(name := _name(group)):
                continue
            names.append(name.casefold())
            field = fields.setdefault((names[-1], names.count(names[-1])), FormField(name=name, control_ids={}))
            field.control_ids[screen.id] = [control.id for control in group]
            field.required = field.required or any(map(_is_required, group))
            field.options = field.options or _options(group)
            field.help = field.help or _help(group[0], name)
    return list(fields.values())


def _view_controls(screen: Screen) -> list[Control]:
    """Returns the controls around a list that may choose its rows. Those of a form that saves something do not."""
    return [
        control
        for control in screen.controls
        if not control.row and control.submits != "post" and control.role in FIELD_ROLES
        if not (control.shared and control.region in ("banner", "navigation", "complementary", "contentinfo"))
    ]


def _narrows(control: Control) -> bool:
    """Tells a filter from a pager, a sort order, a choice of action and the checkbox that selects all rows."""
    if list_role(control.field_name) in ("sort", "paging") or re.fullmatch(r"action\d?", control.field_name):
        return False
    if control.options and not any(map(has_letters, control.options)):
        return False
    is_unsent = control.role in ("checkbox", "radio") and not (control.field_name and control.is_lookup)
    return not is_unsent and (
        control.is_lookup or control.shapes_view or bool(control.options or control.label or control.name)
    )


def _link_filters(screen: Screen) -> list[Filter]:
    """Groups the links to the same list by the one parameter that they set."""
    here = parse_url(screen.url)
    groups: dict[str, dict[str, Control]] = defaultdict(dict)
    captions: dict[str, str] = {}
    caption = ""
    for control in screen.controls:
        if not control.url:
            is_toggle = bool({"expanded", "collapsed"} & set(control.states)) or control.popup
            caption = visible_label(control) if is_toggle else ""
            continue
        there = parse_url(control.url)
        added = [
            (key, value)
            for key, value in there.query - here.query
            if value and list_role(key) not in ("sort", "paging")
        ]
        is_own = not control.shared and not (control.row and control.row.column) and not control.commands
        if is_own and (there.segments, there.view) == (here.segments, here.view) and len(added) == 1:
            groups[added[0][0]].setdefault(added[0][1], control)
            captions.setdefault(added[0][0], caption if caption not in captions.values() else "")
    return [
        Filter(
            name=captions[key] or capitalized(" ".join(re.findall(r"[^\W_]+", key.partition("__")[0]))),
            control_ids=[control.id for control in links.values()],
            values=without_counts([visible_label(control) for control in links.values()]),
        )
        for key, links in groups.items()
        if len(links) > 1
    ]


def _group_of(control: Control) -> str:
    """Returns a key that the choices of one group share."""
    if control.role == "radio" or (control.role == "checkbox" and control.field_name):
        return f"{control.role} {control.field_name or control.section}"
    return control.id


def _name(group: list[Control]) -> str:
    first = group[0]
    return label(first.section) if len(group) > 1 else visible_label(first)


def _options(group: list[Control]) -> list[str]:
    names = [visible_label(control) for control in group] if len(group) > 1 else group[0].options
    return [name for name in names if re.search(r"\w", name)][:_MOST_VALUES]


def _is_required(control: Control) -> bool:
    return control.required or control.starred or "*" in f"{control.name}{control.painted or ''}"


def _help(control: Control, name: str) -> str:
    """Returns the field's help text, or else the lines of its label after the first."""
    rest = " ".join((control.painted or "").splitlines()[1:])
    text = one_line(control.help or (rest if len(rest.split()) > 2 else ""))
    return "" if label(text).casefold() == name.casefold() else text
