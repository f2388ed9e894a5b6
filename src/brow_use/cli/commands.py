"""The commands of `brow-use`. Each imports what it needs when it runs, so that --help is quick."""

from typing import Annotated

import typer

from brow_use import __version__
from brow_use.cli import capture, code, documents, housekeeping, live, panel, playbooks, tasks
from brow_use.cli.help_by_job import CommandsByJob
from brow_use.cli.workspace_option import offer_workspace

app = typer.Typer(
    cls=CommandsByJob,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (capture, tasks, documents, code, playbooks, live, housekeeping, panel):
    app.add_typer(commands.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"brow-use {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Explore a web app, and write its manual, page objects and tests.

    \b
    brow-use demo
    BROW_USE_SECRET_PASSWORD=... brow-use map localhost:8000 --username anna

    Results go to output/ in the workspace.
    """


offer_workspace(app)
