"""Finds the captured control that a step means."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from brow_use.aria.quoting import quoted
from brow_use.generate.inventory.part import Part, called, is_field
from brow_use.generate.page_objects.plan import PageObjectPlan
from brow_use.generate.workflows.request import WorkflowStep
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.errors import NotFoundError, UsageError
from brow_use.model.tree import CONTROL_ROLES
from brow_use.text.labels import folded

_WITH_ROLE = re.compile(rf"({'|'.join(CONTROL_ROLES)}|clickable|menu)\s+([\"'“])(.*)[\"'”]", re.DOTALL)
_ENTERING = ("fill", "select", "check", "upload", "press")
_CHOSEN_ROLES = ("radio", "checkbox", "link", "tab", "menuitem", "menuitemradio", "menuitemcheckbox")
_NEAREST = 5

Match = tuple[Part, Control]


def matches(step: WorkflowStep, parts: list[Part]) -> list[Match]:
    """Returns the controls that a step may mean. There are several if the step is ambiguous."""
    target = step.target.strip()
    if target in ("row", "") and step.row is not None:
        return [(part, part.control) for part in parts if part.kind == "row"][:1]
    every = [(part, control) for part in parts if part.is_control for control in part.controls]
    if found := [(part, control) for part, control in every if target in (control.id, part.key)]:
        return found[:1]
    role, name = _split(target)
    every = [(part, control) for part, control in every if role in ("", control.role)]
    found = [entry for entry in every if _plain(called(entry[1])) == _plain(name)]
    # A link that each row names after itself goes by its column.
    found = found or [(p, c) for p, c in every if c.row and c.row.varies and _plain(c.row.column) == _plain(name)]
    if step.row is not None:
        columns = [(p, c) for p, c in every if c.row and c.row.varies and name in (c.row.column, step.row)]
        found = [entry for entry in (*found, *columns) if entry[0].sample is not None] or found
    preferences: tuple[Callable[[Part, Control], bool], ...] = (
        lambda part, control: is_field(control) == (step.action in _ENTERING),
        lambda part, control: (part.sample is None) == (step.row is None),
        lambda part, control: called(control) == name,
        lambda part, control: not control.via,
    )
    for is_meant in preferences:
        found = [entry for entry in found if is_meant(*entry)] or found
    found = list({id(part): (part, control) for part, control in found}.values())
    is_one_link = len({control.url for _, control in found}) == 1 and all(c.url and not c.scripted for _, c in found)
    return found[:1] if is_one_link else found


def only_match(step: WorkflowStep, screen: Screen, plan: PageObjectPlan) -> Match:
    found = matches(step, plan.parts[screen.id])
    if len(found) > 1:
        ids = ", ".join(quoted(control.id) for _, control in found[:_NEAREST])
        raise UsageError(f"{screen.id} has {len(found)} controls like {quoted(step.target, 80)}. Give one id: {ids}.")
    if found:
        return found[0]
    elsewhere = [other.id for other in screens_with(step, plan)]
    if elsewhere:
        raise NotFoundError(
            f"{quoted(step.target or 'row', 80)} was not captured on {screen.id}, where the steps before it lead, "
            f"but on {', '.join(elsewhere[:_NEAREST])}. Add the steps that go there; read_app_map knows the way."
        )
    raise never_captured(step, screen, plan)


def choices_of(step: WorkflowStep, screen: Screen, plan: PageObjectPlan) -> list[Match]:
    """Returns the radio buttons, links or tabs among which a `select` chooses, and nothing for a list of options.

    Its target is one of them, or their caption, or the name of the filter that they are.
    """
    parts, wanted = plan.parts[screen.id], _plain(_split(step.target)[1])
    every = [(part, c) for part in parts if part.is_control for c in part.controls if c.role in _CHOSEN_ROLES]
    named = [control for _, control in matches(step, parts)]
    if any(control.role not in _CHOSEN_ROLES for control in named):
        return []
    for one in (
        one for resource in plan.app_map.resources if resource.screens.list == screen.id for one in resource.filters
    ):
        if _plain(one.name) == wanted or any(control.id in one.control_ids for control in named):
            return [(part, control) for part, control in every if control.id in one.control_ids]
    captioned = (c for _, c in every if is_field(c) and wanted in (_plain(c.section), _plain(c.field_name)))
    sample = next(iter(named), None) or next(captioned, None)
    return [(part, control) for part, control in every if sample and _set_of(control) == _set_of(sample)]


def _set_of(control: Control) -> tuple[object, ...]:
    caption = control.field_name or (control.section, control.menu, control.menu_parents)
    return control.role, control.form, control.region, caption, control.row and control.row.group, *control.via


def screens_with(step: WorkflowStep, plan: PageObjectPlan) -> list[Screen]:
    return [screen for screen in plan.app_map.screens if matches(step, plan.parts[screen.id])]


def never_captured(step: WorkflowStep, screen: Screen | None, plan: PageObjectPlan) -> NotFoundError:
    role, name = _split(step.target)
    scores: dict[str, tuple[float, str]] = {}
    for screen_id, parts in plan.parts.items():
        for control in (part.control for part in parts if part.is_control and called(part.control)):
            score = SequenceMatcher(None, _plain(name), _plain(called(control))).ratio()
            score += 0.3 * (screen is not None and screen_id == screen.id) + 0.1 * (control.role == role)
            score += 0.1 * (is_field(control) == (step.action in _ENTERING))
            scores[describe(control)] = max(scores.get(describe(control), (0, "")), (score, screen_id))
    nearest = sorted(scores.items(), key=lambda entry: -entry[1][0])[:_NEAREST]
    listed = ", ".join(f"{text} on {screen_id}" for text, (_, screen_id) in nearest)
    return NotFoundError(
        f"{quoted(step.target, 80)} was never captured. The nearest that were: {listed or 'none'}. "
        "Use one of those, or record the missing part with /bu:explore-guided."
    )


def describe(control: Control) -> str:
    return f"{control.role.replace('generic', 'clickable')} {quoted(called(control), 60)}"


def _split(target: str) -> tuple[str, str]:
    found = _WITH_ROLE.fullmatch(target.strip())
    return (found[1].replace("clickable", "generic"), found[3].replace('\\"', '"')) if found else ("", target.strip())


def _plain(name: str) -> str:
    return folded(name).strip(" :*")
