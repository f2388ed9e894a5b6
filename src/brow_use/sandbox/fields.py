"""Reads the fields of the page that the pass is on: which there are, what they allow and what they hold."""

from contextlib import suppress

from playwright.async_api import Error

from brow_use.extract.forms import choice_groups, takes_value, without_stand_ins
from brow_use.extract.visible import visible_label
from brow_use.model.control import Control
from brow_use.model.trial import FieldValue
from brow_use.sandbox.tab import SandboxTab
from brow_use.sandbox.values import Constraints


async def value_now(tab: SandboxTab, given: FieldValue) -> FieldValue | None:
    """Returns what the field holds now, or None if it is gone or is a widget with no value for a test to compare."""
    control = tab.same_as(given.control)
    live = await tab.live(control) if control else None
    if control is None or live is None or await live.count() != 1:
        return None
    with suppress(Error):
        if given.kind == "flag":
            held: str | bool = await live.is_checked()
        elif control.input_type == "select":
            held = " ".join(" ".join(await live.locator("option:checked").all_inner_texts()).split())
        elif await live.evaluate("(it) => it.isContentEditable"):
            held, given = (await live.inner_text()).strip(), given.model_copy(update={"is_rich": True})
        else:
            held = await live.input_value()
        return given.model_copy(update={"control": control, "value": held})
    return None


async def limits_of(tab: SandboxTab, control: Control) -> Constraints:
    live = await tab.live(control)
    if live is None or await live.count() != 1:
        return Constraints()
    names = {"least": "min", "most": "max", "step": "step"} if control.role != "textbox" else {"pattern": "pattern"}
    names = {"accept": "accept"} if control.input_type == "file" else names
    return Constraints(**{key: await live.get_attribute(name) or "" for key, name in names.items()})


def fields_on(tab: SandboxTab) -> list[list[Control]]:
    """Groups the fields of the form that has the record's name, or else of the largest."""
    forms: dict[tuple[str, ...], list[Control]] = {}
    for control in without_stand_ins(tab.controls):
        is_usable = "readonly" not in control.states and not _is_decoy(control)
        if is_usable and takes_value(control, in_dialog=control.region == "dialog"):
            forms.setdefault((*control.frame, control.form), []).append(control)

    def is_own(form: list[Control]) -> bool:
        return any(tab.record.is_named_in(tab.node_of(field).value or "") for field in form) if tab.record else False

    largest = max(forms.values(), key=lambda form: (is_own(form), sum(map(is_typed, form)), len(form)), default=[])
    return choice_groups(largest)


def _is_decoy(field: Control) -> bool:
    """Tells whether a field is only there for password managers or against spam: unlabelled, or outside the window."""
    is_unlabelled = field.role == "textbox" and not (visible_label(field) or field.required) and field.submits == "post"
    return is_unlabelled or (field.box is not None and field.box.x < -1000)


def is_typed(control: Control) -> bool:
    return control.role == "textbox" and "password" not in control.states and control.input_type != "file"
