"""From a map to the plan of its page objects."""

import json
import re
from collections import Counter

from brow_use.generate.code.chain import NAME, Chain
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.choice import choices
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.page_objects import members
from brow_use.generate.page_objects.class_names import class_words
from brow_use.generate.page_objects.components import components_of
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, Plan, screen_key
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.step import Action
from brow_use.workspace.paths import Workspace

HEADING = "heading"

_VERBS = {"type": "fill", "select": "selectOption", "press_key": "press"}


def plan_for(workspace: Workspace, app_map: AppMap) -> Plan:
    records, screens = Records(app_map), app_map.screens
    plan = Plan(app_map, {}, {screen.id: parts_of(screen, records) for screen in screens})
    components = components_of(screens, plan.parts)
    names, headed = class_words(screens), _with_one_heading(workspace, app_map)
    for screen in screens:
        parts = plan.parts[screen.id]
        own = [part for part in parts if not any(id(part) in taken for _, taken in components)]
        used = [component for component, taken in components if any(id(part) in taken for part in parts)]
        key, address = screen_key(screen.id), address_of(screen, app_map)
        plan.classes[key] = ClassPlan(key, names[screen.id], screen.name, [screen], own, used, address=address)
    plan.classes |= {component.key: component for component, _ in components}
    for planned in plan.classes.values():
        planned.members = [MemberPlan(c.key, "component", [c.words[:-1]], returns=c.key) for c in planned.components]
        if not planned.is_component and planned.screen.kind != "dialog":
            if planned.screen.id in headed:
                heading = Chain().then("getByRole", "heading", level=1)
                planned.members.append(MemberPlan(HEADING, "locator", [("heading",)], steps=[heading]))
            planned.members += [*members.locators(planned), _goto(planned, plan, records)]
        else:
            planned.members += members.locators(planned)
        planned.members += [*members.forms(planned), *members.actions(planned)]
    return plan


def route_steps(planned: ClassPlan, plan: Plan, records: Records) -> list[tuple[Chain, str | None]]:
    """What to do at the screen's address to get to it, each with the name that the step takes, if it takes one."""
    owners: list[ClassPlan] = [planned] if planned.screen.kind != "dialog" else []
    screen: Screen | None = planned.screen
    while screen and len(owners) < len(plan.classes):
        screen = next((s for s in plan.app_map.screens if s.id == screen.parent_id), None)
        owners += [plan.of_screen(screen.id)] if screen else []
    owners += [c for c in plan.classes.values() if not c.is_component and c.screen.url == planned.screen.entry_url]
    owners += [component for owner in owners for component in owner.components]
    steps = (_step(action, planned, owners, records) for action in planned.screen.route)
    return [step for step in steps if step]


def _step(
    action: Action, planned: ClassPlan, owners: list[ClassPlan], records: Records
) -> tuple[Chain, str | None] | None:
    control, sample = action.control, None
    if control is None:
        return (Chain().then("locator", "body").then("press", action.value), None) if action.value else None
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
        return None
    if action.kind == "check":
        return chain.then("setChecked", action.value != "false"), sample
    if action.kind == "type" and action.submit:
        return chain.then("pressSequentially", f"{action.value or ''}\n"), sample
    given = [action.value or ""] if action.kind in _VERBS else []
    return chain.then(_VERBS.get(action.kind, action.kind), *given), sample


def _goto(planned: ClassPlan, plan: Plan, records: Records) -> MemberPlan:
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


def _with_one_heading(workspace: Workspace, app_map: AppMap) -> set[str]:
    """The screens that have exactly one h1, as far as the aria logs tell."""
    counts: dict[str, int] = {}
    runs = Counter(part for s in app_map.screens if s.screenshot for part in s.screenshot.split("/")[-2:-1])
    for run in dict.fromkeys([app_map.session_id, *runs]):
        path = workspace.aria_log(run)
        for line in path.read_bytes().splitlines() if path.exists() else []:
            entry = json.loads(line)
            tree = "" if "- iframe" in entry["ariaTree"] else entry["ariaTree"]
            counts.setdefault(entry["screenId"], len(re.findall(r"(?m)^ *- '?heading .*\[level=1\]", tree)))
    return {screen_id for screen_id, count in counts.items() if count == 1}
