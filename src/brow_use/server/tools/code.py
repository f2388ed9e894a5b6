"""Tools that write test code."""

from typing import Annotated, Literal

from pydantic import Field

from brow_use.generate.workflows.request import ParameterType, StepAction, Workflow, WorkflowStep
from brow_use.server.arguments import RunKey
from brow_use.server.call import Call
from brow_use.server.registry import Arguments, tool

_MOST_LISTED = 150


class StepArgument(Arguments):
    action: StepAction
    target: Annotated[str, Field(description='A screen for goto; else a name, an id or like button "Save"')] = ""
    value: Annotated[str | None, Field(description="Text, option, key or a goto's ids; {x} is a parameter")] = None
    row: Annotated[str | None, Field(description="A text of the row, for a control that each row has")] = None
    screen: Annotated[str | None, Field(description="Where this is, after an outcome that no run saw")] = None


@tool("file")
def generate_page_objects(
    call: Call,
    session_id: RunKey = "latest",
    lang: Literal["ts", "python"] = "ts",
    out: Annotated[str | None, Field(description="A folder in the workspace")] = None,
    prune: Annotated[bool, Field(description="Drop unedited locators whose elements are gone")] = False,
) -> str:
    """Write a Playwright page object for each screen of a run's app, and a smoke test. Edits are kept. Lists the
    classes."""
    from brow_use.aria.quoting import fenced, plain
    from brow_use.generate.page_objects import generation

    folder = call.workspace.inside(out) if out else None
    done = generation.generate_page_objects(call.workspace, session_id, lang, folder, prune=prune)
    names = [plain(f"{c['class']} {c['file']} {c['screenId']}") for c in done.classes[:_MOST_LISTED]]
    more = [f"and {len(done.classes) - _MOST_LISTED} more in the folder"] * (len(done.classes) > _MOST_LISTED)
    return "\n".join([*done.lines(), "Class, file, screen:", fenced("\n".join([*names, *more]))])


@tool("file")
def generate_tests(call: Call, session_id: RunKey = "latest", lang: Literal["ts", "python"] = "ts") -> str:
    """Write tests of a run's lists and, after sandbox, of its forms. Edits are kept."""
    from brow_use.aria.quoting import fenced
    from brow_use.generate.tests.writer import write_tests

    done = write_tests(call.workspace, session_id, lang)
    return fenced("\n".join([*done.lines(), *(f"{done.folder}/{name}" for name in done.files)]))


@tool("file")
def write_page_object(
    call: Call,
    name: Annotated[str, Field(description="A class, its file or its screen's id; or a new class")],
    content: Annotated[str, Field(description="A class with the members to add or change, and their imports")],
    lang: Literal["ts", "python"] = "ts",
    session_id: RunKey = "latest",
) -> str:
    """Merge members into a page object, or write a new one. Members that a person edited are kept."""
    from brow_use.generate.page_objects import handwritten
    from brow_use.workspace.apps import Apps
    from brow_use.workspace.runs import Runs

    workspace, runs = call.workspace, Runs(call.workspace)
    has_run = session_id != "latest" or any("trace" in run.artifacts for run in runs.all())
    app_id = runs.get(session_id).app_id if has_run else Apps(workspace).read().current_app_id
    lang = "python" if name.endswith(".py") else lang
    done = handwritten.write_page_object(workspace, app_id, name, call.state.masker.text(content), lang)
    lists = (("Added", done.added), ("Replaced", done.replaced), ("Kept as a person edited it", done.kept))
    lines = [f"{title}: {', '.join(names)}." for title, names in lists if names]
    head = f"{'Wrote' if done.is_new else 'Merged into'} {workspace.relative(done.path)}."
    return " ".join([head, *(lines or ["Nothing changed."])])


@tool("file")
def write_workflow(
    call: Call,
    name: Annotated[str, Field(description="The function's name")],
    goal: str,
    steps: list[StepArgument],
    parameters: Annotated[dict[str, ParameterType] | None, Field(description="Name: type, in order")] = None,
    session_id: RunKey = "latest",
    overwrite: bool = False,
) -> str:
    """Write a standalone Playwright function from steps, each checked against what the app's runs captured. Opens
    menus and waits for screens by itself. Passwords must be parameters."""
    from brow_use.aria.quoting import defuse, fenced
    from brow_use.generate.workflows import writer

    mask = call.state.masker.text
    given = [
        WorkflowStep(s.action, s.target, s.value and mask(s.value), s.row and mask(s.row), s.screen) for s in steps
    ]
    workflow = Workflow(name, mask(goal), parameters or {}, given)
    done = writer.write_workflow(call.workspace, session_id, workflow, overwrite=overwrite)
    lines = [f"Wrote {call.workspace.relative(done.path)}. It was not run.", fenced(defuse(done.code.rstrip()))]
    lines += [f"Unverified, {remark}." for remark in done.grounded.unverified]
    lines += [f"No step uses: {', '.join(done.unused)}."] * bool(done.unused)
    return "\n".join(lines)
