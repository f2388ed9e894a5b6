"""The commands that run a playbook, or make a script of one."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brow_use.cli import options
from brow_use.cli.output import note, report
from brow_use.model.errors import UsageError

if TYPE_CHECKING:
    from brow_use.browser.launch import Options

app = typer.Typer()

File = Annotated[Path, typer.Argument(metavar="FILE", help="A playbook, or the name of one in output/playbook.")]


@app.command()
@options.opens_browser
def replay(
    file: File,
    var: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a variable. Repeatable.")] = None,
    base_url: options.BaseUrl = None,
    save_repairs: Annotated[bool, typer.Option("--save-repairs", help="Write repaired selectors into FILE.")] = False,
    username: options.Username = None,
    *,
    browser: "Options",
    as_json: options.AsJson = False,
) -> None:
    """Run a playbook, with no model. It does all that the file says, deleting too.

    \b
    brow-use replay output/playbook/find-machine.yaml --var query=crane
    """
    from brow_use.cli.current_workspace import workspace_here
    from brow_use.cli.driving import with_driver
    from brow_use.playbook import replay as replaying

    workspace, is_signed_in = workspace_here(), options.brings_login(browser)
    request = replaying.ReplayRequest(
        _located(file), _variables(var or []), base_url, username, save_repairs, is_signed_in, is_the_users=True
    )
    plan = replaying.prepare(workspace, request)
    done = with_driver(browser, lambda driver: replaying.replay(driver, plan, note))
    report(as_json, done.as_json(), done.lines("run it again with --save-repairs"))
    if done.failures:
        raise typer.Exit(1)


@app.command()
def script(
    file: File,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="OUT.py", help="Default: standard output.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Turn a playbook into a Python script that needs no brow-use. Its `auth` decides what the script uses.

    \b
    brow-use script output/playbook/find-machine.yaml -o find_machine.py
    """
    from brow_use.playbook.reading import read_playbook
    from brow_use.playbook.script import requirements, script_of, strategy
    from brow_use.workspace.files import write_atomic

    path = _located(file)
    if out and out.resolve() == path.resolve():
        raise UsageError(f"{out} is the playbook itself. Give the script another name.")
    source = read_playbook(path)
    text, auth = script_of(source), strategy(source.playbook)
    needs = requirements(source.playbook)
    facts = {"auth": auth, "requires": needs}
    if out:
        write_atomic(out, text)
        report(as_json, facts | {"script": str(out)}, [f"Wrote {out} ({auth}). It needs {' and '.join(needs)}."])
    else:
        report(as_json, facts | {"source": text}, [text.rstrip("\n")])


def _located(file: Path) -> Path:
    """Finds a playbook by its path from the current folder, or else by its name or its path in the workspace."""
    from brow_use.workspace.paths import Workspace

    if file.is_file():
        return file
    root, name = Workspace.here().root, file.name.removesuffix(".yaml") + ".yaml"
    stored = [file, Path("output", "playbook", name)] if len(file.parts) == 1 else [file]
    found = next((root / path for path in stored if (root / path).is_file()), file)
    return found.relative_to(Path.cwd()) if found.is_relative_to(Path.cwd()) else found


def _variables(pairs: list[str]) -> dict[str, Any]:
    """Parses the `--var NAME=VALUE` options. A value is text, unless it is a JSON list or object."""
    found: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise UsageError(f"--var takes NAME=VALUE, such as --var query=crane, not {pair!r}.")
        found[name.strip()] = value
        with suppress(ValueError):
            found[name.strip()] = json.loads(value) if value[:1] in ("[", "{") else value
    return found
