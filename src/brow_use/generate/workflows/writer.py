"""Writes a workflow function."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from brow_use.generate.code.printer import WIDTH, TypeScript
from brow_use.generate.code.words import camel, kebab, split_name, words_of
from brow_use.generate.inventory.history import load_history
from brow_use.generate.page_objects.planner import plan_for
from brow_use.generate.workflows.grounding import ResolvedWorkflow, WorkflowResolver
from brow_use.generate.workflows.request import ParameterType, Workflow
from brow_use.model.errors import RefusedError, UsageError
from brow_use.templating import templates
from brow_use.workspace.files import write_atomic
from brow_use.workspace.paths import Workspace
from brow_use.workspace.runs import Runs

_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,79}")
_TAKEN = TypeScript.reserved | {"Page", "encodeURI", "encodeURIComponent", "Promise", "MESSAGE", "ERROR"}


@dataclass(frozen=True)
class WrittenWorkflow:
    path: Path
    code: str
    grounded: ResolvedWorkflow
    unused: list[str]


def write_workflow(
    workspace: Workspace, run_key: str, workflow: Workflow, *, overwrite: bool = False
) -> WrittenWorkflow:
    name = _function_name(workflow.name)
    for parameter in workflow.parameters:
        if not _IDENTIFIER.fullmatch(parameter) or parameter in _TAKEN or re.fullmatch(r"popup\d+", parameter):
            raise UsageError(
                f"{parameter!r} cannot be a parameter. Use a name like machineName; `page` is there already."
            )
    if not workflow.steps:
        raise UsageError("A workflow needs at least one step.")
    app_map = load_history(workspace, run_key)
    grounded = WorkflowResolver(plan_for(workspace, app_map), workflow.parameters).ground(workflow.steps)
    code = (
        templates("generate.workflows")
        .get_template("workflow.ts.j2")
        .render(
            name=name,
            goal=textwrap.wrap(TypeScript.comment(workflow.goal), WIDTH - 3),
            parameters=[
                "page: Page",
                *(f"{key}: {_type_of(key, kind, grounded)}" for key, kind in workflow.parameters.items()),
            ],
            grounded=grounded,
            selectors={key: TypeScript().string(text) for key, text in grounded.selectors.items()},
            expects=any(line.startswith("await expect(") for line in grounded.lines),
            width=WIDTH,
        )
    )
    path = workspace.output("workflow", f"{kebab(split_name(name))}-workflow.ts")
    if path.exists() and not overwrite and path.read_bytes() != code.encode():
        raise RefusedError(
            f"{workspace.relative(path)} exists and differs, perhaps by someone's edits. Choose another name, or pass "
            "overwrite if the user wants it replaced."
        )
    write_atomic(path, code)
    Runs(workspace).note_artifacts(app_map.session_id, workflows=workspace.relative(path.parent))
    return WrittenWorkflow(path, code, grounded, [key for key in workflow.parameters if key not in grounded.used])


def _type_of(parameter: str, kind: ParameterType, grounded: ResolvedWorkflow) -> str:
    if kind != "choice":
        return kind
    if not (options := grounded.options.get(parameter)):
        raise UsageError(
            f"No run saw the options of {parameter}. Give {{{parameter}}} as the whole value of a `select` whose "
            "options were captured, or make it a string."
        )
    return " | ".join(map(TypeScript().string, options))


def _function_name(given: str) -> str:
    """Returns a valid function name: `search machines` and `search-machines` become `searchMachines`."""
    is_words = re.fullmatch(r"[^\W\d][\w -]{0,79}", given.strip()) and words_of(given)
    name = given if _IDENTIFIER.fullmatch(given) else camel(words_of(given, most=12)) if is_words else ""
    if not name.strip("_") or name in _TAKEN:
        raise UsageError(f"{given!r} cannot be a function's name. Use one like searchMachines.")
    return name
