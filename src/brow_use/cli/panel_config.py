"""The commands that change an agent CLI's own default model and effort."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import report
from brow_use.model.errors import BrowUseError

if TYPE_CHECKING:
    from brow_use.panel.defaults.changes import Defaults, Report

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Change an agent CLI's own default model and effort, in its settings file.",
)

_AGENTS = "claude, codex, opencode or pi."
AgentName = Annotated[str, typer.Argument(metavar="AGENT", help=_AGENTS)]
ModelId = Annotated[str, typer.Option(metavar="ID", help="The model. For OpenCode and Pi: provider/model.")]
Effort = Annotated[str, typer.Option(metavar="LEVEL", help="The effort, such as low or high.")]


@app.command()
def show(
    agent: Annotated[str, typer.Argument(metavar="[AGENT]", help=f"{_AGENTS} Default: all.")] = "",
    as_json: options.AsJson = False,
) -> None:
    """Show the defaults, and the file that holds them."""
    from brow_use.panel.agents import AGENTS

    data: list[object] = []
    lines = []
    for name in [agent] if agent else AGENTS:
        try:
            shown = _defaults(name).show()
        except (BrowUseError, OSError) as error:
            if agent:
                raise
            data.append({"agent": name, "problem": str(error)})
            lines.append(f"{name}: {error}")
        else:
            data.append(shown.model_dump(mode="json"))
            lines += [f"{name}: {_values(shown)}, in {shown.file}", *(f"  {note}" for note in shown.notes)]
    report(as_json, {"agents": data}, lines)


@app.command()
def plan(agent: AgentName, model: ModelId = "", effort: Effort = "", as_json: options.AsJson = False) -> None:
    """Show what would change, and the command that applies it. Nothing is written.

    \b
    brow-use panel config plan claude --model sonnet --effort high
    """
    planned = _defaults(agent).plan(model, effort)
    given = {"--model": model, "--effort": effort, "--plan": planned.plan}
    words = [word for option, value in given.items() if value for word in (option, value)]
    command = f"Nothing was written. To apply this:\n  brow-use panel config apply {shlex.join([agent, *words])}"
    _report(as_json, planned, *([command] if planned.plan else []))


@app.command()
def apply(
    agent: AgentName,
    plan: Annotated[str, typer.Option(metavar="ID", help="The id that `plan` printed for the same values.")],
    model: ModelId = "",
    effort: Effort = "",
    as_json: options.AsJson = False,
) -> None:
    """Make a planned change, unless the file has changed since the plan."""
    done = _defaults(agent).apply(model, effort, plan)
    _report(as_json, done, f"Read back: {_values(done)}. To undo this: brow-use panel config restore {agent}")


@app.command()
def restore(agent: AgentName, as_json: options.AsJson = False) -> None:
    """Undo the last apply. Edits made since then stay."""
    done = _defaults(agent).restore()
    _report(as_json, done, f"Read back: {_values(done)}.")


def _defaults(agent: str) -> "Defaults":
    """Finds the CLI and its file as this shell would, so that it needs no installed panel."""
    import asyncio
    import os
    from functools import partial
    from pathlib import Path

    from brow_use.panel.defaults.changes import Defaults
    from brow_use.panel.installation import Installation, find_agents
    from brow_use.panel.runner import list_models

    here = Installation(workspace=Path.cwd(), agents=find_agents())
    return asyncio.run(Defaults.of(agent, os.environ, partial(list_models, here)))


def _values(found: "Report") -> str:
    return f"model {found.model or 'not set'}, effort {found.effort or 'not set'}"


def _report(as_json: bool, done: "Report", *last: str) -> None:
    diff = [f"--- {done.file}", *done.diff] if done.diff else []
    report(as_json, done.model_dump(mode="json"), [*diff, *done.notes, *last])
