"""The side panel's commands."""

import os
from pathlib import Path
from typing import Annotated

import typer

from brow_use.cli import options, panel_config
from brow_use.cli.output import note, report

app = typer.Typer()
panel = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(panel, name="panel", help="Set up the side panel, which runs your agent CLI from inside Chrome.")
panel.add_typer(panel_config.app, name="config")


@panel.command()
def install(
    user_data_dir: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="For a Chrome that is started with --user-data-dir=DIR.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Register the panel's host with Chrome, for this workspace.

    Run it again after you install or move an agent CLI, or to change the workspace.
    """
    from brow_use.bridge import pairing
    from brow_use.panel import installation, variables
    from brow_use.panel.agents import AGENTS
    from brow_use.workspace.paths import Workspace

    workspace = Workspace.here()
    if workspace.warning:
        note(workspace.warning)
    if left_out := variables.left_out(os.environ):
        note(
            f"The panel records no key, so its agents will not have {', '.join(left_out)}. If they need that, "
            "set it in the CLI's own settings, or start Chrome from this shell."
        )
    done, extension = installation.install(workspace.root, user_data_dir or ()), pairing.pair()
    lines = [
        f"The side panel's workspace is {done.workspace}",
        *(
            f"  {agent.about.label}: {done.agents.get(name, f'not found (npm install -g {agent.about.package})')}"
            for name, agent in AGENTS.items()
        ),
        *([] if done.agents else ["The panel needs one of them. Install it, and run this command again."]),
        "If Chrome does not have the extension yet:",
        *(f"  {number}. {step}" for number, step in enumerate(pairing.pairing_steps(extension), 1)),
        "Open the panel from the extension's popup, or with Alt+Shift+U.",
    ]
    data = done.model_dump(mode="json", include={"workspace", "agents", "manifests"})
    report(as_json, data | {"extension": str(extension)}, lines)


@panel.command()
def uninstall(as_json: options.AsJson = False) -> None:
    """Remove the host from Chrome. Chats, skills and schedules stay."""
    from brow_use.panel import installation

    removed = [str(path) for path in installation.uninstall()]
    kept = f"Your chats and schedules stay in {installation.panel_folder()}"
    lines = [*(f"Removed {path}" for path in removed), kept] if removed else ["The side panel is not installed."]
    report(as_json, {"removed": removed}, lines)


@panel.command(hidden=True)
def host() -> None:
    """What Chrome starts."""
    from brow_use.panel.main import serve

    serve()
