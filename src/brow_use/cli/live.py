"""The commands that work on a live app from the shell."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report
from brow_use.daemon.connection import DEFAULT_NAME
from brow_use.model.errors import UsageError

if TYPE_CHECKING:
    from brow_use.browser.launch import Options

app = typer.Typer()


class FileFormat(StrEnum):
    csv = "csv"
    json = "json"
    md = "md"
    txt = "txt"
    xlsx = "xlsx"


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []})
def browser(context: typer.Context) -> None:
    """Drive a browser call by call: open, snapshot, click, fill and more."""
    from brow_use.cli.live_call import call_browser

    raise typer.Exit(call_browser(context.args))


@app.command()
def permit(
    target: Annotated[str, typer.Argument(metavar="TARGET", help="As the refusal gave it.")],
    name: Annotated[str, typer.Option("-s", metavar="NAME", help="Which browser.")] = DEFAULT_NAME,
    as_json: options.AsJson = False,
) -> None:
    """Allow one action of `browser` that deletes, deactivates or pays.

    It is a command of its own, so that an agent which may run `brow-use browser` must still ask you for this.
    """
    from brow_use.cli import live_call

    raise typer.Exit(live_call.permit(name, target, as_json=as_json))


@app.command()
@options.opens_browser
def data(
    resource: Annotated[str | None, typer.Argument(metavar="[RESOURCE]", help="Leave it out to list them.")] = None,
    *,
    search: Annotated[str, typer.Option(metavar="TEXT", help="Search the list.", show_default=False)] = "",
    filters: Annotated[
        list[str] | None, typer.Option("--filter", metavar="NAME=VALUE", help="By a filter or a column. Repeatable.")
    ] = None,
    columns: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Keep these columns. 'Old as New' renames one.")
    ] = None,
    details: Annotated[bool, typer.Option("--details", help="Add the fields of each record's own page.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N records.")] = None,
    kind: Annotated[
        FileFormat | None,
        typer.Option("--format", metavar="|".join(FileFormat), help="Default: by the file's name, or csv."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", dir_okay=False, help="Write to this file.")
    ] = None,
    username: options.Username = None,
    browser: "Options",
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Print the records of an explored app, changing nothing in it. The status is 1 if they are partial.

    \b
    brow-use data
    brow-use data orders --filter Status=Paid --format csv
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.data import catalog
    from brow_use.data.records import RecordsRequest, read_records
    from brow_use.results.formats import render
    from brow_use.results.table import listed_names
    from brow_use.workspace.files import write_atomic

    chosen = _format_of(FileFormat.json if as_json else kind, out)
    app_map = catalog.explored_map(workspace_here())
    if resource is None:
        found = catalog.listed(app_map)
        lines = [line for one in found for line in catalog.describe(one)]
        report(chosen is FileFormat.json, {"resources": list(map(catalog.as_json, found))}, lines)
        return
    names = listed_names(columns or (), catalog.resource_named(app_map, resource).columns)
    has_login = options.brings_login(browser)
    request = RecordsRequest(resource, search, _pairs(filters), names, details, limit, username, has_login)
    progress = note if sys.stderr.isatty() else lambda _: None
    read = with_driver(browser, lambda driver: read_records(driver, app_map, request, progress))
    # A file is read without this command's messages, so it carries the warning where its format has room for one.
    content = render(read.table, chosen.value, read.stopped if out else "")
    if out:
        write_atomic(out.absolute().resolve(), content)
    elif sys.stdout.isatty():
        report(False, {}, content.decode("utf-8-sig").splitlines())
    else:
        sys.stdout.buffer.write(content.decode("utf-8-sig").encode())
    note("\n".join([f"{read.name}, from {read.url}", *read.summary(), *([f"Wrote {out}"] if out else [])]))
    if read.stopped:
        raise typer.Exit(1)


@app.command("install-skill")
def install_skill(
    project: Annotated[bool, typer.Option("--project", help="For this workspace, and not for this user.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a skill that you edited.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Teach Claude Code and Codex the commands `browser` and `data`."""
    from brow_use.cli.skill import install
    from brow_use.workspace.paths import Workspace

    files = [str(path) for path in install(Workspace.here().root if project else None, force=force)]
    report(as_json, {"files": files}, [*(f"Wrote {path}" for path in files), "Start the agent anew to load it."])


def _format_of(named: FileFormat | None, out: Path | None) -> FileFormat:
    by_name = next((kind for kind in FileFormat if out and out.suffix.lower() == f".{kind}"), None)
    if out and out.exists() and by_name is None:
        raise UsageError(f"{out} exists, and is no result by its name. Use one that ends in .{named or 'csv'}.")
    if named is FileFormat.xlsx and out is None:
        raise UsageError("xlsx needs a file. Add -o FILE.xlsx.")
    return named or by_name or FileFormat.csv


def _pairs(filters: list[str] | None) -> dict[str, str]:
    from brow_use.data.criteria import ONLY_EQUAL

    pairs: dict[str, str] = {}
    for text in filters or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals):
            raise UsageError(f"--filter {text} lacks a name or a value. {ONLY_EQUAL}")
        if name.casefold() in map(str.casefold, pairs):
            raise UsageError(f"--filter {name} is given twice. Run the command once for each value.")
        pairs[name] = value
    return pairs
