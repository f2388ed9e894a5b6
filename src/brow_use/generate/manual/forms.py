"""Describes a screen's fields as the rows of a table."""

import re
from dataclasses import dataclass, replace

from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.markdown import escape, series
from brow_use.generate.manual.wording import name_of, spaced
from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.text.labels import HIDDEN, is_label, label

_CHOICES_SHOWN = 12
_LONGEST_NAME = 50
_PROMPT = re.compile(r"^[-–—\s]*$|^-+ .* -+$|^(choose|select|pick|please)\b", re.IGNORECASE)
_SENDS = re.compile(r"save|create|submit|send|apply|confirm|ok", re.IGNORECASE)
_ENTRIES = {
    "date": "A date",
    "datetime-local": "A date and a time",
    "time": "A time",
    "month": "A month",
    "week": "A week",
    "email": "An email address",
    "password": "A password",
    "tel": "A phone number",
    "url": "A web address",
    "number": "A number",
    "range": "A value on a scale",
    "color": "A colour",
    "file": "A file",
    "textarea": "Text, on several lines",
    "search": "Words to look for",
}
_BY_ROLE = {
    "checkbox": "On or off",
    "switch": "On or off",
    "radio": "On or off",
    "spinbutton": "A number",
    "slider": "A value on a scale",
    "searchbox": "Words to look for",
    "combobox": "A choice from the list",
    "listbox": "A choice from the list",
}


@dataclass(frozen=True)
class Field:
    name: str
    entry: str
    """What to enter, in Markdown."""
    required: bool = False
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Form:
    title: str
    fields: list[Field]
    buttons: list[str]
    span: frozenset[str]
    """The ids of all controls from the form's first field to its last button, such as a date's calendar."""


def as_shown(controls: list[Control], page: PageState) -> list[Control]:
    """Drops the fields that no user sees, and names those that the markup leaves unnamed."""
    refs = {control.id: control.ref for control in reversed(page.controls)}
    nodes = {node.ref: (node, parent) for parent in page.tree.walk() for node in parent.elements() if node.ref}
    shown = []
    for control in controls:
        node, parent = nodes.get(refs.get(control.id, ""), (None, None))
        if node and parent and is_field(control):
            if "disabled" in control.states and not control.form:
                continue
            if control.role == "textbox" and node.unlisted:
                continue
            if control.role == "combobox" and not control.options:
                control = control.model_copy(update={"name": _caption(control, node, parent)})
        shown.append(control)
    return shown


def forms_of(controls: list[Control]) -> list[Form]:
    """Groups fields into forms. A field outside any `<form>` joins the one around it, and the rest count as one."""
    by_form: dict[str, list[Control]] = {}
    for index, control in enumerate(controls):
        after = next((other for other in controls[index:] if other.form), None)
        before = next((other.form for other in reversed(controls[:index]) if other.form), "")
        is_near = after is not None and (
            is_field(after) or after.form == before or after in controls[index : index + 2]
        )
        joins = after is not None and is_near and is_field(control) and after.section == control.section
        by_form.setdefault(after.form if after and joins else control.form, []).append(control)
    forms = []
    for key, members in by_form.items():
        if fields := fields_of(members):
            buttons = [c for c in members if not is_field(c) and c.name and (c.submits or _SENDS.fullmatch(c.name))]
            first = next(control for control in members if is_field(control))
            span = controls[controls.index(first) : controls.index(buttons[-1]) + 1] if key and buttons else []
            title = label(first.section)
            names = list(dict.fromkeys(map(name_of, buttons)))
            forms.append(
                Form(
                    title if is_label(title) else "",
                    fields,
                    names,
                    frozenset(control.id for control in span),
                )
            )
    return forms


def fields_of(controls: list[Control]) -> list[Field]:
    fields: list[Field] = []
    inputs = list(filter(is_field, controls))
    for control in inputs:
        peers = [c for c in inputs if c.role == control.role == "radio" and _radio_group(c) == _radio_group(control)]
        name = _short(control)
        if len(peers) > 1:
            alone = all(c in peers for c in inputs if c.section == control.section)
            words = spaced(control.field_name).capitalize()
            name = label(control.section) if alone or not words else words
            field = Field(name or "Choice", choices([name_of(peer) for peer in peers]), any(c.required for c in peers))
        else:
            if name and control.section and any(_short(c) == name and c.section != control.section for c in inputs):
                name = f"{label(control.section)}: {name}"
            elif name and (owner := _owner(control, [c for c in inputs if _short(c) == name])):
                name = f"{owner}: {name}"
            field = Field(name, _entry(control), control.required, control.options)
        if re.search(r"[^\W_]", field.name) and field not in fields:
            fields.append(field)
    return fields


def _owner(control: Control, namesakes: list[Control]) -> str:
    """Returns words that tell a field from others of its label, such as "Last login" from `last_login_0`."""
    words = {c.field_name: " ".join(re.findall(r"[^\W\d_]{2,}", spaced(c.field_name))) for c in namesakes}
    return words[control.field_name].capitalize() if len(set(words.values())) == len(namesakes) > 1 else ""


def _caption(control: Control, node: Node, parent: Node) -> str:
    """Returns the name of a scripted drop-down: the words before it, or else those on it."""
    position = next(index for index, child in enumerate(parent.children) if child is node)
    before = parent.children[position - 1] if position else ""
    words = before if isinstance(before, str) else "" if any(n.ref for n in before.walk()) else before.text()
    candidates = (control.name.partition(", ")[0], words, node.value or "", node.text())
    return next(
        (text for text in map(label, candidates) if 0 < len(text) <= 40 and len(text.split()) <= 4), control.name
    )


def _short(control: Control) -> str:
    """Returns a field's name, without the help text that its label may run on into."""
    name = name_of(control)
    if len(name) <= _LONGEST_NAME:
        return name
    start = re.split(r"(?<=[a-z])[.,]? (?=[A-Z][a-z]+ [a-z])|\. |, (?![^(]*\))", name, maxsplit=1)[0]
    return start if len(start) <= _LONGEST_NAME else label(control.placeholder) or start


def choices(options: list[str] | tuple[str, ...]) -> str:
    """Words the options as `One of: a, b or c`. A placeholder such as "Choose…" is left out."""
    real = [o for i, o in enumerate(options) if o.strip() and HIDDEN not in o and not (i == 0 and _PROMPT.search(o))]
    shown = [escape(option, 60) for option in dict.fromkeys(real)]
    if len(shown) < 2:
        return _BY_ROLE["combobox"] + "".join(f": {only}" for only in shown)
    return "One of: " + series(shown, "or", _CHOICES_SHOWN if len(shown) <= 2 * _CHOICES_SHOWN else 3)


def without_records(field: Field, records: set[str]) -> Field:
    """Replaces options that are the app's records by one example, since the reader will have other records."""
    example = next((option for option in field.options if option in records), None)
    if example is None or not field.entry.startswith("One of"):
        return field
    return replace(field, entry=f"{_BY_ROLE['combobox']}, such as {escape(example, 60)}")


def _radio_group(control: Control) -> str:
    return control.field_name or control.section


def _entry(control: Control) -> str:
    if {"readonly", "disabled"} & set(control.states):
        return "Cannot be changed here"
    if control.options:
        return choices(control.options)
    entry = _ENTRIES.get(control.input_type) or _BY_ROLE.get(control.role, "Text")
    hint = label(control.placeholder)
    return f"{entry} (“{escape(hint, 80)}”)" if hint and hint != _short(control) else entry
