"""A screen's fields, as the rows of a table."""

import re
from dataclasses import dataclass

from brow_use.generate.manual.markdown import escape, series
from brow_use.generate.manual.privacy import HIDDEN
from brow_use.generate.manual.wording import label, name_of
from brow_use.model.control import Control
from brow_use.model.tree import FIELD_ROLES

_CHOICES_SHOWN = 12
_PROMPT = re.compile(r"^[-–—\s]*$|^-+ .* -+$|^(choose|select|pick|please)\b", re.IGNORECASE)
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
    """What to put in, in Markdown."""
    required: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    fields: list[Field]
    buttons: list[str]


def is_field(control: Control) -> bool:
    return control.role in FIELD_ROLES or control.input_type == "file"


def forms_of(controls: list[Control]) -> list[Form]:
    """Fields that are in no form of the markup's count as one."""
    by_form: dict[str, list[Control]] = {}
    for control in controls:
        by_form.setdefault(control.form, []).append(control)
    forms = []
    for members in by_form.values():
        if fields := fields_of(members):
            buttons = [name_of(c) for c in members if c.submits and not is_field(c) and c.name]
            title = label(next(c.section for c in members if is_field(c)))
            forms.append(Form(title, fields, list(dict.fromkeys(buttons))))
    return forms


def fields_of(controls: list[Control]) -> list[Field]:
    fields: list[Field] = []
    for control in filter(is_field, controls):
        if control.role == "radio":
            peers = [c for c in controls if c.role == "radio" and _radio_group(c) == _radio_group(control)]
            alone = all(c in peers for c in controls if is_field(c) and c.section == control.section)
            words = " ".join(re.findall(r"[^\W_]+", control.field_name)).capitalize()
            name = label(control.section) if alone or not words else words
            field = Field(name or "Choice", choices([name_of(peer) for peer in peers]), any(c.required for c in peers))
        else:
            field = Field(name_of(control), _entry(control), control.required)
        if field.name and field not in fields:
            fields.append(field)
    return fields


def choices(options: list[str] | tuple[str, ...]) -> str:
    """`One of: a, b or c`. The entry that only asks for a choice is left out."""
    real = [o for i, o in enumerate(options) if o.strip() and HIDDEN not in o and not (i == 0 and _PROMPT.search(o))]
    shown = [escape(option, 60) for option in dict.fromkeys(real)]
    if len(shown) < 2:
        return shown[0] if shown else _BY_ROLE["combobox"]
    return "One of: " + series(shown, "or", _CHOICES_SHOWN if len(shown) <= 2 * _CHOICES_SHOWN else 3)


def _radio_group(control: Control) -> str:
    return control.field_name or control.section


def _entry(control: Control) -> str:
    if {"readonly", "disabled"} & set(control.states):
        return "Cannot be changed here"
    if control.options:
        return choices(control.options)
    entry = _ENTRIES.get(control.input_type) or _BY_ROLE.get(control.role, "Text")
    hint = label(control.placeholder)
    return f"{entry} (“{escape(hint, 80)}”)" if hint and hint != name_of(control) else entry
