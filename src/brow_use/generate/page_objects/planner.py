"""Plans the page objects of a map."""

import json
import re

from brow_use.generate.code.chain import NAME, Chain, in_frames
from brow_use.generate.inventory.address import address_of
from brow_use.generate.inventory.choice import choices
from brow_use.generate.inventory.records import Records
from brow_use.generate.inventory.screen import parts_of
from brow_use.generate.page_objects import members
from brow_use.generate.page_objects.class_names import class_words
from brow_use.generate.page_objects.components import components_of
from brow_use.generate.page_objects.plan import ClassPlan, MemberPlan, PageObjectPlan, screen_key
from brow_use.model.appmap import AppMap, Screen
from brow_use.model.control import Control
from brow_use.model.step import Action
from brow_use.text.labels import may_hold_data
from brow_use.workspace.paths import Workspace

HEADING = "heading"

_H1 = re.compile(r"""(?m)^ *- '?heading (?:"(.*)" )?\[level=1\]""")
_FRAME = re.compile(r"(?m)^( *)- '?iframe\b.*\n(?:\1 .*\n)*")
_VERBS = {"type": "fill", "press_key": "press"}


def plan_for(workspace: Workspace, app_map: AppMap) -> PageObjectPlan:
    records, screens = Records(app_map), app_map.screens
    plan = PageObjectPlan(app_map, {}, {screen.id: parts_of(screen, records) for screen in screens})
    components = components_of(screens, plan.parts)
    names, headed = class_words(screens, app_map.app.username or ""), _main_headings(workspace, app_map)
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
                planned.heading = _fixed(headed[planned.screen.id], planned.screen, app_map)
                heading = Chain().then("getByRole", "heading", level=1)
                planned.members.append(MemberPlan(HEADING, "locator", [("heading",)], steps=[heading]))
            planned.members += [*members.locators(planned), _goto(planned, plan, records)]
        else:
            planned.members += members.locators(planned)
        planned.members += [*members.forms(planned), *members.actions(planned)]
    return plan


def route_steps(planned: ClassPlan, plan: PageObjectPlan, records: Records) -> list[tuple[Chain, str | None]]:
    """Returns the steps from a screen's entry URL to the screen, each with its `name` argument if it takes one."""
    owners: list[ClassPlan] = [planned] if planned.screen.kind != "dialog" else []
    screen: Screen | None = planned.screen
    while screen and len(owners) < len(plan.classes):
        screen = next((s for s in plan.app_map.screens if s.id == screen.parent_id), None)
        owners += [plan.of_screen(screen.id)] if screen else []
    owners += [c for c in plan.classes.values() if not c.is_component and c.screen.url == planned.screen.entry_url]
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


def _main_headings(workspace: Workspace, app_map: AppMap) -> dict[str, str]:
    """Returns the h1 text of each screen that has exactly one h1 in the aria logs."""
    found: dict[str, list[str]] = {}
    runs = (part for screen in app_map.screens if screen.screenshot for part in screen.screenshot.split("/")[-2:-1])
    for run in dict.fromkeys([app_map.session_id, *runs]):
        path = workspace.aria_log(run)
        for line in path.read_bytes().splitlines() if path.exists() else []:
            entry = json.loads(line)
            found.setdefault(entry["screenId"], _H1.findall(_FRAME.sub("", entry["ariaTree"] + "\n")))
    return {screen_id: texts[0] for screen_id, texts in found.items() if len(texts) == 1}
