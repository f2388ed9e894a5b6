"""Describes a screen's fields as the rows of a table."""

import re
from collections import Counter
from dataclasses import dataclass

from brow_use.extract.forms import fields_of
from brow_use.extract.routes import BACK
from brow_use.extract.survey import Survey
from brow_use.generate.inventory.part import is_field
from brow_use.generate.manual.markdown import closed_up, escape, series
from brow_use.generate.manual.wording import name_of, opener_name, spaced
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import FormField
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from brow_use.policy.meaning import judge_control
from brow_use.policy.purpose import means_search, means_sign_in
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SAVE
from brow_use.text.labels import HIDDEN, data_kind, is_label, label, may_hold_data, without_help

_CHOICES_SHOWN = 12
_SHORTEST_HELP, _LONGEST_HELP = 10, 400
_PROMPT = re.compile(r"^[-–—\s]*$|^[-–—]+ .* [-–—]+$|^(choose|select|pick|please)\b", re.IGNORECASE)
CHOICE = "A choice from the list"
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
}
_BY_ROLE = {
    "checkbox": "On or off",
    "switch": "On or off",
    "radio": "On or off",
    "spinbutton": "A number",
    "slider": "A value on a scale",
    "combobox": CHOICE,
    "listbox": CHOICE,
}


@dataclass(frozen=True)
class Field:
    name: str
    entry: str
    """What to enter, in Markdown."""
    required: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    fields: list[Field]
    buttons: list[Control]
    """Those that send it, the usual one first."""
    span: frozenset[str]
    """The ids of all controls from its first field to its last."""
    opener: str = ""
    """The label of the control that brings it out."""


def forms_of(survey: Survey, screen: Screen, controls: list[Control], page: PageState, records: set[str]) -> list[Form]:
    """Groups the fields among `controls` into forms. `records` are names that the reader's app will not have."""
    controls = _as_shown(controls, page)
    by_id = {control.id: control for control in controls}
    groups: dict[tuple[str, ...], list[tuple[FormField, Control]]] = {}
    for field in fields_of(survey, [screen.model_copy(update={"controls": controls})]):
        control = by_id[field.control_ids[screen.id][0]]
        # A panel with a button of its own is a form of its own.
        panel = control.via if any(c.role == "button" and c.submits and c.via == control.via for c in controls) else []
        groups.setdefault((_form_of(control, controls), *panel), []).append((field, control))
    forms = []
    for (key, *panel), members in groups.items():
        title = label(members[0][1].section)
        rows = [_row(name, *member, records) for name, member in zip(_names(members), members, strict=True)]
        buttons = _buttons(key, members[0][1], controls, is_only=len(groups) == 1)
        span = frozenset(c.id for c in controls[controls.index(members[0][1]) : controls.index(members[-1][1]) + 1])
        if not buttons and screen.role in ("create", "edit"):  # One toolbar may serve all the forms of an app.
            buttons = [c for c in screen.controls if c.shared and not c.via and _saves(c)][:1]
        opener = opener_name(next((c for c in screen.controls if [c.id] == panel[-1:]), None))
        forms.append(Form(title if is_label(title) else "", list(dict.fromkeys(rows)), buttons, span, opener))
    return forms


def entry_of(control: Control) -> str:
    return _ENTRIES.get(control.input_type) or _BY_ROLE.get(control.role, "Text")


def choices(options: list[str] | tuple[str, ...], records: set[str], lead: str = "One of") -> str:
    """Words the options as `One of: a, b or c`, without a placeholder. Records, or very many, get one example."""
    real = [o for i, o in enumerate(options) if o.strip() and HIDDEN not in o and not (i == 0 and _PROMPT.search(o))]
    shown = [escape(option, 60) for option in dict.fromkeys(real)]
    example = next(
        (escape(option, 60) for option in real if option in records or data_kind(option) in ("date", "email")), None
    )
    if example or len(shown) == 1 or len(shown) > _CHOICES_SHOWN:
        return f"{CHOICE}, such as {example or shown[-1 if len(shown) == 1 else 1]}"
    return f"{lead}: {series(shown, 'or')}" if shown else CHOICE


def _as_shown(controls: list[Control], page: PageState) -> list[Control]:
    """Drops the fields that no user sees or can fill in, and names those that the markup leaves unnamed."""
    refs = {control.id: control.ref for control in reversed(page.controls)}
    nodes = {node.ref: (node, parent) for parent in page.tree.walk() for node in parent.elements() if node.ref}
    shown = []
    for control in controls:
        node, parent = nodes.get(refs.get(control.id, ""), (None, None))
        if is_field(control) and ("disabled" in control.states or (control.via and control.submits in ("", "get"))):
            continue
        is_palette = control.role == "listbox" and control.in_menu and not control.form  # It offers things to insert.
        if is_palette or _only_ticks_others(control, controls):
            continue
        is_filter = not control.field_name and means_search(control.placeholder)
        if control.role == "textbox" and (is_filter or (node and node.unlisted)):
            continue
        if node and parent and control.role == "combobox" and not control.options and not control.painted:
            control = control.model_copy(update={"name": _caption(control, node, parent)})
        if _is_named_by_example(control):
            words = spaced(control.field_name).capitalize()
            control = control.model_copy(update={"name": words, "painted": None, "placeholder": ""})
        shown.append(control)
    return shown


def _is_named_by_example(control: Control) -> bool:
    """Tells whether a field has only a placeholder, and that is a sample value such as "#c320f6" or "1h 2m"."""
    is_bare = control.field_name and control.placeholder and control.name in ("", control.placeholder)
    is_sample = may_hold_data(control.placeholder) or re.search(r'[*{"]|\w\.\w', control.placeholder)
    return bool(is_bare and is_sample and not control.painted and control.label in ("", control.placeholder))


def _only_ticks_others(control: Control, controls: list[Control]) -> bool:
    """Tells whether it is a checkbox that its form does not send, among others that it does."""
    if control.input_type != "checkbox" or control.submits != "post" or control.field_name:
        return False
    return any(other.role == "checkbox" and other.field_name and other.form == control.form for other in controls)


def _caption(control: Control, node: Node, parent: Node) -> str:
    """Returns the name of a scripted drop-down: the words before it, or else those on it."""
    position = next(index for index, child in enumerate(parent.children) if child is node)
    before = parent.children[position - 1] if position else ""
    words = before if isinstance(before, str) else "" if any(n.ref for n in before.walk()) else before.text()
    candidates = (control.name.partition(", ")[0], words, node.value or "", node.text())
    return next(
        (text for text in map(label, candidates) if 0 < len(text) <= 40 and len(text.split()) <= 4), control.name
    )


def _form_of(field: Control, controls: list[Control]) -> str:
    """Returns the field's form. One outside any `<form>` joins the next of its section, as a scripted widget does."""
    following = next((other for other in controls[controls.index(field) :] if other.form), None)
    return following.form if following and following.section == field.section else field.form


def _names(members: list[tuple[FormField, Control]]) -> list[str]:
    """Tells fields of one label apart by their sections, or by words such as "Last login" from `last_login_0`."""
    counts, names = Counter(field.name for field, _ in members), []
    for field, control in members:
        namesakes = [other for named, other in members if named.name == field.name]
        owners = (
            {other.id: label(other.section) for other in namesakes},
            {other.id: " ".join(re.findall(r"[^\W\d_]{2,}", spaced(other.field_name))) for other in namesakes},
        )
        owner = next((by[control.id] for by in owners if len(set(by.values())) == counts[field.name] > 1), "")
        name = without_help(field.name)
        names.append(f"{owner[:1].upper()}{owner[1:]}: {name}" if owner else name)
    return names


def _row(name: str, field: FormField, control: Control, records: set[str]) -> Field:
    hint = label(control.placeholder)
    if "readonly" in control.states and control.role == "textbox":
        entry = "Cannot be changed here"
    elif field.options:
        entry = choices(
            [o for o in field.options if label(o).rstrip("…") != name],
            records,
            "Any of" if control.role == "checkbox" else "One of",
        )
    else:
        entry = entry_of(control)
        entry += f" (“{escape(hint, 80)}”)" if hint and hint.rstrip(".…") not in (name, field.help) else ""
    if _explains(field.help):
        told = escape(closed_up(field.help), _LONGEST_HELP)
        entry = told if entry == "Text" else f"{entry}. {told}"
    return Field(name, entry, field.required)


def _explains(text: str) -> bool:
    """Tells help from what merely stands beside a field: "(required)", a password's "Strong", a sample URL."""
    return len(text) > _SHORTEST_HELP and "://" not in text.split()[0] if text.isascii() else True


def _buttons(form: str, first: Control, controls: list[Control], *, is_only: bool) -> list[Control]:
    """Returns the form's submit buttons, or else the buttons whose names say that they save."""
    named = [
        c for c in controls if c.role == "button" and not (c.row or c.popup) and c.via == first.via and _is_plain(c)
    ]
    kept = [control for control in named if judge_control(control).effect is not Effect.DESTROY]
    after = {control.id for control in controls[controls.index(first) :]}
    sending = [control for control in kept if form and control.form == form and control.submits]
    saving = [c for c in kept if (is_only or c.form == form) and _saves(c)]
    acting = [c for c in kept if c.id in after and c.form == form and (form or is_only) and judge_control(c).effect]
    signing_in = [control for control in kept if control.id in after and means_sign_in(control.name)]
    found = [c for c in sending if c in saving] or sending[-1:] or saving or acting[-1:] or signing_in[:1]
    return list({name_of(control): control for control in found}.values())


def _saves(control: Control) -> bool:
    return control.role == "button" and judge_control(control.model_copy(update={"submits": ""})) == SAVE.verdict


def _is_plain(control: Control) -> bool:
    name = name_of(control)
    return bool(control.name) and name.casefold() not in BACK and (bool(control.submits) or is_label(name))
