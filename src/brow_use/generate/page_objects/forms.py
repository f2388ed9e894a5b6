"""Plans a class's `fill`, and gathers the fields that belong to it from groups of choices and from tabs."""

import re
from dataclasses import replace
from itertools import takewhile

from brow_use.generate.code.chain import Chain, Regex, chain_of, in_frames, member
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.choice import with_any_count
from brow_use.generate.inventory.part import Part, is_field, words_for
from brow_use.generate.inventory.screen import ROOT
from brow_use.generate.page_objects.lists import is_search
from brow_use.generate.page_objects.members import openers_of
from brow_use.generate.page_objects.part_names import list_below
from brow_use.generate.page_objects.plan import ClassPlan, FieldType, FormField, MemberPlan
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import Resource
from brow_use.policy.meaning import judge_control
from brow_use.text.labels import is_label, may_hold_data

_MOST_OPTIONS = 12
_FEWEST_FIELDS = 2
_STABLE_NAME = re.compile(r"[A-Za-z][A-Za-z_.\[\]-]*")


def with_groups(parts: list[Part]) -> list[Part]:
    """Makes one part of the radio buttons, or the checkboxes, that are one field."""
    groups: dict[object, list[Part]] = {}
    for part in parts:
        control = part.control
        name = control.field_name or (control.section if control.role == "radio" else "")
        is_choice = part.kind == "control" and control.role in ("radio", "checkbox") and name
        groups.setdefault((control.role, control.form, name, *control.via) if is_choice else id(part), []).append(part)
    return [group[0] if len(group) == 1 else _group(group, parts) for group in groups.values()]


def _group(group: list[Part], parts: list[Part]) -> Part:
    first, controls = group[0].control, [part.control for part in group]
    start = member(ROOT) if group[0].chain.start else in_frames(first.frame)
    is_stable = bool(_STABLE_NAME.fullmatch(first.field_name))
    others = (p.control for p in parts if p not in group and p.block == group[0].block)
    if group[0].block and all(other.role != first.role for other in others):
        lines = group[0].block.then("getByRole", "row").then("filter", has=start.then("getByRole", first.role))
        chain = lines.then("last").then("getByRole", first.role)
    elif is_stable:
        chain = start.then("locator", f'input[type="{first.role}"][name="{first.field_name}"]')
    else:
        names = "|".join(re.sub(r"[^\w\s]", r"\\\g<0>", control.name) for control in controls)
        chain = start.then("getByRole", first.role, name=Regex(f"^({names})$"))
    labels = [words_of(control.name) for control in controls]
    start_of_all = tuple(same[0] for same in takewhile(lambda same: len(set(same)) == 1, zip(*labels, strict=False)))
    # A section that holds other fields too is not named after this one.
    is_own = all(p.control.section != first.section or p in group or not is_field(p.control) for p in parts)
    caption = start_of_all or words_of(first.section, numbers=False, most=4) * is_own
    named = tuple(dict.fromkeys(word for word in words_of(first.field_name) if word.isalpha() and len(word) > 3))
    words = (words_of(first.field_name) if is_stable else ()) or caption or named or ("choice",)
    words = group[0].context if group[0].block and not is_stable else words
    suffix = ("radios",) if first.role == "radio" else ("checkboxes",)
    key = "/".join(("group", first.form, *first.via, first.field_name if is_stable else group[0].key))
    return replace(group[0], key=key, kind="group", words=words, chain=chain, controls=controls, suffix=suffix, cost=0)


def continues_form(tab: list[Part], page: list[Part]) -> bool:
    """Tells whether a tab holds more fields of its page's form."""

    def filled(parts: list[Part]) -> set[str]:
        controls = (part.control for part in parts if not part.control.shared and not part.control.row)
        return {control.form for control in controls if control.submits != "get" and _is_entry(control)}

    def savers(parts: list[Part]) -> set[str]:
        return {part.key for part in parts if part.words[:1] in (("save",), ("create",), ("submit",), ("update",))}

    shared = filled(tab) & filled(page)
    return bool(shared - {""}) or bool(shared and savers(tab) & savers(page))


def is_same_form(one: list[Part], other: list[Part]) -> bool:
    """Tells whether two screens have the same fields, and send them with the same buttons."""
    ours, theirs = ({p.key for p in parts if is_field(p.control) or p.control.submits} for parts in (one, other))
    return ours == theirs and len(ours) > _FEWEST_FIELDS


def with_tab(page: list[Part], tab: list[Part], screen: Screen, parent: Screen) -> list[Part] | None:
    """Returns the page's parts with those that only this tab has, or None if no part opens the tab."""
    opener = next((part for part in page if not part.control.via and part.leads_to(screen) and not part.tab), None)
    if opener is None:
        return None
    own, there = {part.key for part in page}, {part.key for part in tab}
    back = {part.key for part in tab if part.leads_to(parent) and part.key != opener.key}
    tabs = [part for part in page if part.control.role == opener.control.role and part is not opener]
    first = next((part for part in tabs if part.key in back or "selected" in part.control.states), None)
    for part in page:
        if first and not part.tab and part.key not in there and is_field(part.control):
            part.tab = first
    for part in filter(None, (opener, first)):
        part.chain = _with_any_badge(part.chain)
    more = (part for part in tab if part.key not in own and not part.control.shared and part.control.role != "tab")
    return [*page, *(replace(part, tab=opener) for part in more)]


def _with_any_badge(tab: Chain) -> Chain:
    """Returns a locator that also finds "Account (1 error)", as a tab is called after a failed submit."""
    name = dict(tab.calls[-1].options).get("name") if tab.calls else None
    if not isinstance(name, str):
        return tab
    pattern = with_any_count(name)
    return replace(tab, calls=(*tab.calls[:-1], replace(tab.calls[-1], options=(("name", pattern),))))


def forms(plan: ClassPlan, resource: Resource | None) -> list[MemberPlan]:
    groups: dict[tuple[str, ...], list[Part]] = {}
    for part in plan.parts:
        if part.kind in ("control", "group") and _is_entry(part.control) and not part.topic:
            if list_below(part.control, plan.screen):
                continue
            openers = openers_of(part, plan)
            if openers is None or any(opener.sample is not None for opener in openers):
                continue
            groups.setdefault((*part.control.frame, part.control.form), []).append(part)
    found: list[MemberPlan] = []
    is_list = resource and plan.screen.id == resource.screens.list and (resource.columns or resource.search)
    filters = resource.filters if resource and is_list and not plan.is_component else []
    narrowing = {key for one in filters for key in one.control_ids}
    # What a form with the rows in it sends is a bulk action, for which a test chooses the rows first.
    bulk = {c.form for c in plan.screen.controls if c.row and c.role == "checkbox" and c.form}
    for parts in sorted(groups.values(), key=lambda parts: _claim(parts, resource, plan.screen)):
        first = parts[0].control
        buttons = [p for p in plan.parts if p.control.form == first.form and p.control.submits and p not in parts]
        buttons = [part for part in buttons if part.control.role == "button" and not part.control.row]
        is_sent = first.submits or (first.form and buttons)
        fields = [part for part in parts if part.control.id in narrowing]
        if fields and not any(judge_control(button.control).effect for button in _sender(fields, buttons, plan)):
            if all(other.key != "filter" for other in found):
                found.append(_filter(fields, buttons, plan))
        elif first.form in bulk and all(p.control.options for p in parts) and not _is_form(plan.screen):
            continue
        elif len(parts) > 1 or is_sent or plan.screen.kind == "dialog" or _is_form(plan.screen):
            section = words_of(first.section) if is_label(first.section) else ()
            called = next((button.words for button in buttons), ()) or section or parts[0].words
            is_main = not any(other.key == "fill" for other in found) and not all(p.control.via for p in parts)
            names: list[Words] = [("fill",), ("fill", *called[:3], "form")]
            if opener := plan.part_for(first.via[-1]) if first.via and not is_main else None:
                names[1] = ("fill", *opener.words[:3])
            key = "fill" if is_main else f"fill {parts[0].key}"
            found.append(MemberPlan(key, "form", names[not is_main :], fields=[field_of(p, plan) for p in parts]))
    return found


def _is_form(screen: Screen) -> bool:
    return screen.role in ("create", "edit")


def _claim(parts: list[Part], resource: Resource | None, screen: Screen) -> tuple[bool, bool, bool, int]:
    """Returns the sort key by which the form that saves the screen's record gets to be `fill`."""
    known = {key for field in (resource.fields if resource else []) for key in field.control_ids.get(screen.id, [])}
    controls = [part.control for part in parts]
    return (
        not any(control.id in known for control in controls),
        all(control.via for control in controls),
        controls[0].submits != "post",
        -len(parts),
    )


def _sender(fields: list[Part], buttons: list[Part], plan: ClassPlan) -> list[Part]:
    """Returns the button that follows a filter's fields and sends them, if there is one."""
    order = {control.id: index for index, control in enumerate(plan.screen.controls)}
    after = [button for button in buttons if order.get(button.control.id, -1) > order.get(fields[-1].control.id, 0)]
    return [button for button in after[:1] if button.control.submits == "get"]


def _filter(parts: list[Part], buttons: list[Part], plan: ClassPlan) -> MemberPlan:
    """Plans `filter`, which also presses the button that follows the fields, if the form has one."""
    steps = [button.use().then("click") for button in _sender(parts, buttons, plan)]
    # A Search button is no member, since `search` presses Enter. The filters beside it need it all the same.
    own = (c for c in plan.screen.controls if c.role == "button" and c.submits == "get" and not (c.via or c.row))
    senders = (c for c in own if c.form == parts[0].control.form and plan.part_for(c.id) is None)
    unnamed = [chain_of(way, c.frame).then("click") for c in senders for way in c.locators if way.matches == 1]
    steps = steps or unnamed[:1]
    fields = [field_of(part, plan) for part in parts]
    fields = [replace(f, words=f.words[2:]) if f.words[:2] == ("filter", "by") and f.words[2:] else f for f in fields]
    names: list[Words] = [("filter", "by"), ("set", "filters")]
    return MemberPlan("filter", "form", names, steps=steps, fields=fields, redraws=True)


def field_of(part: Part, plan: ClassPlan) -> FormField:
    labels = tuple(dict.fromkeys(control.name for control in part.controls))
    is_fixed = len(labels) <= _MOST_OPTIONS and all(labels) and not any(map(may_hold_data, labels))
    kind: FieldType = _type_of(part.control)
    if part.kind == "group":
        kind = "radio" if part.control.role == "radio" else "choices"
    openers: tuple[Chain, ...] = tuple(opener.use() for opener in openers_of(part, plan) or [])
    words = part.words or words_for(part.control) or part.suffix
    words = words[1:] if words[1:] and words[:1] == part.suffix else words
    if part.block and part.kind != "group":
        words = (*part.context, *(word for word in words if word not in part.context or len(words) == 1))
    return FormField(words, kind, part, openers, labels if kind == "radio" and is_fixed else ())


def _is_entry(control: Control) -> bool:
    """Tells whether a form's value goes into the control. A list or a calendar may fill one that is read-only."""
    is_picked = control.role == "combobox" or control.popup or bool(control.placeholder)
    if "disabled" in control.states or ("readonly" in control.states and not is_picked):
        return False
    is_selector = control.shapes_view and control.role == "checkbox" and not control.field_name
    return is_field(control) and not (is_search(control) or is_selector or control.via_hover)


def _type_of(control: Control) -> FieldType:
    if control.role in ("checkbox", "switch", "radio"):
        return "flag"
    if control.role in ("spinbutton", "slider"):
        return "number"
    if control.input_type.startswith("select"):
        return "choices" if control.role == "listbox" else "text"
    return "either" if control.input_type == "file" or control.role in ("combobox", "listbox") else "text"
