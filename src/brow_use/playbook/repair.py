"""Finds a step's element, by its selector or else by what was recorded about it."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from brow_use.drive.actor import TabActor
from brow_use.drive.rules import describe
from brow_use.drive.targets import AmbiguousError
from brow_use.drive.watching import is_loading
from brow_use.locators.matcher import is_another, is_in_its_place, the_same
from brow_use.locators.traits import Traits, recorded_traits, traits_of
from brow_use.model.control import Control
from brow_use.model.errors import NotFoundError
from brow_use.playbook.expectation import ANSWER_SECONDS
from brow_use.playbook.model import ElementStep
from brow_use.playbook.selectors import is_by_position, selector_of
from brow_use.playbook.template import Scope, literal, slots_in
from brow_use.policy.choices import is_yes
from brow_use.policy.meaning import judge_control
from brow_use.policy.verdict import Effect
from brow_use.policy.words import SAVE
from brow_use.text.opposites import may_be_opposites


@dataclass(frozen=True)
class Repair:
    step: ElementStep
    found: str
    """The element that was used, in words."""
    selector: str | None
    """The element's new selector, or None where nothing durable finds it."""
    traits: Traits

    def __str__(self) -> str:
        now = f" Its selector is now {self.selector}" if self.selector else ""
        return f"Repaired {self.step}: {self.step.selector} no longer matches; used {self.found}.{now}"


async def target_of(actor: TabActor, step: ElementStep, scope: Scope) -> tuple[str, Repair | None]:
    """Returns a selector or a ref for the step's element, and the repair if it took one."""
    assert step.selector
    selector = scope.fill(step.selector, "selector")
    was = step.was and _filled(step.was, step.selector, scope)
    found = await _awaited(actor, selector, step.timeout / 1000, may_extend="timeout" not in step.model_fields_set)
    if isinstance(found, Control) and _is_it(was, found, selector):
        return selector, None
    trouble = f"{selector} now matches another element, {_in_words(found)}" if isinstance(found, Control) else found
    if step.was is None or was is None:
        raise NotFoundError(f"{trouble}. Fix the selector.")
    page = (await replace(actor, detail=True).read()).page
    # The element may have come while the page was read.
    with suppress(NotFoundError, AmbiguousError):
        if _is_it(was, await _matched(actor, selector, 0), selector):
            return selector, None
    controls = page.controls if page else []
    if slots_in(step.selector):
        controls = [control for control in controls if control.name == was.name and _has_slot(step.was)]
    found = _harmless_match(was, controls, actor.tab.page.url, trouble)
    known = {was.name: step.was.name, was.row: step.was.row}

    def worded(text: str) -> str:
        return known.get(text) or literal(text)

    traits = recorded_traits(found, page)
    traits = traits.model_copy(update={"name": worded(traits.name), "row": worded(traits.row)})
    return found.ref, Repair(step, _in_words(found), selector_of(found, worded), traits)


async def _awaited(actor: TabActor, selector: str, seconds: float, *, may_extend: bool) -> Control | str:
    """Returns what the selector matches, or says why nothing. With `may_extend`, it waits on while the page loads."""
    began = time.monotonic()
    while True:
        try:
            return await _matched(actor, selector, seconds)
        except AmbiguousError:
            return f"{selector} matches several elements"
        except NotFoundError:
            waited = time.monotonic() - began
            if not (may_extend and waited < ANSWER_SECONDS and await is_loading(actor, ANSWER_SECONDS)):
                return f"{selector} matched nothing in {waited:.0f} s"
            seconds = 1


async def _matched(actor: TabActor, selector: str, seconds: float) -> Control:
    patient = replace(actor, wait_seconds=seconds)
    try:
        control = (await patient.find(selector)).control
        if actor.tab.last_read and not any(node.ref == control.ref for node in actor.tab.last_read.tree.walk()):
            await actor.read()  # It came after the last reading, which alone tells its row and its section.
            control = (await patient.find(selector)).control
        return control
    finally:
        patient.finder.release()


def _is_it(was: Traits | None, found: Control, selector: str) -> bool:
    """Tells whether the selector found the recorded element. It may also match a record that took its place."""
    if was is None or not (was.name or was.row):
        return True
    # Which of a row's texts is its key depends on the other rows. A selector that names the row has settled that.
    is_row_named = bool(was.row) and ("internal:has=" in selector or was.row == was.name == found.name)
    if is_row_named:
        return found.role != "button" or not may_be_opposites(was.name, found.name)
    return not is_another(was, found) and (not is_by_position(selector) or is_in_its_place(was, found))


def _has_slot(was: Traits) -> bool:
    return bool(slots_in(was.name) or slots_in(was.row))


def _filled(was: Traits, selector: str, scope: Scope) -> Traits:
    """Fills in the variables. If one chooses the element, all else that was recorded may be of another record."""
    name, row = scope.fill(was.name), scope.fill(was.row)
    if _has_slot(was):
        return Traits(role=was.role, name=name, row=row, section=was.section, others=was.others)
    return Traits(role=was.role) if slots_in(selector) else was.model_copy(update={"name": name, "row": row})


def _in_words(control: Control) -> str:
    return describe(control.model_copy(update={"ref": ""}))


def _harmless_match(was: Traits, controls: list[Control], page_url: str, trouble: str) -> Control:
    """Returns the matching control, unless it destroys or writes something that the recorded one did not."""
    found = the_same(was, controls)
    if found is None:
        raise NotFoundError(
            f"{trouble}, and no one element is clearly the {was.role} that was recorded. Fix the selector."
        )
    now = judge_control(found.model_copy(update={"submits": ""}), page_url)
    before = judge_control(found.model_copy(update={"submits": "", "name": was.name, "hint": "", "url": ""}), page_url)
    is_marked = bool(was.test_id and was.test_id == found.test_id) or bool(set(was.css) & set(traits_of(found).css))
    # Submit and Save say no more than that the form is sent, as the recorded Create did under the same field name.
    is_plain = not before.effect and (is_yes(found.name) or now == SAVE.verdict)
    is_reworded = is_plain and bool(was.submits and was.field) and was.field == found.field_name
    is_new_action = now.effect is Effect.WRITE and now.reason != before.reason
    is_new_action = is_new_action and not ((is_marked and before.effect) or is_reworded)
    if now.effect is Effect.DESTROY or is_new_action:
        advice = f"If that is meant, make the selector {selector_of(found)}"
        raise NotFoundError(
            f"{trouble}. {_in_words(found)} is like it, but {now.reason}, so it was left alone. {advice}"
        )
    return found
