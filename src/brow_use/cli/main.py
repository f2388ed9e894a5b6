"""The `brow-use` command. Each command imports what it needs when it runs, so that --help is quick."""

import sys
from typing import Annotated

import typer

from brow_use import __version__
from brow_use.cli import capture, code, documents, housekeeping, panel, playbooks
from brow_use.cli.output import fail
from brow_use.cli.workspace_option import offer_workspace
from brow_use.model.errors import BrowUseError, UsageError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (capture, documents, code, playbooks, housekeeping, panel):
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
    """Map a web app, and write its manual and page objects.

    \b
    brow-use demo
    BROW_USE_SECRET_PASSWORD=... brow-use map localhost:8000 --username anna

    Results go to output/ in the workspace.
    """


offer_workspace(app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console that lacks a page's letters must not end the run.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="brow-use")
    except BrowUseError as error:
        fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}. Fix that and try again.", 1)
