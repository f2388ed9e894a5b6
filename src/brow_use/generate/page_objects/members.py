"""Plans the locators and methods of a page object class."""

import itertools

from brow_use.generate.code.chain import NAME, Chain, Param
from brow_use.generate.code.words import Words, words_of
from brow_use.generate.inventory.part import Part, is_field, words_for
from brow_use.generate.page_objects.plan import ClassPlan, FieldType, FormField, MemberPlan, screen_key
from brow_use.model.control import Control
from brow_use.policy.purpose import means_search

_VERBS = frozenset(
    "add apply back browse cancel change check choose clear close compare confirm continue copy create delete disable "
    "dismiss download edit enable export filter find follow fork go hide import invite log manage mark open print "
    "refresh register remove rename report reset run save search select send set share show sign skip sort start "
    "submit switch toggle unfollow update upload view watch".split()
)
_FRAGILE = "No role, label or test id tells this one apart. A data-testid in the app would."
_TEXT = Param("text")


def locators(plan: ClassPlan) -> list[MemberPlan]:
    found = []
    # A field can only use those above it, and every row's locator starts from the row.
    for part in sorted(plan.parts, key=lambda part: part.kind != "root"):
        words = part.words if "".join(part.words).endswith("".join(part.suffix)) else (*part.words, *part.suffix)
        context = tuple(word for word in part.context if word not in words)
        params, note = [] if part.sample is None else [NAME], _FRAGILE * part.is_fragile
        names = [words, (*context, *words)]
        found.append(MemberPlan(part.key, "locator", names, params, [part.chain], part=part, note=note))
    return found


def actions(plan: ClassPlan) -> list[MemberPlan]:
    """Plans a method for each button, and for each link that was seen to lead somewhere or that is in a menu."""
    found = []
    openers = {opener for part in plan.parts for opener in part.control.via}
    for part in plan.parts:
        control = part.control
        if not part.is_control or is_field(control) or not part.words:
            continue
        targets = part.targets
        stays = not plan.is_component and [target.id for target in targets] == [plan.screen.id]
        is_plain_link = control.role == "link" and not control.scripted
        is_opener = control.id in openers
        has_no_effect = (not targets or stays) and not control.via and (is_plain_link or control.role == "tab")
        if (has_no_effect and part.kind != "in-row") or (is_opener and not targets):
            continue
        steps = opening(part, plan)
        if steps is None:
            continue
        params = [NAME] if any(NAME in step.values() for step in (*steps, part.use())) else []
        returns = screen_key(targets[0].id) if len(targets) == 1 else None
        member = MemberPlan(f"do {part.key}", "method", _action_names(part), params, part=part, returns=returns)
        member.steps = [*steps, clicked(part.use(), control.gesture)]
        member.new_tab = control.new_tab and returns is not None
        found.append(member)
    return found


def clicked(chain: Chain, gesture: str) -> Chain:
    if gesture == "right":
        return chain.then("click", button="right")
    return chain.then("dblclick" if gesture == "double" else "click")


def opening(part: Part, plan: ClassPlan) -> list[Chain] | None:
    """Returns the steps that bring the part into view, or None if a menu on the way has no locator."""
    chain = [plan.part_for(opener) for opener in part.control.via]
    path = [*(opener for opener in chain if opener), part]
    if len(path) <= len(chain) or len({step.sample for step in path} - {None}) > 1:
        return None
    return [
        opener.use().then("hover" if shown.control.via_hover else "click") for opener, shown in itertools.pairwise(path)
    ]


def forms(plan: ClassPlan) -> list[MemberPlan]:
    groups: dict[tuple[str, ...], list[Part]] = {}
    for part in plan.parts:
        control = part.control
        if part.kind == "control" and is_field(control) and not control.via and _type_of(control):
            groups.setdefault((*control.frame, control.form), []).append(part)
    found: list[MemberPlan] = []
    # The form that saves something, rather than a search box above it, gets to be `fill`.
    for parts in sorted(groups.values(), key=lambda parts: (parts[0].control.submits != "post", -len(parts))):
        first = parts[0].control
        searches = [part for part in parts if _searches(part.control)]
        if len(searches) == 1 and first.submits != "post":
            steps = [searches[0].use().then("fill", _TEXT), searches[0].use().then("press", "Enter")]
            names = [("search",), ("search", *(word for word in searches[0].words if word != "search"))]
            found.append(MemberPlan(f"search {searches[0].key}", "method", names, [_TEXT], steps, part=searches[0]))
        if len(parts) == 1 and (searches or (not first.form and plan.screen.kind != "dialog")):
            continue
        buttons = (p for p in plan.parts if p.control.form == first.form and p.control.submits and p not in parts)
        called = next((button.words for button in buttons), ()) or words_of(first.section) or parts[0].words
        key = f"fill {parts[0].key}" if any(member.key == "fill" for member in found) else "fill"
        found.append(MemberPlan(key, "form", [("fill",), ("fill", *called[:3], "form")], fields=_fields(parts)))
    return found


def _searches(control: Control) -> bool:
    return control.role == "searchbox" or (
        control.role == "textbox" and means_search(f"{control.name} {control.placeholder}")
    )


def _fields(parts: list[Part]) -> list[FormField]:
    fields: list[FormField] = []
    radios: dict[str, list[Part]] = {}
    for part in parts:
        if part.control.role == "radio":
            radios.setdefault(part.control.field_name or part.control.section, []).append(part)
    for part in parts:
        control, kind = part.control, _type_of(part.control)
        group = radios.get(control.field_name or control.section, []) if kind == "radio" else []
        if group and group[0] is part:
            choices = {p.control.name or p.control.label or " ".join(p.words): p.use() for p in group}
            words = words_of(control.field_name) or words_of(control.section) or ("choice",)
            fields.append(FormField(words, "radio", part.use(), tuple(choices.items())))
        elif kind and not group:
            fields.append(FormField(part.words or words_for(control) or part.suffix, kind, part.use()))
    return fields


def _type_of(control: Control) -> FieldType | None:
    if {"disabled", "readonly"} & set(control.states):
        return None
    if control.input_type == "file":
        return "file"
    match control.role:
        case "checkbox" | "switch":
            return "flag"
        case "radio":
            return "radio"
        case "spinbutton" | "slider":
            return "number" if control.input_type else None
        case "listbox":
            return "choices" if control.input_type.startswith("select") else None
        case "combobox" if control.input_type.startswith("select"):
            return "choice"
        case "combobox" if not control.input_type:
            return "pick"
    return "text"


def _action_names(part: Part) -> list[Words]:
    words, control = part.words, part.control
    if control.role in ("link", "tab", "menuitem", "treeitem") and not control.scripted and words[0] not in _VERBS:
        words = ("open", *words, *(("tab",) if control.role == "tab" else ()))
    elif part.kind == "family" or (control.role != "button" and words[0] not in _VERBS):
        words = ("open" if part.targets else "click", *words)
    context = tuple(word for word in part.context if word not in words)
    return [words, (*words, *context), ("click", *part.words), ("click", *part.words, *part.suffix)]
