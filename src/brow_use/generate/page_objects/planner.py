"""Plans the page objects of a map."""

from brow_use.extract.navigation import is_in_navigation
from brow_use.generate.code.chain import NAME, Chain, in_frames
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.choice import choices
from brow_use.generate.inventory.downloads import Downloads
from brow_use.generate.inventory.outline import outlines_of
from brow_use.generate.inventory.part import Part
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.page_objects import forms, lists, members
from brow_use.generate.page_objects.class_names import class_words
from brow_use.generate.page_objects.components import components_of
from brow_use.generate.page_objects.offer import Offer, is_link_to_itself
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan, screen_key
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action
from brow_use.text.labels import label, may_hold_data
from brow_use.workspace.paths import Workspace

HEADING = "heading"

_VERBS = {"type": "fill", "press_key": "press"}


def plan_for(workspace: Workspace, app_map: AppMap) -> PageObjectPlan:
    records, screens, outlines = Records(app_map), app_map.screens, outlines_of(workspace, app_map)
    plan = PageObjectPlan(app_map, {}, {screen.id: parts_of(screen, records) for screen in screens})
    resources = {resource.id: resource for resource in app_map.resources}
    downloads = Downloads(app_map)
    offer, offers = Offer(app_map), dict[str, list[Part]]()
    for screen in screens:
        parts = offer.of(plan.parts[screen.id], screen)
        parts = lists.with_list_parts(parts, screen, outlines[screen.id].tables, records)
        lists.name_record_links(parts, screen, resources.get(screen.resource_id or ""))
        offers[screen.id] = forms.with_groups(parts)
    components, names = components_of(screens, offers), class_words(app_map)
    for screen in screens:
        used = [(component, taken) for component, taken in components if any(id(p) in taken for p in offers[screen.id])]
        key, own = screen_key(screen.id), _own(offers[screen.id], screen, used)
        plan.classes[key] = ClassPlan(key, names[screen.id], screen.name, [screen], own, [c for c, _ in used])
        plan.classes[key].address = address_of(screen, app_map)
    _fold_tabs(plan)
    _fold_copies(plan)
    _fold_filled_forms(plan)
    plan.classes |= {component.key: component for component, _ in components}
    for planned in plan.classes.values():
        screen, outline = planned.screen, outlines[planned.screen.id]
        found = [
            MemberPlan(c.key, "component", [c.words[:-1], (*c.words[:-1], "tools")], returns=c.key)
            for c in planned.components
        ]
        is_page = not planned.is_component and screen.kind != "dialog"
        if is_page and outline.heading is not None:
            planned.heading = _fixed(outline.heading, screen, app_map)
            heading = Chain().then("getByRole", "heading", level=1)
            found.append(MemberPlan(HEADING, "locator", [("heading",)], steps=[heading]))
        planned.parts = _with_starts(planned.parts, offers[screen.id], plan.parts[screen.id])
        found += members.locators(planned, app_map.app.username or "")
        found += [] if planned.is_component else lists.table_members(planned, outline.tables)
        found += members.labelled_value(planned, outline.labels)
        has_url = is_page or not (planned.is_component or screen.route)
        found += [_goto(planned, plan, records)] if has_url and not is_behind_form(screen) else []
        found += [*members.search(planned), *forms.forms(planned, resources.get(screen.resource_id or ""))]
        planned.members = [*found, *members.actions(planned, downloads)]
    return plan


def is_behind_form(screen: Screen) -> bool:
    """Tells whether the only known way to the screen submits a form, which no method may do just to open it."""
    used = (action for action in screen.route if action.control)
    is_sent = any(a.control and a.control.submits == "post" and (a.submit or _sends(a.kind, a.control)) for a in used)
    return is_sent or screen.in_sandbox


def _sends(kind: str, control: Control) -> bool:
    return kind == "press_key" or (kind == "click" and members.sends_form(control))


def _own(parts: list[Part], screen: Screen, components: list[tuple[ClassPlan, set[int]]]) -> list[Part]:
    """Returns the parts that no component has, be it under another key."""
    shared = {(p.control.role, label(p.control.name)) for c, _ in components for p in c.parts if p.is_control}
    has_header = any(part.control.shared for component, _ in components for part in component.parts)

    def is_own(part: Part) -> bool:
        control = part.control
        if any(id(part) in taken for _, taken in components) or (has_header and control.shared and not control.row):
            return False
        is_entry = part.kind == "control" and is_in_navigation(control)
        return not (is_link_to_itself(part, screen) or (is_entry and (control.role, label(control.name)) in shared))

    return list(filter(is_own, parts))


def _with_starts(parts: list[Part], *others: list[Part]) -> list[Part]:
    """Adds the rows from which the parts' locators start, since a class cannot use those of another."""
    missing = {part.chain.start.method for part in parts if part.chain.start} - {part.key for part in parts}
    starts = {part.key: part for known in others[::-1] for part in known if part.key in missing}
    return [*starts.values(), *parts]


def _fold_tabs(plan: PageObjectPlan) -> None:
    """Gives a form's class the fields of its tabs, so that one `fill` sets them all. Other tabs keep their class."""
    for planned in plan.classes.values():
        parent = plan.classes.get(screen_key(planned.screen.parent_id or "")) if planned.screen.kind == "tab" else None
        if parent is None or parent.folded_into:
            continue
        is_form = forms.continues_form(planned.parts, parent.parts)
        if is_form and (parts := forms.with_tab(parent.parts, planned.parts, planned.screen, parent.screen)):
            parent.parts, planned.folded_into = parts, parent.key
        else:
            planned.parts = _below_tabs(planned.parts, parent)


def _fold_copies(plan: PageObjectPlan) -> None:
    """Gives one class to a screen and its copies. A dialog that several pages open cannot say which is behind it."""
    for planned in plan.classes.values():
        if original := plan.classes.get(screen_key(planned.screen.copy_of or "")):
            planned.folded_into = planned.folded_into or original.key
            for part in original.parts if planned.screen.kind == "dialog" else ():
                part.targets = [target for target in part.targets if target.id != original.screen.parent_id]


def _fold_filled_forms(plan: PageObjectPlan) -> None:
    """Gives a resource's create form the class of that form at another URL, where it comes filled in, as "Copy" is."""
    for resource in plan.app_map.resources:
        base = plan.classes.get(screen_key(resource.screens.create or ""))
        others = (plan.classes.get(screen_key(key)) for key in resource.screens.others)
        for other in (c for c in others if c and base and not c.folded_into and c.screen.kind == base.screen.kind):
            if base and other.screen.kind == "page" and forms.is_same_form(other.parts, base.parts):
                known = {part.key for part in base.parts}
                base.parts += [part for part in other.parts if part.key not in known]
                other.folded_into = base.key


def _below_tabs(parts: list[Part], page: ClassPlan) -> list[Part]:
    """Returns a tab's parts without those above the strip of tabs, which are its page's."""
    top = min((part.control.box.y for part in parts if part.control.role == "tab" and part.control.box), default=0)
    own = {part.key for part in page.parts}
    above = {c.id for p in parts for c in p.controls if p.key in own and c.box and c.box.y + c.box.height <= top}
    return [p for p in parts if not p.is_control or (p.control.via or [p.control.id])[0] not in above]


def route_steps(planned: ClassPlan, plan: PageObjectPlan, records: Records) -> list[tuple[Chain, str | None]]:
    """Returns the steps from a screen's entry URL to the screen, each with its `name` argument if it takes one."""
    owners: list[ClassPlan] = [planned] if planned.screen.kind != "dialog" else []
    screen: Screen | None = planned.screen
    while screen and len(owners) < len(plan.classes):
        screen = next((s for s in plan.app_map.screens if s.id == screen.parent_id), None)
        owners += [plan.of_screen(screen.id)] if screen else []
    owners += [c for c in plan.classes.values() if not c.is_component and c.screen.url == planned.screen.entry_url]
    owners = [owner for owner in owners if owner is planned or not owner.folded_into]
    owners += [component for owner in owners for component in owner.components]
    return [step for action in planned.screen.route for step in _steps(action, planned, owners, records)]


def _steps(
    action: Action, planned: ClassPlan, owners: list[ClassPlan], records: Records
) -> list[tuple[Chain, str | None]]:
    control, sample, value = action.control, None, action.value or ""
    if control is None:
        return [(Chain().then("locator", "body").then("press", value), None)] if value else []
    known = ((owner, part) for owner in owners if (part := owner.part_for(control.id)))
    owner, part = next(
        ((o, p) for o, p in known if control.row or p.control.name == control.name or p.sample), (None, None)
    )
    if owner and part:
        chain = part.use(None if owner is planned else owner.key)
        sample = control.name if part.kind == "family" else part.sample
    elif found := choices(control, planned.screen, records):
        chain = found[0].chain
    else:
        return []
    if action.kind == "select":
        return _choosing(chain, sample, control, value.split("\n"))
    if action.kind == "check":
        return [(chain.then("setChecked", value != "false"), sample)]
    if action.kind == "type" and action.submit:
        return [(chain.then("pressSequentially", f"{value}\n"), sample)]
    if action.kind == "click":
        return [(members.clicked(chain, value), sample)]
    given = [value] if action.kind in _VERBS else []
    return [(chain.then(_VERBS.get(action.kind, action.kind), *given), sample)]


def _choosing(field: Chain, sample: str | None, control: Control, options: list[str]) -> list[tuple[Chain, str | None]]:
    """Returns the steps that choose options: `selectOption` for a native list, and clicks for a scripted one."""
    if control.input_type == "select":
        return [(field.then("selectOption", tuple(options) if len(options) > 1 else options[0]), sample)]
    is_open = control.role == "listbox"
    within, steps = (field, []) if is_open else (in_frames(control.frame), [(field.then("click"), sample)])
    entries = (within.then("getByRole", "option", name=option, exact=True) for option in options)
    return [*steps, *((entry.then("click"), sample if is_open else None) for entry in entries)]


def _goto(planned: ClassPlan, plan: PageObjectPlan, records: Records) -> MemberPlan:
    assert planned.address
    goto = MemberPlan(
        "goto", "method", [("goto",)], [*planned.address.samples], [Chain().then("goto", planned.address.text)]
    )
    for chain, sample in route_steps(planned, plan, records):
        if sample is not None and NAME not in goto.params:
            goto.params.append(NAME)
            planned.address.samples[NAME] = sample
        elif sample is not None:
            chain = chain.given(sample)
        goto.steps.append(chain)
    return goto


def _fixed(heading: str, screen: Screen, app_map: AppMap) -> str:
    """Returns the heading if it is the same on any day and for any user, and else an empty string."""
    is_plain = heading == screen.heading and heading in screen.title and not may_hold_data(heading)
    is_personal = screen.shows_record or (app_map.app.username or "\0") in heading
    return heading if is_plain and not is_personal else ""
