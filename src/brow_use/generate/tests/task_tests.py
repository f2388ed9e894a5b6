"""Plans the test of a guided run or an instruction: its actions, with the outcomes that were seen as assertions."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from brow_use.extract.extraction import load_trace
from brow_use.generate.code.chain import Regex
from brow_use.generate.page_objects.lists import is_search
from brow_use.generate.page_objects.planner import HEADING
from brow_use.generate.tests.dialects import TestCase
from brow_use.generate.tests.script import Script
from brow_use.model.address import local_part
from brow_use.model.appmap import AppMap
from brow_use.model.errors import DamagedFileError, NotFoundError
from brow_use.model.step import Step
from brow_use.model.trial import FieldValue, Move, Trial
from brow_use.policy.meaning import judge_control
from brow_use.policy.ownership import ids_in
from brow_use.policy.verdict import Effect
from brow_use.text.labels import one_line, without_values
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_ENTRIES = ("type", "select", "check")
_ONLY_LOOKS = ("wait_for", "scroll", "extract", "hover", "sign_in")
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Task:
    title: str
    steps: list[tuple[str, Step]]
    """Each step after signing in, with the id of the screen that it was taken on."""

    def name_given(self, trial: Trial) -> str:
        """Returns what was typed into the field by which the trial named its record, if the task makes such a one."""
        keys = {(p.screen_id, v.control.id) for p in trial.pages for v in p.values if v.value == trial.name}
        typed = (s.action for source, s in self.steps if s.action.control and (source, s.action.control.id) in keys)
        return next((action.value or "" for action in typed), "") if trial.created and trial.deleted else ""


def tasks_of(workspace: Workspace, app_map: AppMap) -> list[Task]:
    """Returns the app's finished tasks. Of several with one title, the latest counts."""
    logins, found = {screen.id for screen in app_map.screens if screen.is_login}, {}
    for run in Runs(workspace).all():
        is_task = run.command in ("explore-guided", "run-instruction") and run.app_id == app_map.app.id
        if is_task and run.intent and run.termination_reason == "completed":
            with suppress(NotFoundError, DamagedFileError):  # Old runs get cleared away.
                title = one_line(run.intent, _LONGEST_TITLE).rstrip(".")
                found[title.casefold()] = Task(
                    title, list(_signed_in(load_trace(workspace, run.session_id).steps(), logins))
                )
    return list(found.values())


def _signed_in(steps: Iterator[Step], logins: set[str]) -> Iterator[tuple[str, Step]]:
    screens: dict[int | None, str] = {}
    for step in steps:
        source = screens.get(step.from_step_id, "")
        screens[step.step_id] = step.screen_id or source
        if screens[step.step_id] not in logins and not step.error:
            # The fixtures sign in, so the test opens the page that doing so led to.
            opening = step.action.model_copy(update={"kind": "navigate", "control": None})
            yield (
                (source, step)
                if source not in logins
                else ("", step.model_copy(update={"action": opening, "requests": []}))
            )


def task_test(script: Script, task: Task, name: str = "") -> TestCase:
    """`name` is the text that the test replaces by a unique one, so that its file's fixture cleans up."""
    if name:
        script.variables[name] = "name"
        script.add("unique()", "name", is_awaited=False)
    entered: list[FieldValue] = []
    clicks: list[Move] = []
    for index, (source, step) in enumerate(task.steps):
        action, later = step.action, [s.action for _, s in task.steps[index + 1 :] if s.action.kind not in _ONLY_LOOKS]
        if action.kind in _ONLY_LOOKS or (action.kind == "navigate" and later and later[0].kind == "navigate"):
            continue
        if action.kind == "click" and action.control and not action.value:
            clicks.append(Move(screen_id=source, control=action.control))
        elif action.kind == "handle_dialog" and clicks:
            clicks[-1].confirms = action.value != "dismiss"
        elif action.kind in _ENTRIES and action.control and not (action.submit and is_search(action.control)):
            entered.append(_value_of(step))
        else:
            _act(script, source, step)
        # Fields in a row are one `fill`, and a menu's click is part of its entry's method.
        is_quiet = step.screen_id in (source, None) and not (step.messages or action.submit or _writes(step))
        next_kind = later[0].kind if later else ""
        is_asking = bool(clicks) and next_kind == "handle_dialog"
        if is_asking or (is_quiet and ((entered and next_kind in _ENTRIES) or (clicks and next_kind == "click"))):
            continue
        script.fill(source, entered)
        script.follow(clicks)
        if entered and action.submit and action.control:
            script.add(f"{script.locator(source, action.control)}.press({script.text('Enter')})")
        entered, clicks = [], []
        _expect_outcome(script, source, step)
    _expect_typed(script, task)
    return _marked(TestCase(task.title, script.lines, writes=any(_writes(s) for _, s in task.steps)), task, name)


def _act(script: Script, source: str, step: Step) -> None:
    action, planned = step.action, script.objects.class_of(step.screen_id or "")
    if action.kind == "navigate" and step.page:
        goto = planned.member("goto") if planned and step.page.url == planned.screen.url else None
        if planned and goto and not goto.params:
            script.goto(planned)
        else:
            script.add(f"{script.page}.goto({script.text(local_part(step.page.url))})")
    elif action.kind == "type":
        script.search(script.text(action.value or ""), script.objects.class_of(source))
        script.add(script.code.call("settled", script.page))
    elif action.kind == "press_key":
        target = script.locator(source, action.control) if action.control else f"{script.page}.keyboard"
        script.add(f"{target}.press({script.text(action.value or '')})")
    else:
        raise NotFoundError(f"its step {step.step_id}, {action.kind.replace('_', ' ')}, has no form in a test")


def _value_of(step: Step) -> FieldValue:
    control, value = step.action.control, step.action.value or ""
    assert control
    if step.action.kind == "check":
        return FieldValue(control=control, value=value != "false", kind="flag")
    if "password" in control.states or "{secret:" in value:
        return FieldValue(control=control, value="", kind="password")
    return FieldValue(control=control, value=value)


def _expect_outcome(script: Script, source: str, step: Step) -> None:
    planned = script.objects.class_of(step.screen_id or source)
    if any(request.method != "GET" and request.resource_type != "document" for request in step.requests):
        script.add(script.code.call("settled", script.page))
    if planned is None:
        return
    for message in step.messages[-1:]:
        # A number or a date in it will be another next time.
        lasting = max(re.split(r"\0|\d+", without_values(message.text, "\0")), key=len).strip()
        found = f"{script.variable(planned)}.{'error' if message.kind == 'error' else 'message'}"
        script.expect(found, "toContainText", script.text(lasting)) if lasting else script.expect(found, "toBeVisible")
    if step.screen_id in (source, None) or step.action.kind == "navigate" or planned.screen.kind != "page":
        return
    if planned.heading and (heading := script.member(planned, HEADING)):
        script.expect(heading, "toHaveText", script.text(planned.heading))
    else:
        pieces = re.split(r"\{[^}]*\}", planned.screen.url_pattern.partition("?")[0])
        pattern = ".+".join(re.sub(r"[^\w-]", r"\\\g<0>", piece) for piece in pieces)
        script.expect(script.page, "toHaveURL", script.code.printer.value(Regex(pattern)))


def _expect_typed(script: Script, task: Task) -> None:
    """Expects the texts that were typed and that the last page shows outside its fields."""
    page = task.steps[-1][1].page if task.steps else None
    shown = [text for node in (page.tree.walk() if page else ()) for text in node.children if isinstance(text, str)]
    shown += [
        n.name for n in (page.tree.walk() if page else ()) if n.role in ("heading", "link", "cell") and not n.children
    ]
    for text in dict.fromkeys(step.action.value or "" for _, step in task.steps if step.action.kind == "type"):
        if len(text) > 3 and any(text in piece for piece in shown):
            script.expect(f"{script.page}.locator({script.text('body')})", "toContainText", script.text(text))


def _writes(step: Step) -> bool:
    control = step.action.control
    is_command = step.action.kind == "click" and control is not None and bool(judge_control(control).effect)
    return is_command or any(request.method != "GET" for request in step.requests)


def _marked(case: TestCase, task: Task, name: str) -> TestCase:
    if not any(line.code.startswith("expect(") for line in case.lines):
        raise NotFoundError("the run saw no outcome that a test could expect")
    used = [step.action.control for _, step in task.steps if step.action.control]
    has_id = any(s.action.kind == "navigate" and s.page and ids_in(s.page.url) for _, s in task.steps)
    if any(judge_control(control).effect is Effect.DESTROY for control in used):
        case.skipped = "It deletes, deactivates or pays for a record that it may not have made."
    elif case.writes and not name:
        case.unproven = "It saves the recorded values again, and does not clean up."
    elif has_id or any(control.row and control.row.key != name for control in used):
        case.unproven = "It needs a record that the run found in the app."
    elif name:
        case.unproven = "The run gave the record another name."
    return case
