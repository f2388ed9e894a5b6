"""The commands that write test code and check it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import report

app = typer.Typer()


class Language(StrEnum):
    TS = "ts"
    PYTHON = "python"


@app.command("page-objects")
def page_objects(
    run: options.RunKey,
    lang: Annotated[Language, typer.Option(help="For @playwright/test, or for pytest-playwright.")] = Language.TS,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: output/page, or output/page_py.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop unedited locators whose elements are gone.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write one class for each screen, and a smoke test. Keeps what you have edited. Needs no browser.

    \b
    brow-use page-objects latest --lang python --out tests/pages
    """
    from brow_use.cli.place import workspace_here
    from brow_use.generate.page_objects.generation import generate_page_objects

    done = generate_page_objects(workspace_here(), run, lang.value, out, prune=prune)
    report(as_json, done.as_json(), done.lines())
    if done.unparsed:
        raise typer.Exit(1)
